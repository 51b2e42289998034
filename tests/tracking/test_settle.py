"""Settling requests by hash changes no part of a result, and spares most of them the tracker."""

import json
from dataclasses import replace
from random import Random

import pytest

from replay.model import Where
from tests.support.core import Tracker, TurnStore, chooser, row_of, shipped
from tests.support.crowd import ALL_WIRES, Habits, interleaved
from tests.support.wires import FIRST, Chat, Messages, ask

WIRES = ALL_WIRES | {"gateway": Chat("gateway.example"), "bound": Messages(model="claude-opus-5-5")}
DAMAGES = [
    ('"reasoning_content": "', '"reasoning": "'),
    ('"reasoning_content": "', '"reasoning_content": " ", "was": "'),
    ('"signature": "', '"signature": "x'),
    ('"role": "assistant"', '"role": "assistant", "name": "pilot"'),
    ('"role": "tool"', '"role": "user"'),
    ('"content": null, ', ""),
    ("Oban", "Obann"),
    ("tide ", "tide  "),
    ('"model"', '"user": "someone", "model"'),
    ('"model"', '"temperature": 0.5, "model"'),
]
MALFORMED = [
    ('"id": "', '"id": "", "was": "'),
    ('"name": "tide"', '"name": "wind"'),
    ("Oban", "Oban</parameter>"),
    (r"{\"port", r"{{\"port"),
    ('"content": null', '"content": "<function=tide>"'),
    ('"finish_reason": "stop"', '"finish_reason": "tool_calls"'),
]
DEMANDS = ['"tool_choice": "required", ', '"tool_choice": "none", ', '"stream": true, ', "", ""]


def tracked(exchanges, *, fast, most_bytes=1 << 30):
    """Return all that the tracker makes of a log, and how many requests it had to read."""
    tracker, choose, read = (
        Tracker(None, TurnStore(most_bytes), fast=fast),
        chooser(shipped(), (), ()),
        [],
    )
    for line, each in enumerate(exchanges, 1):
        where = Where("log", line, time=f"2026-12-01T09:{line // 60 % 60:02}:{line % 60:02}Z")
        tracker.feed(row_of(each), where, line, lambda e=each: read.append(e) or e, choose)
    tracker.finish()
    return (tracker.tally.findings, tracker.tally.coverage, tracker.tally.returned), len(read)


def damaged(log, random):
    """Yield the log's exchanges, with one habit of damage, and stray gaps, repeats and refusals."""
    old, new = random.choice(DAMAGES)
    share, strays = random.choice([0, 0.1, 1]), random.choice([0, 0.03])
    garbled, demand = random.choice(MALFORMED), random.choice(DEMANDS)
    garbles = random.choice([0, 0.2])
    refusal = json.dumps({"error": {"message": "Bad request."}})
    for entry in log:
        each = replace(entry.exchange, request="{" + demand + entry.exchange.request[1:])
        if random.random() < garbles:
            each = replace(each, response=each.response.replace(*garbled))
        if random.random() < share:
            each = replace(each, request=each.request.replace(old, new))
        if random.random() < strays:
            yield from random.choice(
                [[], [each, each], [replace(each, status=400, response=refusal)]]
            )
        else:
            yield each


def assert_the_same(wire, seed):
    random = Random(seed)
    habits = replace(Habits.pick(random), rerenders=False, rewrites_ids=random.random() < 0.1)
    log = interleaved(wire, habits, random, 20, random.choice([0, 0.2, 1]), random.choice([0, 15]))
    exchanges, room = list(damaged(log, random)), random.choice([1 << 30, 150_000])
    fast, slow = (tracked(exchanges, fast=each, most_bytes=room) for each in (True, False))
    assert fast[0] == slow[0]


@pytest.mark.parametrize("name", WIRES)
def test_settling_changes_no_part_of_a_result(name):
    for seed in range(3):
        assert_the_same(WIRES[name], f"{name} {seed}")


def test_half_an_emoji_in_an_answer_is_judged_like_any_text():
    wire, turn = Chat(), FIRST.but(reasoning="Half of an emoji: \ud83d")
    log = [ask(wire, wire.loop(), turn), ask(wire, wire.loop(turn))]
    (findings, coverage, _), _ = tracked(log, fast=True)
    assert (findings, coverage.intact) == ((), 1)


@pytest.mark.parametrize("name", WIRES)
@pytest.mark.parametrize("loss_rate", [0, 1])
def test_most_requests_are_settled(name, loss_rate):
    log = interleaved(WIRES[name], Habits(), Random(1), 100, loss_rate)
    (findings, coverage, _), read = tracked([each.exchange for each in log], fast=True)
    assert (bool(findings), coverage.exchanges) == (bool(loss_rate), len(log))
    if not loss_rate or name in ("chat", "messages", "responses"):
        assert read < len(log) / 2
