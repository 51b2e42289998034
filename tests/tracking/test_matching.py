"""Traffic with no scenario: which answer each message is, and what a recorded refusal meant."""

from dataclasses import replace

import pytest

from replay.model import Snapshot
from replay.report.advice import advice
from tests.support.crowd import checked
from tests.support.wires import (
    FIRST,
    SECOND,
    WIRES,
    Chat,
    Gemini,
    Messages,
    Responses,
    ask,
    found,
    judged,
    said,
)

A = said("First, the tide table for this port.", ("call_0", "Oban"))
A_AGAIN = said("Another try: the harbour's table has it.", ("call_0", "Oban"))
B = said("The user may well mean the other port.", ("call_0", "Mallaig"))
B_NEXT = said("That was the wrong port, so ask once more.", ("call_0", "Oban"))
DONE = said("The table has answered the question.", text="Done.")
TWIN = said("The same question, asked on another day.", ("call_5c4b3a2d1e0f", "Oban"))

# Each gives the exchanges, and passes one returned turn through `back`.
STORIES = {
    "the same prompt and call, interleaved": lambda w, back: [
        ask(w, w.loop(), FIRST),
        ask(w, w.loop(), TWIN),
        ask(w, w.loop(back(FIRST))),
        ask(w, w.loop(TWIN)),
    ],
    "short ids, interleaved": lambda w, back: [
        ask(w, w.loop(), A),
        ask(w, w.loop(), B),
        ask(w, w.loop(B), B_NEXT),
        ask(w, w.loop(back(A))),
        ask(w, w.loop(B, B_NEXT)),
    ],
    "a neighbour that was issued nothing": lambda w, back: [
        ask(w, w.loop(), A),
        ask(w, w.loop(), B.bare),
        ask(w, w.loop(B.bare)),
        ask(w, w.loop(back(A))),
    ],
    "a neighbour on a model that does not think": lambda w, back: [
        ask(w, w.loop(), A),
        ask(plain := replace(w, model=f"{w.model}-lite"), w.loop(), A.bare),
        ask(w, w.loop(back(A))),
        ask(plain, w.loop(A.bare)),
    ],
    "a retry, and the first answer kept": lambda w, back: [
        ask(w, w.loop(), A),
        ask(w, w.loop(), A_AGAIN),
        ask(w, w.loop(back(A))),
    ],
    "the same conversation again": lambda w, back: [
        ask(w, w.loop(), A),
        ask(w, w.loop(A), B),
        ask(w, w.loop(), A),
        ask(w, w.loop(A, back(B))),
    ],
    "branches from one answer": lambda w, back: [
        ask(w, w.loop(), FIRST),
        ask(w, w.loop(FIRST), A),
        ask(w, w.loop(FIRST), B),
        ask(w, w.loop(FIRST, back(A))),
        ask(w, w.loop(FIRST, B)),
    ],
    "one prompt twice in a conversation": lambda w, back: [
        ask(w, w.loop(), A),
        ask(w, w.loop(A), DONE),
        ask(w, w.loop(A, DONE) + w.loop(), A_AGAIN),
        ask(w, w.loop(A, DONE) + w.loop(back(A_AGAIN))),
    ],
    "a history from before, with the same prompt and id": lambda w, back: [
        ask(w, w.loop(A, DONE) + w.loop(), A_AGAIN),
        ask(w, w.loop(A, DONE) + w.loop(back(A_AGAIN))),
    ],
    "a history from before, in the middle of a turn": lambda w, back: [
        ask(w, w.loop(A), B_NEXT),
        ask(w, w.loop(A, back(B_NEXT))),
    ],
    "a neighbour from before": lambda w, back: [
        ask(w, w.loop(), A),
        ask(w, w.loop(B)),
        ask(w, w.loop(back(A))),
    ],
}


