"""Each kind of trouble that real traffic has, in more forms than one."""

import json
from dataclasses import replace

import pytest

from replay.model import Exchange
from tests.support.core import coverage_within
from tests.support.crowd import ALL_WIRES, KIMI, checked, numbered
from tests.support.wires import (
    FINAL,
    FIRST,
    SECOND,
    SIGNING,
    Chat,
    Messages,
    Responses,
    ask,
    found,
    judged,
    said,
)

CHAT = Chat()
OTHER = said("Another sailor wants to know about Wick.", ("call_0", "Wick"))
each_wire = pytest.mark.parametrize("wire", ALL_WIRES.values(), ids=ALL_WIRES)


def loop(wire, returned=FIRST, answer=FINAL, issued=FIRST, prompt="When is high tide?"):
    first = ask(wire, wire.loop(prompt=prompt), issued)
    return [first, ask(wire, wire.loop(returned, prompt=prompt), answer)]


def failing(exchange, status, words="Try again later."):
    return replace(exchange, status=status, response=json.dumps({"error": {"message": words}}))


def whys(result):
    return {each.why: each.count for each in result.coverage.unjudged}


UNRELATED = [
    "This model's maximum context length is 65536 tokens. However, you requested 70011 tokens.",
    "prompt is too long: 210334 tokens > 200000 maximum",
    "Your input exceeds the context window of this model.",
    "The input token count (1200000) exceeds the maximum number of tokens allowed (1048576).",
    "Input is too long for requested model.",
    "Please reduce the length of the messages or completion.",
    "Range of input length should be [1, 30720]",
    "Invalid request: Your request exceeded model token limit: 131072",
    "Input validation error: `inputs` tokens + `max_new_tokens` must be <= 8193.",
    "Prompt contains 40000 tokens and 0 draft tokens, too large for model with 32768 maximum",
    "Incorrect API key provided.",
    "Invalid token.",
    "Your credit balance is too low to access the API.",
    "Insufficient funds. Please top up your account.",
    "Access denied, please make sure your account is in good standing.",
    "Budget has been exceeded! Current cost: 10.2, Max budget: 10.0",
    "This organization has been disabled.",
    "User location is not supported for the API use.",
    "Model Not Exist",
    "The provided model identifier is invalid.",
    "The API deployment for this resource does not exist.",
    "Invalid schema for function 'tide': 'port' is not of type 'object'.",
    "tools: Tool names must be unique.",
    "Invalid 'tools': array too long. Expected an array with maximum length 128.",
    "Unsupported value: 'temperature' does not support 0.2 with this model.",
    "Input data may contain inappropriate content.",
    "Invalid prompt: your prompt was flagged as potentially violating our usage policy.",
]
RELATED = [
    "messages.1.content.0: Invalid `signature` in `thinking` block",
    "The encrypted content for item rs_1 could not be verified.",
    "Corrupted thought signature.",
    "messages.1.reasoning_content: Extra inputs are not permitted",
    "'messages.1' : property 'reasoning_content' is unsupported by the schema",
]


@pytest.mark.parametrize("words", UNRELATED)
def test_a_refusal_that_is_not_about_state_is_counted_and_is_no_finding(words):
    for wire in (CHAT, Messages()):
        result = checked(*loop(wire, answer=words))
        assert (result.verdict, result.findings, whys(result)) == ("pass", (), {"refused": 1})


def test_a_conversation_whose_only_request_was_refused_is_counted_as_a_number():
    refused = loop(CHAT, answer=UNRELATED[0])[-1]
    assert repr(checked(refused).coverage.conversations) == "1"


@pytest.mark.parametrize("words", RELATED)
def test_a_refusal_that_may_be_about_state_fails(words):
    result = checked(*loop(CHAT, answer=words))
    assert (result.verdict, whys(result)) == ("fail", {})


@each_wire
@pytest.mark.parametrize("status", [400, 401, 429])
def test_a_request_that_is_refused_for_another_reason_is_still_compared(wire, status):
    first, second = loop(wire, FIRST.bare)
    result = checked(first, failing(second, status, "You exceeded your current quota."))
    assert found(result, "kind", "severity") == [("dropped", "error")]


