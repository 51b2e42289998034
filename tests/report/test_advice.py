"""The advice fits the fault, and speaks the dialect's own words."""

import pytest

from replay.model.result import Known
from replay.report.advice import advice
from replay.report.terminal import try_report
from tests.support.wires import FINAL, FIRST, PARALLEL, SECOND, WIRES, ask, found, judged, said

every_wire = pytest.mark.parametrize("name", WIRES)
CALLS = {
    "converse": "toolUse",
    "messages": "tool_use",
    "responses": "function_call",
    "interactions": "function_call",
    "gemini": "functionCall",
}
SUMMARY = "So far: the user asked for the tide, and Oban's is at six."


def printed(result):
    return "\n".join(line.plain for line in try_report([result]))


def two_rounds_and_then(wire, history):
    opening = ask(wire, wire.loop(), FIRST), ask(wire, wire.loop(FIRST), SECOND)
    return judged(*opening, ask(wire, history))


@pytest.mark.parametrize("name", ["chat", "messages", "responses", "converse", "interactions"])
@pytest.mark.parametrize("question", [[], ["When is high tide?"]])
def test_a_summarised_round_is_no_finding(name, question):
    wire = WIRES[name]
    asked = [item for text in question for item in wire.user(text)]
    result = two_rounds_and_then(wire, asked + wire.loop(SECOND, prompt=SUMMARY))
    assert (result.verdict, result.findings) == ("pass", ())


def test_a_second_summary_in_the_same_words_is_no_finding():
    wire, third = WIRES["chat"], said("Wick is the last.", ("call_5b1c9e7d3f0a", "Wick"))
    result = judged(
        ask(wire, wire.loop(), FIRST),
        ask(wire, wire.loop(FIRST), SECOND),
        ask(wire, wire.loop(SECOND, prompt=SUMMARY), third),
        ask(wire, wire.loop(third, prompt=SUMMARY)),
    )
    assert (result.verdict, result.findings) == ("pass", ())


@every_wire
def test_an_older_round_that_was_trimmed_passes_and_is_not_called_out_of_order(name):
    result = two_rounds_and_then(WIRES[name], WIRES[name].loop(SECOND))
    assert (result.verdict, found(result, "severity")) == ("pass", [("warning",)])
    assert "nothing to fix" in printed(result)
    assert "order and ids" not in printed(result) and "Keep " not in printed(result)


@every_wire
def test_a_missing_newest_round_fails_and_is_told_to_add_it(name):
    result = two_rounds_and_then(WIRES[name], WIRES[name].loop(FIRST))
    [finding] = result.findings
    assert (result.verdict, finding.name) == ("fail", CALLS.get(name, "tool_calls"))
    assert advice(finding).startswith("Add the model's turn and its results to the history")
    assert "order and ids" not in printed(result) and "Keep " not in printed(result)


@every_wire
def test_a_changed_call_is_named_as_its_dialect_names_it(name):
    wire, word = WIRES[name], CALLS.get(name, "tool_calls")
    changed = PARALLEL.but(calls=(PARALLEL.calls[0], (PARALLEL.calls[1][0], "Wick")))
    result = judged(ask(wire, wire.loop(), PARALLEL), ask(wire, wire.loop(changed), FINAL))
    [finding] = result.findings
    assert f"Both must keep {word} unchanged" in advice(finding)
    assert ("tool_calls" in printed(result)) == (word == "tool_calls")
    assert finding.field == "tool_calls"
    assert all(Known(1, "", "", field=each).selects(finding) for each in (word, "tool_calls"))
