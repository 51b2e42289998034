"""A tap's server, which passes each response on as it comes, and reports the whole exchange.

A tap with an `interception` is an HTTP proxy too. It takes the requests to models' hosts as its
own, and passes on all others.
"""

import asyncio
import logging
import socket
import time
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from typing import Any

import aiohttp
from aiohttp import http_writer, web
from aiohttp.http import HttpProcessingError
from yarl import URL

from replay import limits
from replay.dialects import ALL_KEYS, status_phrase
from replay.model import Exchange
from replay.net import tunnels
from replay.net.environment import proxy_for
from replay.net.upstreams import (
    ASKED_ORIGIN,
    Listener,
    Tap,
    Upstream,
    answering,
    refusal,
    send_interim,
)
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
        self._tunnels: set[asyncio.Task[None]] = set()
        self._servers: dict[str, web.Server] = {}

    def _server(self, origin: str) -> web.Server:
        """Return the server for connections to `origin`: the tap's own, or a model's."""
        if origin not in self._servers:
            self._servers[origin] = web.Server(
                partial(self._handle, origin),
                logger=_LOG,
                access_log=None,
                handler_cancellation=True,
                auto_decompress=False,
                max_line_size=limits.HEADER,
                max_field_size=limits.HEADER,
            )
        return self._servers[origin]

    async def start(self, listening: socket.socket) -> None:
        self._runner = web.ServerRunner(self._server(self._tap.origin), shutdown_timeout=0.1)
        await self._runner.setup()
        self._site = web.SockSite(self._runner, listening, backlog=512)
        await self._site.start()

    async def stop_listening(self) -> None:
        await self._site.stop()
        self._server(self._tap.origin).pre_shutdown()

    async def drain(self, seconds: float) -> None:
        if self._busy:
            _, late = await asyncio.wait(self._busy, timeout=seconds)
            for task in late:
                task.cancel()
            await asyncio.gather(*late, return_exceptions=True)

    async def close(self) -> None:
        await self.drain(0)
        await self._runner.cleanup()
        for task in self._tunnels:
            task.cancel()
        await asyncio.gather(*self._tunnels, return_exceptions=True)
        for server in self._servers.values():
            for connection in server.connections:
                if connection.transport:  # a TLS client that is idle would never answer a close
                    connection.transport.abort()

    async def _handle(self, origin: str, request: web.BaseRequest) -> web.StreamResponse:
        if self._tap.interception and not request.raw_path.startswith("/"):
            return await self._proxy(request)
        if self._tap.behind_guard:
            origin = request.headers.get(ASKED_ORIGIN, origin)
        return await self._answer(request, origin + request.raw_path)

    async def _proxy(self, request: web.BaseRequest) -> web.StreamResponse:
        """Handle a request that names its host: CONNECT, or one with a whole URL."""
        interception, connects = self._tap.interception, request.method == "CONNECT"
        assert interception
        try:
            target = URL(
                f"https://{request.raw_path}" if connects else request.raw_path, encoded=True
            )
            host, port = (target.raw_host or "").lower(), target.port
        except ValueError:
            raise web.HTTPBadRequest from None
        if not (host and port):
            raise web.HTTPBadRequest
        if interception.answers_for(host, port):
            if connects:
                return self._take_over(request, partial(self._serve_tunnel, host, port))
            origin = interception.answering_as(target.scheme, host, port)
            return await self._answer(request, origin + target.raw_path_qs)
        try:
            proxy = proxy_for(str(target), interception.given, or_all=True)
            if connects:
                far = await tunnels.tunnel_to(target, proxy)
                return self._take_over(request, partial(tunnels.splice, far=far))
            _continue(request)
            far = await tunnels.send_on(request, target, proxy)
            return self._take_over(request, partial(tunnels.send_back, far=far))
        except tunnels.UNREACHABLE as error:
            why = f": {error}" if isinstance(error, OSError) else ""  # others may quote a password
            raise web.HTTPBadGateway(text=f"hopreplay's proxy can't reach {host}{why}") from None

    def _take_over(
        self, request: web.BaseRequest, use: Callable[[socket.socket], Coroutine[Any, Any, None]]
    ) -> web.StreamResponse:
        """Give the request's connection to `use`, which goes on after the handler has ended."""
        connection = tunnels.taken_over(request)

        async def run() -> None:
            with connection, suppress(*tunnels.UNREACHABLE):
                if request.method == "CONNECT":
                    connection.sendall(tunnels.ESTABLISHED)
                await use(connection)

        self._tunnels.add(task := asyncio.create_task(run()))
        task.add_done_callback(self._tunnels.discard)
        return web.Response()  # never sent

    async def _serve_tunnel(self, host: str, port: int, connection: socket.socket) -> None:
        """Serve a connection as the host that the client asked for."""
        interception = self._tap.interception
        assert interception
        secure = await tunnels.begins_with_tls(connection)
        context = interception.authority.context_for(host.rstrip(".")) if secure else None
        server = self._server(interception.answering_as("https" if secure else "http", host, port))
        loop = asyncio.get_running_loop()
        try:
            await loop.connect_accepted_socket(server, connection.dup(), ssl=context)
        except OSError:
            interception.distrusted.add(host)

    async def _answer(self, request: web.BaseRequest, url: str) -> web.StreamResponse:
        task = asyncio.current_task()
        assert task
        self._busy.add(task)
        websocket = "websocket" in request.headers.get("upgrade", "").lower()
        upstream = answering(_no_websocket) if websocket else self._tap.upstream
        try:
            return await self._relay(request, url, upstream, self._tap.listener)
        finally:
            self._busy.discard(task)

    async def _relay(
        self, request: web.BaseRequest, url: str, upstream: Upstream, listener: Listener | None
    ) -> web.StreamResponse:
        send_interim.set(partial(_send_interim, request))
        _continue(request)
        try:
            body = await request.clone(client_max_size=limits.BODY).read()
        except web.HTTPRequestEntityTooLarge:  # unseen, it would let the run pass
            if listener:
                now = listener.opened()
                refused = Exchange(url, limits.LEFT_OUT, 413, started=now, ended=now)
                listener.closed(replace(refused, hop=self._tap.name))
            raise
        sent = {
            name: ("; " if name == "cookie" else ", ").join(request.headers.getall(name))
            for name in map(str.lower, request.headers)
        }
        start = time.monotonic()
        exchange = Exchange(
            url,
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


def _continue(request: web.BaseRequest) -> None:
    if request.headers.get("expect", "").lower() == "100-continue":
        _send_interim(request, 100, [])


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
