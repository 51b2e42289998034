"""A failed test for each item of `known` whose finding is gone, after the last scenario."""

import os
from pathlib import Path

import pytest

from _hopreplay.discovery import project_file
from replay.config.project import load_project
from replay.errors import InputError
from replay.files.last_run import StoredResult
from replay.report.text import inert
from replay.runner.stale_known import Unmet, unmet_known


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
