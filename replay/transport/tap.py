"""A tap: a server that passes each response on as it comes, and reports the whole exchange."""

import asyncio
import errno
import socket
import time
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from dataclasses import replace
from functools import cache
from typing import Protocol

import aiohttp
import httpx
from aiohttp import web

from replay.errors import InfrastructureError
from replay.model import Exchange
from replay.transport.loop import wait_for
from replay.transport.upstreams import Upstream

_LARGEST_REQUEST = 256 << 20


class Witness(Protocol):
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

    def serve(self, upstream: Upstream, witness: Witness) -> None:
        """Start serving, or switch to another upstream and witness."""
        self._upstream, self._witness = upstream, witness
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
            return await self._relay(request, self._upstream, self._witness)
        finally:
            self._busy.discard(task)

    async def _relay(
        self, request: web.BaseRequest, upstream: Upstream, witness: Witness
    ) -> web.StreamResponse:
        if request.headers.get("expect", "").lower() == "100-continue":
            await request.writer.write(b"HTTP/1.1 100 Continue\r\n\r\n")
        body = await request.clone(client_max_size=_LARGEST_REQUEST).read()
        sent = {name.lower(): ", ".join(request.headers.getall(name)) for name in request.headers}
        start = time.monotonic()
        exchange = Exchange(
            self.origin + request.raw_path,
            _decoded(body, sent),
            method=request.method,
            request_headers=sent,
            hop=self.name,
            started=witness.opened(),
        )
        response = web.StreamResponse()
        pieces: list[bytes] = []
        chunks: list[tuple[int, int]] = []

        size = 0

        @cache
        def report() -> None:
            text = _decoded(b"".join(pieces), exchange.response_headers)
            ended = exchange.started + time.monotonic() - start
            witness.closed(replace(exchange, response=text, chunks=tuple(chunks), ended=ended))

        def keep(piece: bytes) -> None:
            nonlocal size
            size += len(piece)
            pieces.append(piece)
            chunks.append((len(piece), round((time.monotonic() - start) * 1000)))
            if str(size) == exchange.response_headers.get("content-length"):
                report()  # once this piece is out, the client takes the exchange for finished

        try:
            async with upstream(exchange, body) as answer:
                headers = {name.lower(): value for name, value in answer.headers}
                exchange = replace(exchange, status=answer.status, response_headers=headers)
                response = web.StreamResponse(status=answer.status, headers=answer.headers)
                await _pass_on(answer.pieces, request, response, keep)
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
) -> None:
    await response.prepare(request)
    async for piece in pieces:
        keep(piece)
        await response.write(piece)


def _decoded(content: bytes, headers: dict[str, str]) -> str:
    if encoding := headers.get("content-encoding"):
        with suppress(httpx.DecodingError):
            content = httpx.Response(
                200, content=content, headers={"content-encoding": encoding}
            ).content
    return content.decode(errors="replace")
