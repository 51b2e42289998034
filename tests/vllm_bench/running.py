"""One start of a release, for several entries to share."""

import sys
from contextlib import contextmanager
from pathlib import Path

from replay.net.environment import free_port
from replay.processes.process import Process, answers, wait_until

BENCH = Path(__file__).parent


@contextmanager
def running(version):
    port = free_port()
    with Process([sys.executable, "serve.py", version, "--port", str(port)], BENCH, {}) as process:
        wait_until(lambda: answers(port, "/health"), f"vLLM {version}", process, 600)
        yield f"http://127.0.0.1:{port}"


def at(url, **more):
    facts = {"engine": "scripted"}
    return {"url": url, "model": "Qwen/Qwen3-0.6B", "contract": "vllm", "provenance": facts} | more
