"""What both HTTP clients do about a connection that dies: notice it, and seldom send again.

A server may close a kept-alive connection just as the next request goes out, and then it never
reads that request. That shows within a round trip. A connection that is new, has begun an answer,
or dies any later may have carried the request to a model, which would be paid for twice.
"""

import socket
import time
from contextvars import ContextVar
from dataclasses import dataclass, field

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
