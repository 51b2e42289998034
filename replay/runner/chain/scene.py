"""One scenario on a rig: what the chain is told, and what was seen of it."""

import os
import uuid
from dataclasses import dataclass, replace
from itertools import groupby
from typing import NamedTuple, Self

from replay.analysis import Session
from replay.config.project import Target
from replay.dialects import DIALECTS
from replay.errors import InfrastructureError
from replay.model import JSON, Recording, Scenario, Source
from replay.runner.chain.lookouts import Lookout
from replay.runner.chain.rig import Rig
from replay.runner.endpoint import Endpoint
from replay.runner.entry import Observed, Options
from replay.runner.proof import wanted
from replay.runner.provenance import declared, endpoint_name
from replay.runner.site import Site
from replay.transport.scripted import ScriptedModel

_OFFLINE_SECONDS, _LIVE_SECONDS = 60, 600
DUMMY_KEYS = dict.fromkeys(("OPENAI_API_KEY", "ANTHROPIC_API_KEY", "GOOGLE_API_KEY"), "offline")
"""The vendors' SDKs do not start without one."""


class Failure(NamedTuple):
    reason: str
    unfinished: bool = False
    """Whether the chain may still be working on the scenario."""


@dataclass(frozen=True)
class Backstage:
    """Who answers behind a chain's last tap."""

    target: Target
    source: Source
    facts: dict[str, JSON]
    options: Options
    endpoint: Endpoint | None = None

    @classmethod
    def of(cls, site: Site, target: Target) -> Self:
        options = site.options
        if beyond := target.entry.beyond:
            return cls(target, "live", {"endpoint": endpoint_name(beyond)}, options)
        if not options.live:
            return cls(target, "scripted", {"endpoint": "scripted model"}, options)
        if not target.upstream:
            raise InfrastructureError(f"{target.name} has no `upstream` to forward to under --live")
        endpoint = site.endpoint()
        return cls(target, "live", endpoint.provenance, options, endpoint)

    @property
    def env(self) -> dict[str, str]:
        """Offline the key is a dummy, so a client that ignores its base URL spends nothing."""
        if self.source != "scripted":
            return {}
        unset = {name: dummy for name, dummy in DUMMY_KEYS.items() if not os.environ.get(name)}
        name = self.target.upstream and self.target.upstream.entry.key_env
        return unset | ({name: "offline"} if name else {})


class Scene:
    def __init__(self, rig: Rig, scenario: Scenario, backstage: Backstage) -> None:
        self.rig, self.scenario, self.target = rig, scenario, backstage.target
        self._backstage = backstage
        default = _OFFLINE_SECONDS if backstage.source == "scripted" else _LIVE_SECONDS
        self.timeout = self.target.entry.timeout or default
        self.conversation: JSON = str(uuid.uuid4())
        """The driver of an app that makes its own ids replaces it."""
        self._lookouts = [
            Lookout(hop, rig, self._names())
            for hop in self.target.entry.hops
            if not (hop.tap or hop.probe)
        ]
        rig.begin(ScriptedModel(scenario, self.target.contract, self.target.model))

    def job(self) -> JSON:
        """What a chain is told. It may ignore all of it."""
        scenario = self.scenario
        turns = [list(steps) for _, steps in groupby(scenario.steps, lambda step: step.place.turn)]
        return {
            "scenario": scenario.name,
            "conversation": self.conversation,
            "model": self.target.model,
            "stream": scenario.stream,
            "system": scenario.system,
            "params": scenario.params,
            "taps": self.rig.origins,
            "tools": DIALECTS[self.target.client_contract.dialect].write_tools(scenario),
            "turns": [
                {
                    "user": steps[0].user,
                    "tool_results": [
                        {"name": each.name, "result": each.result}
                        for step in steps
                        for each in step.results
                    ],
                }
                for steps in turns
            ],
        }

    def finish(self, failure: Failure | None) -> Observed:
        self.rig.drain()
        watch, backstage = self.rig.watch, self._backstage
        troubles: list[str | None] = []
        if failure and all(step.expect.status == 200 for step in self.scenario.steps):
            troubles.append(failure.reason)  # else the app is meant to be refused
        if self._lookouts:
            turns = Session(self._recording(), self.target.contract).ledger.turns
            issued = [turn.message for turn in turns]
            ids = [call.id for message in issued for call in message.calls]
            names = self._names() | {"call_id": next(iter(ids), "")}
            troubles += [lookout.report(issued, names, watch) for lookout in self._lookouts]
        casualty = self.rig.casualty(0.5 if failure and failure.unfinished else 0)
        troubles.insert(0, casualty)  # it explains the others, and may come in a wait
        recording = self._recording()
        if backstage.endpoint:
            recording = backstage.endpoint.prove(recording, self.target, backstage.options)
        elif backstage.source == "live" and wanted(self.target, backstage.options):
            recording = replace(recording, proof="unavailable", proof_required=True)
        return Observed(recording, next(filter(None, [*troubles, watch.trouble]), None))

    def _names(self) -> dict[str, JSON]:
        return {"conversation": self.conversation, "scenario": self.scenario.name, "call_id": ""}

    def _recording(self) -> Recording:
        target, backstage = self.target, self._backstage
        hops = tuple(hop.hop for hop in target.entry.all_hops)
        facts = backstage.facts | declared(target) | target.entry.provenance
        facts["hops"] = [hop.name for hop in hops]
        exchanges, snapshots = self.rig.watch.seen()
        return Recording(
            backstage.source, facts, exchanges, snapshots, hops, self.scenario, target.name
        )
