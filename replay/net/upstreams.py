"""The upstream of a tap, which answers its requests, and the event loop on which it does so."""

import asyncio
import json
import threading
from collections.abc import AsyncIterator, Callable, Coroutine
from concurrent.futures import Future
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from contextvars import ContextVar
from functools import cache
from typing import Any, NamedTuple, TypeVar

from replay.dialects import refusal_at
from replay.errors import OverLimit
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
