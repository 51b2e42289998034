"""Parser faults, each beside an answer that only looks like one."""

import json

import pytest

from tests.support.live import direct, posts_only

FUNCTION = {"name": "get_weather", "arguments": '{"city": "Taipei"}'}
CALL = {"id": "call_0123456789abcdef", "type": "function", "function": FUNCTION}
CALLING = {"content": None, "reasoning": "The tool knows.", "tool_calls": [CALL]}
TELLING = {"content": "It rains.", "reasoning": "That settles it."}
AS_TEXT = json.dumps(FUNCTION)
NO_CALL = {"tool_calls": []}
SILENT = {"reasoning": None}


def answering(first, last, streamed=None):
    """Changes to the answer that calls, to the final one, and to the first one's stream."""

    def answer(received):
        opening, stream = len(received.body["messages"]) == 1, received.body.get("stream")
        message = CALLING | first | (streamed if stream else {}) if opening else TELLING | last
        finish = message.pop("finish", "tool_calls" if message.get("tool_calls") else "stop")
        body = {"choices": [{"delta" if stream else "message": message, "finish_reason": finish}]}
        return 200, f"data: {json.dumps(body)}\n\ndata: [DONE]\n\n" if stream else body

    return posts_only(answer)


@pytest.fixture
def faults(loop, serve):
    def run(answer, **more):
        loop.entries(api=direct(serve(answer).url, contract="vllm", proof=False, **more))
        result = loop.call("run", "--live", "--json").results[-1]
        found = [f"{each['kind']} {each['field']}: {each['fix']}" for each in result["findings"]]
        return ", ".join(found) or result["verdict"]

    return run


@pytest.mark.parametrize(
    ("first", "last", "expected"),
    [
        ({}, SILENT | {"content": "<think>Hm.</think>Rain."}, "moved reasoning: endpoint"),
        ({}, SILENT | {"content": "Hm.</think>Rain."}, "moved reasoning: endpoint"),
        ({}, SILENT | {"content": "I think <b>rain</b>."}, "pass"),
        ({}, SILENT | {"content": "<think>Hm, the", "finish": "length"}, "pass"),
        (NO_CALL | {"content": f"<tool_call>{AS_TEXT}"}, {}, "moved tool_calls: endpoint"),
        (NO_CALL | {"content": AS_TEXT}, {}, "moved tool_calls: endpoint"),
        ({}, {"content": '{"name": "Taipei", "parameters": ["rain"]}'}, "pass"),
        (NO_CALL | {"finish": "tool_calls"}, {}, "dropped tool_calls: endpoint"),
        (NO_CALL | {"content": "I would rather not."}, {}, "inconclusive"),
        ({"content": "</tool_call>"}, {}, "altered content: endpoint"),
        ({}, {"content": "Rain.<|im_end|>"}, "altered content: endpoint"),
        ({}, {"reasoning": "<think>\nHm."}, "altered reasoning: endpoint"),
        ({}, {"reasoning": "After </think> I will answer."}, "pass"),
        (SILENT, SILENT, "dropped reasoning: endpoint"),
        ({}, SILENT, "pass"),
        ({"reasoning": ""}, {"reasoning": ""}, "inconclusive"),
    ],
)
def test_a_parser_fault_is_told_from_its_look_alike(faults, first, last, expected):
    assert faults(answering(first, last)) == expected


@pytest.mark.parametrize(
    ("content", "expected"),
    [("It closes with </think>.", "pass"), ("It opens.<|im_end|>", "altered content: endpoint")],
)
def test_asking_about_a_marker_excuses_that_marker_alone(loop, faults, content, expected):
    loop.edit("scenarios/loop.yaml", "in Taipei?", "in Taipei, and what is <think>?")
    assert faults(answering({}, {"content": content})) == expected


def test_thinking_that_the_entry_turns_off_is_no_fault_of_the_endpoint(faults):
    off = {"chat_template_kwargs": {"enable_thinking": False}}
    assert faults(answering(SILENT, SILENT), params=off) == "parameter thinking: parameters"


def test_thinking_that_the_scenario_turns_off_is_no_fault(loop, faults):
    off = "params: {chat_template_kwargs: {enable_thinking: false}}\ntools:"
    loop.edit("scenarios/loop.yaml", "tools:", off)
    assert faults(answering(SILENT, SILENT)) == "pass"


def called(**function):
    return {"tool_calls": [CALL | {"function": FUNCTION | function}]}


@pytest.mark.parametrize(
    ("streamed", "expected"),
    [
        (SILENT, "dropped reasoning: endpoint"),
        ({"reasoning": "Other words.", "content": "One moment."}, "pass"),
        (called(arguments='{"city": "Tai'), "altered tool_calls: endpoint"),
        (called(arguments='{"city": "Taipei City"}'), "pass"),
        ({"finish": "stop"}, "altered finish_reason: endpoint"),
    ],
)
def test_a_stream_may_differ_in_wording_and_not_in_shape(loop, faults, streamed, expected):
    loop.edit("scenarios/loop.yaml", "stream: false", "stream: both")
    assert faults(answering({}, {}, streamed)) == expected