@pytest.mark.parametrize("name", WIRES)
@pytest.mark.parametrize("story", STORIES)
def test_conversations_are_kept_apart(story, name):
    wire = replace(WIRES[name], host="models.example")  # no rule can stand in for the comparison
    intact = judged(*STORIES[story](wire, lambda turn: turn))
    assert (intact.verdict, found(intact, "kind", "detail")) == ("pass", [])
    lossy = judged(*STORIES[story](wire, lambda turn: turn.bare))
    assert found(lossy, "kind", "severity") == [("dropped", "error")]


def beside_a_good_loop(wire, *exchanges):
    good = [ask(wire, wire.loop(*past, prompt="Wind?"), turn) for past, turn in GOOD]
    return checked(*good, *exchanges)


GOOD = ([], SECOND), ([SECOND], DONE)
UNNUMBERED = said(A.reasoning, (None, "Oban"))


@pytest.mark.parametrize("name", WIRES)
@pytest.mark.parametrize(
    "added, verdict",
    [
        ('\nYou called tide({"port": "Oban"}), and got: six', "fail"),
        (" Use the tide tool.", "pass"),
    ],
)
def test_a_round_that_is_written_into_the_question_has_lost_its_state(name, added, verdict):
    wire = WIRES[name]
    again = ask(wire, wire.loop(prompt=f"When is high tide?{added}"))
    assert beside_a_good_loop(wire, ask(wire, wire.loop(), A), again).verdict == verdict


@pytest.mark.parametrize("name", ["gemini", "ollama"])
def test_a_result_without_an_id_shows_that_its_turn_was_left_out(name):
    wire = WIRES[name]
    back = ask(wire, wire.loop() + wire.results(UNNUMBERED))
    assert beside_a_good_loop(wire, ask(wire, wire.loop(), UNNUMBERED), back).verdict == "fail"


@pytest.mark.parametrize("name", WIRES)
def test_a_turn_whose_question_and_arguments_both_changed_is_no_pass(name):
    wire, changed = WIRES[name], A.bare.but(calls=(("call_0", "oban"),))
    back = ask(wire, wire.loop(changed, prompt="[app] When is high tide?"))
    result = beside_a_good_loop(wire, ask(wire, wire.loop(), A), back)
    assert [each.why for each in result.coverage.blocking] == ["unmatched"]


@pytest.mark.parametrize("name", WIRES)
def test_a_retry_may_lose_what_the_failed_request_had(name):
    wire = WIRES[name]
    failed = replace(ask(wire, wire.loop(A), "overloaded"), status=503)
    result = judged(ask(wire, wire.loop(), A), failed, ask(wire, wire.loop(A.bare)))
    assert found(result, "kind", "severity") == [("dropped", "error")]


@pytest.mark.parametrize(
    "status, words",
    [
        (499, "Client closed request"),
        (400, "A maximum of 4 blocks with cache_control may be provided. Found 5."),
        (400, "The request was rejected because it was considered high risk"),
        (400, "账户余额不足"),
    ],
)
def test_a_refusal_for_another_cause_is_counted_and_is_no_finding(status, words):
    wire = Chat()
    refused = replace(ask(wire, wire.loop(FIRST), words), status=status)
    result = judged(ask(wire, wire.loop(), FIRST), refused)
    assert (result.verdict, [each.why for each in result.coverage.unjudged]) == (
        "pass",
        ["refused"],
    )


def with_item_ids(items):
    return [i | {"id": "fc_1"} if i.get("type") == "function_call" else i for i in items]


