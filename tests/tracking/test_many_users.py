"""In a log of many users, exactly the planted losses are found, and all traffic is counted."""

from collections import Counter
from random import Random

import pytest

from tests.support.crowd import ALL_WIRES, Habits, checked, interleaved


def never_returned(log):
    turns = {entry.issues for entry in log} - {turn for entry in log for turn in entry.returns}
    return sum(bool(turn and turn.calls) for turn in turns)


def indistinguishable(log, habits):
    """Without unique ids, a turn that lost its state fits an unheard answer or another user's."""
    if habits.ids == "random" and not habits.rewrites_ids:
        return 0
    return never_returned(log) + 2 * (habits.same_opening and habits.restores)


def assert_only_planted_losses(log, habits, result):
    planted = {turn for entry in log for turn in entry.loses}
    lines = [line for line, entry in enumerate(log, 1) if entry.loses]
    rewritten = ("tool_calls", "warning") if habits.rewrites_ids else None
    findings = [each for each in result.findings if (each.field, each.severity) != rewritten]
    assert [(f.kind, f.severity) for f in findings] == [("dropped", "error")] * bool(planted)
    for finding in findings:
        where = [each.line for each in finding.where]
        assert where[0] == lines[0] and set(where) <= set(lines)
        assert abs(finding.count - len(planted)) <= indistinguishable(log, habits)
    assert result.coverage.exchanges == len(log)
    assert (result.coverage.intact == result.coverage.values) == (not result.findings)


def unjudged(result):
    return Counter({each.why: each.count for each in result.coverage.unjudged})


def assert_exact(log, habits):
    result = checked(*(entry.exchange for entry in log))
    assert_only_planted_losses(log, habits, result)
    assert result.verdict == ("fail" if any(entry.loses for entry in log) else "pass")
    counts = unjudged(result)
    doubt = indistinguishable(log, habits) if result.findings else 0
    assert abs(counts.pop("unreturned", 0) - never_returned(log)) <= doubt
    assert counts == Counter(refused=sum(entry.exchange.status == 429 for entry in log))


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
    assert unjudged(result).keys() & {"earlier", "unmatched"}
    if not (result.findings or habits.same_opening or habits.retries):
        assert result.verdict == "pass"


@pytest.mark.parametrize("name, loss_rate", [("kimi", 0.05), ("gemini", 1)])
def test_hundreds_of_users_who_open_alike_are_kept_apart(name, loss_rate):
    habits = Habits("functions.tide:{}", same_opening=True)
    assert_exact(interleaved(ALL_WIRES[name], habits, Random(1), 250, loss_rate), habits)
