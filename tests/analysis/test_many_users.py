"""In a log of many users, exactly the planted losses are found, and all traffic is counted."""

from collections import Counter
from random import Random

import pytest

from tests.analysis.crowd import ALL_WIRES, Habits, checked, interleaved


def assert_only_planted_losses(log, habits, result):
    """Where users can't be told apart, a retry or a restored turn may be taken for another's."""
    planted = {turn for entry in log for turn in entry.loses}
    lines = [line for line, entry in enumerate(log, 1) if entry.loses]
    rewritten = ("tool_calls", "warning") if habits.rewrites_ids else None
    findings = [each for each in result.findings if (each.field, each.severity) != rewritten]
    assert [(f.kind, f.severity) for f in findings] == [("dropped", "error")] * bool(planted)
    for finding in findings:
        where = [each.line for each in finding.where]
        assert where[0] == lines[0] and set(where) <= set(lines)
        alike = habits.ids != "random" or habits.rewrites_ids or habits.same_opening
        doubt = 2 if alike and (habits.retries or habits.restores) else 0
        assert abs(finding.count - len(planted)) <= doubt
    assert result.coverage.exchanges == len(log)
    assert (result.coverage.intact == result.coverage.values) == (not result.findings)


def unjudged(result):
    return Counter({each.why: each.count for each in result.coverage.unjudged})


def assert_exact(log, habits):
    result = checked(*(entry.exchange for entry in log))
    assert_only_planted_losses(log, habits, result)
    assert result.verdict == ("fail" if any(entry.loses for entry in log) else "pass")
    waiting = {entry.issues for entry in log} - {turn for entry in log for turn in entry.returns}
    assert unjudged(result) == Counter(
        unreturned=sum(bool(turn and turn.calls) for turn in waiting),
        refused=sum(entry.exchange.status == 429 for entry in log),
    )


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("name", ALL_WIRES)
def test_exactly_the_planted_losses_are_found(name, seed):
    habits = Habits.pick(random := Random(f"{name} {seed}"))
    assert_exact(interleaved(ALL_WIRES[name], habits, random, 6, seed % 2 * 0.2), habits)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("name", ALL_WIRES)
def test_a_rotated_log_is_not_blamed_for_turns_from_before_it(name, seed):
    habits = Habits.pick(random := Random(f"{name} {seed}"))
    log = interleaved(ALL_WIRES[name], habits, random, 8, seed % 2 * 0.2, start=10)
    result = checked(*(entry.exchange for entry in log))
    assert_only_planted_losses(log, habits, result)
    assert unjudged(result)["earlier"]
    if not (result.findings or habits.same_opening or habits.retries):
        assert result.verdict == "pass"


@pytest.mark.parametrize("name, loss_rate", [("kimi", 0.05), ("gemini", 1)])
def test_hundreds_of_users_who_open_alike_are_kept_apart(name, loss_rate):
    habits = Habits("functions.tide:{}", same_opening=True)
    assert_exact(interleaved(ALL_WIRES[name], habits, Random(1), 250, loss_rate), habits)
