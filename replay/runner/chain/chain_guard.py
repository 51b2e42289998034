"""The guard inside a chain: the upstream of the entry's last tap, in front of one more tap."""

from contextlib import AbstractAsyncContextManager
from dataclasses import replace
from functools import partial

from replay.guard.guard import GuardedRequest
from replay.guard.trial import TrialGuard
from replay.guard.upstream import Guarding
from replay.model import Exchange
from replay.net.forwarder import Forwarder
from replay.net.upstreams import ASKED_ORIGIN, Response
from replay.tracking.exchanges import Chooser
from replay.wire import urls


class ChainGuard:
    def __init__(self, to: str) -> None:
        self._to = to
        self._locate = partial(urls.under, to)
        self._forwarder = Forwarder(self._locate)
        self._guarding: Guarding | None = None
        self.misses: dict[str, None] = {}
        """The reasons for the current scenario's misses."""

    def begin(self, choose: Chooser) -> None:
        """Start a scenario, with a guard that has seen nothing."""
        if self._guarding:
            self._guarding.guard.close()
        self.misses = {}
        self._guarding = Guarding(TrialGuard(choose), self._forwarder, self._locate, self._note)

    def __call__(self, incoming: Exchange, body: bytes) -> AbstractAsyncContextManager[Response]:
        upstream, origin = self._guarding, urls.origin(incoming.url)
        if not urls.is_local(origin):  # the guard and the model both go by the host that was asked
            headers = incoming.request_headers | {ASKED_ORIGIN: origin}
            url = self._to + incoming.url.removeprefix(origin)
            incoming = replace(incoming, url=url, request_headers=headers)
            upstream = upstream and replace(upstream, locate=partial(urls.under, origin))
        return (upstream or self._forwarder)(incoming, body)

    def close(self) -> None:
        self._forwarder.close()
        if self._guarding:
            self._guarding.guard.close()

    def _note(self, guarded: GuardedRequest) -> None:
        self.misses |= dict.fromkeys(guarded.misses)
