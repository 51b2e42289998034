"""In a log of many users, exactly the planted losses are found, and all traffic is accounted for."""

from random import Random

import pytest

from replay.model.coverage import MOST_PLACES
from tests.analysis.crowd import ALL_WIRES, Habits, checked, interleaved


def assert_exact(log, habits):
    result = checked(*(entry.exchange for entry in log))
    issued = {entry.issues for entry in log}
    planted = {turn for entry in log for turn in entry.loses} & issued
    lines = [line for line, entry in enumerate(log, 1) if planted & set(entry.loses)]
    findings = [
        each
        for each in result.findings
        if not (habits.rewrites_ids and (each.field, each.severity) == ("tool_calls", "warning"))
    ]
    expected = [("dropped", "error", len(planted), lines[:MOST_PLACES])] * bool(planted)
    found = [(f.kind, f.severity, f.count, [each.line for each in f.where]) for f in findings]
    assert found == expected, habits
    assert result.verdict == ("fail" if planted else "pass"), (habits, result.reason)

    coverage = result.coverage
    assert coverage.exchanges == len(log)
    assert (coverage.intact == coverage.values) == (not result.findings)
    returned = {turn for entry in log for turn in entry.returns}
    expected = {
        "unreturned": sum(bool(turn and turn.calls) for turn in issued - returned),
        "refused": sum(entry.exchange.status == 429 for entry in log),
        "earlier": len(returned - issued),
    }
    assert {each.why: each.count for each in coverage.unjudged} == {
        why: count for why, count in expected.items() if count
    }, habits


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("name", ALL_WIRES)
def test_exactly_the_planted_losses_are_found(name, seed):
    random = Random(f"{name} {seed}")
    habits = Habits.pick(random)
    assert_exact(interleaved(ALL_WIRES[name], habits, random, 8, seed % 2 * 0.2), habits)
