"""Turns a server's command and environment into those of the same server with a scripted engine."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path

INJECTED = Path(__file__).with_name("injected")
"""The folder that the server's Python must import from. A container mounts it."""
REFUSAL = "hopreplay can't script this server: "
"""What the server writes to its log, before the reason, when the engine can't be replaced."""

_VARIABLES = {
    "DO_NOT_TRACK": "1",
    "HF_HUB_DISABLE_TELEMETRY": "1",
    "VLLM_NO_USAGE_STATS": "1",
    "VLLM_HOST_IP": "127.0.0.1",  # or vLLM opens a socket towards a public address to learn its own
    "VLLM_TARGET_DEVICE": "cpu",
    "CUDA_VISIBLE_DEVICES": "",
}


def scripted(
    command: Sequence[str],
    env: Mapping[str, str],
    port: int,
    *,
    host: str = "127.0.0.1",
    injected: str = str(INJECTED),
) -> tuple[list[str], dict[str, str]]:
    """Return the command to run, and the variables to set on top of `env`.

    `env` is what the server would get otherwise. A container gives the `host` to listen on inside
    it, and the place at which it mounts `INJECTED`.
    """
    path = os.pathsep.join(filter(None, [injected, env.get("PYTHONPATH")]))
    variables = _VARIABLES | {"PYTHONPATH": path, "HOPREPLAY_ENGINE": f"{host}:{port}"}
    return [*command, "--host", host, "--port", str(port)], variables
