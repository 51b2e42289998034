"""The taps and services of a running chain, and the placeholders that name them."""

import os
import re
import sys
import textwrap
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from replay.config.contracts import load_contract, scripted_contracts
from replay.config.endpoints import ServiceSpec
from replay.config.project import Target
from replay.config.schema import PLACEHOLDER, as_typed
from replay.dialects import side_answer
from replay.errors import InfrastructureError
from replay.fake.player import answered
from replay.model import Exchange
from replay.model.recording import GUARD
from replay.net.environment import free_port, unproxied
from replay.net.interception import Interception
from replay.net.providers import DUMMY, PROVIDER_KEYS, offline_variables, provider_urls
from replay.net.upstreams import Tap, Upstream, answering
from replay.processes.ownership import scratch_folder
from replay.processes.process import Process, answers, require_free, wait_until
from replay.runner.chain.collector import PROBE_PATH, Collector
from replay.runner.chain.signing import Signing
from replay.runner.keys import key_of
from replay.wire import urls


def start_service(
    stack: ExitStack,
    name: str,
    spec: ServiceSpec,
    port: int | None,
    fill: Callable[[str], str],
    root: Path,
    env: dict[str, str | None],
) -> Process | None:
    """Return the running service, or None for a set-up step that has finished."""
    env = env | {key: fill(text) for key, text in spec.env.items()}

    def ready() -> bool:
        if port and not answers(port, spec.health):
            return False
        if not spec.ready:
            return True
        with Process([fill(word) for word in spec.ready], root, env) as check:
            return check.wait(spec.start_timeout) == 0

    if port and not spec.once:
        require_free(port, name)
    process = stack.enter_context(Process([fill(word) for word in spec.command], root, env))
    if not spec.once:
        wait_until(ready, name, process, spec.start_timeout)
        return process
    if (status := process.wait(spec.start_timeout)) != 0:
        late = "did not end in time (`start_timeout`)"
        outcome = late if status is None else f"exited with status {status}"
        raise InfrastructureError(f"{name} {outcome}. Its log ends:\n{process.last_lines(15)}")
    return None


if TYPE_CHECKING:
    from replay.runner.chain.chain_guard import ChainGuard
    from replay.runner.endpoints.endpoint import Endpoint

CALLABLE = "the callable"
_CLIENT_SECONDS = 5
"""A service that has not opened the shared port by then may be a client of a later one."""
_LOG_LINES = 8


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
        self._services: dict[str, Process] = {}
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
        self._started = self.enter_context(ExitStack())
        self._start_services(self._service_specs(), notify)

    def restart_services(self) -> None:
        """Stop the services and start them again, on the same ports. No set-up step is repeated."""
        self._started.close()
        self._start_services({n: s for n, s in self._service_specs().items() if not s.once})

    def _start_services(
        self, specs: Mapping[str, ServiceSpec], notify: Callable[[str], None] = lambda _: None
    ) -> None:
        self._services, env = {}, self.env()
        if self._entry.standalone:
            env["PYTHONUNBUFFERED"] = "1"  # or the log of a Python service would lag behind
        sharing = [name for name, service in specs.items() if self._shares_port(name, service)]
        for name, service in specs.items():
            notify(f"starting {name}")
            port = None if name in sharing else self._port_of(name, service)
            fill = partial(self._fill_service, own={"port": str(port)} if port else None)
            label, line = name, as_typed(service.command)
            if self._entry.standalone and len(line) < 80:
                label = f"{name} (`{line}`)"
            if process := start_service(self._started, label, service, port, fill, self.root, env):
                self._services[label] = process
                if name in sharing:
                    self._await_shared_port(label, service, last=name == sharing[-1])

    def _shares_port(self, name: str, service: ServiceSpec) -> bool:
        """Return whether the service's `{port}` is the one that a standalone command gets too."""
        own = service.port or service.once or f"{{ports.{name}}}" in repr(self._entry)
        return self._entry.standalone and not own and "{port}" in repr(service)

    def _await_shared_port(self, name: str, service: ServiceSpec, *, last: bool) -> None:
        port, process = int(self._names["port"]), self._services[name]
        limit = self._entry.timeout or service.start_timeout
        deadline = time.monotonic() + (limit if last else min(limit, _CLIENT_SECONDS))
        while not answers(port, service.health, "localhost"):
            if exited := self.exited_service():
                raise InfrastructureError(exited)
            if process.wait(0.02) is not None or time.monotonic() > deadline:
                if not last:
                    return
                others = ", ".join(map(str, process.ports()))
                said = f"{name} did not open {{port}}, which is {port}"
                said += f", within {limit:g} s" if time.monotonic() > deadline else ""
                said += f". It listens on {others}" if others else ""
                raise InfrastructureError("\n".join((said, *self.service_logs())))

    @property
    def awaited_no_service(self) -> bool:
        """Whether a standalone command ran without a wait for any of its services."""
        services = self._entry.services.items()
        awaited = (each.ready or self._port_of(name, each) for name, each in services)
        return self._entry.standalone and bool(services) and not any(awaited)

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
        given = self._env.get(self._entry.key_env or "") if self._services else None
        return given or key_of(target)

    def _port_of(self, name: str, service: ServiceSpec) -> int | None:
        """Return the service's port, or None if nothing in the entry mentions one."""
        port = f"{{ports.{name}}}"
        named = port in repr(self._entry) or "{port}" in repr(service)
        return int(self.fill(port)) if named or service.port or service.health else None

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

    def _service_specs(self) -> dict[str, ServiceSpec]:
        """Return the services.

        A callable runs as one, so it is imported once and can be stopped.
        """
        if not self._entry.callable:
            return self._entry.services
        host = Path(__file__).with_name("callable_host.py")
        command = ("{python}", "-P", str(host), self._entry.callable, "{port}")
        return self._entry.services | {CALLABLE: ServiceSpec.model_validate({"command": command})}

    @property
    def has_services(self) -> bool:
        return bool(self._services)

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

    def exited_service(self, seconds: float = 0) -> str | None:
        """Describe the first service that has exited, or return None.

        It waits up to `seconds`, since a dying service drops its connections just before it has an
        exit status. A standalone entry's may exit with 0, as a worker does whose queue is empty.
        """
        for name, process in self._services.items():
            status = process.wait(seconds / len(self._services))
            if status or (status == 0 and not self._entry.standalone):
                said = process.last_lines(_LOG_LINES)
                return f"{name} exited with status {status}\n{said}".strip()
        return None

    def service_logs(self) -> Iterator[str]:
        """Yield the last lines of each service, and say which have exited."""
        for name, process in self._services.items():
            if (status := process.wait(0)) is not None:
                yield f"{name} exited with status {status}."
            if said := process.last_lines(_LOG_LINES):
                yield f"The log of {name} ends:\n{textwrap.indent(said, '  ')}"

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

    def _fill_service(self, word: str, own: Mapping[str, str] | None) -> str:
        word = self.fill(word, own)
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
