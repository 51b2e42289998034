"""The words of a refusal name its fault, whichever server says them."""

import json

import pytest

import replay
from tests.support.core import recognise, shared_words, shipped

FAULTS = {
    "broken_arguments": [
        "Unterminated string starting at: line 1 column 12 (char 11)",
        "Extra data: line 2 column 1 (char 40)",
        "messages.7.tool_calls.0.function.arguments: arguments must be a valid JSON object string",
        'The "function.arguments" parameter of the code model must be in JSON format.',
        "invalid params, invalid function arguments json string, tool_call_id: c1 (2013)",
        "messages.3.content.1.tool_use.input: Input should be a valid dictionary",
        "The format of the value at messages.1.content.0.toolUse.input is invalid. Provide a json "
        "object for the field and try again.",
    ],
    "string_arguments": [
        "jinja2.exceptions.UndefinedError: 'str object' has no attribute 'items'",
        "While executing FilterExpression at line 9, column 7 in source: "
        "Error: Unknown (built-in) filter 'items' for type String",
    ],
    "template_error": ['Error rendering prompt with jinja template: "Unknown test: sequence".'],
    "late_system": ["Error: Jinja Exception: System message must be at the beginning."],
    "parser_error": [
        "Failed to parse input at pos 40: <tool_call>",
        "XML syntax error on line 8: element <function> closed by </parameter>",
        "Unexpected token 13 while expecting start token 200006",
    ],
    "unknown_response": ["Previous response with id 'resp_7' not found."],
    "no_tools": ["Anthropic doesn't support tool calling without `tools=` param specified."],
    "foreign_id": [
        "Invalid 'input[9].id': 'item_4'. Expected an ID that begins with 'fc'.",
        "Invalid 'messages[2].tool_calls[0].id': string too long. Expected a string with maximum",
        "Value at 'messages.2.member.content.1.member.toolUse.toolUseId' failed to satisfy "
        "constraint: Member must satisfy regular expression pattern",
    ],
    "empty_id": [
        "Invalid 'input[2].id': ''. Expected an ID that contains letters, numbers",
        "Invalid 'input[4].call_id': empty string. Expected a string with minimum length 1",
    ],
    "bad_name": [
        "Invalid 'messages[9].tool_calls[0].function.name': string does not match pattern"
    ],
    "opens_with_call": ["A conversation must start with a user message."],
    "thinking_alone": ["messages.5: The final block in an assistant message cannot be `thinking`."],
    "empty_message": ["the message at position 7 with role 'assistant' must not be empty"],
    "stray_result": [
        "invalid params, tool result's tool id(call_4_1) not found (2013)",
        "Unexpected tool call id a1b2c3d4e in tool results",
    ],
    "missing_result": [
        "Tool results are missing for tool calls c1, c2.",
        "messages.4: Did not find 2 `tool_result` block(s)",
    ],
    "wrong_type": [
        "messages.3.tool.content: Input should be a valid string",
        "Invalid type for 'messages[5].content': got an object",
        "invalid message content type: <nil>",
    ],
    "extra_key": [
        "Unknown parameter: 'input[1].status'.",
        "messages.6.content.1.tool_use.text: Extra inputs are not permitted",
    ],
    "missing_key": [
        "Missing required parameter: 'input[7].summary'.",
        "'content' is a required property - 'messages.6'",
    ],
    "prefill": ["This model does not support assistant message prefill."],
    "context_changed": [
        "Invalid `signature` in `thinking` block. The block is bound to a different conversation."
    ],
}


@pytest.mark.parametrize("check", FAULTS)
def test_a_server_s_words_name_the_fault_and_its_causes(check):
    for error in FAULTS[check]:
        known = recognise(shipped(), error, 400)
        assert known and known.wording.check == check, error
        assert len(known.causes) > 1


@pytest.mark.parametrize(
    ("error", "status"),
    [
        ("Expecting value: line 1 column 1 (char 0)", 500),
        ("The request body is not valid JSON: Expecting value: line 1 column 9 (char 8)", 400),
        ("AttributeError: 'str' object has no attribute 'items'", 400),
        ("output_config: Extra inputs are not permitted", 400),
        ("messages.0.content.1.audio_url: Extra inputs are not permitted", 400),
        ("messages.0.content.0.image.source: Field required", 400),
        ("Error: Jinja Exception: System message cannot contain images.", 500),
        ("Invalid 'tools[1].function.name': string does not match pattern.", 400),
        ("Unknown name \"const\" at 'tools[0].function_declarations[5]': Cannot find field.", 400),
        ("tools[0]: missing field `function` at line 1 column 2949", 422),
        ("messages.0.content.1.image_url: Input should be a valid string", 400),
        ("Invalid 'messages[2].content': string too long. Expected a string with maximum", 400),
        ("The request failed because it is missing `model` parameter.", 400),
        ("jinja2.exceptions.TemplateNotFound: index.html", 500),
    ],
)
def test_like_words_about_something_else_name_no_fault(error, status):
    assert recognise(shipped(), error, status) is None


def test_no_shared_wording_is_hidden_by_an_earlier_one():
    for each in shared_words().wordings:
        example = " ".join(part.partition("|")[0] for part in each.match.split(" ... "))
        known = recognise([], example, 400)
        assert known and known.wording is each, each.match
        assert len(known.causes) > 1 and "{" not in known.meaning + "".join(known.causes)


def test_healthy_traffic_is_checked_without_reading_the_shared_words(tmp_path):
    request = {"model": "m", "messages": [{"role": "user", "content": "Hi"}]}
    answer = {"choices": [{"message": {"role": "assistant", "content": "Hello"}}]}
    line = {"url": "/v1/chat/completions", "request": request, "response": answer}
    (tmp_path / "log.jsonl").write_text(f"{json.dumps(line)}\n" * 2)
    (tmp_path / "error.txt").write_text("400 No user query found in messages")
    shared_words.cache_clear()
    replay.check(tmp_path / "log.jsonl")
    assert shared_words.cache_info().misses == 0
    replay.check(tmp_path / "error.txt")
    assert shared_words.cache_info().misses == 1
