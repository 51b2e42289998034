"""The hooks that judge a test of the `hopreplay` fixture. Its first use registers them."""

from collections.abc import Generator, Iterator
from typing import Any

import pytest

from replay.pytest_plugin.fixture import Model

_MODEL = pytest.StashKey[Model]()


def judged_model(test: pytest.Item) -> Iterator[Model]:
    with Model.serving(test) as model:
        test.stash[_MODEL] = model
        yield model
        del test.stash[_MODEL]


@pytest.hookimpl(trylast=True)
def pytest_runtest_call(item: pytest.Item) -> None:
    """Judge the test. In the fixture's teardown, a loss would be an error after a pass."""
    __tracebackhide__ = True
    if model := item.stash.get(_MODEL, None):
        model.check()


@pytest.hookimpl(hookwrapper=True, specname="pytest_runtest_call")
def pytest_explain_failure(item: pytest.Item) -> Generator[None, Any, None]:
    raised = (yield).excinfo
    if raised and isinstance(raised[1], Exception) and (model := item.stash.get(_MODEL, None)):
        model.explain(raised[1])
