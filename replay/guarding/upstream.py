"""The guard as a tap's upstream: it repairs each request, and keeps each answer as it passes."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from functools import partial
from typing import TypeVar
from urllib.parse import urlsplit

from replay import limits
from replay.compression import recorded_text
from replay.dialects import ALL_KEYS
from replay.guarding.callers import caller_of, is_signed
from replay.guarding.guard import Guard, GuardedRequest
from replay.model import Exchange
from replay.net.upstreams import Response, Upstream

HEADER = "x-hopreplay"
_ENDINGS = (*(mark.encode() for mark in ALL_KEYS.last_event), b'"finishReason"', b'"stopReason"')
_MOST_TRIES = 8
"""A text may hold the words that end a stream, and each try reads all of it."""
_T = TypeVar("_T")


@dataclass(frozen=True)
class Guarding:
    guard: Guard
    forward: Upstream
    locate: Callable[[str], str]
    """Maps a path and its query to the upstream's URL."""
    tell: Callable[[GuardedRequest], None]
    """Told of each request once it is repaired."""
    caller_header: str | None = None
    local: bool = True
    """Whether it listens on loopback, where requests without credentials are one caller."""

    @asynccontextmanager
    async def __call__(self, incoming: Exchange, body: bytes) -> AsyncIterator[Response]:
        headers = incoming.request_headers
        url = self.locate(incoming.url.removeprefix(f"http://{urlsplit(incoming.url).netloc}"))
        caller = caller_of(incoming.url, headers, self.caller_header) or (
            "" if self.local else None
        )
        plain = incoming.request.encode() if "content-encoding" in headers else body
        guarded = await self._run(
            partial(self.guard.restore, url, plain, caller=caller, headers=headers)
        )
        self.tell(guarded)
        left_out = [] if is_signed(url, headers) else ["accept-encoding"]  # to see a stream end
        if guarded.body is not plain:
            body, left_out = guarded.body, [*left_out, "content-encoding"]
        kept = {name: value for name, value in headers.items() if name not in left_out}
        async with self.forward(replace(incoming, request_headers=kept), body) as answer:
            counts = HEADER, f"restored={guarded.restored}, missed={guarded.missed}"
            others = (each for each in answer.headers if each[0].lower() != HEADER)
            pieces = self._kept(answer, guarded) if 200 <= answer.status < 300 else answer.pieces
            yield Response(answer.status, [*others, counts], pieces)

    async def _kept(self, answer: Response, guarded: GuardedRequest) -> AsyncIterator[bytes]:
        """Pass the pieces on. The turn is in the store before the client has the last of them."""
        headers = {name.lower(): value for name, value in answer.headers}
        pieces, size, tail, ending, tries = list[bytes](), 0, b"", False, _MOST_TRIES

        def remember() -> bool:
            text = recorded_text(pieces, headers.get("content-encoding", ""))
            return guarded.remember(answer.status, text) or bool(guarded.failures[failed:])

        failed, done = len(guarded.failures), False
        async for piece in answer.pieces:
            if not done:
                pieces.append(piece)
                size, window = size + len(piece), tail + piece
                ending, tail = ending or any(map(window.__contains__, _ENDINGS)), window[-32:]
                if size > limits.BODY:
                    done, pieces = True, []
                elif str(size) == headers.get("content-length"):
                    await self._run(remember)
                    done = True
                elif ending and tries and piece.endswith((b"\n", b"\r", b"]")):
                    done, ending, tries = await self._run(remember), False, tries - 1
            yield piece
        if not done:
            await self._run(remember)

    async def _run(self, work: Callable[[], _T]) -> _T:
        """A thread would cost more than a local store does."""
        return await asyncio.to_thread(work) if self.guard.is_remote else work()
