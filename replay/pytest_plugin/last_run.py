"""Keeping the last run for `hopreplay accept`. It travels on reports, which xdist brings home."""

import json
from collections import defaultdict
from pathlib import Path
from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    from replay.files.last_run import StoredResult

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

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if attached := getattr(report, _ATTRIBUTE, None):
            self._attached[report.nodeid] = attached

    def pytest_sessionfinish(self) -> None:
        if not self._attached:
            return
        from replay.files.last_run import StoredResult, write_last_run

        projects = defaultdict(list)
        for _, attached in sorted(self._attached.items()):
            root, kept = json.loads(attached)
            projects[root].append(StoredResult(**kept))
        for root, results in projects.items():
            write_last_run(Path(root), results)