@pytest.mark.parametrize("words", ["Unknown parameter: 'input[1].status'.", "`status` is null."])
def test_a_harmless_difference_is_the_suspect_of_a_refusal_that_names_it(words):
    wire = Responses()
    items = wire.loop(FIRST)
    items[1]["status"] = None
    first = ask(wire, wire.loop(), FIRST)
    assert not checked(first, ask(wire, items)).findings
    result = checked(first, ask(wire, items, words))
    assert found(result, "kind", "field", "severity") == [("added", "status", "error")]
    result = checked(first, ask(wire, items, "Bad request."))
    assert (result.findings, whys(result)) == ((), {"unexplained": 1})


@each_wire
@pytest.mark.parametrize("status", [429, 500])
def test_a_passing_failure_does_not_make_an_earlier_turn_without_reasoning_an_error(wire, status):
    later = ask(wire, wire.loop(FIRST, FINAL.bare) + wire.user("And tomorrow?"))
    assert checked(*loop(wire), failing(later, status), later).verdict == "pass"


@pytest.mark.parametrize("issuer", SIGNING)
@pytest.mark.parametrize("recipient", ["messages", "responses", "gemini"])
def test_another_providers_state_is_named_as_foreign(issuer, recipient):
    one, other = SIGNING[issuer], SIGNING[recipient]
    refused = ask(other, other.loop(FIRST), "Invalid signature." if one != other else FINAL)
    result = checked(ask(one, one.loop(), FIRST), refused)
    assert found(result, "kind", "severity") == [("forbidden", "error")] * (one != other)
    assert all("foreign" in each.detail for each in result.findings)


@pytest.mark.parametrize(
    "filler", [".", " ", "C", "the", "tide", "Check", "wind.", "n/a", "x" * 40]
)
def test_a_filler_of_any_text_is_a_placeholder_at_the_hop_that_put_it_in(filler):
    first, filled = loop(CHAT, FIRST.but(reasoning=filler))
    intact, bare = (loop(CHAT, each)[1] for each in (FIRST, FIRST.bare))
    names = "kind", "hop", "masked_at"
    assert found(judged([first] * 2, [intact, filled]), *names) == [
        ("placeholder", "gateway", None)
    ]
    assert found(judged([first] * 2, [bare, filled]), *names) == [
        ("dropped", "outbound", "gateway")
    ]


@pytest.mark.parametrize("users", [1, 5])
def test_a_long_filler_is_found_among_repeated_ids_in_a_rotated_log(users):
    turns = [said(f"Sailor {n} wants to know the tide.", ("call_0", "Oban")) for n in range(users)]
    filled = turns[0].but(reasoning="The reasoning was left out by the proxy.")
    result = checked(
        ask(KIMI, KIMI.loop(OTHER, prompt="And at Wick?")),
        *(ask(KIMI, KIMI.loop(), turn) for turn in turns),
        *(ask(KIMI, KIMI.loop(filled)) for _ in turns),
    )
    assert found(result, "kind", "count") == [("placeholder", users)]


@each_wire
def test_another_users_state_is_not_intact(wire):
    mine = said("I should look the tide up for this sailor.", *OTHER.calls)
    result = checked(
        *loop(wire, OTHER, issued=OTHER, prompt="Is it safe at Wick?"),
        *loop(wire, OTHER, issued=mine, prompt="How deep will the harbour be tonight?"),
    )
    assert found(result, "kind", "severity") == [("order", "error")]


@each_wire
def test_a_retry_that_has_the_state_does_not_vouch_for_a_request_without_it(wire):
    """With a short id, the first may have been another user's, from before the log began."""
    first, lossy = loop(wire, OTHER.bare, issued=OTHER)
    result = checked(first, lossy, ask(wire, wire.loop(OTHER)))
    assert (result.verdict, whys(result)) == ("inconclusive", {"unmatched": 1})


def streamed(exchange, *, ping="", finish=True):
    choice = json.loads(exchange.response)["choices"][0]
    delta = choice["message"]
    calls = [call | {"index": at} for at, call in enumerate(delta.pop("tool_calls", []))]
    chunks = [{"delta": delta}, {"delta": {"tool_calls": calls}}]
    chunks += [{"delta": {}, "finish_reason": choice["finish_reason"]}] * finish
    events = [f"data: {json.dumps({'choices': [{'index': 0} | each]})}\n\n" for each in chunks]
    request = json.dumps(json.loads(exchange.request) | {"stream": True})
    return replace(exchange, request=request, response=ping.join(["", *events, "data: [DONE]\n\n"]))


