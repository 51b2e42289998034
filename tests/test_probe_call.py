"""`replay.probe`, as an app calls it. tests/chains hands it the frameworks' own objects."""

import json
import subprocess
import sys
from collections import deque
from dataclasses import dataclass
from enum import Enum
from types import SimpleNamespace
from typing import NamedTuple

import pytest
from openai.types.chat import ChatCompletionMessage
from pydantic import BaseModel, Field, SecretStr

from replay import probe
from tests.support.chains import play


@pytest.fixture
def shown(tmp_path, monkeypatch):
    """What a probe of this value writes."""
    path = tmp_path / "probes"
    monkeypatch.setenv("HOPREPLAY_PROBE", str(path))

    def show(value):
        probe("memory", value)
        return json.loads(path.read_bytes().splitlines()[-1])["messages"]

    return show


class Role(Enum):
    ASSISTANT = "assistant"


class Model(BaseModel):
    role: Role = Role.ASSISTANT
    reasoning: str | None = Field(None, exclude=True)
    key: SecretStr | None = None


@dataclass(slots=True)
class Slotted:
    reasoning: str


class OneSlot:
    __slots__ = "reasoning"

    def __init__(self, reasoning):
        self.reasoning = reasoning


class Row(NamedTuple):
    reasoning: str


SDK = {"role": "assistant", "content": None, "reasoning_content": "想"}
OBJECTS = {
    "sdk extra": (ChatCompletionMessage(**SDK), SDK),
    "unset is absent": (Model(), {"role": "assistant"}),
    "set to null": (Model(reasoning=None), {"role": "assistant", "reasoning": None}),
    "excluded from dumps": (Model(reasoning="r"), {"role": "assistant", "reasoning": "r"}),
    "secret": (Model(key="hunter2"), {"role": "assistant", "key": "**********"}),
    "slots": (deque([Slotted("r"), OneSlot("r"), Row("r")]), [{"reasoning": "r"}] * 3),
    "plain": (SimpleNamespace(signature=b"\xff\x00", _client=1), {"signature": "/wA="}),
    "half an emoji": ({1: "\ud83d\n"}, {"1": "\ud83d\n"}),
}


@pytest.mark.parametrize(("value", "data"), OBJECTS.values(), ids=OBJECTS)
def test_an_object_is_shown_as_it_is(shown, value, data):
    assert shown(value) == data


def test_a_cycle_ends_and_an_iterator_is_not_used_up(shown):
    message = {"role": "assistant", "chunks": iter("ab")}
    message["thread"] = [message]
    assert shown(message)["thread"] == ["..."]
    assert list(message["chunks"]) == ["a", "b"]


def test_a_history_may_grow_while_it_is_being_read(shown):
    class Meddler:
        """Does, in the middle of the walk, what another thread might."""

        def __str__(self):
            threads[len(threads)] = []
            history.append("late")
            return "early"

    history = deque([Meddler(), "next"])
    threads = {0: history}
    assert shown(threads) == {"0": ["early", "next"]}


def test_a_run_that_is_over_does_not_break_the_app(tmp_path, monkeypatch):
    monkeypatch.setenv("HOPREPLAY_PROBE", str(tmp_path / "gone/probes"))
    probe("memory", [])
    assert not list(tmp_path.iterdir())


CROWD = """
import sys
from concurrent.futures import ThreadPoolExecutor
from replay import probe
def show(number):
    probe("memory", {"id": f"{sys.argv[1]}-{number}", "content": "想" * 20_000})
with ThreadPoolExecutor(8) as pool:
    list(pool.map(show, range(40)))
"""


def test_lines_from_threads_and_processes_never_mix(tmp_path):
    path = tmp_path / "probes"
    env = {"HOPREPLAY_PROBE": str(path)}
    crowd = [subprocess.Popen([sys.executable, "-c", CROWD, name], env=env) for name in "abcd"]
    assert [each.wait() for each in crowd] == [0] * 4
    lines = [json.loads(line)["messages"] for line in path.read_bytes().splitlines()]
    expected = [f"{name}-{number}" for name in "abcd" for number in range(40)]
    assert sorted(line["id"] for line in lines) == sorted(expected)
    assert {line["content"] for line in lines} == {"想" * 20_000}


ELSEWHERE = """
import json, os, sys
from concurrent.futures import ThreadPoolExecutor
from urllib.request import urlopen
from replay import probe
os.environ["HOPREPLAY_PROBE"] = "not/in/this/container"
job, history = json.load(sys.stdin), [{"role": "user", "content": "Weather?"}]
for _ in range(2):
    body = json.dumps({"model": "m", "tools": job["tools"], "messages": history}).encode()
    reply = json.load(urlopen(os.environ["URL"], body))["choices"][0]["message"]
    history.append(reply)
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(probe, "abcdefgh", [history] * 8))
    for call in reply.get("tool_calls") or ():
        history.append({"role": "tool", "tool_call_id": call["id"], "content": "rain"})
"""


def test_threads_that_cannot_see_the_file_reach_the_run_over_http(folder):
    hops = [*({"name": name, "probe": True} for name in "abcdefgh"), {"name": "out", "tap": {}}]
    env = {"URL": "{taps.out}/chat/completions"}
    result = play(folder, [folder.write("client.py", ELSEWHERE)], env, hops=hops)
    assert (result.verdict, result.reason, result.findings) == ("pass", None, ())
