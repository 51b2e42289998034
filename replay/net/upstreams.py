"""A tap, which is a port, and the upstream that answers its requests."""

import asyncio
import errno
import json
import socket
import threading
from collections.abc import AsyncIterator, Callable, Coroutine
from concurrent.futures import Future
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from contextvars import ContextVar
from functools import cache
from ipaddress import ip_address
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, TypeVar

from replay.dialects import refusal_at
from replay.errors import InfrastructureError, OverLimit
from replay.model import Exchange
from replay.wire import aws_events

_T = TypeVar("_T")
_starting = threading.Lock()


@cache
def _loop() -> asyncio.AbstractEventLoop:
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="hopreplay-taps", daemon=True).start()
    return loop


def begin(work: Coroutine[Any, Any, _T]) -> Future[_T]:
    with _starting:
        loop = _loop()
    return asyncio.run_coroutine_threadsafe(work, loop)


def wait_for(work: Coroutine[Any, Any, _T]) -> _T:
    return begin(work).result()


class Response(NamedTuple):
    status: int
    headers: list[tuple[str, str]]
    pieces: AsyncIterator[bytes]


Upstream = Callable[[Exchange, bytes], AbstractAsyncContextManager[Response]]
send_interim: ContextVar[Callable[[int, list[tuple[str, str]]], None]] = ContextVar("send_interim")
"""Gives the status and headers of a 1xx answer to the client whose request this task handles."""


def answering(answer: Callable[[Exchange], Exchange], *, paced: bool = False) -> Upstream:
    @asynccontextmanager
    async def upstream(incoming: Exchange, body: bytes) -> AsyncIterator[Response]:
        try:
            answered = answer(incoming)
        except OverLimit as error:
            answered = refusal(incoming.url, 413, f"hopreplay refuses this request: {error}")
        yield played(answered, paced)

    return upstream


def refusal(url: str, status: int, message: str) -> Exchange:
    body = json.dumps(refusal_at(url, {"error": {"message": message}}))
    return Exchange(url, "", status, body, response_headers={"content-type": "application/json"})


def played(exchange: Exchange, paced: bool = False) -> Response:
    content = aws_events.as_bytes(exchange.response)

    async def pieces() -> AsyncIterator[bytes]:
        clock = asyncio.get_running_loop().time
        start, at = clock(), 0
        for size, milliseconds in exchange.chunks:
            if paced:
                await asyncio.sleep(start + milliseconds / 1000 - clock())
            yield content[at : (at := at + size)]
        if at < len(content):
            yield content[at:]

    headers = list(exchange.response_headers.items())
    if len(exchange.chunks) < 2:
        headers.append(("content-length", str(len(content))))
    return Response(exchange.status, headers, pieces())


if TYPE_CHECKING:
    from replay.net.interception import Interception
    from replay.net.relay import Relay

ASKED_ORIGIN = "x-hopreplay-origin"
"""The header in which a chain's guard tells the tap behind it which host the app asked."""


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
        self.on_loopback = ip_address(self._socket.getsockname()[0]).is_loopback
        """Whether only this machine can reach it."""
        self.origin = f"http://{f'[{host}]' if ':' in host else host}:{self.port}"
        self.interception: Interception | None = None
        self.behind_guard = False
        self._relay: Future[Relay] | None = None

    def serve(self, upstream: Upstream, listener: Listener | None, *, wait: bool = True) -> None:
        """Start serving, or switch to another upstream and listener.

        Without `wait` the server starts in the background, and requests queue until it has.
        """
        self.upstream, self.listener = upstream, listener
        self._relay = self._relay or begin(self._start())
        if wait:
            self._relay.result()

    def stop_listening(self) -> None:
        """Take no more connections. Those that are open end with their current request."""
        if self._relay:
            wait_for(self._relay.result().stop_listening())

    def drain(self, seconds: float = 1.0) -> None:
        """Let exchanges under way finish, then cut off the rest."""
        if self._relay:
            wait_for(self._relay.result().drain(seconds))

    def close(self) -> None:
        with self._socket:
            if self._relay:
                wait_for(self._relay.result().close())

    async def _start(self) -> "Relay":
        from replay.net.relay import Relay  # importing aiohttp is the slow part of starting

        relay = Relay(self)
        await relay.start(self._socket)
        return relay
