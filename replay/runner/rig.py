"""A chain's taps and ports, and the placeholders that name them."""

import os
import re
import sys
from collections.abc import Callable
from contextlib import ExitStack, closing
from typing import Self

from replay.config.endpoints import Entry
from replay.config.fields import PLACEHOLDER
from replay.dialects import urls
from replay.model import Exchange
from replay.runner.endpoint import Endpoint
from replay.transport.ports import free_port
from replay.transport.tap import Tap, Witness
from replay.transport.upstreams import Forwarder, answering


class Rig(ExitStack):
    def __init__(self, entry: Entry, endpoint: Endpoint | None) -> None:
        """Taps without `to` lead to `endpoint`, or without one to the model given to `serve`."""
        super().__init__()
        self._entry, self._endpoint = entry, endpoint
        self._names = {"python": sys.executable}
        self._taps: dict[Tap, Forwarder | None] = {}

    def __enter__(self) -> Self:
        with ExitStack() as stack:
            targets = {}
            for hop in self._entry.hops:
                if hop.tap:
                    tap = Tap(hop.name, hop.tap.listen)
                    stack.enter_context(closing(tap))
                    self._names[f"taps.{hop.name}"] = tap.origin
                    targets[tap] = hop.tap.to
            for tap, to in targets.items():
                forwarder = self._forwarder(to)
                self._taps[tap] = forwarder and stack.enter_context(closing(forwarder))
            self.push(stack.pop_all())
        return self

    def _forwarder(self, to: str | None) -> Forwarder | None:
        if to:
            base = self.fill(to).rstrip("/")
            return Forwarder(lambda path: urls.under(base, path))
        if endpoint := self._endpoint:
            return Forwarder(lambda path: urls.rebased(endpoint.url, path), endpoint.headers)
        return None

    def serve(self, model: Callable[[Exchange], Exchange], witness: Witness) -> None:
        for tap, forwarder in self._taps.items():
            tap.serve(forwarder or answering(model), witness)

    def drain(self) -> None:
        for tap in self._taps:
            tap.drain()

    def fill(self, template: str) -> str:
        def value(match: re.Match[str]) -> str:
            if match[1] not in self._names:
                self._names[match[1]] = str(free_port())
            return self._names[match[1]]

        return PLACEHOLDER.sub(value, template)

    def env(self) -> dict[str, str]:
        """The entry's variables. A proxy in the environment must not swallow calls to a tap."""
        known = os.environ.get("no_proxy") or os.environ.get("NO_PROXY")
        direct = dict.fromkeys(
            ("no_proxy", "NO_PROXY"), ",".join(filter(None, (known, "127.0.0.1")))
        )
        return direct | {name: self.fill(text) for name, text in self._entry.env.items()}
