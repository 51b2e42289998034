"""The taps and services of a running chain, and the placeholders that name them."""

import os
import re
import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from replay.config.contracts import load_contract, scripted_contracts
from replay.config.project import Target
from replay.config.schema import PLACEHOLDER
from replay.dialects import side_answer
from replay.fake.player import answered
from replay.model import Exchange
from replay.model.recording import GUARD
from replay.net.environment import free_port, unproxied
from replay.net.interception import Interception
from replay.net.providers import DUMMY, PROVIDER_KEYS, offline_variables, provider_urls
from replay.net.upstreams import Tap, Upstream, answering
from replay.processes.ownership import scratch_folder
from replay.runner.chain.collector import PROBE_PATH, Collector
from replay.runner.chain.services import Services
from replay.runner.chain.signing import Signing
from replay.runner.keys import key_of
from replay.wire import urls

if TYPE_CHECKING:
    from replay.runner.chain.chain_guard import ChainGuard
    from replay.runner.endpoints.endpoint import Endpoint


def _before_any_scenario(model: str, incoming: Exchange) -> Exchange:
    """Answer what a service may ask while it starts, such as the list of models."""
    return answered(incoming, *(side_answer(incoming, model) or (503, {})))


class RunningChain(ExitStack):
    def __init__(self, target: Target, endpoint: "Endpoint | None", root: Path) -> None:
        """Taps without `to` lead to `endpoint`, or without one to the model given to `begin`."""
        super().__init__()
        self.root, self._entry, self._endpoint = root, target.entry, endpoint
        self._upstream_key = target.upstream.entry.key_env if target.upstream else None
        self._names = {"python": sys.executable}
        for name, service in self._entry.services.items():
            if service.port:
                self._names[f"ports.{name}"] = str(service.port)
        if self._entry.standalone and self._entry.services:
            self._names["port"] = str(free_port())
        self._near: dict[str, str] = {}
        self._taps: list[Tap] = []
        self._model: Callable[[Exchange], Exchange] = partial(_before_any_scenario, target.model)
        self.origins: dict[str, str] = {}
        self._contract = target.named_contract
        self._own_contract = target.contract
        self.guard: ChainGuard | None = None
        self.interception: Interception | None = None
        self._proxy_variables: dict[str, str] = {}
        self._signing = Signing.of(target) if endpoint else None

    def start(self, notify: Callable[[str], None]) -> None:
        entry = self._entry
        scratch = self.enter_context(scratch_folder())
        self._names["tmp"] = str(scratch)
        self.collector = self.enter_context(closing(Collector(scratch / "probes.jsonl")))
        taps = {hop.name: hop.tap for hop in entry.all_hops if hop.tap}
        here = entry.listen_on.replace("0.0.0.0", "127.0.0.1")
        for name, spec in taps.items():
            tap = self.enter_context(closing(Tap(name, spec.listen, entry.listen_on)))
            self._taps.append(tap)
            self._near[f"taps.{name}"] = f"http://{here}:{tap.port}"
            origin = f"http://{entry.reach_at or here}:{tap.port}"
            self.origins[name] = self._names[f"taps.{name}"] = origin
        self._names["probe"] = self._first_origin + PROBE_PATH
        self._env = self._model_variables(scratch)
        if entry.guard:
            from replay.runner.chain.chain_guard import ChainGuard

            self.guard = self.enter_context(closing(ChainGuard(self._near[f"taps.{GUARD}"])))
        for tap in self._taps:
            guard = self.guard if tap in self._taps[-2:-1] else None
            upstream = guard or self._upstream(taps[tap.name].to)
            if self._signing:
                upstream = self._signing.screened(upstream, signs=not (guard or taps[tap.name].to))
            tap.serve(
                self.collector.taking_probes(upstream), self.collector, wait=not entry.standalone
            )
        if not (self._endpoint or entry.beyond):
            self._start_proxy(scratch)
        services = Services(entry, self.root, self._fill_service, self.env())
        self.services = self.enter_context(services)
        services.start(notify)

    def _start_proxy(self, scratch: Path) -> None:
        """Give the entry's last tap a second port, on loopback, as its processes' proxy."""
        entry = self._entry
        last = self._taps[-2 if entry.guard else -1]
        self._taps[-1].behind_guard = entry.guard
        (folder := scratch / "authority").mkdir(mode=0o700)
        given = {**os.environ, **{name: self.fill(text) for name, text in entry.env.items()}}
        proxy = self.enter_context(closing(Tap(last.name)))
        proxy.interception = self.interception = Interception(folder, given)
        named = [load_contract(each, self.root) for each in entry.contract or ()]
        self.interception.add([self._own_contract, *named])
        proxy.serve(last.upstream, self.collector, wait=not entry.standalone)
        self._taps.insert(0, proxy)
        hosts = (
            urlsplit(each).hostname or "" for each in (self._first_origin, *self._near.values())
        )
        self._proxy_variables = self.interception.variables(proxy.origin, self.root, *hosts)

    def _model_variables(self, scratch: Path) -> Mapping[str, str | None]:
        """Return the variables for the SDKs. Offline, an app that skips a tap spends nothing."""
        entry = self._entry
        if self._endpoint or entry.beyond:
            return provider_urls(self._first_origin) if entry.standalone else {}
        # A gateway that was led to the tap in front of it would call itself.
        last = [hop.name for hop in entry.hops if hop.tap][-1]
        origin = self._first_origin if entry.standalone else self.origins[last]
        (folder := scratch / "logins").mkdir()
        variables = offline_variables(origin, folder)
        if entry.key_env and entry.key_env not in PROVIDER_KEYS:
            variables.pop(entry.key_env, None)  # the key to the chain itself, and to no model
        return variables | ({self._upstream_key: DUMMY} if self._upstream_key else {})

    def key(self, target: Target) -> str | None:
        """Return the key with which to call the chain: a dummy, if its services were given one."""
        given = self._env.get(self._entry.key_env or "") if self.services.started else None
        return given or key_of(target)

    def _upstream(self, to: str | None) -> Upstream:
        if not (to or self._endpoint):
            return answering(self._answer_offline)
        from replay.net.forwarder import Forwarder  # it imports aiohttp, which a tap does later

        if to:
            forwarder = Forwarder(partial(urls.under, self.address(to).rstrip("/")))
        else:
            assert self._endpoint
            forwarder = Forwarder(partial(urls.rebased, self._endpoint.url), self._endpoint.headers)
        return self.enter_context(closing(forwarder))

    def _answer_offline(self, incoming: Exchange) -> Exchange:
        healthy = urls.is_health_check(incoming.url)
        return answered(incoming, 200, {}) if healthy else self._model(incoming)

    def begin(self, model: Callable[[Exchange], Exchange], *, improvised: bool = False) -> None:
        self._model = model
        if self.guard:
            self.guard.begin(scripted_contracts(self._contract, improvised=improvised))
        self.collector.reset()
        if self._signing:
            self._signing.scenario_runs = True

    def end(self) -> None:
        if self._signing:
            self._signing.scenario_runs = False

    def drain(self) -> None:
        for tap in self._taps:
            tap.drain()

    def fill(self, template: str, own: Mapping[str, str] | None = None) -> str:
        def value(match: re.Match[str]) -> str:
            if match[1].startswith("ports.") and match[1] not in self._names:
                self._names[match[1]] = str(free_port())
            return (own or {}).get(match[1]) or self._names.get(match[1], match[0])

        return PLACEHOLDER.sub(value, template)

    def address(self, template: str) -> str:
        """Fill in a URL that hopreplay calls itself, for which `reach_at` may not resolve."""
        return self.fill(template, self._near)

    def words(self, command: Sequence[str]) -> list[str]:
        """Fill in the entry's command."""
        return list(map(self._fill_standalone if self._entry.standalone else self.fill, command))

    def _fill_standalone(self, word: str) -> str:
        """Fill in `{url}`, and `{port}` if there are services. Other braces are the user's text."""
        port = self._names.get("port", "{port}")
        return word.replace("{url}", self._first_origin).replace("{port}", port)

    def _fill_service(self, word: str) -> str:
        word = self.fill(word)
        return self._fill_standalone(word) if self._entry.standalone else word

    @property
    def _first_origin(self) -> str:
        return next(iter(self.origins.values()))

    def env(self) -> dict[str, str | None]:
        return {
            **self._env,
            **unproxied(urlsplit(self._names["probe"]).hostname or ""),
            "HOPREPLAY_PROBE": str(self.collector.path),
            "HOPREPLAY_PROBE_URL": self._names["probe"],
            **{name: self.fill(text) for name, text in self._entry.env.items()},
            **self._proxy_variables,
        }
