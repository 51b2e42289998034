"""The pytest plugin. Every pytest run loads this file, so it loads the rest only on demand."""

from collections.abc import Generator, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import pytest

from replay.pytest_plugin import discovery, last_run

if TYPE_CHECKING:
    from replay.pytest_plugin.fixture import Model

_MODEL = pytest.StashKey["Model"]()


def pytest_addoption(parser: pytest.Parser) -> None:
    add = parser.getgroup("hopreplay").addoption
    add("--hopreplay", action="store_true", help="Also run the scenarios beside endpoints.yaml.")
    add("--hopreplay-live", action="store_true", help="Run them on the real endpoints, and record.")
    add("--hopreplay-entry", action="append", metavar="NAME", help="Run them on this entry only.")
    add("--hopreplay-config", metavar="FILE", help="Use this file, not ./endpoints.yaml.")


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line(
        "markers",
        "hopreplay(scenario=None, *, contract='deepseek', hops=()): "
        "what the hopreplay fixture plays. Collected scenarios carry it too.",
    )
    discovery.add_scenarios_folder(config)
    if not hasattr(config, "workerinput"):  # xdist's workers report to the process that writes
        config.pluginmanager.register(last_run.Writer(), "hopreplay-last-run")


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    if endpoints := discovery.endpoints_for(file_path, parent.config):
        from replay.pytest_plugin.scenarios import ScenarioFile

        return ScenarioFile.from_parent(parent, path=file_path, endpoints=endpoints)
    return None


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(
    collector: pytest.Collector,
) -> Generator[None, pytest.CollectReport, pytest.CollectReport]:
    report = yield
    if collector.parent and (
        endpoints := discovery.endpoints_beside(collector.path, collector.config)
    ):
        from replay.pytest_plugin.missing import baseline_tests

        report.result += baseline_tests(collector, endpoints)
    return report


@pytest.fixture
def hopreplay(request: pytest.FixtureRequest) -> Iterator["Model"]:
    """A scripted reasoning model at `hopreplay.base_url`. The test fails if its state is lost."""
    from replay.pytest_plugin.fixture import Model

    with Model.serving(request.node) as model:
        request.node.stash[_MODEL] = model
        yield model
        del request.node.stash[_MODEL]


def pytest_runtest_setup(item: pytest.Item) -> None:
    """Such a test would pass unjudged. A module's or a class's marker only sets defaults."""
    marked = any(each.name == "hopreplay" for each in item.own_markers)
    if marked and isinstance(item, pytest.Function) and "hopreplay" not in item.fixturenames:
        pytest.fail("the hopreplay marker needs the hopreplay fixture too", pytrace=False)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item: pytest.Item) -> Generator[None, None, None]:
    """Judged here and not in the fixture, where a loss would be an error after a passed test."""
    __tracebackhide__ = True
    try:
        yield
    except Exception as error:
        if model := item.stash.get(_MODEL, None):
            model.explain(error)
        raise
    if model := item.stash.get(_MODEL, None):
        model.check()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(
    item: pytest.Item,
) -> Generator[None, pytest.TestReport, pytest.TestReport]:
    report = yield
    last_run.attach(item, report)
    return report
