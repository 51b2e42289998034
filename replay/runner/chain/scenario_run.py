"""One scenario on a running chain: what the chain is told, and what was observed."""

import uuid
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple, Self
from urllib.parse import urlsplit

from replay.analysis import Session
from replay.config.contracts import CHOSEN_BY, scripted_contracts
from replay.config.project import Target
from replay.dialects import DIALECTS, read_request, with_step_params
from replay.errors import InfrastructureError
from replay.fake.scripted import ScriptedModel
from replay.model import JSON, Exchange, Recording, Scenario, Source
from replay.model.recording import GUARD, KEPT_RUNNING
from replay.runner.chain.polled_hops import PolledHop
from replay.runner.chain.running_chain import RunningChain
from replay.runner.endpoints.proof import wanted
from replay.runner.endpoints.provenance import declared, endpoint_name
from replay.runner.endpoints.shared_endpoint import SharedEndpoint
from replay.runner.options import Observed, Options
from replay.tracking.exchanges import RequestPath

if TYPE_CHECKING:
    from replay.runner.endpoints.endpoint import Endpoint

DISTRUSTED = "A client refused hopreplay's certificate"
_OFFLINE_SECONDS, _LIVE_SECONDS = 60, 600


class Failure(NamedTuple):
    reason: str
    unfinished: bool = False
    """Whether the chain may still be working on the scenario."""


@dataclass(frozen=True)
class ChainUpstream:
    """The model or endpoint that answers behind a chain's last tap."""

    target: Target
    source: Source
    facts: dict[str, JSON]
    options: Options
    endpoint: "Endpoint | None" = None

    @classmethod
    def of(cls, shared: SharedEndpoint, target: Target) -> Self:
        options = shared.options
        if beyond := target.entry.beyond:
            return cls(target, "live", {"endpoint": endpoint_name(beyond)}, options)
        if not options.live:
            return cls(target, "scripted", {"endpoint": "scripted model"}, options)
        if not target.upstream:
            raise InfrastructureError(f"{target.name} has no `upstream` to forward to under --live")
        endpoint = shared.endpoint()
        return cls(target, "live", endpoint.provenance, options, endpoint)