PINGS = ["", ": ping\n\n", "event: ping\ndata: {}\n\n", 'data: {"type": "ping"}\n\n', "data:\n\n"]
PINGS += ["event: ping\ndata: ping\n\n", "event: keepalive\n\n", "data: : keep-alive\n\n"]


@pytest.mark.parametrize("finish", [True, False])
@pytest.mark.parametrize("ping", PINGS)
def test_a_stream_with_pings_or_no_finish_reason_is_a_whole_answer(ping, finish):
    for returned, verdict in (FIRST, "pass"), (FIRST.bare, "fail"):
        log = [streamed(each, ping=ping, finish=finish) for each in loop(CHAT, returned)]
        assert checked(*log).verdict == verdict


def answered_by(exchange, model):
    names = {"model": model, "modelVersion": model}
    names["trace"] = {"promptRouter": {"invokedModelId": model}}
    return replace(exchange, response=json.dumps(json.loads(exchange.response) | names))


@each_wire
@pytest.mark.parametrize("aliases", [("smart", None), (None, "smart"), ("smart", "default")])
def test_a_turns_issuer_is_the_model_that_answered(wire, aliases):
    one, other = (replace(wire, model=alias or wire.model) for alias in aliases)
    for returned, kinds in (FIRST, []), (FIRST.bare, [("dropped",)]):
        log = loop(one)[0], loop(other, returned)[1]
        assert found(checked(*(answered_by(each, wire.model) for each in log)), "kind") == kinds


FLATTENED = {
    "two messages": ["I called tide for Oban.", "The tool said: six"],
    "no name": ["Let me look that up.", "Result: six"],
    "one user message": [None, 'tide({"port": "Oban"}) returned six'],
}


@each_wire
@pytest.mark.parametrize("form", FLATTENED)
def test_a_round_that_is_flattened_to_text_is_no_pass(wire, form):
    text, result = FLATTENED[form]
    told = wire.turn(FINAL.bare.but(text=text)) if text else []
    opening = wire.loop(prompt="Is it safe at Oban?")
    flat = ask(wire, opening, SECOND), ask(wire, opening + told + wire.user(result))
    verdict = "inconclusive" if form == "no name" else "fail"
    assert checked(*loop(wire), *flat).verdict == verdict


def beside_a_good_loop(why):
    first, second = loop(CHAT, OTHER, issued=OTHER, prompt="And at Wick?")
    elsewhere = ask(CHAT, CHAT.loop(OTHER.bare, prompt="Something else entirely."))
    return {
        "unmatched": [first, elsewhere],
        "unread": [replace(first, request="<omitted>")],
        "earlier": [second],
        "unreturned": [first],
        "refused": [failing(first, 404, "The model does not exist.")],
        "broken": [failing(first, 503)],
        "other": [Exchange("https://api.deepseek.com/v1/models", "", 200, '{"data": []}', "GET")],
    }[why]


@pytest.mark.parametrize(
    "why", ["unmatched", "unread", "broken", "earlier", "unreturned", "refused", "other"]
)
def test_what_is_not_judged_is_counted_and_blocks_a_pass_if_it_could_hide_a_loss(why):
    log = [*loop(CHAT), *beside_a_good_loop(why)]
    result = checked(*log)
    (unjudged,) = (each for each in result.coverage.unjudged if each.why == why)
    assert (unjudged.count, [each.line for each in unjudged.where]) == (1, [len(log)])
    assert result.verdict == (
        "inconclusive" if why in ("unmatched", "unread", "broken") else "pass"
    )


@each_wire
def test_a_turn_that_was_dropped_to_bound_memory_is_forgotten_and_not_earlier(wire):
    turns = [said(f"Port {n} is next.", ("call_0", f"Port {n}")) for n in range(10)]
    loops = [loop(wire, turn.bare, issued=turn, prompt=f"Question {turn.calls}") for turn in turns]
    coverage = coverage_within(15_000, numbered([*(first for first, _ in loops), loops[0][1]]))
    assert [(each.why, each.count) for each in coverage.blocking] == [("forgotten", 1)]


def test_a_value_that_need_not_come_back_and_did_not_is_not_counted_as_intact():
    wire = Messages(model="claude-haiku-4-5")
    later = ask(wire, wire.loop(FINAL.bare) + wire.user("And tomorrow?"))
    result = checked(ask(wire, wire.loop(), FINAL), later)
    assert (result.verdict, result.coverage.values, result.coverage.intact) == ("pass", 0, 0)
