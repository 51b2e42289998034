"""Parser faults, each beside an answer that only looks like one."""

import json

import pytest
import yaml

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
        body = message.pop("beside", {}) | {
            "choices": [{"delta" if stream else "message": message, "finish_reason": finish}]
        }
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
        (called(arguments='{"city": "Tai'), "malformed tool_calls: endpoint"),
        (called(arguments="{}"), "malformed arguments: endpoint"),
        (called(arguments='{"city": ["Taipei"]}'), "malformed arguments: endpoint"),
        (NO_CALL | {"content": "Rain."}, "dropped tool_calls: endpoint"),
        (called(arguments='{"city": "Taipei City"}'), "pass"),
        ({"finish": "stop"}, "altered finish_reason: endpoint"),
    ],
)
def test_a_stream_may_differ_in_wording_and_not_in_shape(loop, faults, streamed, expected):
    loop.edit("scenarios/loop.yaml", "stream: false", "stream: both")
    assert faults(answering({}, {}, streamed)) == expected


def with_days(days):
    return called(arguments=json.dumps({"city": "Taipei", "days": days}))


def also(city):
    function = FUNCTION | {"arguments": json.dumps({"city": city})}
    return {"tool_calls": [CALL, CALL | {"id": "call_b", "function": function}]}


def counted(tokens):
    return {"beside": {"usage": {"completion_tokens": tokens}}}


def generated(calls):
    return {"beside": {"__verbose": {"content": f"<think>The tool knows.</think>{calls}"}}}


IN_JSON = '<tool_call>{"name": "get_weather", "arguments": {"city": "Taipei"}}</tool_call>'
IN_XML = "<function=get_weather><parameter=city>Taipei</parameter></function>"
XML_WITH_DAYS = IN_XML.replace("</function>", "<parameter=days>2</parameter></function>")
LOST_CALL, OTHER_ARGUMENTS = "dropped tool_calls: endpoint", "altered arguments: endpoint"


@pytest.mark.parametrize(
    ("plain", "streamed", "expected"),
    [
        (also("Oslo"), called(), LOST_CALL),
        (also("Taipei"), called(), "pass"),
        (also("Oslo") | counted(60), called() | counted(59), LOST_CALL),
        (also("Oslo") | counted(60), called() | counted(35), "pass"),
        (also("Oslo"), called() | generated(IN_JSON), "pass"),
        (also("Oslo"), called() | generated(IN_XML), "pass"),
        (also("Oslo"), called() | generated(IN_XML * 2), LOST_CALL),
        (also("Oslo"), called() | generated("get_weather Taipei, get_weather Oslo"), LOST_CALL),
        (with_days(2), called() | generated(IN_JSON), "pass"),
        (with_days(2), called() | generated(IN_XML), "pass"),
        (with_days(2), called() | generated(XML_WITH_DAYS), OTHER_ARGUMENTS),
        (with_days(2), called(), OTHER_ARGUMENTS),
        (with_days(2), with_days("2"), OTHER_ARGUMENTS),
        (with_days(2), called() | {"reasoning": "Other words."}, "pass"),
    ],
)
def test_the_same_reasoning_leads_to_the_same_calls(loop, faults, plain, streamed, expected):
    loop.edit("scenarios/loop.yaml", "stream: false", "stream: both")
    assert faults(answering(plain, {}, streamed)) == expected


@pytest.mark.parametrize(
    ("first", "expected"), [({}, "pass"), (NO_CALL, "dropped tool_calls: endpoint")]
)
def test_the_scenarios_own_reasoning_leads_to_its_calls(loop, faults, first, expected):
    steps = yaml.safe_load((loop.path / "scenarios/loop.yaml").read_text())["steps"]
    written = {"reasoning": steps[1]["assistant"]["reasoning"], "content": "One moment."}
    assert faults(answering(first | written, {})) == expected


@pytest.mark.parametrize(("parallel", "expected"), [(True, LOST_CALL), (False, "pass")])
def test_a_second_written_call_is_due_only_if_the_request_allows_it(
    loop, faults, parallel, expected
):
    call, result = (
        "{name: get_weather, arguments: {city: Oslo}}",
        "{name: get_weather, result: snow}",
    )
    loop.edit("scenarios/loop.yaml", "}}]", "}}, " + call + "]")
    loop.edit("scenarios/loop.yaml", "  - next_request", f"  - tool: {result}\n  - next_request")
    written = {"reasoning": "I need live data, so I will call the tool."}
    assert faults(answering(written, {}), params={"parallel_tool_calls": parallel}) == expected


@pytest.mark.parametrize(
    ("first", "last", "expected"),
    [
        ({}, {"content": ""}, "malformed content: endpoint"),
        (
            {},
            {"content": "That settles it, I say.", "reasoning": "That settles it, I say."},
            "malformed reasoning: endpoint",
        ),
        (called(name="get_time"), {}, "malformed name: endpoint"),
    ],
)
def test_what_only_warns_in_traffic_fails_a_scenario(faults, first, last, expected):
    assert faults(answering(first, last)) == expected


def test_a_model_that_never_stops_calling_is_inconclusive(loop, serve):
    loop.entries(api=direct(serve(answering({}, CALLING)).url, contract="vllm", proof=False))
    (result,) = loop.call("run", "--live", "--json").results
    assert (result["verdict"], "repeated itself" in result["reason"]) == ("inconclusive", True)


def test_tools_that_may_not_be_called_were_still_offered(loop, serve):
    loop.edit("scenarios/loop.yaml", "tools:", "params: {tool_choice: none}\ntools:")
    loop.entries(api=direct(serve(answering(NO_CALL | TELLING, {})).url, contract="vllm"))
    (result,) = loop.call("run", "--live", "--json").results
    assert "`tool_choice: none`" in result["reason"]
