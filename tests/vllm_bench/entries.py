"""The bench's releases, as entries of an endpoints.yaml in any folder."""

from pathlib import Path

BENCH = Path(__file__).parent


def scripted(version, *flags, **more):
    command = ["{python}", str(BENCH / "serve.py"), "{version}", *map(str, flags)]
    server = {"process": {"command": command, "version": version}, "engine": "scripted"}
    return server | {"model": "Qwen/Qwen3-0.6B", "contract": "vllm"} | more
