"""Collects one scenario's observations from taps and probes, on one clock."""

import threading
import time
from collections.abc import Callable, Mapping
from contextlib import AbstractAsyncContextManager
from pathlib import Path

from replay.errors import OverLimit
from replay.fake.player import answered
from replay.model import JSON, Exchange, Snapshot
from replay.net.upstreams import Response, Upstream, answering
from replay.wire import json_text, urls

Observer = Callable[[Mapping[str, JSON]], list[JSON]]
"""Takes `conversation`, `scenario` and `call_id`, and returns the records that the hop holds now.
"""


PROBE_PATH = "/hopreplay/probe"
_FORM = '{"hop": ..., "messages": ...}'


class Collector:
    def __init__(self, path: Path) -> None:
        path.touch()
        self.path, self._probes = path, path.open("rb")
        self._lock = threading.RLock()
        self.busy = 0
        """How many requests have arrived, and have no whole answer yet."""
        self.reset()

    def close(self) -> None:
        self._probes.close()

    def reset(self) -> None:
        with self._lock:
            self._probes.read()
            self._start = time.monotonic()
            self._unread, self._lines = b"", 0
            self._exchanges: list[Exchange] = []
            self._snapshots: list[Snapshot] = []
            self.trouble: str | None = None

    def opened(self) -> float:
        self.busy += 1
        return self.now()

    def now(self) -> float:
        """Return the time, and give it to the probe lines written so far, which carry none."""
        with self._lock:
            now = time.monotonic() - self._start
            *lines, self._unread = (self._unread + self._probes.read()).split(b"\n")
            for line in lines:
                self._take(line, now)
            return now

    def closed(self, exchange: Exchange) -> None:
        if not (exchange.url.endswith(PROBE_PATH) or urls.is_health_check(exchange.url)):
            self._exchanges.append(exchange)
        self.busy -= 1

    def show(self, hop: str, messages: JSON) -> None:
        json_text.require_shallow(messages)
        self._snapshots.append(Snapshot(hop, messages, self.now()))

    def taking_probes(self, upstream: Upstream) -> Upstream:
        """Return `upstream` with a route for probes, so that an app needs no second port."""

        def take(incoming: Exchange) -> Exchange:
            taken = self._take(incoming.request.encode(), incoming.started)
            return answered(incoming, 200 if taken else 400, {} if taken else {"expected": _FORM})

        def route(incoming: Exchange, body: bytes) -> AbstractAsyncContextManager[Response]:
            chosen = answering(take) if incoming.url.endswith(PROBE_PATH) else upstream
            return chosen(incoming, body)

        return route

    def exchanges(self) -> tuple[Exchange, ...]:
        """Return the exchanges that have ended so far."""
        return tuple(self._exchanges)

    def seen(self) -> tuple[tuple[Exchange, ...], tuple[Snapshot, ...]]:
        with self._lock:
            now = self.now()
            self._take(self._unread, now)
            self._unread = b""
            exchanges = sorted(self._exchanges, key=lambda each: each.started)
            return tuple(exchanges), tuple(self._snapshots)

    def _take(self, line: bytes, at: float) -> bool:
        self._lines += 1
        try:
            if line.strip():
                probe = json_text.loads(line.decode("utf-8-sig"))
                self._snapshots.append(Snapshot(str(probe["hop"]), probe["messages"], at))
        except OverLimit as error:
            self.trouble = self.trouble or f"probe line {self._lines}: {error}"
            return False
        except (LookupError, TypeError, ValueError):
            self.trouble = (
                self.trouble or f"probe line {self._lines} is not one line of JSON: {_FORM}"
            )
            return False
        return True
