"""Sending a request to a real endpoint."""

import random
import time
from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from functools import cache
from typing import Any

import httpx

from replay import __version__
from replay.errors import InfrastructureError, OverLimit
from replay.model import Exchange
from replay.net.attempt import Attempt, current_attempt, keep_alive, within
from replay.net.environment import proxy_for
from replay.wire import aws_events
from replay.wire.compression import Undecodable, decompressed
from replay.wire.urls import origin

_CONNECT_SECONDS = 10.0
_LONGEST_WAIT = 60.0
_certificates = cache(httpx.create_ssl_context)  # slow to load, and each scenario has a client


def pieces_of(response: httpx.Response) -> Iterator[bytes]:
    """Yield the decompressed body, within the size limit that httpx's `iter_bytes` lacks."""
    try:
        yield from decompressed(response.iter_raw(), response.headers.get("content-encoding", ""))
    except Undecodable as error:
        raise httpx.DecodingError(str(error)) from None
    except OverLimit as error:
        raise OverLimit(f"from {origin(str(response.url))}, {error}") from None


def http_client(url: str, timeout: float) -> httpx.Client:
    """Return a client for `url`. It ignores the environment's proxy if `url` is on this machine."""
    proxy = proxy_for(url, or_all=True)
    try:
        verify = _certificates(trust_env=url.lower().startswith("https:"))
    except OSError as error:
        raise InfrastructureError(f"can't read the roots in SSL_CERT_FILE: {error}") from None
    limit = httpx.Timeout(timeout, connect=min(timeout, _CONNECT_SECONDS))
    try:
        return httpx.Client(timeout=limit, trust_env=False, proxy=proxy, verify=verify)
    except (ImportError, ValueError, httpx.InvalidURL):
        raise InfrastructureError(
            f"can't use the environment's proxy {origin(proxy or '')}. An HTTP proxy works as it "
            "is, and a socks5:// proxy after `pip install socksio`"
        ) from None


class Client:
    def __init__(self, url: str, timeout: float, retries: int) -> None:
        self._url, self._timeout, self._retries = url, timeout, retries
        self._http = self._open()

    def _open(self) -> httpx.Client:
        http = http_client(self._url, self._timeout)
        http.headers["user-agent"] = f"hopreplay/{__version__}"
        return http

    def close(self) -> None:
        self._http.close()

    def __call__(self, outgoing: Exchange) -> Exchange:
        """Retries on 429 and 5xx. A 400 is a result, and is never retried."""
        for attempt in range(self._retries):
            exchange = self.once(outgoing)
            wait = _wait(exchange.response_headers.get("retry-after"), attempt)
            if not exchange.transient or wait > _LONGEST_WAIT:
                return exchange
            time.sleep(wait)
        return self.once(outgoing)

    def once(self, outgoing: Exchange) -> Exchange:
        where = origin(outgoing.url)
        try:
            return within(self._timeout, lambda: self._delivered(outgoing))
        except (httpx.ConnectError, httpx.ConnectTimeout) as error:
            raise InfrastructureError(f"can't connect to {where}: {error}") from None
        except (httpx.TimeoutException, TimeoutError):
            message = f"{where} gave no whole answer within {self._timeout:g} s (`timeout`)"
            raise InfrastructureError(message) from None
        except httpx.HTTPError as error:
            raise InfrastructureError(f"the connection to {where} broke: {error}") from None

    def _delivered(self, outgoing: Exchange) -> Exchange:
        """Send the request, and once more if a kept-alive connection turns out to be closed."""
        current_attempt.set(attempt := Attempt(reused=True))
        try:
            return self._exchange(self._http, outgoing)
        except (httpx.ReadError, httpx.WriteError, httpx.RemoteProtocolError):
            if self._http.is_closed or not attempt.may_send_again:
                raise
        with self._open() as fresh:  # the pool's other connections may be closed too
            return self._exchange(fresh, outgoing)

    def _exchange(self, http: httpx.Client, outgoing: Exchange) -> Exchange:
        start = time.monotonic()
        pieces, chunks = [], []
        with http.stream(
            outgoing.method,
            outgoing.url,
            content=outgoing.request.encode() or None,
            headers=outgoing.request_headers,
            extensions={"trace": _watch_new_connection},
        ) as response:
            for piece in pieces_of(response):
                elapsed = time.monotonic() - start
                if elapsed > self._timeout:  # hang up, so that the model stops too
                    raise TimeoutError
                pieces.append(piece)
                chunks.append((len(piece), round(elapsed * 1000)))
        return replace(
            outgoing,
            status=response.status_code,
            response=aws_events.as_text(b"".join(pieces)),
            response_headers=dict(response.headers),
            chunks=tuple(chunks),
        )


def _watch_new_connection(event: str, info: dict[str, Any]) -> None:
    """Make a connection that httpx has just opened tell each attempt when its answer begins."""
    if not event.endswith(("connect_tcp.complete", "start_tls.complete")):
        return
    current_attempt.get().reused = False
    stream = info["return_value"]
    keep_alive(stream.get_extra_info("socket"))
    read = stream.read

    def watched(max_bytes: int, timeout: float | None = None) -> bytes:
        data: bytes = read(max_bytes, timeout)
        current_attempt.get().answered |= bool(data)
        return data

    stream.read = watched


def _wait(retry_after: str | None, attempt: int) -> float:
    """Return the seconds to wait: Retry-After, as a number or a date, or else a backoff."""
    try:
        if retry_after and retry_after.replace(".", "", 1).isdigit():
            return float(retry_after)
        return max(
            0.0, (parsedate_to_datetime(retry_after or "") - datetime.now(UTC)).total_seconds()
        )
    except (TypeError, ValueError):
        return 0.5 * 2.0**attempt * random.uniform(0.75, 1.25)
