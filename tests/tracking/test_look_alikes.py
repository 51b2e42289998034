"""Short logs whose verdict turns on which issued turn a message is taken for, if any."""

import pytest

from replay import Guard
from replay.model import Recording, Scenario
from tests.guard.test_equal_turns import passed
from tests.support.core import result_of
from tests.support.crowd import numbered
from tests.support.wires import FINAL, FIRST, PARALLEL, Chat, Ollama, Responses, ask, given, said
from tests.tracking.test_matching import A_AGAIN, DONE, TWIN, A, B, beside_a_good_loop

CHAT, RESPONSES = Chat("models.example"), Responses()
TIDE, WRAPPED, FERRY = "When is high tide?", "[app] When is high tide?", "Book my ferry."

A_FOR_WICK = A.bare.but(calls=(("call_0", "Wick"),))
A_WITH_NEW_ID = A.but(calls=(("app_1", "Oban"),))
A_AS_TEXT = A.bare.but(calls=(), text="I ran tide.")
BRIEF = A.but(reasoning="Look.")
SILENT = said("There is nothing to add to this.")
OTHER_PARALLEL = said(TWIN.reasoning, *TWIN.calls, ("call_9z8y7x6w5v4u", "Mallaig"))


def request(*history, answer=FINAL.bare, system=None, user=None):
    """Return an exchange whose history has these questions and turns, each with its results."""
    items = [{"role": "system", "content": system}] if system else []
    for each in history:
        items += CHAT.user(each) if isinstance(each, str) else CHAT.turn(each) + CHAT.results(each)
    return ask(CHAT, items, answer, **given(user=user))


