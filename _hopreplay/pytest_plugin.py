"""The pytest plugin. Every pytest run loads this file, so it loads the rest only on demand."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

import pytest

from _hopreplay import discovery
from _hopreplay.loading import load_beside_project

if TYPE_CHECKING:
    from replay.pytest_plugin.fixture import Model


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
    if not config.option.help and discovery.asks_for_scenarios(config):
        discovery.add_scenarios_folder(config)
        config.pluginmanager.register(load_beside_project("pytest_plugin.collecting"))


@pytest.fixture
def hopreplay(request: pytest.FixtureRequest) -> Iterator[Model]:
    """A scripted reasoning model at `hopreplay.base_url`. The test fails if its state is lost."""
    fixture = load_beside_project("pytest_plugin.fixture")
    if not request.config.pluginmanager.is_registered(fixture):
        request.config.pluginmanager.register(fixture)
    yield from fixture.judged_model(request.node)


def pytest_runtest_setup(item: pytest.Item) -> None:
    """Fail a test that has the marker but not the fixture, since it would pass unjudged.

    A module's or a class's marker only sets defaults.
    """
    marked = any(each.name == "hopreplay" for each in item.own_markers)
    if marked and isinstance(item, pytest.Function) and "hopreplay" not in item.fixturenames:
        pytest.fail("the hopreplay marker needs the hopreplay fixture too", pytrace=False)
