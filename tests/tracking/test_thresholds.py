"""A case on either side of each number in `replay/tracking/thresholds.py`, in the same order.

The inputs are literal, so a number that moves changes a result here.
"""

from dataclasses import replace

import pytest

from replay.model import Hop, Recording, Snapshot
from tests.support.core import result_of
from tests.support.crowd import checked, numbered
from tests.support.wires import FIRST, Chat, Gemini, ask, found, said

CHAT = Chat()
NUMBERED = said("First, the tide table for this port.", ("call_0", "Oban"))
"""Its id is one that every conversation has."""

LOST = "fail", [("dropped",)]
ALTERED = "fail", [("altered",)]
INTACT = "pass", []
NOT_THAT_TURN = "inconclusive", []


def outcome(*exchanges):
    result = checked(*exchanges)
    return result.verdict, found(result, "kind")


def returned_after(question, other_question, turn, returned):
    issue = ask(CHAT, CHAT.user(question), turn)
    return outcome(issue, ask(CHAT, CHAT.loop(returned, prompt=other_question)))


def kinds_if_returned(wire, turn, **changes):
    result = checked(ask(wire, wire.loop(), turn), ask(wire, wire.loop(turn.but(**changes))))
    return [each.kind for each in result.findings]


@pytest.mark.parametrize(
    ("id_", "expected"),
    [
        pytest.param("call_a8Kq3ZpX9w", LOST, id="10 characters"),
        pytest.param("a8Kq3ZpX9", NOT_THAT_TURN, id="9 characters"),
        pytest.param("call_a8b7c6a8b7c6", LOST, id="6 distinct"),
        pytest.param("a8b7ca8b7c", NOT_THAT_TURN, id="5 distinct"),
    ],
)
def test_only_a_random_id_ties_a_turn_to_another_question(id_, expected):
    turn = NUMBERED.but(calls=((id_, "Oban"),))
    assert returned_after("When is high tide?", "Book my ferry.", turn, turn.bare) == expected


@pytest.mark.parametrize(
    ("reasoning", "expected"),
    [
        pytest.param("I will call the tool now", INTACT, id="24 characters"),
        pytest.param("I will call a tool now.", NOT_THAT_TURN, id="23 characters"),
    ],
)
def test_only_long_state_ties_a_turn_to_another_question(reasoning, expected):
    turn = NUMBERED.but(reasoning=reasoning)
    assert returned_after("When is high tide?", "Book my ferry.", turn, turn) == expected


@pytest.mark.parametrize(
    ("reasoning", "expected"),
    [
        pytest.param("First, the tide chart for this port.", ALTERED, id="16 characters"),
        pytest.param("First, the tides, then the way to port.", NOT_THAT_TURN, id="15 characters"),
    ],
)
def test_under_another_system_prompt_state_must_begin_alike_to_be_the_same(reasoning, expected):
    anne, ben = ([{"role": "system", "content": f"You help {name}."}] for name in ("Anne", "Ben"))
    later = ask(CHAT, ben + CHAT.loop(NUMBERED.but(reasoning=reasoning)))
    assert outcome(ask(CHAT, anne + CHAT.loop(), NUMBERED), later) == expected


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        pytest.param("[09:47] When is high tide?", LOST, id="83% of the trigrams"),
        pytest.param("[09:15] When is high noon?", NOT_THAT_TURN, id="79% of the trigrams"),
    ],
)
def test_a_question_that_is_nearly_the_same_ties_a_turn(question, expected):
    first = "[09:15] When is high tide?"
    assert returned_after(first, question, NUMBERED, NUMBERED.bare) == expected


@pytest.mark.parametrize(
    ("question", "gap", "expected"),
    [
        pytest.param("Tide, today?", " ", LOST, id="12 characters"),
        pytest.param("Tide today?", " ", NOT_THAT_TURN, id="11 characters"),
        pytest.param("Tide today?", "\n", LOST, id="11 characters and a line break"),
    ],
)
def test_a_round_written_in_behind_its_question_is_found_by_the_opening(question, gap, expected):
    retold = CHAT.user(f"{question}{gap}You called tide with Oban, and got: six")
    assert outcome(ask(CHAT, CHAT.user(question), NUMBERED), ask(CHAT, retold)) == expected


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        pytest.param(15, LOST, id="300 characters"),
        pytest.param(11, NOT_THAT_TURN, id="220 characters"),
    ],
)
def test_long_questions_are_compared_by_their_ends(lines, expected):
    frame = "Answer from the log\n" * lines
    one, other = (frame + pasted * 200 + frame for pasted in ("12:34;", "56-78,"))
    assert returned_after(one, other, NUMBERED, NUMBERED.bare) == expected