class ScenarioRun:
    def __init__(self, running: RunningChain, scenario: Scenario, upstream: ChainUpstream) -> None:
        self.running, self.scenario, self.target = running, scenario, upstream.target
        self._upstream, self.terminal = upstream, upstream.options.terminal
        self.restarts: list[float] = []
        slow = upstream.source != "scripted" or (self.terminal and self.terminal.interactive)
        default = _LIVE_SECONDS if slow else _OFFLINE_SECONDS
        self.timeout = self.target.entry.timeout or default
        self.time_limit = f"{self.timeout:g} s (`{'--timeout' if self.terminal else 'timeout'}`)"
        self.doubt: str | None = None
        """Why the chain may have had more to send, if it fell silent before the end."""
        self.advice: str | None = None
        """What to do, if it is known why no request came."""
        self.conversation: JSON = str(uuid.uuid4())
        """The conversation's id. If the app makes its own, the driver replaces this one."""
        self._polled_hops = [
            PolledHop(hop, running, self._names())
            for hop in self.target.entry.hops
            if not (hop.tap or hop.probe)
        ]
        contract = self.target.named_contract
        model = ScriptedModel(scenario, contract, self.target.model)

        def answer(incoming: Exchange) -> Exchange:
            upstream.options.on_answer(answered := model(incoming))
            return answered

        if running.interception:
            running.interception.add([self.target.contract])
            running.interception.distrusted.clear()
        running.begin(answer, improvised=scenario.improvises)

    def job(self) -> JSON:
        """Return the description of the scenario that a chain is given, and may ignore."""
        scenario, dialect = self.scenario, self.target.client_contract.dialect
        turns = [list(steps) for _, steps in groupby(scenario.steps, lambda step: step.place.turn)]
        return {
            "scenario": scenario.name,
            "conversation": self.conversation,
            "model": self.target.model,
            "stream": scenario.stream,
            "system": scenario.system,
            "params": scenario.params,
            "taps": self.running.origins,
            "tools": DIALECTS[dialect].write_tools(scenario),
            "turns": [
                {
                    "user": steps[0].user,
                    "params": [with_step_params({}, step.params, dialect) for step in steps],
                    "tool_results": [
                        {"name": each.name, "result": each.result}
                        for step in steps
                        for each in step.results
                    ],
                }
                for steps in turns
            ],
        }

    def requests_since(self, moment: float) -> list[RequestPath]:
        """Return the requests that have reached the model since then, and have been answered."""
        last = [hop.hop for hop in self.target.entry.all_hops if hop.tap][-1]
        exchanges = tuple(e for e in self.running.collector.exchanges() if e.hop == last.name)
        seen = Recording(self._upstream.source, {}, exchanges, (), (last,), self.scenario)
        session = Session(replace(seen, restarts=tuple(self.restarts)), self.target.contract)
        return [path for path in session.paths if path.moment >= moment]

    def finish(self, failure: Failure | None) -> Observed:
        self.running.drain()
        collector, upstream = self.running.collector, self._upstream
        troubles: list[str | None] = []
        if failure and all(step.expect.status == 200 for step in self.scenario.steps):
            troubles.append(failure.reason)  # otherwise, a refusal is expected
        if self._polled_hops:
            turns = Session(self._recording(), self.target.contract).turns
            issued = [turn.message for turn in turns]
            ids = [call.id for message in issued for call in message.calls]
            names = self._names() | {"call_id": next(iter(ids), "")}
            troubles += [polled.report(issued, names, collector) for polled in self._polled_hops]
        exited = self.running.services.exited(0.5 if failure and failure.unfinished else 0)
        troubles.insert(0, exited)  # it explains the others, and may come in a wait
        recording = self._recording()
        self.running.end()
        if upstream.endpoint:
            recording = upstream.endpoint.prove(recording, self.target, upstream.options)
        elif upstream.source == "live" and wanted(self.target, upstream.options):
            recording = replace(recording, proof="unavailable", proof_required=True)
        trouble = next(filter(None, [*troubles, collector.trouble]), None)
        misses = tuple(self.running.guard.misses) if self.running.guard else ()
        doubt = self.doubt or self._distrust(recording)
        if doubt or (failure and not exited and self.target.entry.standalone):
            doubt = "\n".join(filter(None, (doubt, *self.running.services.logs())))
        return Observed(recording, trouble, misses=misses, doubt=doubt, advice=self.advice)

    def _distrust(self, recording: Recording) -> str | None:
        """Name the hosts whose requests went unseen because a client has roots of its own."""
        interception = self.running.interception
        reached = {urlsplit(each.url).hostname for each in recording.exchanges}
        if not (interception and (hosts := sorted(interception.distrusted - reached))):
            return None
        return f"{DISTRUSTED} for {', '.join(hosts)}. Make it trust the roots in SSL_CERT_FILE."

    def _names(self) -> dict[str, JSON]:
        return {"conversation": self.conversation, "scenario": self.scenario.name, "call_id": ""}

    def _recording(self) -> Recording:
        target, upstream = self.target, self._upstream
        hops = tuple(hop.hop for hop in target.entry.all_hops)
        exchanges, snapshots = self.running.collector.seen()
        facts = upstream.facts | declared(target)
        if self.running.interception and (hosts := self.running.interception.asked(exchanges)):
            facts |= {"endpoint": f"{facts['endpoint']} as {' and '.join(hosts)}"}
        if target.entry.standalone and upstream.source == "scripted":
            facts = _as_requested(facts, target, exchanges, self.scenario)
        facts |= target.entry.provenance | {"hops": [hop.name for hop in hops]}
        facts |= {GUARD: True} if target.entry.guard else {}
        if target.entry.standalone and target.entry.services and not target.entry.restart:
            facts[KEPT_RUNNING] = True
        seen = Recording(upstream.source, facts, exchanges, snapshots, hops, self.scenario)
        return replace(seen, entry=target.name, restarts=tuple(self.restarts))


def _as_requested(
    facts: dict[str, JSON], target: Target, exchanges: Iterable[Exchange], scenario: Scenario
) -> dict[str, JSON]:
    """Return the provenance with the model that the app asked for, and the contract that held."""
    contracts = scripted_contracts(target.named_contract, improvised=scenario.improvises)
    held = [
        (request, contracts.of(request, each.url), contracts.by_host(request, each.url))
        for each in exchanges
        if (request := read_request(each))
    ]
    if not held:
        return facts
    request, contract, by_host = min(held, key=lambda each: not each[0].offers_tools)
    found = {"model": request.model, "contract": contract.name, "dialect": request.dialect}
    chosen_by = "host" if by_host else "model name"
    return facts | found | ({CHOSEN_BY: chosen_by} if target.any_contract else {})