LOGS = {
    "the same call under another random id, with reasoning of its own": (
        "pass",
        [request(TIDE, answer=A), request(TIDE, TWIN)],
    ),
    "the same call and id after the question in a template, with other reasoning": (
        "fail",
        [request(TIDE, answer=A), request(WRAPPED, A_AGAIN)],
    ),
    "a bare call that was once issued bare": (
        "pass",
        [request(TIDE, answer=A.bare), request(TIDE, answer=A), request(TIDE, A.bare)],
    ),
    "other arguments under the same id": (
        "fail",
        [request(TIDE, answer=A), request(TIDE, A_FOR_WICK)],
    ),
    "other arguments under another id": (
        "inconclusive",
        [request(TIDE, answer=B), request(TIDE, TWIN.bare)],
    ),
    "other arguments after another question": (
        "pass",
        [request(TIDE, answer=A), request(FERRY, A_FOR_WICK)],
    ),
    "other arguments after a question, where the turn had none": (
        "pass",
        [request(answer=A), request(FERRY, A_FOR_WICK)],
    ),
    "other arguments and a short id after the question in a template": (
        "inconclusive",
        [request(TIDE, answer=FIRST), request(WRAPPED, A_FOR_WICK)],
    ),
    "other arguments under an id that was issued twice, after the question in a template": (
        "inconclusive",
        [
            request(TIDE, answer=FIRST),
            request(TIDE, answer=FIRST),
            request(WRAPPED, FIRST.bare.but(calls=((FIRST.calls[0][0], "Wick"),))),
        ],
    ),
    "the same call with its question trimmed away": (
        "fail",
        [request(TIDE, answer=A), request(A.bare)],
    ),
    "the same call in a trimmed history, where another call was issued bare": (
        "fail",
        [
            request(FERRY, FINAL, TIDE, answer=A),
            request(TIDE, answer=B.bare),
            request(TIDE, A.bare),
        ],
    ),
    "a call where an answer was issued": (
        "inconclusive",
        [request(TIDE, answer=DONE), request(TIDE, A.bare)],
    ),
    "an answer with words added": (
        "fail",
        [request(TIDE, answer=DONE), request(TIDE, DONE.bare.but(text="Done. Anything else?"))],
    ),
    "the same answer after the question in a template": (
        "fail",
        [request(TIDE, answer=DONE), request(WRAPPED, DONE.bare)],
    ),
    "the same answer after another question": (
        "pass",
        [request(TIDE, answer=DONE), request(FERRY, DONE.bare)],
    ),
    "an empty message where only reasoning was issued": (
        "inconclusive",
        [request(TIDE, answer=SILENT), request(TIDE, SILENT.bare)],
    ),
    "an answer to the same question in a longer conversation": (
        "pass",
        [request(TIDE, answer=A), request(FERRY, FINAL, TIDE, DONE.bare)],
    ),
    "a call told in text after the same question in a longer conversation": (
        "fail",
        [request(TIDE, answer=A), request(FERRY, FINAL, TIDE, A_AS_TEXT)],
    ),
    "brief reasoning after a known turn, though the question was replaced": (
        "pass",
        [request(TIDE, answer=A), request(TIDE, A, answer=BRIEF), request(FERRY, A, BRIEF)],
    ),
    "a random id, first without its reasoning and then with it": (
        "fail",
        [request(TIDE, answer=FIRST), request(TIDE, FIRST.bare), request(FERRY, FIRST)],
    ),
    "a repeated call that is bare after the question was replaced": (
        "pass",
        [request(answer=A), request(A, answer=A), request(FERRY, A, A.bare)],
    ),
    "an answer with its reasoning, and a call that was issued elsewhere": (
        "pass",
        [request(answer=A), request(TIDE, answer=DONE), request(TIDE, DONE.but(calls=A.calls))],
    ),
    "the ids of two turns, with the reasoning of the second": (
        "pass",
        [
            request(TIDE, answer=PARALLEL),
            request(TIDE, answer=OTHER_PARALLEL),
            request(TIDE, OTHER_PARALLEL.but(calls=(PARALLEL.calls[0], OTHER_PARALLEL.calls[1]))),
        ],
    ),
    "another call's reasoning, where this call was issued with its own": (
        "fail",
        [request(TIDE, answer=A), request(TIDE, answer=B), request(TIDE, A.but(calls=B.calls))],
    ),
    "a named user's own turn, with brief reasoning": (
        "pass",
        [request(TIDE, answer=BRIEF, user="ann"), request(TIDE, BRIEF, user="ann")],
    ),
    "a named user's own turn, bare and under a new id": (
        "fail",
        [request(TIDE, answer=A, user="ann"), request(TIDE, A_WITH_NEW_ID.bare, user="ann")],
    ),
    "another user's reasoning, under a new id": (
        "fail",
        [
            request(TIDE, answer=A_AGAIN, user="ann"),
            request(TIDE, answer=A, user="bob"),
            request(TIDE, A_WITH_NEW_ID, user="ann"),
        ],
    ),
    "another user's reasoning, in a log that began midway": (
        "fail",
        [
            request(FERRY, B, answer=DONE),
            request(TIDE, answer=A, user="ann"),
            request(TIDE, answer=TWIN, user="bob"),
            request(TIDE, TWIN, user="ann"),
        ],
    ),
    "the first of a user's two tries, whose reasoning another user got too": (
        "pass",
        [
            request(TIDE, answer=A, user="ann"),
            request(TIDE, answer=A_AGAIN, user="ann"),
            request(TIDE, answer=A, user="bob"),
            request(TIDE, A_WITH_NEW_ID, user="ann"),
        ],
    ),
    "a user's bare call, where only an unnamed user was issued one": (
        "fail",
        [
            request(TIDE, answer=A, user="ann"),
            request(TIDE, answer=A_AGAIN, user="ann"),
            request(TIDE, answer=A.bare),
            request(TIDE, A.bare, user="ann"),
        ],
    ),
    "a user's bare call after another turn than it was issued after": (
        "fail",
        [
            request(TIDE, answer=FIRST),
            request(TIDE, answer=TWIN),
            request(TIDE, FIRST, answer=B, user="ann"),
            request(TIDE, FIRST, answer=B.but(reasoning=A_AGAIN.reasoning), user="ann"),
            request(TIDE, FIRST, answer=B.bare),
            request(TIDE, TWIN, B.bare, user="ann"),
        ],
    ),
    **{
        f"an exact copy of what was issued before the user was named, with {ids}": (
            "pass",
            [
                request(TIDE, answer=turn),
                request(TIDE, answer=turn.but(calls=A.calls), user="bob"),
                request(TIDE, answer=A_AGAIN, user="ann"),
                request(TIDE, turn, user="ann"),
            ],
        )
        for ids, turn in [("a short id", A), ("a random id", FIRST), ("two ids", OTHER_PARALLEL)]
    },
}


