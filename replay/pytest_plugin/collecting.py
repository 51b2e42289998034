"""The hooks of a run that has asked for scenarios."""

from collections.abc import Generator, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import pytest

from _hopreplay import discovery
from replay.baselines.files import list_baselines
from replay.baselines.last_run import StoredResult
from replay.config.project import load_project
from replay.errors import HopreplayError
from replay.pytest_plugin import last_run_writer
from replay.pytest_plugin.scenarios import mark_entry
from replay.pytest_plugin.verdicts import report_verdict
from replay.runner.unmet import missing_result, obsolete_baselines


def baseline_tests(folder: pytest.Collector, endpoints: Path) -> Iterator[pytest.Item]:
    """Yield the tests, for the scenarios folder. pytest drops them if only files are named."""
    root, entries = endpoints.parent, folder.config.option.hopreplay_entry or ()
    if not list_baselines(root):
        return
    with suppress(HopreplayError):  # a bad file is reported when it is collected
        project = load_project(endpoints)
        for stored in obsolete_baselines(project, project.scenarios(), entries):
            name = f"{stored.stem}.baseline[{stored.entry}]"
            yield ObsoleteBaseline.from_parent(folder, name=name, root=root, stored=stored)


class ObsoleteBaseline(pytest.Item):
    def __init__(self, *, root: Path, stored: StoredResult, **node: Any) -> None:
        super().__init__(**node)
        self._root, self._stored = root, stored
        mark_entry(self, stored.entry)

    def runtest(self) -> None:
        last_run_writer.keep(self, self._root, self._stored)
        report_verdict(missing_result(self._root, self._stored))

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.name


def pytest_configure(config: pytest.Config) -> None:
    if not hasattr(config, "workerinput"):  # xdist's workers report to the process that writes
        config.pluginmanager.register(last_run_writer.Writer(), "hopreplay-last-run")


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    if endpoints := discovery.endpoints_for(file_path, parent.config):
        from replay.pytest_plugin.scenarios import ScenarioFile

        return ScenarioFile.from_parent(parent, path=file_path, endpoints=endpoints)
    return None


@pytest.hookimpl(hookwrapper=True)
def pytest_make_collect_report(collector: pytest.Collector) -> Generator[None, Any, None]:
    outcome = yield
    if outcome.excinfo:
        return
    children = outcome.get_result().result
    for folder in _folders_of(collector, children):
        if endpoints := discovery.endpoints_beside(folder, collector.config):
            children += baseline_tests(collector, endpoints)


def _folders_of(collector: pytest.Collector, children: list[pytest.Collector]) -> list[Path]:
    """Return the folders that it collects whole. In pytest 7, the session collects them all."""
    if hasattr(pytest, "Dir"):
        return [collector.path] if collector.parent else []
    if collector.parent:
        return []
    named = discovery.named_paths(collector.config)
    above = (folder for each in children for folder in each.path.resolve().parents)
    folders = {*named, *(each / "scenarios" for each in named), *above}
    return sorted(each for each in folders if any(map(each.is_relative_to, named)))


@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_makereport(item: pytest.Item) -> Generator[None, Any, None]:
    if not (outcome := (yield)).excinfo:
        last_run_writer.attach(item, outcome.get_result())
