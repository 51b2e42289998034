"""A chain that is the calling program itself, such as a pytest test."""

from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from replay.analysis import Session, judge
from replay.config.contracts import load_contract, scripted_contracts
from replay.config.endpoints import Entry
from replay.config.project import Project, Target
from replay.config.scenarios import ScenarioFile, build
from replay.contracts import Contract
from replay.dialects import DEFAULT_DIALECT, DIALECTS, reasoning_in_tags
from replay.model import Hop, Recording, Result, Scenario
from replay.redaction.session_pair import SessionPair
from replay.runner.chain.running_chain import RunningChain
from replay.runner.chain.scenario_run import ChainUpstream, ScenarioRun
from replay.runner.endpoints.shared_endpoint import SharedEndpoint
from replay.runner.likely_endpoints import across_likely_endpoints
from replay.runner.options import Options

_TAP, _MODEL = "outbound", "scripted"
_IMPROVISED = ScenarioFile.model_validate({"improvise": {}})


class InProcessChain(ExitStack):
    """One tap with the scripted model behind it. Its address is the same for every scenario."""

    def start(self, name: str, root: Path) -> None:
        hops = [{"name": _TAP, "tap": {}}]
        entry = Entry.model_validate({"command": [name], "standalone": True, "hops": hops})
        usual = load_contract(DIALECTS[DEFAULT_DIALECT].usual_contract)
        self._target = Target(name, entry, _MODEL, usual, any_contract=True)
        self._running = self.enter_context(RunningChain(self._target, None, root))
        self._running.start(Options().notify)
        self.origin, self.env = self._running.origins[_TAP], self._running.env()

    def begin(
        self, scenario: Scenario | None, contract: Contract | None, hops: Sequence[str]
    ) -> None:
        """Start a scenario, or an improvised one. Without `hops`, the probes that come are used."""
        target = self._target
        if contract:
            target = replace(target, contract=contract, any_contract=False)
        shared = SharedEndpoint(Project(self._running.root, {}), target, Options())
        self._hops = hops
        scenario = scenario or build("tool-loop", _IMPROVISED, stream=False)
        self.run = ScenarioRun(self._running, scenario, ChainUpstream.of(shared, target))

    def result(self) -> Result:
        observed = self.run.finish(None)
        seen = observed.recording
        names = dict.fromkeys(self._hops or _probed(seen))
        hops = (*(Hop(name, tap=False) for name in names if name != _TAP), *seen.hops)
        named, improvised = self.run.target.named_contract, self.run.scenario.improvises
        sessions = SessionPair(
            replace(seen, hops=hops), scripted_contracts(named, improvised=improvised)
        )
        result = judge(sessions.real, observed.failure)
        if improvised and not named:
            result = across_likely_endpoints(result, sessions.real)
        if result.verdict == "pass" and _withheld_reasoning(sessions.real, self.run.scenario):
            reason = (
                f"no state was issued under the contract {result.provenance['contract']}, so none "
                "could be lost. Turn thinking on, or name a reasoning model's with --contract"
            )
            result = replace(result, verdict="inconclusive", reason=reason)
        return sessions.redacted(observed.with_doubt(result))


def _withheld_reasoning(session: Session, scenario: Scenario) -> bool:
    """Return whether the scenario has reasoning, and the contract let the model issue none."""
    written = any(step.answer and step.answer.reasoning for step in scenario.steps)
    return written and not any(
        turn.message.state or reasoning_in_tags(turn.message.text) for turn in session.turns
    )


def _probed(recording: Recording) -> list[str]:
    """Return the probes' names, in the order in which the first answer passed them."""
    asked = min((each.started for each in recording.exchanges), default=0)
    return [each.hop for each in sorted(recording.snapshots, key=lambda each: each.at <= asked)]
