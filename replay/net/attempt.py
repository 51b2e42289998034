"""What the HTTP clients do about a connection that dies or a call that takes too long.

A server may close a kept-alive connection just as the next request goes out, and then it never
reads that request. That shows within a round trip. A connection that is new, has begun an answer,
or dies any later may have carried the request to a model, which would be paid for twice.
"""

import socket
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import TypeVar

_T = TypeVar("_T")


def within(seconds: float, work: Callable[[], _T]) -> _T:
    """Return what `work` returns, or raise TimeoutError after `seconds`.

    In that case `work` keeps running until its connection is closed.
    """
    outcome: Future[_T] = Future()

    def run() -> None:
        try:
            outcome.set_result(work())
        except BaseException as error:
            outcome.set_exception(error)

    threading.Thread(target=run, name="hopreplay-call", daemon=True).start()
    return outcome.result(seconds)


_ROUND_TRIP_SECONDS = 0.2
_IDLE_SECONDS = 60


@dataclass
class Attempt:
    """One try at a request. Neither httpx nor aiohttp says these things in its errors."""

    reused: bool
    """Whether its connection had carried an earlier request."""
    answered: bool = False
    """Whether any byte of an answer has arrived, even a part of the status line."""
    started: float = field(default_factory=time.monotonic)

    @property
    def may_send_again(self) -> bool:
        at_once = time.monotonic() - self.started < _ROUND_TRIP_SECONDS
        return self.reused and at_once and not self.answered


current_attempt: ContextVar[Attempt] = ContextVar("attempt")
"""The attempt that this thread or task is making."""


def keep_alive(connection: socket.socket) -> None:
    """Turn on TCP keep-alive, so that no NAT forgets the connection while a model thinks."""
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
    for name in ("TCP_KEEPIDLE", "TCP_KEEPALIVE", "TCP_KEEPINTVL"):  # macOS has the second
        if hasattr(socket, name):
            connection.setsockopt(socket.IPPROTO_TCP, getattr(socket, name), _IDLE_SECONDS)
