"""Whether a request whose connection died may be sent again.

A server may close a kept-alive connection just as the next request goes out, and then it never
reads that request. On a new connection, or once an answer has begun, it may have acted on it.
"""

from contextvars import ContextVar
from dataclasses import dataclass


@dataclass
class Attempt:
    """One try at a request. Neither httpx nor aiohttp says these two things in its errors."""

    reused: bool
    """Whether its connection had carried an earlier request."""
    answered: bool = False
    """Whether any byte of an answer has arrived, even a part of the status line."""

    @property
    def may_send_again(self) -> bool:
        return self.reused and not self.answered


current_attempt: ContextVar[Attempt] = ContextVar("attempt")
"""The attempt that this thread or task is making."""
