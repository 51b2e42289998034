"""A refusal is explained by the request, in words that no contract has, and never by a guess."""

import json
from dataclasses import replace

import pytest

from replay.dialects import read_request
from replay.model import Exchange
from tests.support.core import Contract, violations
from tests.support.crowd import checked
from tests.support.wires import (
    FINAL,
    FIRST,
    Chat,
    Converse,
    Gemini,
    Messages,
    Responses,
    ask,
    found,
    judged,
    said,
)

LOCAL = Chat("localhost:8000", "local-model")
ITEMS = Responses("localhost:8000", "local-model")
SYSTEM = {"role": "system", "content": "Be brief."}
AUDIO = {"role": "user", "content": [{"type": "input_audio", "input_audio": {"data": "AAAA"}}]}


def refused(words, items=None, status=400, wire=LOCAL, **parameters):
    second = ask(wire, wire.loop(FIRST) if items is None else items, words, **parameters)
    return replace(second, status=status)


def log(words, items=None, status=400, wire=LOCAL, issued=FIRST, **parameters):
    first = ask(wire, wire.loop(), issued)
    return checked(first, refused(words, items, status, wire, **parameters))


def alone(words, status=400):
    body = json.dumps({"error": {"message": words}})
    return checked(Exchange("/v1/chat/completions", "", status, body, method=""))


def whys(result):
    return {each.why: each.count for each in result.coverage.unjudged if each.why != "earlier"}


def with_arguments(text):
    items = LOCAL.loop(FIRST)
    items[1]["tool_calls"][0]["function"]["arguments"] = text
    return items


def with_keys(wire=LOCAL, at=1, **keys):
    items = wire.loop(FIRST)
    items[at] |= keys
    return items


SOUND = LOCAL.loop(FIRST)
FAULTS = {
    "cut arguments": (with_arguments('{"port": "Ob'), "EOF while parsing a string", "malformed", 1),
    "no arguments": (with_arguments(""), "JSON decode failure at char 0", "malformed", 1),
    "late system": ([*SOUND, SYSTEM], "The system prompt may only come first.", "order", 3),
    "no user": ([SYSTEM, *SOUND[1:]], "Give at least one user turn.", "order", None),
    "opening call": (SOUND[1:] + SOUND[:1], "A chat has to begin with the user.", "order", 0),
    "two users": (SOUND[:1] + SOUND, "Two consecutive turns of one speaker.", "order", 1),
    "thinking alone": (
        [*SOUND, *LOCAL.turn(FINAL.but(text=None)), *LOCAL.user("Well?")],
        "An assistant turn must have some text.",
        "nulled",
        3,
    ),
    "foreign id": (
        LOCAL.loop(said("Hm.", ("functions.tide:0", "Oban"))),
        "A tool call ID has characters that we do not take.",
        "forbidden",
        1,
    ),
}


@pytest.mark.parametrize("status", [400, 422, 500])
@pytest.mark.parametrize("items, words, kind, index", FAULTS.values(), ids=FAULTS)
def test_a_fault_that_the_words_confirm_is_named_with_its_index_and_edit(
    items, words, kind, index, status
):
    result = checked(refused(words, items, status))
    assert found(result, "kind", "severity", "message") == [(kind, "error", index)]
    assert result.findings[0].remedy and not whys(result)


@pytest.mark.parametrize("status, why", [(400, "unexplained"), (500, "broken")])
@pytest.mark.parametrize("words", [each[1] for each in FAULTS.values()], ids=FAULTS)
def test_the_same_words_prove_nothing_beside_a_sound_request(words, status, why):
    result = log(words, status=status)
    assert (result.verdict, result.findings, whys(result)) == ("inconclusive", (), {why: 1})
    assert words in result.reason


@pytest.mark.parametrize(
    "status, words",
    [
        (500, "Internal error: unexpected EOF"),
        (503, "The system is busy after 3 consecutive failures. Retry after 5 s."),
        (502, "OpenAI is down for this user: try an alternative model."),
        (429, "Slow down"),
        (400, "Your quota is used up."),
        (500, "The assistant service is down: its content store timed out."),
        (500, "Invalid role ARN, or no conversation identifier."),
    ],
)
@pytest.mark.parametrize("items", [each[0] for each in FAULTS.values()], ids=FAULTS)
def test_a_fault_is_not_blamed_for_an_outage_or_a_quota(items, status, words):
    assert not checked(refused(words, items, status)).findings


