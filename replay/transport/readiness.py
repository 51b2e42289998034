"""Waiting for something that was started: a process or a container."""

import socket
import time
from http.client import HTTPConnection, HTTPException
from typing import Protocol

from replay.errors import InfrastructureError

_LOG_LINES = 15


class Started(Protocol):
    def wait(self, seconds: float) -> int | None:
        """The exit status, or None if it is still running after `seconds`."""

    def last_lines(self, count: int) -> str: ...


def wait_until_ready(
    name: str, started: Started, port: int, health: str | None, seconds: float
) -> None:
    """Ready is a 2xx at the path `health`, or without one an open port."""
    deadline, pause = time.monotonic() + seconds, 0.02
    while not answers(port, health):
        if (status := started.wait(pause)) is not None:
            fate = f"exited with status {status} before it was ready"
        elif time.monotonic() > deadline:
            fate = f"was not ready within {seconds:g} s (`start_timeout`)"
        else:
            pause = min(pause * 1.5, 0.5)
            continue
        log = started.last_lines(_LOG_LINES)
        raise InfrastructureError(f"{name} {fate}" + (f". Its log ends:\n{log}" if log else ""))


def answers(port: int, health: str | None = None) -> bool:
    try:
        with socket.create_connection(("127.0.0.1", port), timeout=5) as opened:
            if health is None:
                return True
            connection = HTTPConnection("127.0.0.1", port)
            connection.sock = opened
            connection.request("GET", f"/{health.lstrip('/')}")
            return 200 <= connection.getresponse().status < 300
    except (OSError, HTTPException):
        return False
