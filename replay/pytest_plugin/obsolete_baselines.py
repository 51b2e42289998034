"""A failing test for each baseline whose scenario is gone."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import pytest

from replay.config.project import load_project
from replay.errors import HopreplayError
from replay.files.baselines import list_baselines
from replay.files.last_run import StoredResult
from replay.pytest_plugin import last_run_writer
from replay.pytest_plugin.scenarios import mark_entry
from replay.pytest_plugin.verdicts import report_verdict
from replay.runner.missing_results import missing_result, obsolete_baselines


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