@pytest.mark.parametrize("items, words, kind, _", FAULTS.values(), ids=FAULTS)
def test_an_error_alone_gets_the_same_diagnosis(items, words, kind, _):
    assert found(alone(words), "kind") == [(kind,)]


@pytest.mark.parametrize("items, words, kind, _", FAULTS.values(), ids=FAULTS)
def test_a_bundle_keeps_the_diagnosis_without_the_words(items, words, kind, _):
    assert found(judged(refused(f"messages.1: {words}", items)), "kind") == [(kind,)]


def test_a_tools_name_is_not_taken_for_the_cause():
    items = with_arguments("{")
    items[1]["tool_calls"][0]["function"]["name"] = "get_balance"
    assert found(checked(refused("Bad call of get_balance", items)), "kind") == [("malformed",)]


def test_a_call_that_the_model_got_wrong_only_warns():
    result = log("Tool call validation failed: `port` is missing")
    assert (result.verdict, found(result, "severity")) == ("pass", [("warning",)])


def test_an_image_in_the_request_hides_no_other_cause():
    picture = {"role": "user", "content": [{"type": "image_url", "image_url": {"url": "a.png"}}]}
    assert log('File "x.jinja", line 3', [*SOUND, picture]).verdict == "fail"
    assert log("messages.3.pinned: unknown field", [*SOUND, picture | {"pinned": 1}]).findings


def test_a_contracts_rule_may_demand_what_a_request_shows_by_itself():
    rule = {"check": "late_system", "message": "No.", "grade": "A", "date": "", "source": ""}
    facts = {"name": "own", "date": "", "source": "", "emits": [], "reads": [], "rules": [rule]}
    for items, indexes in (([SYSTEM, *SOUND], []), ([*SOUND, SYSTEM], [3])):
        broken = violations(read_request(ask(LOCAL, items)), Contract.model_validate(facts))
        assert [each.index for each in broken] == indexes


def test_broken_arguments_need_no_words():
    result = checked(refused("Bad request.", with_arguments("[1")))
    assert found(result, "kind", "field") == [("malformed", "arguments")]


def test_a_fault_that_the_error_points_at_needs_no_words():
    assert found(log("messages[3]: no", [*SOUND, SYSTEM]), "kind", "message") == [("order", 3)]
    assert not log("messages[0]: no", [*SOUND, SYSTEM]).findings


def test_arguments_that_the_client_cut_are_one_finding():
    result = log("Unterminated string", with_arguments('{"port": "Ob'))
    assert found(result, "kind", "severity") == [("altered", "error")]


@pytest.mark.parametrize("status", [400, 500])
@pytest.mark.parametrize(
    "words, kind",
    [
        ("UndefinedError: 'str object' has no attribute 'items'", "forbidden"),
        ("Could not render the prompt template: index out of range", "status"),
        ("Could not parse the model's output as a call", "malformed"),
    ],
)
def test_a_template_or_a_parser_that_raises_is_the_endpoints(words, kind, status):
    assert found(log(words, status=status), "kind", "fix") == [(kind, "endpoint")]


def test_a_500_is_held_to_each_request_of_a_log():
    def loop(number):
        turn = said(f"Step {number}.", (f"call_7f3a9c1e5b{number:02}", "Oban"))
        items = LOCAL.loop(turn, prompt=f"Tide {number}?")
        if number == 9:
            items[1]["tool_calls"][0]["function"]["arguments"] = "{"
        return ask(LOCAL, items[:1], turn), refused("JSON decode failure", items, 500)

    assert checked(*(each for number in range(10) for each in loop(number))).verdict == "fail"


@pytest.mark.parametrize(
    "words",
    [
        "Unknown parameter: 'messages[1].audio'.",
        "messages.1.audio: Extra inputs are not permitted",
        "[{'type': 'extra_forbidden', 'loc': ('body', 'messages', 1, 'audio')}]",
        "/messages/1/audio must not be null",
        "body -> messages -> 1 -> audio: none is not an allowed value",
        "unknown field `audio`",
        "The parameter 'audio' is null in message 1",
    ],
)
def test_a_null_key_is_the_cause_if_the_refusal_names_it(words):
    result = log(words, with_keys(audio=None))
    assert found(result, "kind", "field", "message") == [("added", "audio", 1)]


