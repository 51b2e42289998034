"""The guard as a tap's upstream: it repairs each request, and keeps each answer as it passes."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from functools import partial
from typing import TypeVar
from urllib.parse import urlsplit

from replay import limits
from replay.dialects import LAST_EVENT, LONGEST_MARK
from replay.guard.encryption import caller_of, is_signed
from replay.guard.guard import Guard, GuardedRequest
from replay.model import Exchange
from replay.net.upstreams import Response, Upstream
from replay.wire import aws_events
from replay.wire.compression import recorded_text

_MOST_READINGS = 8
_FREE_BYTES = 1 << 18
"""Each try reads the whole answer. All tries together read it 8 times, and this much more."""


class PassingAnswer:
    def __init__(
        self, request: GuardedRequest, status: int, headers: Iterable[tuple[str, str]]
    ) -> None:
        self._request, self._status = request, status
        self._headers = {name.lower(): value for name, value in headers}
        self._binary = self._headers.get("content-type") == aws_events.CONTENT_TYPE
        self._pieces: list[bytes] = []
        self._size = self._read = 0
        self._tail, self._ending = bytearray(), False
        self.settled = not 200 <= status < 300
        """Whether it has been kept, or never will be."""

    def add(self, piece: bytes) -> bool:
        """Take the next piece, and return whether the client may take it for the last."""
        self._size += len(piece)
        if self.settled:
            return False
        if self._size > limits.BODY:
            return True
        self._pieces.append(piece)
        self._ending = self._ending or bool(LAST_EVENT.search(self._newly_readable(piece)))
        if str(self._size) == self._headers.get("content-length"):
            return True
        ends_event = self._binary or piece.endswith((b"\n", b"\r", b"]"))
        return (
            self._ending and ends_event and self._read < _MOST_READINGS * self._size + _FREE_BYTES
        )

    def keep(self, *, over: bool) -> None:
        """Keep its turns if they are whole. If it is `over`, keep whatever has come."""
        if self.settled:
            return
        failures = len(self._request.failures)
        self._read += self._size
        if self._size > limits.BODY:
            text, over = limits.LEFT_OUT, True
        else:
            text = recorded_text(self._pieces, self._headers.get("content-encoding", ""))
        over = over or str(self._size) == self._headers.get("content-length")
        kept = self._request._remember(self._status, text, over=over)
        if over or kept or len(self._request.failures) > failures:
            self.settled, self._pieces = True, []

    def _newly_readable(self, piece: bytes) -> bytes:
        """Return the text in which the last event may have appeared. AWS's frames may encode it."""
        self._tail += piece
        if not self._binary:
            window, self._tail = self._tail, self._tail[-LONGEST_MARK:]
            return bytes(window)
        end = 0
        while end + 4 <= len(self._tail):
            size = int.from_bytes(self._tail[end : end + 4])  # a frame begins with its length
            if not 0 < size <= len(self._tail) - end:
                break
            end += size
        frames = bytes(self._tail[:end])
        del self._tail[:end]
        return aws_events.as_text(frames).encode()


HEADER = "x-hopreplay"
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
        caller = caller_of(incoming.url, headers, self.caller_header)
        plain = incoming.request.encode() if "content-encoding" in headers else body
        restore = partial(self.guard.restore, url, plain, headers=headers)
        guarded = await self._run(partial(restore, caller=caller if caller or self.local else None))
        self.tell(guarded)
        left_out = [] if is_signed(url, headers) else ["accept-encoding"]  # to see a stream end
        if guarded.body is not plain:
            body, left_out = guarded.body, [*left_out, "content-encoding"]
        kept = {name: value for name, value in headers.items() if name not in left_out}
        async with self.forward(replace(incoming, request_headers=kept), body) as answer:
            counts = HEADER, f"restored={guarded.restored}, missed={guarded.missed}"
            others = (each for each in answer.headers if each[0].lower() != HEADER)
            passing = PassingAnswer(guarded, answer.status, answer.headers)
            try:
                yield Response(answer.status, [*others, counts], self._kept(answer, passing))
            finally:  # a client may leave at the finish reason
                await self._keep(passing, over=True)

    async def _kept(self, answer: Response, passing: PassingAnswer) -> AsyncIterator[bytes]:
        """Pass the pieces on. The turn is in the store before the client has the last of them."""
        try:
            async for piece in answer.pieces:
                if passing.add(piece):
                    await self._keep(passing, over=False)
                yield piece
        except Exception:
            await self._keep(passing, over=True)
            raise
        await self._keep(passing, over=True)

    async def _keep(self, passing: PassingAnswer, *, over: bool) -> None:
        if not passing.settled:
            await self._run(partial(passing.keep, over=over))

    async def _run(self, work: Callable[[], _T]) -> _T:
        """A thread would cost more than a local store does."""
        return await asyncio.to_thread(work) if self.guard.is_remote else work()