@pytest.mark.parametrize(("verdict", "exchanges"), LOGS.values(), ids=LOGS)
def test_in_a_log_a_message_is_a_turn_only_on_enough_evidence(verdict, exchanges):
    assert beside_a_good_loop(CHAT, *exchanges).verdict == verdict


SCENARIOS = {
    "the same call after another question": ("fail", A, [request(FERRY, A.bare)]),
    "the same call and a new id, after another question": ("fail", A, [request(FERRY, TWIN)]),
    "a call where an answer was issued": ("inconclusive", DONE, [request(TIDE, A.bare)]),
    "another call in its place": ("inconclusive", B, [request(TIDE, TWIN.bare)]),
    "words in a call's place": ("fail", A, [request(TIDE, DONE.bare, system="Be brief.")]),
    "words with reasoning of their own in a call's place": ("pass", A, [request(TIDE, DONE)]),
    "words in a longer conversation": ("pass", A, [request(FERRY, FINAL, TIDE, DONE.bare)]),
    "words for a call that has come back": (
        "pass",
        A,
        [request(TIDE, A), request(TIDE, DONE.bare)],
    ),
    "a new question that names the tool": ("pass", A, [request(f"{WRAPPED} Use tide.")]),
}


@pytest.mark.parametrize(("verdict", "issued", "later"), SCENARIOS.values(), ids=SCENARIOS)
def test_in_a_scenario_a_weaker_likeness_is_enough(verdict, issued, later):
    exchanges = numbered([request(TIDE, answer=issued), *later])
    recording = Recording("live", {}, exchanges, scenario=Scenario("tide", steps=()))
    assert result_of(recording).verdict == verdict


COMPACTION = {"type": "compaction", "id": "cmp_1", "encrypted_content": FIRST.signature}


@pytest.mark.parametrize(
    ("sent", "verdict"),
    [
        pytest.param([COMPACTION | {"encrypted_content": "gAAA"}], "fail", id="dummy"),
        pytest.param(RESPONSES.turn(DONE.bare), "inconclusive", id="an answer in its place"),
    ],
)
def test_only_a_compaction_is_taken_for_the_compaction_issued_in_its_place(sent, verdict):
    first = ask(RESPONSES, RESPONSES.loop(), [COMPACTION])
    later = ask(RESPONSES, RESPONSES.loop() + sent + RESPONSES.user("And tomorrow?"))
    assert beside_a_good_loop(RESPONSES, first, later).verdict == verdict


def test_a_call_without_a_name_is_not_found_in_every_longer_question():
    (message,) = CHAT.turn(A)
    message["tool_calls"][0]["function"]["name"] = ""
    exchanges = request(TIDE, answer=[message]), request(f"{TIDE} In Oban, I mean.")
    assert [each.kind for each in beside_a_good_loop(CHAT, *exchanges).findings] == ["malformed"]


def test_the_guard_knows_a_turn_without_its_id_where_ids_may_be_left_out():
    wire, unnumbered = Ollama(), FIRST.bare.but(calls=((None, "Oban"),))
    with Guard() as guard:
        passed(guard, wire, wire.loop(), FIRST)
        assert passed(guard, wire, wire.loop(unnumbered))[1]["thinking"] == FIRST.reasoning
