"""Real libraries at pinned versions, each set in a cached environment outside the repository."""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

from filelock import FileLock

CACHE = Path(os.environ.get("HOPREPLAY_CHAINS") or "~/.cache/hopreplay-chains").expanduser()
_CHECKOUT = Path(__file__).resolve().parents[2]


def environment(name: str, *requirements: str) -> Path:
    """A venv that has `requirements`, and in which `from replay import probe` works."""
    digest = hashlib.sha256(repr((sys.version, sorted(requirements))).encode()).hexdigest()
    venv = CACHE.resolve() / f"{name}-{digest[:8]}"
    CACHE.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{venv}.lock"):
        if not (venv / "ready").exists():
            _uv("venv", "--clear", "--python", sys.executable, venv)
            _uv("pip", "install", "--python", venv, *requirements)
            (venv / "ready").write_text("\n".join(requirements) + "\n")
        # A path, not an install: hopreplay's dependencies must not move the library's.
        link = next(venv.glob("lib/python*/site-packages")) / "hopreplay.pth"
        if not link.exists() or link.read_text() != str(_CHECKOUT):
            link.write_text(str(_CHECKOUT))
    return venv


def on_path(*venvs: Path) -> str:
    """A PATH on which these environments' commands come first, in this order."""
    return os.pathsep.join([*(str(venv / "bin") for venv in venvs), os.environ["PATH"]])


def _uv(*arguments: str | Path) -> None:
    subprocess.run([sys.executable, "-m", "uv", "--quiet", *arguments], check=True)
