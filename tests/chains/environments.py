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
    venv = _folder(name, sys.version, sorted(requirements))
    with FileLock(f"{venv}.lock"):
        if not (venv / "ready").exists():
            _uv("venv", "--clear", "--python", sys.executable, venv)
            _uv("pip", "install", "--compile-bytecode", "--python", venv, *requirements)
            (venv / "ready").write_text("\n".join(requirements) + "\n")
        # A path, not an install: hopreplay's dependencies must not move the library's.
        link = next(venv.glob("lib/python*/site-packages")) / "hopreplay.pth"
        if not link.exists() or link.read_text() != str(_CHECKOUT):
            link.write_text(str(_CHECKOUT))
    return venv


def node_modules(name: str, *packages: str) -> Path:
    """A node_modules folder that has these npm packages."""
    prefix = _folder(name, "npm", sorted(packages))
    with FileLock(f"{prefix}.lock"):
        if not (prefix / "ready").exists():
            prefix.mkdir(exist_ok=True)
            quietly = ["--no-audit", "--no-fund", "--no-update-notifier", "--loglevel=error"]
            subprocess.run(["npm", "install", "--prefix", prefix, *quietly, *packages], check=True)
            (prefix / "ready").write_text("\n".join(packages) + "\n")
    return prefix / "node_modules"


def on_path(*venvs: Path) -> str:
    """A PATH on which these environments' commands come first, in this order."""
    return os.pathsep.join([*(str(venv / "bin") for venv in venvs), os.environ["PATH"]])


def _folder(name: str, *pins: object) -> Path:
    CACHE.mkdir(parents=True, exist_ok=True)
    return CACHE.resolve() / f"{name}-{hashlib.sha256(repr(pins).encode()).hexdigest()[:8]}"


def _uv(*arguments: str | Path) -> None:
    subprocess.run([sys.executable, "-m", "uv", "--quiet", *arguments], check=True)
