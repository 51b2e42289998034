"""A tap's server, which passes each response on as it comes, and reports the whole exchange."""

import asyncio
import logging
import socket
import time
from collections.abc import AsyncIterator, Callable
from dataclasses import replace
from functools import cache, partial
from typing import Any

import aiohttp
from aiohttp import http_writer, web
from aiohttp.http import HttpProcessingError

from replay import limits
from replay.dialects import ALL_KEYS, status_phrase
from replay.model import Exchange
from replay.net.upstreams import Listener, Tap, Upstream, answering, refusal, send_interim
from replay.wire.compression import recorded_text

_LAST_EVENTS = tuple(mark.encode() for mark in ALL_KEYS.last_event)
_LAST_EVENT_WAITS = 0.05


def _without_traceback(record: logging.LogRecord) -> bool:
    """Reword aiohttp's report of a request that it answered with 400. That may quote a key."""
    if record.exc_info and isinstance(record.exc_info[1], HttpProcessingError):
        too_long = limits.too_large("a header", limits.HEADER)
        record.msg = f"hopreplay: refused a request: it is not valid HTTP, or {too_long}"
        record.args = record.exc_info = None
    return True


_LOG = logging.getLogger(__name__)
_LOG.addFilter(_without_traceback)
_head_as_utf8 = http_writer._serialize_headers


def _head(first_line: str, headers: Any) -> bytes:
    """Write the head of a message. aiohttp's own function drops the bytes that are not UTF-8."""
    if all(map(str.isascii, headers.values())):
        return _head_as_utf8(first_line, headers)

    def bytewise(text: str) -> str:
        return text.encode(errors="surrogateescape").decode("latin-1")

    each_byte = type(headers)([(bytewise(name), bytewise(text)) for name, text in headers.items()])
    return _head_as_utf8(bytewise(first_line), each_byte).decode().encode("latin-1")


http_writer._serialize_headers = _head  # type: ignore[assignment]


class Relay:
    def __init__(self, tap: Tap) -> None:
        self._tap = tap
        self._busy: set[asyncio.Task[object]] = set()

    async def start(self, listening: socket.socket) -> None:
        server = web.Server(
            self._handle,
            logger=_LOG,
            access_log=None,
            handler_cancellation=True,
            auto_decompress=False,
            max_line_size=limits.HEADER,
            max_field_size=limits.HEADER,
        )
        self._runner = web.ServerRunner(server, shutdown_timeout=0.1)
        await self._runner.setup()
        self._site = web.SockSite(self._runner, listening, backlog=512)
        await self._site.start()

    async def stop_listening(self) -> None:
        await self._site.stop()
        assert self._runner.server
        self._runner.server.pre_shutdown()

    async def drain(self, seconds: float) -> None:
        if self._busy:
            _, late = await asyncio.wait(self._busy, timeout=seconds)
            for task in late:
                task.cancel()
            await asyncio.gather(*late, return_exceptions=True)

    async def close(self) -> None:
        await self.drain(0)
        await self._runner.cleanup()

    async def _handle(self, request: web.BaseRequest) -> web.StreamResponse:
        task = asyncio.current_task()
        assert task
        self._busy.add(task)
        websocket = "websocket" in request.headers.get("upgrade", "").lower()
        upstream = answering(_no_websocket) if websocket else self._tap.upstream
        try:
            return await self._relay(request, upstream, self._tap.listener)
        finally:
            self._busy.discard(task)

    async def _relay(
        self, request: web.BaseRequest, upstream: Upstream, listener: Listener | None
    ) -> web.StreamResponse:
        send_interim.set(partial(_send_interim, request))
        if request.headers.get("expect", "").lower() == "100-continue":
            _send_interim(request, 100, [])
        try:
            body = await request.clone(client_max_size=limits.BODY).read()
        except web.HTTPRequestEntityTooLarge:  # unseen, it would let the run pass
            if listener:
                url, now = self._tap.origin + request.raw_path, listener.opened()
                refused = Exchange(url, limits.LEFT_OUT, 413, started=now, ended=now)
                listener.closed(replace(refused, hop=self._tap.name))
            raise
        sent = {
            name: ("; " if name == "cookie" else ", ").join(request.headers.getall(name))
            for name in map(str.lower, request.headers)
        }
        start = time.monotonic()
        exchange = Exchange(
            self._tap.origin + request.raw_path,
            recorded_text([body], sent.get("content-encoding", "")),
            method=request.method,
            request_headers=sent,
            hop=self._tap.name,
            started=listener.opened() if listener else 0.0,
        )
        response = web.StreamResponse()
        pieces: list[bytes] = []
        chunks: list[tuple[int, int]] = []

        size = 0

        @cache
        def report() -> None:
            assert listener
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
                await response.prepare(request)
                if listener:
                    await _pass_on(answer.pieces, response, keep, report)
                else:
                    async for piece in answer.pieces:
                        await response.write(piece)
        except (aiohttp.ClientError, ConnectionError):
            # One side hung up. The other must see a broken stream too, not a finished one.
            if request.transport:
                request.transport.close()
        finally:
            if listener:
                report()
        return response


def _no_websocket(incoming: Exchange) -> Exchange:
    """Return the 426 that makes a client fall back to HTTP at once, without retries."""
    refused = refusal(incoming.url, 426, "hopreplay does not speak WebSocket: use HTTP")
    return replace(refused, response_headers={**refused.response_headers, "upgrade": "HTTP/1.1"})


def _send_interim(request: web.BaseRequest, status: int, headers: list[tuple[str, str]]) -> None:
    if request.transport and request.version >= aiohttp.HttpVersion11:  # HTTP/1.0 has no 1xx
        lines = [f"HTTP/1.1 {status} {status_phrase(status)}", *map(": ".join, headers), "\r\n"]
        request.transport.write("\r\n".join(lines).encode(errors="surrogateescape"))


async def _pass_on(
    pieces: AsyncIterator[bytes],
    response: web.StreamResponse,
    keep: Callable[[bytes], None],
    report: Callable[[], None],
) -> None:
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