def test_a_server_that_refuses_its_own_field_is_told_so():
    result = log("Unrecognized key in the history: reasoning_content")
    assert found(result, "kind", "field") == [("forbidden", "reasoning_content")]
    assert "issued it itself" in result.findings[0].detail


@pytest.mark.parametrize(
    "words",
    [
        "Invalid 'messages[3]'. A block is expected to be of text or image_url type.",
        "This model takes no input_audio.",
        "'audio' is not supported.",
        "Could not fetch the URL that you gave.",
    ],
)
def test_a_refusal_of_media_blames_no_harmless_key(words):
    result = log(words, [*with_keys(audio=None), AUDIO])
    assert (result.verdict, result.findings, whys(result)) == ("pass", (), {"refused": 1})


@pytest.mark.parametrize(
    "words",
    [
        "Client error '400 Bad Request' for url 'https://example.invalid/v1'",
        "The model returned these errors: messages.1 is invalid",
        "[{'type': 'odd', 'input': 'What is my credit limit?'}]",
        "A block is expected to be of text or image_url type.",
        "Invalid API parameter, please check the documentation.",
        "This role is not supported.",
    ],
)
def test_stray_words_do_not_make_a_refusal_unrelated(words):
    assert whys(log(words, with_keys(audio=None))) == {"unexplained": 1}


def test_a_change_to_another_message_than_the_error_points_at_stays_a_warning():
    items = [*with_keys(saved_by="worker-3"), *LOCAL.user("Well?")]
    assert found(log("messages[1] is wrong", items), "severity") == [("error",)]
    assert found(log("messages[3] is wrong", items), "severity") == [("warning",)]


def test_a_lost_value_does_not_hide_the_cause_of_the_refusal():
    result = log("The system prompt may only come first.", [*LOCAL.loop(FIRST.bare), SYSTEM])
    assert sorted(found(result, "kind")) == [("dropped",), ("order",)]


@pytest.mark.parametrize("wire", [LOCAL, Messages(), Gemini()], ids=lambda each: each.path)
def test_tool_history_with_no_tools(wire):
    result = log("Tool messages came without any tools.", wire=wire, tools=[])
    assert found(result, "kind", "field") == [("parameter", "tools")]


def test_an_item_that_is_sent_twice_is_named_by_its_own_index():
    items = ITEMS.loop(FIRST)
    items.insert(2, items[1])
    result = checked(refused("No.", items, wire=ITEMS))
    assert found(result, "kind", "message") == [("duplicated", 2)]


def test_an_id_that_came_back_empty_is_the_clients_fault():
    issued = with_keys(ITEMS, 2, id="fc_0a1b2c")[1:3]
    result = log("input[2].id is no good", with_keys(ITEMS, 2, id=""), wire=ITEMS, issued=issued)
    assert found(result, "kind", "fix") == [("emptied", "adapter")]


@pytest.mark.parametrize("status", [400, 404])
def test_a_response_that_was_not_stored_is_named(status):
    items, words = ITEMS.results(FIRST), "No such response: resp_1"
    result = log(words, items, status, ITEMS, previous_response_id="resp_1")
    assert found(result, "kind", "field") == [("parameter", "previous_response_id")]
    assert "`store: false`" in result.findings[0].detail


def test_a_response_that_was_never_seen_gets_the_possible_causes():
    words = "Previous response with id 'resp_other' not found."
    result = log(words, ITEMS.user("Well?"), 400, ITEMS, previous_response_id="resp_other")
    (finding,) = result.findings
    assert finding.field == "previous_response_id" and "another account" in finding.causes[2]


def test_a_refused_type_is_named_unless_the_message_has_media():
    words = "messages.{}.content: Input should be a valid string"
    (finding,) = log(words.format(1)).findings
    assert "not of the type" in finding.detail and "does not show" not in finding.detail
    assert not log(words.format(3), [*SOUND, AUDIO]).findings


@pytest.mark.parametrize(
    "path", ["messages.1.content", "messages[1].content", "messages.[1].content"]
)
def test_the_message_that_an_error_points_at_is_found_in_any_notation(path):
    assert found(alone(f"{path}: Input should be a valid string"), "message") == [(1,)]


