"""A tap: a server that passes each response on as it comes, and reports the whole exchange."""

import asyncio
import errno
import socket
import time
from collections.abc import AsyncIterator, Callable
from dataclasses import replace
from functools import cache
from typing import Protocol

import aiohttp
from aiohttp import web

from replay import limits
from replay.compression import recorded_text
from replay.dialects import ALL_KEYS
from replay.errors import InfrastructureError
from replay.model import Exchange
from replay.net.loop import wait_for
from replay.net.upstreams import Upstream

_LAST_EVENTS = tuple(mark.encode() for mark in ALL_KEYS.last_event)
_LAST_EVENT_WAITS = 0.05


class Listener(Protocol):
    def opened(self) -> float:
        """A request has arrived. Returns the time."""

    def closed(self, exchange: Exchange) -> None: ...


class Tap:
    """The port is bound at once, so that taps can name each other before any of them serves."""

    def __init__(self, name: str, port: int = 0, host: str = "127.0.0.1", label: str = "") -> None:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        try:
            self._socket = socket.create_server((host, port), family=family, backlog=512)
        except OSError as error:
            reason = (error.strerror or "").partition(" (")[0]
            where = f"port {port}" if error.errno in (errno.EADDRINUSE, errno.EACCES) else host
            raise InfrastructureError(
                f"{label or name} can't listen on {where}: {reason}"
            ) from None
        self.name = name
        self.port: int = self._socket.getsockname()[1]
        self.origin = f"http://{f'[{host}]' if ':' in host else host}:{self.port}"
        self._runner: web.ServerRunner | None = None
        self._busy: set[asyncio.Task[object]] = set()

    def serve(self, upstream: Upstream, listener: Listener) -> None:
        """Start serving, or switch to another upstream and listener."""
        self._upstream, self._listener = upstream, listener
        if self._runner is None:
            wait_for(self._start())

    def drain(self, seconds: float = 1.0) -> None:
        """Let exchanges under way finish, then cut off the rest."""
        wait_for(self._drain(seconds))

    def close(self) -> None:
        if self._runner:
            self.drain(0)
            wait_for(self._runner.cleanup())
        self._socket.close()

    async def _start(self) -> None:
        server = web.Server(
            self._handle, access_log=None, handler_cancellation=True, auto_decompress=False
        )
        self._runner = web.ServerRunner(server, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.SockSite(self._runner, self._socket, backlog=512).start()

    async def _drain(self, seconds: float) -> None:
        if self._busy:
            _, late = await asyncio.wait(self._busy, timeout=seconds)
            for task in late:
                task.cancel()
            await asyncio.gather(*late, return_exceptions=True)

    async def _handle(self, request: web.BaseRequest) -> web.StreamResponse:
        task = asyncio.current_task()
        assert task
        self._busy.add(task)
        try:
            return await self._relay(request, self._upstream, self._listener)
        finally:
            self._busy.discard(task)

    async def _relay(
        self, request: web.BaseRequest, upstream: Upstream, listener: Listener
    ) -> web.StreamResponse:
        if request.headers.get("expect", "").lower() == "100-continue":
            await request.writer.write(b"HTTP/1.1 100 Continue\r\n\r\n")
        try:
            body = await request.clone(client_max_size=limits.BODY).read()
        except web.HTTPRequestEntityTooLarge:  # unseen, it would let the run pass
            url, now = self.origin + request.raw_path, listener.opened()
            refused = Exchange(url, limits.LEFT_OUT, 413, hop=self.name, started=now, ended=now)
            listener.closed(refused)
            raise
        sent = {name.lower(): ", ".join(request.headers.getall(name)) for name in request.headers}
        start = time.monotonic()
        exchange = Exchange(
            self.origin + request.raw_path,
            recorded_text([body], sent.get("content-encoding", "")),
            method=request.method,
            request_headers=sent,
            hop=self.name,
            started=listener.opened(),
        )
        response = web.StreamResponse()
        pieces: list[bytes] = []
        chunks: list[tuple[int, int]] = []

        size = 0

        @cache
        def report() -> None:
            text = recorded_text(pieces, exchange.response_headers.get("content-encoding", ""))
            ended = exchange.started + time.monotonic() - start
            listener.closed(replace(exchange, response=text, chunks=tuple(chunks), ended=ended))

        def keep(piece: bytes) -> None:
            nonlocal size
            if size <= limits.BODY:  # the rest passes, and is not kept
                pieces.append(piece)
                chunks.append((len(piece), round((time.monotonic() - start) * 1000)))
            size += len(piece)
            if str(size) == exchange.response_headers.get("content-length"):
                report()  # once this piece is out, the client takes the exchange for finished

        try:
            async with upstream(exchange, body) as answer:
                headers = {name.lower(): value for name, value in answer.headers}
                exchange = replace(exchange, status=answer.status, response_headers=headers)
                response = web.StreamResponse(status=answer.status, headers=answer.headers)
                await _pass_on(answer.pieces, request, response, keep, report)
        except (aiohttp.ClientError, ConnectionError):
            # One side hung up. The other must see a broken stream too, not a finished one.
            if request.transport:
                request.transport.close()
        finally:
            report()
        return response


async def _pass_on(
    pieces: AsyncIterator[bytes],
    request: web.BaseRequest,
    response: web.StreamResponse,
    keep: Callable[[bytes], None],
    report: Callable[[], None],
) -> None:
    await response.prepare(request)
    piece = await anext(pieces, None)
    while piece is not None:
        keep(piece)
        if not any(map(piece.__contains__, _LAST_EVENTS)):
            await response.write(piece)
            piece = await anext(pieces, None)
            continue
        # A client takes this event for the end. If the response ends too, it is reported first.
        following = asyncio.ensure_future(anext(pieces, None))
        try:
            ended, _ = await asyncio.wait([following], timeout=_LAST_EVENT_WAITS)
            if ended and not following.exception() and following.result() is None:
                report()
            await response.write(piece)
            piece = await following
        finally:
            following.cancel()
