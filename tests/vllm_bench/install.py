"""Install one release of vLLM for the bench: the official wheel, without what a GPU needs.

It goes into $HOPREPLAY_BENCH (default: ~/.cache/hopreplay-bench), and takes about 2 GB.
"""

import argparse
import subprocess
import sys
from importlib.metadata import distributions
from pathlib import Path

from layout import SHARED, SOURCES, Release

# No tensor is ever computed, so one torch serves every release, whichever it pins.
TORCH = "torch==2.13.0"
# It ships Qwen3's chat template, and is wanted for nothing else.
TRL = "trl==1.20.0"
TEMPLATE = SHARED / "trl" / "trl" / "chat_templates" / "qwen3.jinja"
# Older releases set no upper bound; this is the one that newer ones chose.
FASTAPI = "fastapi<0.137"
UV = SHARED / "bin" / "uv"


def run(*command: str | Path) -> None:
    subprocess.run(command, check=True)


def site_packages(venv: Path) -> Path:
    return next(venv.glob("lib/python*/site-packages"))


def install_shared() -> None:
    pip = (SHARED / "bin" / "pip", "install", "--quiet", "--no-compile")
    run(sys.executable, "-m", "venv", SHARED)
    # Only pip reads pip.conf, where a machine may offer the far smaller CPU build of torch.
    run(*pip, TORCH, "uv>=0.10")
    run(*pip, "--no-deps", "--upgrade", "--target", SHARED / "trl", TRL)
    (SHARED / "ready").touch()


def install(release: Release) -> None:
    pip = (UV, "pip", "install", "--quiet", "--python", release.python)
    run(UV, "venv", "--quiet", "--clear", "--python", SHARED / "bin" / "python", release.venv)
    packages = site_packages(release.venv)
    # The wheel comes alone first: resolving it would also enforce its pins on GPU packages.
    run(*pip, "--no-deps", f"vllm=={release.version}")
    [vllm] = distributions(name="vllm", path=[str(packages)])
    needed = [requirement for requirement in vllm.requires or () if "extra ==" not in requirement]
    run(*pip, "--excludes", SOURCES / "engine-only.txt", FASTAPI, *needed)
    (packages / "shared_torch.pth").write_text(f"{site_packages(SHARED)}\n")
    run(release.python, SOURCES / "weightless.py", TEMPLATE, release.model)
    release.ready.write_text(f"{release.version}\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("release", type=Release, metavar="VERSION", help="such as 0.22.0")
    release = parser.parse_args().release
    try:
        if not (SHARED / "ready").exists():
            install_shared()
        if not release.ready.exists():
            install(release)
    except subprocess.CalledProcessError as error:
        sys.exit(f"vLLM {release.version} is not installed: {error.cmd[0]} failed")
    print(f"vLLM {release.version} is ready in {release.home}")


if __name__ == "__main__":
    main()
