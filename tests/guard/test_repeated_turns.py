"""The guard works out a turn's cure once. A later request must get what a new guard would give."""

import json

import pytest

from replay import Guard
from replay.guard import cures
from tests.guard.turns import CHAT, KEY, issue, lose, numbered, restores
from tests.support.wires import FIRST, PARALLEL, WIRES, ask, said


@pytest.mark.parametrize("wire", WIRES.values(), ids=WIRES)
def test_each_request_gets_what_a_new_guard_would_give(wire):
    def sent(guard, turn):
        exchange = ask(wire, wire.loop(turn))
        request = guard.restore(exchange.url, exchange.request, caller=KEY)
        return request.body, request.losses, request.misses, request.failures

    def having_seen_the_answer():
        guard, first = Guard(), ask(wire, wire.loop(), PARALLEL)
        guard.restore(first.url, first.request, caller=KEY).remember(200, first.response)
        return guard

    other = said("Quite another thought about the moon.", *PARALLEL.calls)
    turns = [PARALLEL.bare, PARALLEL, other, PARALLEL.bare.but(text="Edited."), PARALLEL.bare]
    with having_seen_the_answer() as old:
        for turn in turns * 2:
            with having_seen_the_answer() as new:
                assert sent(old, turn) == sent(new, turn)
        assert sent(old, PARALLEL.bare)[1]


def test_a_turn_that_was_restored_is_a_miss_once_it_is_ambiguous():
    with Guard() as guard:
        issue(guard)
        assert restores(guard)
        issue(guard, FIRST.but(reasoning="Think again, and better this time."))
        assert lose(guard).misses == ("ambiguous",)


def test_a_turn_that_was_restored_is_not_restored_once_thinking_is_off():
    claude = WIRES["messages"]
    on, off = {"type": "enabled", "budget_tokens": 2000}, {"type": "disabled"}
    first = ask(claude, claude.loop(), FIRST, thinking=on)
    later = [ask(claude, claude.loop(FIRST.bare), thinking=each).request for each in (on, off)]
    with Guard() as guard:
        guard.restore(first.url, first.request, caller=KEY).remember(200, first.response)
        assert [guard.restore(first.url, each, caller=KEY).restored for each in later] == [1, 0]


def test_a_number_keeps_the_spelling_that_it_has_in_each_request():
    body = json.dumps(CHAT.body(CHAT.loop(FIRST.bare)))
    with Guard() as guard:
        issue(guard)
        for number in ("1.0", "1.00"):
            spelled = body.replace('"role": "assistant"', f'"x": {number}, "role": "assistant"')
            assert f'"x":{number},'.encode() in guard.restore(CHAT.url, spelled, caller=KEY).body


@pytest.mark.parametrize(("limit", "most"), [("_MOST_CURES", 2), ("_MOST_BYTES", 2500)])
def test_only_the_latest_cures_stay_in_memory(monkeypatch, limit, most):
    monkeypatch.setattr(cures, limit, most)
    with Guard() as guard:
        for number in range(6):
            issue(guard, numbered(number))
        assert all(restores(guard, numbered(number)) for number in (*range(6), 0))
        assert 1 <= len(guard._recent._cures) <= 3
