"""A log repeats each history in every later request. What was sound before is still looked at."""

import json
from dataclasses import replace
from random import Random

import pytest

from tests.support.core import result_of_log
from tests.support.crowd import ALL_WIRES, Habits, checked, interleaved
from tests.support.wires import FINAL, WIRES, Messages, ask, found, said

CLAUDE = Messages(model="claude-opus-5-5")
"""Its signatures are bound to all that came before them."""
TURNS = [
    said(f"This is round {n} of many.", (f"call_9f8e7d6c5b4a{n}", f"Port {n}")) for n in range(6)
]


def gist(result):
    findings = [
        (each.kind, each.severity, each.field, each.count, [at.line for at in each.where])
        for each in result.findings
    ]
    unjudged = [(each.why, each.count) for each in result.coverage.unjudged]
    return result.verdict, findings, replace(result.coverage, unjudged=()), unjudged


@pytest.fixture
def check(tmp_path):
    """Check exchanges as a log file, which must give what they give in memory."""

    def check(exchanges):
        result = result_of_log(tmp_path / "log.jsonl", exchanges)
        assert gist(result) == gist(checked(*exchanges))
        return result

    return check


def conversation(wire):
    return [ask(wire, wire.loop(*TURNS[:n]), turn) for n, turn in enumerate([*TURNS, FINAL])]


def assert_sound(result):
    assert (result.verdict, result.findings, result.coverage.conversations) == ("pass", (), 1)
    assert result.coverage.intact == result.coverage.values >= len(TURNS)


@pytest.mark.parametrize("loss_rate", [0, 0.4])
@pytest.mark.parametrize("name", ALL_WIRES)
def test_a_log_of_many_users_fails_just_when_a_turn_was_lost(name, loss_rate, check):
    habits = Habits.pick(random := Random(f"histories {name} {loss_rate}"))
    log = interleaved(ALL_WIRES[name], habits, random, 6, loss_rate)
    result = check([entry.exchange for entry in log])
    assert result.verdict == ("fail" if any(entry.loses for entry in log) else "pass")


@pytest.mark.parametrize("wire", [*WIRES.values(), CLAUDE], ids=[*WIRES, "bound"])
def test_a_long_sound_conversation_passes(wire, check):
    assert_sound(check(conversation(wire)))


@pytest.mark.parametrize("wire", WIRES.values(), ids=WIRES)
def test_a_loss_far_back_in_a_history_is_found(wire, check):
    last = ask(wire, wire.loop(TURNS[0].bare, *TURNS[1:]))
    (finding,) = check([*conversation(wire)[:-1], last]).findings
    assert (finding.kind, [each.line for each in finding.where]) == ("dropped", [7])


@pytest.mark.parametrize("markers", [1, 2])
def test_cache_markers_that_move_along_are_no_change(markers, check):
    def marked(exchange):
        body = json.loads(exchange.request)
        for message in body["messages"][2::2][-markers:]:
            message["content"][-1]["cache_control"] = {"type": "ephemeral"}
        return replace(exchange, request=json.dumps(body))

    assert_sound(check([*map(marked, conversation(CLAUDE))]))


@pytest.mark.parametrize(
    ("change", "kind"),
    [({"system": "Be brief."}, "context"), ({"model": "claude-sonnet-4-6"}, "forbidden")],
)
def test_an_intact_history_is_judged_again_under_other_settings(change, kind, check):
    *log, last = conversation(CLAUDE)
    changed = replace(last, request=json.dumps(json.loads(last.request) | change))
    assert found(check([*log, changed]), "kind") == [(kind,)]


def test_a_parameter_that_repeats_the_messages_does_not_hide_a_loss(check):
    wire = WIRES["chat"]
    last = ask(wire, wire.loop(*TURNS[:-1], TURNS[-1].bare))
    body = {"metadata": wire.loop(*TURNS)} | json.loads(last.request)
    result = check([*conversation(wire)[:-1], replace(last, request=json.dumps(body))])
    assert found(result, "kind", "count") == [("dropped", 1)]
