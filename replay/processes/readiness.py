"""Waiting for something that was started: a process or a container."""

import socket
import time
from collections.abc import Callable
from http.client import HTTPConnection, HTTPException
from typing import Protocol

from replay.errors import InfrastructureError
from replay.net.attempt import within

_LOG_LINES = 15
_ANSWER_SECONDS = 5


class Started(Protocol):
    def wait(self, seconds: float) -> int | None:
        """The exit status, or None if it is still running after `seconds`."""

    def last_lines(self, count: int) -> str: ...


def require_free(port: int, name: str) -> None:
    """Raise if the port is in use, since the run would then test some other server."""
    if answers(port):
        raise InfrastructureError(f"port {port} is already in use, so {name} was not started")


def wait_until(ready: Callable[[], bool], name: str, started: Started, seconds: float) -> None:
    deadline, pause = time.monotonic() + seconds, 0.02
    while not ready():
        if (status := started.wait(pause)) is not None:
            outcome = f"exited with status {status} before it was ready"
        elif time.monotonic() > deadline:
            outcome = f"was not ready within {seconds:g} s (`start_timeout`)"
        else:
            pause = min(pause * 1.5, 0.5)
            continue
        log = started.last_lines(_LOG_LINES)
        raise InfrastructureError(f"{name} {outcome}" + (f". Its log ends:\n{log}" if log else ""))


def answers(port: int, health: str | None = None) -> bool:
    """Whether the path `health` answers 2xx or, if there is no path, whether the port is open."""
    try:
        with socket.create_connection(("127.0.0.1", port), timeout=_ANSWER_SECONDS) as opened:
            if health is None:
                return True
            connection = HTTPConnection("127.0.0.1", port)
            connection.sock = opened
            connection.request("GET", f"/{health.lstrip('/')}")
            try:
                return 200 <= within(_ANSWER_SECONDS, connection.getresponse).status < 300
            except TimeoutError:
                opened.shutdown(socket.SHUT_RDWR)  # closing alone would not end the read
                return False
    except (OSError, HTTPException):
        return False
