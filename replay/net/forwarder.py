"""The upstream that is another server."""

import re
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager
from typing import Any
from urllib.parse import unquote, urlsplit

import aiohttp
from aiohttp.connector import Connection
from yarl import URL

from replay import limits
from replay.errors import InputError
from replay.model import Exchange
from replay.net.attempt import Attempt, current_attempt, keep_alive
from replay.net.environment import proxy_for
from replay.net.upstreams import Response, played, refusal, send_interim, wait_for
from replay.wire.urls import is_http, origin

_HOP_BY_HOP = frozenset(
    (
        "connection",
        "keep-alive",
        "proxy-authenticate",
        "proxy-authentication-info",
        "proxy-authorization",
        "proxy-connection",
        "te",
        "trailer",
        "transfer-encoding",
        "upgrade",
    )
)
_REWRITTEN = frozenset(("host", "content-length", "accept-encoding", "expect"))


def require_http(to: str) -> None:
    if not is_http(to):
        raise InputError(
            "--to takes a URL such as https://api.deepseek.com or http://localhost:8000"
        )


def _end_to_end(headers: Mapping[str, str]) -> list[tuple[str, str]]:
    """Return the headers without those for one connection alone, which `Connection` adds to."""
    named = ",".join(value for name, value in headers.items() if name.lower() == "connection")
    dropped = _HOP_BY_HOP.union(map(str.strip, named.lower().split(",")))
    return [pair for pair in headers.items() if pair[0].lower() not in dropped]


def _signed(incoming: Exchange) -> set[str]:
    """Return the headers that an AWS signature covers. It holds only if they arrive unchanged."""
    proof = f"{incoming.request_headers.get('authorization', '')} {unquote(incoming.url)}"
    named = re.search(r"SignedHeaders=([\w;-]+)", proof)
    return set(named[1].split(";")) - {"transfer-encoding"} if named else set()


class _WatchingConnector(aiohttp.TCPConnector):
    """Tells the current attempt whether its connection is reused, and when its answer begins.

    It also passes on the 1xx answers, which aiohttp would skip.
    """

    async def connect(self, *arguments: Any, **options: Any) -> Connection:
        connection = await super().connect(*arguments, **options)
        protocol: Any = connection.protocol
        attempt = current_attempt.get()
        attempt.reused = "data_received" in vars(protocol)  # an earlier attempt has watched it
        if not attempt.reused and connection.transport:
            keep_alive(connection.transport.get_extra_info("socket"))

        def watched(data: bytes) -> None:
            attempt.answered |= bool(data)
            type(protocol).data_received(protocol, data)

        async def read() -> Any:
            message, payload = await type(protocol).read(protocol)
            if 101 < message.code < 200:  # the relay answers `Expect` and `Upgrade` itself
                send_interim.get()(message.code, _end_to_end(message.headers))
            return message, payload

        protocol.data_received, protocol.read = watched, read
        return connection


class Forwarder:
    """Forwards bytes as they came. `locate` maps a path and its query to the URL to call."""

    def __init__(self, locate: Callable[[str], str], headers: Mapping[str, str] | None = None):
        self._locate, self._headers = locate, dict(headers or {})
        # Not aiohttp's `trust_env`, which would also send the password in ~/.netrc.
        self._proxy = proxy_for(locate(""))
        self._session = wait_for(self._open(pooled=True))
        self._fresh = wait_for(self._open(pooled=False))

    async def _open(self, *, pooled: bool) -> aiohttp.ClientSession:
        return aiohttp.ClientSession(
            connector=_WatchingConnector(limit=0, force_close=not pooled),
            timeout=aiohttp.ClientTimeout(total=None, sock_connect=10),
            auto_decompress=False,
            max_line_size=limits.HEADER,
            max_field_size=limits.HEADER,
            cookie_jar=aiohttp.DummyCookieJar(),
            skip_auto_headers=("accept", "content-type", "user-agent"),
        )

    def close(self) -> None:
        wait_for(self._session.close())
        wait_for(self._fresh.close())

    @asynccontextmanager
    async def __call__(self, incoming: Exchange, body: bytes) -> AsyncIterator[Response]:
        url = self._locate(incoming.url.removeprefix(f"http://{urlsplit(incoming.url).netloc}"))
        sent = incoming.request_headers
        if self._proxy and not is_http(self._proxy):
            why = f"can't use the environment's proxy {origin(self._proxy)}: it needs an HTTP proxy"
            yield played(refusal(url, 502, f"hopreplay's tap {why}"))
            return
        headers = {name: value for name, value in _end_to_end(sent) if name not in _REWRITTEN}
        # Only an encoding that the recording can undo is asked for.
        encoding = "gzip" if "gzip" in sent.get("accept-encoding", "") else "identity"
        headers |= {"accept-encoding": encoding} | self._headers
        if "authorization" not in self._headers:
            headers |= {name: sent[name] for name in _signed(incoming) if name in sent}
        if "@" in urlsplit(url).netloc:  # credentials in a URL win, as they do in httpx
            headers.pop("authorization", None)
        try:
            response = await self._delivered(incoming.method, URL(url, encoded=True), body, headers)
        except (aiohttp.ClientError, TimeoutError):
            yield played(refusal(url, 502, f"hopreplay's tap got no answer from {origin(url)}"))
            return
        async with response:
            yield Response(
                response.status, _end_to_end(response.headers), response.content.iter_any()
            )

    async def _delivered(
        self, method: str, url: URL, body: bytes, headers: Mapping[str, str]
    ) -> aiohttp.ClientResponse:
        """Send the request, and once more if a kept-alive connection turns out to be closed."""

        async def send(session: aiohttp.ClientSession) -> aiohttp.ClientResponse:
            data = body or None
            return await session.request(
                method, url, data=data, headers=headers, allow_redirects=False, proxy=self._proxy
            )

        current_attempt.set(attempt := Attempt(reused=False))
        try:
            return await send(self._session)
        except aiohttp.ClientConnectionError:
            if self._session.closed or not attempt.may_send_again:
                raise
        return await send(self._fresh)
