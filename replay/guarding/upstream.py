"""The guard as a tap's upstream: it repairs each request, and keeps each answer as it passes."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from functools import partial
from typing import TypeVar
from urllib.parse import urlsplit

from replay.guarding.callers import caller_of, is_signed
from replay.guarding.guard import Guard, GuardedRequest
from replay.guarding.passing_answer import PassingAnswer
from replay.model import Exchange
from replay.net.upstreams import Response, Upstream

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
