"""A chain that nobody starts, because it is the calling program: a test, for one."""

from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from replay.analysis import Session, judge
from replay.config.endpoints import Entry
from replay.config.project import Project, Target
from replay.contracts import Contract
from replay.dialects import read_request
from replay.model import Exchange, Hop, Recording, Result, Scenario
from replay.runner.chain.rig import Rig
from replay.runner.chain.scene import Backstage, Scene
from replay.runner.entry import Options
from replay.runner.improvised import tool_loop
from replay.runner.site import Site
from replay.store.credentials import redacted
from replay.transport.scripted import ScriptedModel

_TAP, _MODEL = "outbound", "scripted"


class InProcessChain(ExitStack):
    """One tap with the scripted model behind it. Its address is the same for every scenario."""

    def start(self, name: str, contract: Contract, root: Path) -> None:
        hops = [{"name": _TAP, "tap": {}}]
        entry = {"command": [name], "model": _MODEL, "contract": contract.name, "hops": hops}
        self._target = Target(name, Entry.model_validate(entry), _MODEL, contract)
        self._rig = self.enter_context(Rig(self._target, None, root, {}))
        self._rig.start(Options().notify)
        self.origin, self.env = self._rig.origins[_TAP], self._rig.env()

    def begin(self, scenario: Scenario | None, contract: Contract, hops: Sequence[str]) -> None:
        """Without a scenario one is improvised. Without `hops` they are the probes that come."""
        target = replace(self._target, contract=contract)
        site = Site(Project(self._rig.root, {}), target, Options())
        self._hops = hops
        self.scene = Scene(self._rig, scenario or tool_loop(), Backstage.of(site, target))
        if scenario is None:
            self._improvise(self.scene)

    def _improvise(self, scene: Scene) -> None:
        placeholder = scene.scenario
        model = ScriptedModel(placeholder, scene.target.contract, _MODEL)

        def answer(incoming: Exchange) -> Exchange:
            nonlocal model
            request = read_request(incoming)
            if scene.scenario is placeholder and request and request.offers_tools:
                scene.scenario = tool_loop(request)
                model = ScriptedModel(scene.scenario, scene.target.contract, _MODEL)
            return model(incoming)

        self._rig.begin(answer)

    def result(self) -> Result:
        seen, failure = self.scene.finish(None)
        names = dict.fromkeys(self._hops or _probed(seen))
        hops = (*(Hop(name, tap=False) for name in names if name != _TAP), *seen.hops)
        recording = redacted(replace(seen, hops=hops))
        return judge(Session(recording, self.scene.target.contract), failure)


def _probed(recording: Recording) -> list[str]:
    """In the order that the first answer passed them. What came before it says nothing of that."""
    asked = min((each.started for each in recording.exchanges), default=0)
    return [each.hop for each in sorted(recording.snapshots, key=lambda each: each.at <= asked)]
