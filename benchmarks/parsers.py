"""`parsers` on one family, with the start of the real vLLM, if a release is installed."""

import os
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from subprocess import DEVNULL

import psutil

from benchmarks.processes import HOPREPLAY
from benchmarks.row import Row

_BENCH = Path(os.environ.get("HOPREPLAY_BENCH") or "~/.cache/hopreplay-bench").expanduser()
_RELEASE = _BENCH / "0.36.0"
_FLAGS = ("--enable-auto-tool-choice", "--tool-call-parser=hermes", "--reasoning-parser=qwen3")


def _measured() -> tuple[float, float, float]:
    """Return the seconds that it took, and the processor time of hopreplay and of the server."""
    serve = _RELEASE / "venv/bin/vllm", "serve", _RELEASE / "models/qwen3", *_FLAGS
    env = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "HF_HUB_OFFLINE": "1"}
    start = time.perf_counter()
    with psutil.Popen([HOPREPLAY, "parsers", "--", *serve], env=env, stdout=DEVNULL) as process:
        # A process that has ended keeps its times until it is waited for.
        os.waitid(os.P_PID, process.pid, os.WEXITED | os.WNOWAIT)
        seconds, times = time.perf_counter() - start, process.cpu_times()
    assert process.returncode == 0
    return seconds, times.user + times.system, times.children_user + times.children_system


def rows() -> Iterator[Row]:
    if not (_RELEASE / "ready").exists():
        install = f"python tests/vllm_bench/install.py {_RELEASE.name}"
        print(f"parsers is skipped, since vLLM is not installed: {install}", file=sys.stderr)
        return
    seconds, ours, theirs = _measured()
    yield Row("`parsers` on one family, with start-up", "s", seconds, "a minute", 60, "at most", 1)
    yield Row("`parsers`, processor time", "s", ours, "vLLM's", theirs, "at most", 0.5)
