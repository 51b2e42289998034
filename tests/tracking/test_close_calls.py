"""Pairs of inputs that differ in one detail, on which the verdict or the blame turns."""

from dataclasses import replace

import pytest

from replay.model import Recording, Scenario, Snapshot
from tests.support.core import result_of
from tests.support.crowd import checked
from tests.support.wires import FINAL, FIRST, SECOND, Chat, ask, found, judged
from tests.tracking.test_matching import A_AGAIN, TWIN, A, B, beside_a_good_loop

CHAT, GATEWAY = Chat(), Chat("gateway.example", "house")
QUESTION = CHAT.loop()


def unjudged(result):
    return {each.why: [at.line for at in each.where] for each in result.coverage.unjudged}


def with_fields(turn, **fields):
    return [CHAT.turn(turn)[0] | fields]


@pytest.mark.parametrize("added", ["You called tide, and got: six", "Result of call_0: six"])
def test_in_a_scenario_a_name_or_an_id_alone_shows_a_round_written_into_the_question(added):
    again = ask(CHAT, CHAT.loop(prompt=f"When is high tide?\n{added}"))
    exchanges = ask(CHAT, QUESTION, A), replace(again, started=1)
    recording = Recording("live", {}, exchanges, scenario=Scenario("flattened", steps=()))
    assert found(result_of(recording), "kind", "severity") == [("dropped", "error")]


def test_a_refusal_is_blamed_on_the_latest_change_and_the_others_stay_warnings():
    first = with_fields(FIRST, x_note="a note")
    result = checked(
        ask(CHAT, QUESTION, first),
        ask(CHAT, QUESTION + first + CHAT.results(FIRST), with_fields(SECOND, y_note="another")),
        ask(CHAT, CHAT.loop(FIRST, SECOND), "bad message"),
    )
    assert found(result, "field", "severity") == [("y_note", "error"), ("x_note", "warning")]


def test_other_reasoning_in_a_log_that_began_midway_is_unmatched_at_its_line():
    midway = ask(CHAT, CHAT.loop(TWIN, prompt="Earlier?"))
    alike = ask(CHAT, QUESTION, A), ask(CHAT, QUESTION, B)
    result = checked(midway, *alike, ask(CHAT, CHAT.loop(A_AGAIN)))
    assert (result.verdict, result.findings) == ("inconclusive", ())
    assert unjudged(result)["unmatched"] == [4]


@pytest.mark.parametrize(("kept", "hop"), [(True, "outbound"), (False, "memory")])
def test_unlisted_state_is_followed_through_a_hop_with_its_own_shape(kept, hop):
    state = {"x_context": FIRST.signature}
    call = {"id": FIRST.calls[0][0], "name": "tide", "args": {"port": "Oban"}}
    held = {"type": "ai", "tool_calls": [call], "additional_kwargs": state if kept else {}}
    result = judged(
        ask(GATEWAY, QUESTION, with_fields(FIRST.bare, **state)),
        Snapshot("memory", [{"type": "human", "content": "When is high tide?"}, held]),
        ask(GATEWAY, GATEWAY.loop(FIRST.bare)),
    )
    assert found(result, "field", "hop") == [("x_context", hop)]


@pytest.mark.parametrize(
    ("text", "kinds", "left"),
    [("High tide is", [("dropped",)], {}), ("Something else.", [], {"unmatched": [4]})],
)
def test_a_shortened_answer_is_its_turn_and_another_one_is_unmatched(text, kinds, left):
    later = QUESTION + CHAT.turn(FINAL.bare.but(text=text)) + CHAT.user("Thanks")
    result = beside_a_good_loop(CHAT, ask(CHAT, QUESTION, FINAL), ask(CHAT, later))
    assert (found(result, "kind"), unjudged(result)) == (kinds, left)


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("Look up the tide.\n", "changed in its outer white space: 17 characters became 18"),
        ("Look up the", "cut short: 17 characters became 11"),
        ("the tide.", "lost its beginning: 17 characters became 9"),
        ("Look up the time.", "altered: 17 characters became 17"),
    ],
)
def test_damage_is_told_with_both_sizes(text, told):
    issued = ask(CHAT, QUESTION, FIRST.but(reasoning="Look up the tide."))
    (finding,) = checked(issued, ask(CHAT, CHAT.loop(FIRST.but(reasoning=text)))).findings
    assert [each.note for each in finding.trip if each.fault] == [f"reasoning {told}"]
