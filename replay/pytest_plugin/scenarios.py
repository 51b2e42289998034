"""A scenario file as tests, one for each scenario and entry."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, Self

import pytest

from replay.baselines.last_run import StoredResult, mark_unfinished
from replay.config.project import Project, Target, load_project
from replay.config.scenarios import load_scenarios
from replay.errors import HopreplayError
from replay.model import Scenario
from replay.pytest_plugin import last_run_writer
from replay.pytest_plugin.verdicts import report_verdict
from replay.report.wording import inert
from replay.runner.options import Options
from replay.runner.suite import StepwiseRunner

_ENTRY_MARKER = "scenarios on this hopreplay entry."
_STOPPED = pytest.ExitCode.INTERRUPTED, pytest.ExitCode.INTERNAL_ERROR, pytest.ExitCode.USAGE_ERROR


class ScenarioFile(pytest.File):
    def __init__(self, *, endpoints: Path, **node: Any) -> None:
        super().__init__(**node)
        self._endpoints = endpoints

    def collect(self) -> Iterator["ScenarioTest"]:
        project, targets = _Suite.of(self.config).load(self._endpoints, self.path)
        try:
            twins = load_scenarios(self.path)
        except HopreplayError as error:
            raise self.CollectError(inert(str(error))) from None
        for target in targets:
            for scenario in twins:
                form = "-stream" if scenario.stream else ""
                if project.applies(scenario, target.name):
                    yield ScenarioTest.from_parent(
                        self,
                        name=f"{scenario.name}[{target.name}{form}]",
                        project=project,
                        target=target,
                        scenario=scenario,
                        plain=twins[0] if scenario.twin else None,
                    )


class ScenarioTest(pytest.Item):
    def __init__(
        self,
        *,
        project: Project,
        target: Target,
        scenario: Scenario,
        plain: Scenario | None,
        **node: Any,
    ) -> None:
        super().__init__(**node)
        self.project, self.target, self._scenario, self._plain = project, target, scenario, plain
        mark_entry(self, target.entry_name)

    def runtest(self) -> None:
        runner = _Suite.of(self.config).runner
        try:
            outcome = runner.play(self.project, self.target, self._scenario, self._plain)
        except HopreplayError as error:
            entry, stem = self.target.name, self._scenario.stem
            failed = StoredResult(entry=entry, stem=stem, verdict="error", reason=str(error))
            last_run_writer.keep(self, self.project.root, failed)
            raise pytest.fail.Exception(inert(str(error)), pytrace=False) from None
        last_run_writer.keep(self, self.project.root, outcome.as_stored())
        report_verdict(outcome.result)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.name


def mark_entry(item: pytest.Item, entry: str) -> None:
    item.add_marker(pytest.mark.hopreplay(entry=entry))
    if _declare_marker(item.config, entry):
        item.add_marker(entry)


def _declare_marker(config: pytest.Config, name: str) -> bool:
    """Register an entry's marker. Return False if its name is invalid or taken, as `skip` is."""
    line, known = f"{name}: {_ENTRY_MARKER}", config.getini("markers")
    taken = any(re.split(r"[:(]", each)[0].strip() == name for each in known)
    if not taken and re.fullmatch(r"[^\W_][\w.+-]*", name):
        config.addinivalue_line("markers", line)
    return line in config.getini("markers")


class _Suite:
    """What the tests of one process share. The first scenario file registers it as a plugin."""

    def __init__(self, config: pytest.Config) -> None:
        self.runner = StepwiseRunner(Options(live=config.option.hopreplay_live))
        self._entries: Sequence[str] = config.option.hopreplay_entry or ()
        self._loaded: dict[Path, tuple[Project, list[Target]]] = {}

    @classmethod
    def of(cls, config: pytest.Config) -> Self:
        if not (suite := config.pluginmanager.get_plugin("hopreplay-suite")):
            config.pluginmanager.register(suite := cls(config), "hopreplay-suite")
        assert isinstance(suite, cls)
        return suite

    def load(self, endpoints: Path, file: Path) -> tuple[Project, list[Target]]:
        """Return the project and its chosen targets. A bad one raises for its first file only."""
        if endpoints not in self._loaded:
            self._loaded[endpoints] = Project(endpoints.parent, {}), []
            try:
                project = load_project(endpoints)
                self._loaded[endpoints] = project, project.select(self._entries)
                project.scenarios([str(file)])  # refuses two files of one name
            except HopreplayError as error:
                raise pytest.Collector.CollectError(inert(str(error))) from None
        return self._loaded[endpoints]

    @pytest.hookimpl(trylast=True)
    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> None:
        """Sort by server and entry, so that each starts once. Other tests keep their places."""
        ours = {at: item for at, item in enumerate(items) if isinstance(item, ScenarioTest)}
        for at, item in zip(ours, sorted(ours.values(), key=_position), strict=True):
            items[at] = item

    def pytest_runtest_teardown(self, nextitem: pytest.Item | None) -> None:
        """Close the entry after the last scenario, since another worker may want its lock."""
        if not isinstance(nextitem, ScenarioTest):
            self.runner.close()

    @pytest.hookimpl(trylast=True)
    def pytest_sessionfinish(self, session: pytest.Session, exitstatus: int) -> None:
        self.runner.close()
        if exitstatus in _STOPPED and not session.config.option.collectonly:
            for endpoints in self._loaded:
                mark_unfinished(endpoints.parent)


def _position(test: ScenarioTest) -> tuple[Path, int, int]:
    names = list(test.project.targets)
    return test.project.root, names.index(test.target.served_by.name), names.index(test.target.name)
