"""Writes the last run for `hopreplay accept`. Results come on test reports, also under xdist."""

import json
import os
from collections import defaultdict
from collections.abc import Generator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

from _hopreplay.discovery import project_file
from replay.baselines.last_run import StoredResult
from replay.config.project import load_project
from replay.errors import InputError
from replay.report.wording import inert
from replay.runner.unmet import Unmet, unmet_known


def report_stale(session: pytest.Session, root: Path, results: list[StoredResult]) -> Unmet:
    endpoints = project_file(root, session.config)
    try:
        stale, notes = unmet_known(load_project(endpoints), results)
    except InputError as error:  # it was edited during the run
        stale, notes = [], [str(error)]
    for each in stale:
        file = Path(os.path.relpath(endpoints or root, session.config.rootpath)).as_posix()
        _fail(session, file, f"{each.stem.replace(' ', '-')}[{each.entry}]", each.reason or "")
    return Unmet(stale, [*map(inert, notes)])


def _fail(session: pytest.Session, file: str, name: str, reason: str) -> None:
    """Report a test that was never collected. A collected one could run before the scenarios."""
    nodeid, location, hook = f"{file}::{name}", (file, 0, name), session.config.hook
    session.testscollected += 1
    hook.pytest_runtest_logstart(nodeid=nodeid, location=location)
    for report in (
        pytest.TestReport(nodeid, location, {}, "passed", None, "setup"),
        pytest.TestReport(nodeid, location, {}, "failed", inert(reason), "call"),
        pytest.TestReport(nodeid, location, {}, "passed", None, "teardown"),
    ):
        hook.pytest_runtest_logreport(report=report)
    hook.pytest_runtest_logfinish(nodeid=nodeid, location=location)


if TYPE_CHECKING:
    from replay.baselines.last_run import StoredResult

_ATTRIBUTE = "hopreplay_kept"
_KEPT = pytest.StashKey[str]()


def keep(item: pytest.Item, root: Path, result: "StoredResult") -> None:
    """Hold a test's result until its report is made."""
    item.stash[_KEPT] = json.dumps([str(root), dict(result)])


def attach(item: pytest.Item, report: pytest.TestReport) -> None:
    """Move the result that `keep` holds, if there is one, onto the report."""
    if _KEPT in item.stash:
        setattr(report, _ATTRIBUTE, item.stash[_KEPT])
        del item.stash[_KEPT]


class Writer:
    def __init__(self) -> None:
        self._attached: dict[str, str] = {}
        self._stale: dict[Path, list[StoredResult]] = {}
        self._notes: list[str] = []

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if attached := getattr(report, _ATTRIBUTE, None):
            self._attached[report.nodeid] = attached

    @pytest.hookimpl(hookwrapper=True)
    def pytest_runtestloop(self, session: pytest.Session) -> Generator[None, Any, None]:
        """Report the known findings that are gone. Only this process sees every result."""
        if (yield).excinfo:
            return
        for root, results in self._projects().items():
            self._stale[root], notes = report_stale(session, root, results)
            self._notes += notes

    def pytest_terminal_summary(self, terminalreporter: "pytest.TerminalReporter") -> None:
        for note in self._notes:
            terminalreporter.write_line(f"hopreplay: {note}", yellow=True)

    def pytest_sessionfinish(self) -> None:
        for root, results in self._projects().items():
            from replay.baselines.last_run import write_last_run

            write_last_run(root, results + self._stale.get(root, []))

    def _projects(self) -> dict[Path, list["StoredResult"]]:
        projects = defaultdict(list)
        for _, attached in sorted(self._attached.items()):
            from replay.baselines.last_run import StoredResult

            root, kept = json.loads(attached)
            projects[Path(root)].append(StoredResult(**kept))
        return projects
