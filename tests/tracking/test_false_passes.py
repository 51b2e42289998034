"""Logs whose answers are all 200 and that hide a loss, each beside a twin that is sound."""

import json
from dataclasses import replace

import pytest

from tests.support.crowd import ALL_WIRES, KIMI, checked
from tests.support.wires import (
    FINAL,
    FIRST,
    SECOND,
    Chat,
    Messages,
    OpenRouter,
    Responses,
    ask,
    found,
    said,
)

every_wire = pytest.mark.parametrize("wire", ALL_WIRES.values(), ids=list(ALL_WIRES))
THIRD = said("Two are done, and Wick is the last of them.", ("call_5b1c9e7d3f0a", "Wick"))
CHAT = Chat()


def loop(wire, *turns, **more):
    """The exchanges of a sound tool loop."""
    answers = enumerate((*turns, FINAL))
    return [ask(wire, wire.loop(*turns[:at]), each, **more) for at, each in answers]


def billed(exchange, tokens):
    details = {"completion_tokens_details": {"reasoning_tokens": tokens}}
    usage = {"usage": {"prompt_tokens": 50, "completion_tokens": tokens + 9} | details}
    return replace(exchange, response=json.dumps(json.loads(exchange.response) | usage))


@pytest.mark.parametrize(
    "wire, turn, tokens, verdict",
    [
        (CHAT, FIRST.bare, 120, "inconclusive"),
        (CHAT, FIRST.but(reasoning=""), 120, "inconclusive"),
        (Chat("gateway.example"), FIRST.bare, 120, "inconclusive"),
        (CHAT, FIRST, 120, "pass"),
        (CHAT, FIRST.but(reasoning=""), 2, "pass"),
        (Chat("api.openai.com", "gpt-5"), FIRST.bare, 120, "pass"),
        (Chat("gateway.example", "gpt-5"), FIRST.bare, 120, "pass"),
    ],
)
def test_reasoning_that_was_billed_must_be_in_the_answer(wire, turn, tokens, verdict):
    first, second = loop(wire, turn)
    result = checked(billed(first, tokens), second)
    assert result.verdict == verdict
    assert [each.why for each in result.coverage.blocking] == ["withheld"] * (verdict != "pass")


@every_wire
@pytest.mark.parametrize("ids", [("call_0", "call_0"), ("call_9c1e5b2d7f3a", "call_0d8e6f4a2c1b")])
@pytest.mark.parametrize(
    "named", [lambda name: {"user": name}, lambda name: {"metadata": {"user_id": name}}]
)
def test_the_end_user_tells_equal_conversations_apart(wire, ids, named):
    alice = said("Alice sails from Oban, so I look that up.", (ids[0], "Oban"))
    bob = said("Bob has asked for the tide, which needs the tool.", (ids[1], "Oban"))
    alices, bobs = loop(wire, alice, **named("alice")), loop(wire, bob, **named("bob"))
    assert checked(alices[0], bobs[0], alices[1], bobs[1]).findings == ()
    for mixed in (bob, bob.but(calls=alice.calls)):
        wrong = ask(wire, wire.loop(mixed), **named("alice"))
        assert checked(alices[0], bobs[0], wrong, bobs[1]).verdict == "fail"
        assert checked(bobs[0], alices[0], bobs[1], wrong).verdict == "fail"


@pytest.mark.parametrize("id_", ["call_0", "call_9c1e5b2d7f3a"])
def test_a_user_name_that_changes_with_each_request_hides_no_turn(id_):
    turn = FIRST.but(calls=((id_, "Oban"),))
    first = ask(KIMI, KIMI.loop(), turn, user="a")
    assert checked(first, ask(KIMI, KIMI.loop(turn), user="b")).verdict == "pass"
    assert checked(first, ask(KIMI, KIMI.loop(turn.bare), user="b")).verdict == "fail"


@pytest.mark.parametrize(
    "wire, round_, answer, severities",
    [
        (CHAT, FIRST.bare, FINAL, ["error"]),
        (Messages(model="claude-opus-4-6"), FIRST.bare, FINAL, ["error"]),
        (CHAT, FIRST, FINAL.bare, ["warning"]),
        (CHAT, FIRST, FINAL, []),
        (Chat("api.z.ai", "glm-4.7"), FIRST.bare, FINAL.bare, []),
    ],
)
def test_a_round_keeps_its_state_in_later_turns_where_that_is_used(
    wire, round_, answer, severities
):
    later = ask(wire, wire.loop(round_, answer) + wire.user("And tomorrow?"))
    assert [each.severity for each in checked(*loop(wire, FIRST), later).findings] == severities


