"""The guard as a proxy: a tap in front of one endpoint, with a health route and counters."""

import logging
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, ExitStack, closing
from functools import partial
from typing import Literal, NamedTuple
from urllib.parse import urlsplit

from prometheus_client import CONTENT_TYPE_LATEST, CollectorRegistry, Counter, generate_latest

from replay.guard.guard import LOG, Guard, GuardedRequest
from replay.guard.upstream import Guarding
from replay.model import Exchange
from replay.net.forwarder import Forwarder
from replay.net.upstreams import Response, Tap, answering, refusal
from replay.wire import urls

_GRACE_SECONDS = 600


class News(NamedTuple):
    """Something that has happened for the first time."""

    what: Literal["loss", "miss", "failure"]
    kind: str
    field: str = ""


class GuardProxy(ExitStack):
    def __init__(self, guard: Guard, to: str, tell: Callable[[News], None]) -> None:
        super().__init__()
        self._guard, self._locate, self._tell = guard, partial(urls.forwarded, to), tell
        self._told: set[News] = set()
        self._registry = CollectorRegistry()
        counter = partial(Counter, namespace="hopreplay_guard", registry=self._registry)
        self._requests = counter("requests", "Requests that were forwarded.")
        self._restored = counter("restored_turns", "Turns whose state was put back.", ["kind"])
        self._missed = counter("missed_turns", "Tool turns left without state.", ["reason"])
        self._failures = counter("failures", "Faults of the store or of the guard itself.")

    def start(self, host: str, port: int, caller_header: str | None = None) -> None:
        forwarder = self.enter_context(closing(Forwarder(self._locate)))
        self._tap = self.enter_context(closing(Tap("guard", port, host)))
        self.origin = self._tap.origin
        header, local = caller_header and caller_header.lower(), self._tap.on_loopback
        self._guarding = Guarding(self._guard, forwarder, self._locate, self._count, header, local)
        LOG.addHandler(handler := _Failures(self._failed))
        self.callback(LOG.removeHandler, handler)
        self._tap.serve(self._route, None)

    def finish(self) -> None:
        """Take no more connections, and let the requests under way end."""
        self._tap.stop_listening()
        self._tap.drain(_GRACE_SECONDS)

    def _route(self, incoming: Exchange, body: bytes) -> AbstractAsyncContextManager[Response]:
        if not incoming.url.startswith(f"{self.origin}/"):
            words = "hopreplay's guard forwards to --to alone: make it the base URL, not a proxy"
            return answering(lambda _: refusal("", 400, words))(incoming, body)
        own = incoming.method in ("GET", "HEAD") and urlsplit(incoming.url).path in (
            "/health",
            "/metrics",
        )
        return (answering(self._own_answer) if own else self._guarding)(incoming, body)

    def _own_answer(self, incoming: Exchange) -> Exchange:
        text, kind = '{"status": "ok"}', "application/json"
        if urlsplit(incoming.url).path == "/metrics":
            text, kind = generate_latest(self._registry).decode(), CONTENT_TYPE_LATEST
        return Exchange(incoming.url, "", 200, text, response_headers={"content-type": kind})

    def _count(self, guarded: GuardedRequest) -> None:
        self._requests.inc()
        for loss in set(guarded.losses):
            self._restored.labels(loss[0]).inc(guarded.losses.count(loss))
            self._once(News("loss", *loss))
        for reason in guarded.misses:
            self._missed.labels(reason).inc()
            self._once(News("miss", reason))

    def _failed(self, words: str) -> None:
        self._failures.inc()
        self._once(News("failure", words))

    def _once(self, news: News) -> None:
        if news not in self._told:
            self._told.add(news)
            self._tell(news)


class _Failures(logging.Handler):
    def __init__(self, tell: Callable[[str], None]) -> None:
        super().__init__()
        self._tell = tell

    def emit(self, record: logging.LogRecord) -> None:
        self._tell(record.getMessage())