@pytest.mark.parametrize("status", [400, 500])
@pytest.mark.parametrize(
    "fault, words",
    [
        ("cut arguments", "could not deserialize the call"),
        ("late system", "invalid message role: system"),
        ("late system", "Invalid message order"),
        ("opening call", "Invalid message order"),
        ("opening call", "The history cannot lead with a call"),
        ("thinking alone", "assistant message has no content"),
        ("foreign id", "bad tool_call_id"),
    ],
)
def test_words_that_only_touch_on_a_fault_count_if_the_request_has_it(fault, words, status):
    items, _, kind, index = FAULTS[fault]
    assert found(checked(refused(words, items, status)), "kind", "message") == [(kind, index)]
    if fault != "foreign id":  # a bundle does not keep the form of an id
        assert found(judged(refused(words, items, status)), "kind") == [(kind,)]
    assert not log(words, status=status).findings
    assert not checked(refused(words, items, 503)).findings


@pytest.mark.parametrize(
    "words, fits",
    [
        ("A tool call id must be exactly 9 characters", "aB3dE5gH7"),
        ("Tool call ids must start with 'toolu_'", "toolu_7f3a9c1e5b"),
    ],
)
def test_an_id_is_held_to_the_form_that_the_error_demands(words, fits):
    def with_id(id_):
        return checked(refused(words, LOCAL.loop(said("Hm.", (id_, "Oban")))))

    assert found(with_id("call_7f3a9c1e5b"), "kind", "field") == [("forbidden", "id")]
    assert not with_id(fits).findings


@pytest.mark.parametrize(
    "words", ["`tool_use` ids must be unique", "A tool call id appears more than once"]
)
def test_a_call_id_that_two_turns_have_is_named_in_the_second(words):
    items = Messages().loop(FIRST, FIRST)
    (finding,) = checked(refused(words, items, wire=Messages())).findings
    assert (finding.kind, finding.message) == ("pairing", 3)


KNOWN_TO_BE_REFUSED = {
    "no tools": (Converse(), lambda wire: wire.loop(FIRST), {"toolConfig": {}}, "tools"),
    "opening call": (Gemini(), lambda wire: wire.loop(FIRST)[1:], {}, "role"),
    "foreign id": (Messages(), lambda wire: wire.loop(said("Hm.", ("f.tide:0", "Oban"))), {}, "id"),
}


@pytest.mark.parametrize(
    "wire, items, parameters, field", KNOWN_TO_BE_REFUSED.values(), ids=KNOWN_TO_BE_REFUSED
)
def test_a_fault_that_its_endpoint_is_known_to_refuse_needs_no_words(
    wire, items, parameters, field
):
    result = checked(refused("Bad Request", items(wire), wire=wire, **parameters))
    assert found(result, "field", "severity") == [(field, "error")]


def test_a_greeting_is_not_taken_for_an_opening_call():
    items = [*Gemini().turn(FINAL), *Gemini().loop(FIRST)]
    assert not checked(refused("Bad Request", items, wire=Gemini())).findings


def test_a_fault_that_nothing_confirms_is_only_a_possible_cause():
    result = log("Bad Request", [*SOUND, SYSTEM])
    assert (result.verdict, result.findings) == ("inconclusive", ())
    assert (
        "A possible cause: a system message is not the first message, at index 3" in result.reason
    )


@pytest.mark.parametrize(
    "status, words",
    [
        (400, "Bad Request"),
        (404, "Not Found"),
        (400, "Unsupported parameter: previous_response_id"),
    ],
)
def test_a_response_that_can_not_be_continued_never_passes(status, words):
    result = log(words, ITEMS.results(FIRST), status, ITEMS, previous_response_id="resp_1")
    assert found(result, "kind", "field") == [("parameter", "previous_response_id")]


def test_a_reason_in_the_place_of_a_parameter_is_read():
    reason = "The reasoning_content in the thinking mode must be passed back to the API."
    body = json.dumps({"error": {"message": "Param Incorrect", "param": reason}})
    result = checked(replace(refused("", LOCAL.loop(FIRST.bare)), response=body))
    assert found(result, "kind", "severity") == [("dropped", "error")]
    assert reason in result.findings[0].error