def test_a_round_that_was_trimmed_whole_is_no_loss():
    later = ask(CHAT, CHAT.loop(FINAL) + CHAT.user("And tomorrow?"))
    assert checked(*loop(CHAT, FIRST), later).findings == ()


@pytest.mark.parametrize(
    "wire, item",
    [
        (Responses(), {"type": "compaction", "id": "cmp_1", "encrypted_content": FIRST.signature}),
        (Messages(), {"type": "compaction", "content": "The user sails, and asked about tides."}),
    ],
)
def test_a_compaction_that_is_lost_in_a_later_turn_is_an_error(wire, item):
    plain = wire.turn(FINAL)
    if isinstance(wire, Responses):
        issued = [item, *plain]
    else:
        issued = [plain[0] | {"content": [item, *plain[0]["content"]]}]
    first = ask(wire, wire.loop(), issued)
    for sent, verdict in ((issued, "pass"), (plain, "fail")):
        later = ask(wire, wire.loop() + sent + wire.user("And tomorrow?"))
        assert checked(first, later).verdict == verdict


@pytest.mark.parametrize("returned", ["The user sails", "", None])
def test_a_damaged_summary_is_an_error(returned):
    wire, summary = (
        Messages(),
        {"type": "compaction", "content": "The user sails, and likes tides."},
    )
    (plain,) = wire.turn(FINAL)
    issued, sent = (
        [plain | {"content": [each, *plain["content"]]}]
        for each in (summary, summary | {"content": returned})
    )
    later = ask(wire, wire.loop() + sent + wire.user("And tomorrow?"))
    assert checked(ask(wire, wire.loop(), issued), later).verdict == "fail"


def test_a_list_that_holds_another_turns_reasoning_is_an_error():
    wire, first, second = OpenRouter(), FIRST.but(signature=None), SECOND.but(signature=None)
    *begun, _ = loop(wire, first, second)
    mixed = wire.turn(second)[0] | {"reasoning_details": wire.turn(first)[0]["reasoning_details"]}
    last = ask(wire, [*wire.loop(first), mixed, *wire.results(second)])
    assert checked(*begun, last).verdict == "fail"


@every_wire
@pytest.mark.parametrize("id_", ["call_2", "call_0d8e6f4a2c1b"])
@pytest.mark.parametrize("kept", ["nothing", "the question", "the first round"])
def test_a_result_without_its_call_fails(wire, id_, kept):
    second = SECOND.but(calls=((id_, "Mallaig"),))
    before = {"nothing": [], "the question": wire.loop(), "the first round": wire.loop(FIRST)}
    *begun, _ = loop(wire, FIRST, second)
    assert checked(*begun, ask(wire, before[kept] + wire.results(second))).verdict == "fail"


@every_wire
def test_a_request_without_the_newest_round_fails(wire):
    *begun, _ = loop(wire, FIRST, SECOND)
    result = checked(*begun, ask(wire, wire.loop(FIRST)))
    assert found(result, "kind", "severity", "fix") == [("dropped", "error", "messages")]


@every_wire
def test_a_history_that_is_one_round_behind_fails(wire):
    behind = [ask(wire, wire.loop(FIRST), THIRD), ask(wire, wire.loop(FIRST, SECOND, THIRD))]
    result = checked(*loop(wire, FIRST, SECOND)[:2], *behind)
    assert found(result, "kind", "severity", "fix") == [("dropped", "error", "messages")]


@every_wire
def test_a_retry_whose_answer_comes_back_passes(wire):
    unheard = ask(wire, wire.loop(FIRST), THIRD)
    first, *rest = loop(wire, FIRST, SECOND)
    assert checked(first, unheard, *rest).findings == ()


def test_a_retry_that_the_sdk_marks_as_one_passes():
    *begun, _ = loop(CHAT, FIRST, SECOND)
    again = replace(ask(CHAT, CHAT.loop(FIRST)), request_headers={"x-stainless-retry-count": "1"})
    assert checked(*begun, again).findings == ()


@pytest.mark.parametrize(
    "returned, verdict",
    [
        ({"provider_specific_fields": {"thought_signatures": [FIRST.signature]}}, "pass"),
        ({}, "fail"),
        ({"provider_specific_fields": None}, "fail"),
        ({"provider_specific_fields": {}}, "fail"),
        ({"provider_specific_fields": {"thought_signatures": []}}, "fail"),
    ],
)
def test_a_signature_in_a_list_must_come_back(returned, verdict):
    wire = Chat("gateway.example", "gemini-3-pro")
    (turn,) = wire.turn(FIRST.bare)
    signed = turn | {"provider_specific_fields": {"thought_signatures": [FIRST.signature]}}
    second = ask(wire, [*wire.loop(), turn | returned, *wire.results(FIRST)])
    assert checked(ask(wire, wire.loop(), [signed]), second).verdict == verdict