@pytest.mark.parametrize(
    ("reasoning", "kind"),
    [
        pytest.param("Check th", "altered", id="8 characters"),
        pytest.param("Check t", "placeholder", id="7 characters"),
    ],
)
def test_a_very_short_beginning_of_the_reasoning_is_a_filler(reasoning, kind):
    assert kinds_if_returned(CHAT, FIRST, reasoning=reasoning) == [kind]


@pytest.mark.parametrize(("reasoning", "kind"), [("ind.", "altered"), ("wind.", "placeholder")])
def test_a_very_short_ending_is_no_filler_if_it_begins_inside_a_word(reasoning, kind):
    assert kinds_if_returned(CHAT, FIRST, reasoning=reasoning) == [kind]


@pytest.mark.parametrize(
    ("reasoning", "kind"),
    [
        pytest.param("Look up tides for Oxwich Bay", "altered", id="62% of the trigrams"),
        pytest.param("Look up tides forecast today", "placeholder", id="58% of the trigrams"),
    ],
)
def test_a_text_that_has_most_of_the_reasoning_is_that_reasoning_damaged(reasoning, kind):
    turn = FIRST.but(reasoning="Look up tides for Mallaig now")
    assert kinds_if_returned(CHAT, turn, reasoning=reasoning) == [kind]


@pytest.mark.parametrize(
    ("blob", "hop"),
    [
        pytest.param(
            "q83vEjRWeJCrze8SNFZ4kKvN7xI0VniQq83vEjRWeJA=", "outbound", id="44 characters"
        ),
        pytest.param("q83vEjRWeJCrze8SNFZ4kKvN7xI0VniQq83vEjRWeJA", "memory", id="43 characters"),
    ],
)
def test_a_hop_is_not_blamed_if_it_has_a_blob_that_may_hide_the_value(blob, hop):
    call = {"id": FIRST.calls[0][0], "name": "tide", "args": {"port": "Oban"}}
    held = {"type": "ai", "tool_calls": [call], "packed": blob}
    memory = Snapshot("memory", [{"type": "human", "content": "When is high tide?"}, held], at=1.7)
    exchanges = numbered([ask(CHAT, CHAT.loop(), FIRST), ask(CHAT, CHAT.loop(FIRST.bare))])
    hops = Hop("memory", tap=False), Hop("outbound", tap=True)
    tapped = tuple(replace(each, hop="outbound") for each in exchanges)
    result = result_of(Recording("live", {}, tapped, (memory,), hops))
    assert found(result, "kind", "hop") == [("dropped", hop)]


@pytest.mark.parametrize(
    ("text", "severity"),
    [
        pytest.param("q83vEjRWeJCrze8SNFZ4kKvN7xI0VniQq83vEjRW", "error", id="40 characters"),
        pytest.param("q83vEjRWeJCrze8SNFZ4kKvN7xI0VniQq83vEjR", "warning", id="39 characters"),
    ],
)
def test_a_long_text_without_spaces_in_an_unknown_field_is_state(text, severity):
    wire = Chat("gateway.example", "house")
    issued = [wire.turn(FIRST.bare)[0] | {"x_context": text}]
    result = checked(ask(wire, wire.loop(), issued), ask(wire, wire.loop(FIRST.bare)))
    assert found(result, "field", "severity") == [("x_context", severity)]


@pytest.mark.parametrize(
    ("signature", "kind"),
    [
        pytest.param("CiQBxxxxxxxx", "altered", id="the first 4"),
        pytest.param("CiQxxxxxxxxx", "placeholder", id="the first 3"),
        pytest.param("xxxxxxI0VniQ", "altered", id="the last 6"),
        pytest.param("xxxxxxx0VniQ", "placeholder", id="the last 5"),
    ],
)
def test_a_signature_that_shares_an_end_with_the_issued_one_is_that_one_damaged(signature, kind):
    turn = FIRST.but(signature="CiQBEjRWeJCrze8SNFZ4kKvN7xI0VniQ")
    assert kinds_if_returned(Gemini(), turn, signature=signature) == [kind]