REFUSALS = {
    "DeepSeek V4": (
        Chat(),
        "The `reasoning_content` in the thinking mode must be passed back to the API.",
    ),
    "DeepSeek V3.2": (
        Chat(model="deepseek-reasoner"),
        "Missing `reasoning_content` field in the assistant message at message index 1",
    ),
    "DeepSeek Messages": (
        Messages("api.deepseek.com", "deepseek-v4-pro"),
        "The `content[].thinking` in the thinking mode must be passed back to the API.",
    ),
    "DeepSeek Responses": (
        Responses("api.deepseek.com", "deepseek-v4-pro"),
        "The `reasoning_text` in the thinking mode must be passed back to the API.",
    ),
    "Kimi": (
        Chat("api.moonshot.ai", "kimi-k2.6"),
        "thinking is enabled but reasoning_content is missing in assistant tool call message",
    ),
    "Anthropic": (
        Messages(),
        "Expected `thinking` or `redacted_thinking`, but found `tool_use`",
    ),
    "OpenAI": (
        Responses(),
        "Item 'fc_1' of type 'function_call' was provided without its required 'reasoning' item",
    ),
    "Gemini": (Gemini(), "Function call is missing a thought_signature in functionCall parts."),
    "Gemini's OpenAI form": (
        Chat(Gemini.host, Gemini.model),
        "Function call `tide` in the 1. content block is missing a `thought_signature`.",
    ),
    "Gemini through OpenRouter": (
        replace(WIRES["openrouter"], model=f"google/{Gemini.model}"),
        "Function call is missing a thought_signature in functionCall parts.",
    ),
}


@pytest.mark.parametrize("proxied", [False, True], ids=["direct", "behind an alias"])
@pytest.mark.parametrize("first", [True, False], ids=["whole", "the refusal alone"])
@pytest.mark.parametrize("provider", REFUSALS)
def test_a_refusal_for_missing_reasoning_gives_the_cause_and_the_fix(provider, first, proxied):
    wire, words = REFUSALS[provider]
    wire = replace(wire, host="127.0.0.1:4000", model="harbour-bot") if proxied else wire
    refused = ask(wire, with_item_ids(wire.loop(FIRST.bare)), words)
    result = judged(*[ask(wire, wire.loop(), FIRST)] * first, refused)
    errors = [e for e in found(result, "kind", "severity", "fix", "status") if e[1] == "error"]
    assert errors == [("dropped", "error", "adapter", 400)]
    assert "where it builds the next request" in advice(result.findings[0])


@pytest.mark.parametrize("name", WIRES)
def test_a_call_that_is_repeated_right_after_a_loss_is_its_symptom(name):
    wire, again = WIRES[name], TWIN

    def symptoms(returned, *answers):
        steps = [ask(wire, wire.loop(), FIRST)]
        history = [returned(FIRST)]
        for answer in answers:
            steps.append(ask(wire, wire.loop(*history), answer))
            history.append(returned(answer))
        return [bool(finding.symptom) for finding in judged(*steps).findings]

    assert symptoms(lambda turn: turn.bare, again) == [True]
    assert symptoms(lambda turn: turn.bare, SECOND) == [False]
    assert symptoms(lambda turn: turn.bare, SECOND, B) == [True]
    assert symptoms(lambda turn: turn, again) == []


def test_a_loss_at_the_only_tap_is_told_without_its_name():
    result = judged(ask(Chat(), Chat().loop(), FIRST), ask(Chat(), Chat().loop(FIRST.bare)))
    assert found(result, "detail", "hop", "after") == [
        ("Lost between the response and the next request.", "outbound", "outbound")
    ]


@pytest.mark.parametrize("name", WIRES)
def test_an_answered_request_that_cannot_be_read_is_no_pass(name):
    wire = WIRES[name]
    loop = [ask(wire, wire.loop(), FIRST), ask(wire, wire.loop(FIRST), SECOND)]
    third = ask(wire, wire.loop(FIRST, SECOND.bare))
    result = judged(*loop, replace(third, request=third.request[:-20]))
    assert judged(*loop).verdict == "pass"
    assert result.verdict == "inconclusive"
    assert "request 3 can't be read" in result.reason


def test_an_answer_that_equals_an_earlier_argument_is_not_taken_for_that_call():
    wire, answer = Chat(), said("The port is all that was asked for.", text="Oban")
    history = wire.loop(FIRST.bare)
    result = judged(
        ask(wire, wire.loop(), FIRST.bare),
        Snapshot("memory", history),
        ask(wire, history, answer),
        ask(wire, [*wire.loop(FIRST.bare, answer), {"role": "user", "content": "Thanks"}]),
    )
    assert result.findings == ()
