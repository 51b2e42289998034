"""Plays scenarios one at a time, in an order that the caller chooses."""

from contextlib import ExitStack

from replay.config.project import Project, Target
from replay.model import Scenario
from replay.runner.endpoints.shared_endpoint import SharedEndpoint
from replay.runner.options import Options
from replay.runner.outcome import Outcome
from replay.runner.suite import EntryRun


class StepwiseRunner:
    """Keeps at most one entry open, so that two processes never wait for each other's lock."""

    def __init__(self, options: Options) -> None:
        self._options = options
        self._shared: SharedEndpoint | None = None
        self._entry: tuple[Target, EntryRun] | None = None
        self._latest: Outcome | None = None

    def play(
        self, project: Project, target: Target, scenario: Scenario, plain: Scenario | None
    ) -> Outcome:
        """Play a scenario.

        `plain` is its unstreamed twin, which is played first unless it just was.
        """
        run = self._open(project, target)
        if plain and not (self._latest and self._latest.scenario is plain):
            self._latest = run.play_one(plain)
        other_half = self._latest.session if plain and self._latest else None
        self._latest = run.play_one(scenario, other_half)
        return self._latest

    def close(self) -> None:
        with ExitStack() as stack:
            if self._shared:
                stack.push(self._shared)
                self._shared = None
            self._leave_entry()

    def _open(self, project: Project, target: Target) -> EntryRun:
        shared = self._shared
        if not (
            shared and shared.project is project and shared.target.name == target.served_by.name
        ):
            self.close()
            shared = self._shared = SharedEndpoint(project, target.served_by, self._options)
        if not (self._entry and self._entry[0] is target):
            self._leave_entry()
            self._entry = target, EntryRun(shared, target)
        return self._entry[1]

    def _leave_entry(self) -> None:
        entry, self._entry, self._latest = self._entry, None, None
        if entry:
            entry[1].close()
