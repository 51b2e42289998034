"""Sending a request to a real endpoint."""

import random
import re
import time
from dataclasses import replace
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from urllib.parse import urlsplit

import httpx

from replay import __version__
from replay.errors import InfrastructureError
from replay.model import Exchange

_CONNECT_SECONDS = 10.0
_LONGEST_WAIT = 60.0


def is_loopback(url: str) -> bool:
    return bool(re.fullmatch(r"127(\.\d+){3}|localhost|::1", urlsplit(url).hostname or ""))


def origin(url: str) -> str:
    """Enough of a URL for a message, and none of its credentials."""
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}"


class Client:
    def __init__(self, url: str, timeout: float, retries: int) -> None:
        self._timeout, self._retries = timeout, retries
        self._http = httpx.Client(
            timeout=httpx.Timeout(timeout, connect=min(timeout, _CONNECT_SECONDS)),
            headers={"user-agent": f"hopreplay/{__version__}"},
            trust_env=not is_loopback(url),
        )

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
        start, where = time.monotonic(), origin(outgoing.url)
        pieces, chunks = [], []
        try:
            with self._http.stream(
                outgoing.method,
                outgoing.url,
                content=outgoing.request.encode() or None,
                headers=outgoing.request_headers,
            ) as response:
                for piece in response.iter_bytes():
                    elapsed = time.monotonic() - start
                    if elapsed > self._timeout:  # keep-alive lines would hold off httpx's own
                        raise httpx.ReadTimeout("")
                    pieces.append(piece)
                    chunks.append((len(piece), round(elapsed * 1000)))
        except (httpx.ConnectError, httpx.ConnectTimeout) as error:
            raise InfrastructureError(f"can't connect to {where}: {error}") from None
        except httpx.TimeoutException:
            message = f"{where} gave no whole answer within {self._timeout:g} s (`timeout`)"
            raise InfrastructureError(message) from None
        except httpx.HTTPError as error:
            raise InfrastructureError(f"the connection to {where} broke: {error}") from None
        return replace(
            outgoing,
            status=response.status_code,
            response=b"".join(pieces).decode(errors="replace"),
            response_headers=dict(response.headers),
            chunks=tuple(chunks),
        )


def _wait(retry_after: str | None, attempt: int) -> float:
    """Retry-After is a number of seconds or a date."""
    try:
        if retry_after and retry_after.replace(".", "", 1).isdigit():
            return float(retry_after)
        return max(
            0.0, (parsedate_to_datetime(retry_after or "") - datetime.now(UTC)).total_seconds()
        )
    except (TypeError, ValueError):
        return 0.5 * 2.0**attempt * random.uniform(0.75, 1.25)
