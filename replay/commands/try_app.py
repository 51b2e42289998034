"""Judging an app that has no entry and no scenario: both are made up, and played as `run` does."""

from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from replay.config.contracts import load_contract
from replay.config.endpoints import Entry
from replay.config.project import Project, Target
from replay.config.scenarios import ScenarioFile, build
from replay.dialects import DEFAULT_DIALECT, DIALECTS
from replay.model import JSON
from replay.processes.scratch import scratch_folder
from replay.runner.entry import Options, Terminal
from replay.runner.suite import Outcome, run_suite

SCENARIO = "try"
_MODEL = "scripted"


@dataclass(frozen=True)
class Attempt:
    """What the user asked `try` to do."""

    command: tuple[str, ...]
    contracts: tuple[str, ...] = ()
    tools: tuple[tuple[str, str], ...] = ()
    """Each tool's name and its arguments, which may be empty."""
    resume: tuple[str, ...] = ()
    timeout: float | None = None

    def entry(self, model: str, contract: str) -> JSON:
        """Return the entry as endpoints.yaml would have it."""
        optional = {"resume": list(self.resume), "timeout": self.timeout}
        return {
            "command": list(self.command),
            **{key: value for key, value in optional.items() if value},
            "standalone": True,
            "model": model,
            "contract": contract,
            "hops": [{"name": "outbound", "tap": {}}],
        }

    def scenario(self) -> JSON:
        """Return the scenario as its file would have it."""
        tools = [
            {"name": name} | ({"arguments": text} if text else {}) for name, text in self.tools
        ]
        return {"version": 1, "improvise": {"tools": tools} if tools else {}}


def try_app(attempt: Attempt, echo: Callable[[str], None]) -> list[Outcome]:
    """Run the app once for each contract. `echo` is given its output as it comes."""
    targets = _targets(attempt)
    scenario = build(SCENARIO, ScenarioFile.model_validate(attempt.scenario()), stream=False)
    options = Options(terminal=Terminal(Path(), echo))
    # The project is an empty folder, so that the user's has no baseline read and no file written.
    with scratch_folder() as root:
        project = Project(root, {each.name: each for each in targets})
        with closing(run_suite(project, [scenario], targets, options)) as running:
            return list(running)


def _targets(attempt: Attempt) -> Sequence[Target]:
    app = "app"
    named = {each.name: each for each in map(load_contract, attempt.contracts)}
    contracts = [*named.values()] or [load_contract(DIALECTS[DEFAULT_DIALECT].USUAL_CONTRACT)]
    return [
        Target(
            f"{app}@{each.name}" if len(named) > 1 else app,
            Entry.model_validate(attempt.entry(_MODEL, each.name)),
            _MODEL,
            each,
            any_contract=not named,
        )
        for each in contracts
    ]
