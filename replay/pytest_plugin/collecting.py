"""The hooks of a run that has asked for scenarios."""

from collections.abc import Generator
from pathlib import Path
from typing import Any

import pytest

from _hopreplay import discovery
from replay.pytest_plugin import last_run_writer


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
            from replay.pytest_plugin.obsolete_baselines import baseline_tests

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
