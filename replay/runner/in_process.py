"""A chain that is the calling program itself, such as a pytest test."""

from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from replay.analysis import judge
from replay.config.contracts import scripted_contracts
from replay.config.endpoints import Entry
from replay.config.project import Project, Target
from replay.contracts import Contract
from replay.dialects import portable, read_request
from replay.fake.improvised import tool_loop
from replay.fake.scripted import ScriptedModel
from replay.model import Exchange, Hop, Recording, Result, Scenario
from replay.redaction.session_pair import SessionPair
from replay.runner.chain.running_chain import RunningChain
from replay.runner.chain.scenario_run import ChainUpstream, ScenarioRun
from replay.runner.endpoints.shared_endpoint import SharedEndpoint
from replay.runner.options import Options

_TAP, _MODEL = "outbound", "scripted"


class InProcessChain(ExitStack):
    """One tap with the scripted model behind it. Its address is the same for every scenario."""

    def start(self, name: str, contract: Contract, root: Path) -> None:
        hops = [{"name": _TAP, "tap": {}}]
        entry = {"command": [name], "model": _MODEL, "contract": contract.name, "hops": hops}
        self._target = Target(name, Entry.model_validate(entry), _MODEL, contract)
        self._running = self.enter_context(RunningChain(self._target, None, root, {}))
        self._running.start(Options().notify)
        self.origin, self.env = self._running.origins[_TAP], self._running.env()

    def begin(self, scenario: Scenario | None, contract: Contract, hops: Sequence[str]) -> None:
        """Start a scenario, or an improvised one. Without `hops`, the probes that come are used."""
        target = replace(self._target, contract=contract)
        shared = SharedEndpoint(Project(self._running.root, {}), target, Options())
        self._hops = hops
        self.run = ScenarioRun(
            self._running, scenario or tool_loop(), ChainUpstream.of(shared, target)
        )
        if scenario is None:
            self._improvise(self.run)

    def _improvise(self, run: ScenarioRun) -> None:
        placeholder = run.scenario
        model = ScriptedModel(placeholder, run.target.contract, _MODEL)

        def answer(incoming: Exchange) -> Exchange:
            request = read_request(incoming)
            if run.scenario is placeholder and request and portable.allows_calls(request):
                run.scenario = tool_loop(request)
                model.play(run.scenario)
            return model(incoming)

        self._running.begin(answer)

    def result(self) -> Result:
        seen, failure, *_ = self.run.finish(None)
        names = dict.fromkeys(self._hops or _probed(seen))
        hops = (*(Hop(name, tap=False) for name in names if name != _TAP), *seen.hops)
        sessions = SessionPair(
            replace(seen, hops=hops), scripted_contracts(self.run.target.contract)
        )
        return sessions.redacted(judge(sessions.real, failure))


def _probed(recording: Recording) -> list[str]:
    """Return the probes' names, in the order in which the first answer passed them."""
    asked = min((each.started for each in recording.exchanges), default=0)
    return [each.hop for each in sorted(recording.snapshots, key=lambda each: each.at <= asked)]
