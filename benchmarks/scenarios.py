"""Many small scenarios from cassettes, beside the same tests under pytest-recording."""

import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.processes import HOPREPLAY, finish
from benchmarks.projects import BASE, TOOL, write_plain_cassette, write_project
from benchmarks.row import Row, medians

_COUNT = 1000
# One parametrized test and one client: a function or a client for each would slow the peer down.
_TESTS = """
import httpx
import pytest


@pytest.fixture(scope="module")
def client():
    with httpx.Client() as client:
        yield client


@pytest.mark.vcr(match_on=["method", "uri", "body"])
@pytest.mark.parametrize("number", range({count}))
def test_loop(client, number):
    def ask():
        body = dict(model="deepseek-v4-pro", messages=messages, tools=[{tool}])
        response = client.post({url!r}, json=body)
        assert response.status_code == 200
        return response.json()["choices"][0]["message"]

    messages = [dict(role="user", content=f"What is the weather along route {{number}}?")]
    turn = ask()
    assert turn["reasoning_content"]
    result = dict(role="tool", tool_call_id=turn["tool_calls"][0]["id"], content="24 °C, rain")
    messages += [turn, result]
    assert ask()["content"] == "It rains."
"""


def _ours(root: Path) -> float:
    finished = finish(HOPREPLAY, "run", folder=root)
    lines = finished.output.splitlines()
    assert lines[-1] == f"{_COUNT} pass" and f"cassette of {BASE}" in lines[-4], lines[-5:]
    return finished.seconds


def _theirs(root: Path) -> float:
    pytest = sys.executable, "-m", "pytest", "-q", "-p", "pytest_recording.plugin"
    finished = finish(
        *pytest, "--record-mode=none", folder=root, PYTEST_DISABLE_PLUGIN_AUTOLOAD="1"
    )
    assert f"{_COUNT} passed" in finished.output
    return finished.seconds


def rows() -> Iterator[Row]:
    with TemporaryDirectory() as folder:
        project, tests = Path(folder, "project"), Path(folder, "tests")
        recordings = write_project(project, _COUNT, turns=2)
        for number, each in enumerate(recordings):
            write_plain_cassette(tests / f"cassettes/test_loops/test_loop[{number}].yaml", each)
        tool, url = {"type": "function", "function": TOOL}, recordings[0].exchanges[0].url
        (tests / "test_loops.py").write_text(
            _TESTS.format(count=_COUNT, tool=tool, url=url), encoding="utf-8"
        )
        ours, theirs = medians(5, lambda: _ours(project), lambda: _theirs(tests))
    yield Row("1,000 offline scenarios", "s", ours, "pytest-recording", theirs, "at most", 0.5)
