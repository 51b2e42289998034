"""A whole process, timed."""

import os
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

HOPREPLAY = str(Path(sys.executable).with_name("hopreplay"))


class Finished(NamedTuple):
    output: str
    seconds: float


def finish(*command: str, folder: Path | None = None, code: int = 0, **env: str) -> Finished:
    """Bytecode is always written, so a first run compiles what the later ones import."""
    env = os.environ | {"PYTHONDONTWRITEBYTECODE": ""} | env
    start = time.perf_counter()
    process = subprocess.run(command, cwd=folder, env=env, capture_output=True, encoding="utf-8")
    seconds = time.perf_counter() - start
    assert process.returncode == code, process.stdout[-2000:] + process.stderr
    return Finished(process.stdout, seconds)
