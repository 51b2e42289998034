"""An answer that carries the model's tokens tells a parser's fault from a model's slip."""

import json

import pytest

from replay.model import Exchange
from tests.support import core
from tests.support.traffic import URL

TOOLS = [
    {"type": "function", "function": {"name": name, "parameters": {"required": ["city"]}}}
    for name in ("weather", "think")
]
BARE = '{"name": "weather", "arguments": {"city": "台北"}}'
TAGGED = f"<tool_call>\n{BARE}\n</tool_call>"
XML = "<tool_call><function=weather><parameter=city>台北</parameter></function></tool_call>"
THOUGHT = "I ask weather."
THINK = f"<think>\n{THOUGHT}\n</think>\n"


def calling(arguments='{"city": "台北"}', name="weather"):
    function = {"name": name, "arguments": arguments}
    return {"tool_calls": [{"id": "call_1", "type": "function", "function": function}]}


def listed(raw):
    """One byte a token, so that a character is split over several."""
    return [{"token": "?", "logprob": 0, "bytes": [each]} for each in raw.encode()]


def exchange(message, raw, *, form="logprobs", unlisted=0, finish="stop", **parameters):
    request = {"model": "m", "messages": [{"role": "user", "content": "Rain?"}], "tools": TOOLS}
    choice = {"message": {"role": "assistant"} | message, "finish_reason": finish}
    answer = {"choices": [choice], "usage": {"completion_tokens": len(raw.encode()) + unlisted}}
    if form == "verbose":
        answer["__verbose"] = {"content": raw}
    elif form == "logprobs":
        choice["logprobs"] = {"content": listed(raw)}
    return Exchange(URL, json.dumps(request | parameters), 200, json.dumps(answer))


def found(one):
    return [(each.kind, each.culprit) for each in core.findings_as_they_come([one])]


@pytest.mark.parametrize("form", ["logprobs", "verbose"])
@pytest.mark.parametrize(
    ("raw", "message", "expected"),
    [
        (BARE, {"content": BARE}, ("moved", "model")),
        (THINK + BARE, {"reasoning": THOUGHT, "content": BARE}, ("moved", "model")),
        (TAGGED, {"content": BARE}, ("moved", "parser")),
        (TAGGED, {"content": TAGGED}, ("moved", "parser")),
        (XML, {"content": XML}, ("moved", "parser")),
        (TAGGED.replace("}}", "}"), {"content": TAGGED.replace("}}", "}")}, ("moved", "model")),
        (THINK + TAGGED, {"reasoning": f"{THOUGHT}\n</think>\n{TAGGED}"}, ("moved", "parser")),
        (TAGGED, {"reasoning": TAGGED}, ("moved", None)),
        (THINK + "Rain.", {"content": THINK + "Rain."}, ("moved", "parser")),
        (TAGGED, {"content": ""}, ("dropped", "parser")),
        (BARE, {"content": ""}, ("dropped", "parser")),
        (THINK + XML, {"reasoning": THOUGHT}, ("dropped", "parser")),
        (f"One moment.{XML}", {"content": "One moment."}, ("dropped", "parser")),
        (TAGGED * 2, calling(), ("dropped", "parser")),
        (TAGGED, calling("{}"), ("altered", "parser")),
        (TAGGED, calling('{"city": "?"}'), ("altered", "parser")),
        (TAGGED.replace('"city": "台北"', ""), calling("{}"), ("malformed", "model")),
        (TAGGED.replace("weather", "sky"), calling(name="sky"), ("malformed", "model")),
        (XML, calling("{}"), ("malformed", None)),
        (THINK, {"reasoning": THOUGHT}, ("malformed", "model")),
        (THINK + "Rain.", {"reasoning": THOUGHT}, ("malformed", "parser")),
        ("Rain.", {"reasoning": "Rain."}, ("malformed", None)),
    ],
)
def test_the_raw_output_names_who_made_a_fault(form, raw, message, expected):
    assert found(exchange(message, raw, form=form)) == [expected]


@pytest.mark.parametrize(
    ("raw", "message", "more"),
    [
        (THINK + TAGGED, {"reasoning": THOUGHT} | calling(), {}),
        (XML, calling(), {}),
        (TAGGED.replace('"台北"', '"7"'), calling('{"city": 7}'), {}),
        (f"<think>{BARE}</think>{TAGGED}", {"reasoning": BARE} | calling(), {}),
        (f"<think>{TAGGED}</think>{TAGGED}", calling(), {"include_reasoning": False}),
        (f"Send `{BARE}`.", {"content": f"Send `{BARE}`."}, {}),
        (TAGGED * 2, calling(), {"parallel_tool_calls": False}),
        (f"No.{TAGGED}", {"content": "No."}, {"tool_choice": "none"}),
        (f"So.{TAGGED}", {"content": "So."}, {"finish": "length"}),
        (TAGGED.replace("台北", "台"), calling(), {"unlisted": 3}),
    ],
)
def test_what_a_sound_parser_may_leave_out_is_no_fault(raw, message, more):
    assert found(exchange(message, raw, **more)) == []


@pytest.mark.parametrize("more", [{"form": None}, {"unlisted": 2}])
def test_without_all_the_tokens_the_finding_names_both(more):
    (finding,) = core.findings_as_they_come([exchange({"content": BARE}, BARE, **more)])
    assert finding.culprit is None
    assert finding.detail.startswith("The model or its parser ")


@pytest.mark.parametrize("logprobs", [7, [None], {"content": [{"logprob": 0, "bytes": [999]}]}])
def test_tokens_of_another_shape_are_ignored(logprobs):
    one = exchange({"content": BARE}, "x")
    answer = json.loads(one.response) | {"logprob": 0}
    answer["choices"][0]["logprobs"] = logprobs
    assert found(Exchange(URL, one.request, 200, json.dumps(answer))) == [("moved", None)]


def test_a_swallowed_call_is_found_deep_in_a_log(tmp_path):
    sound = [exchange({"content": f"Rain {n}."}, f"Rain {n}.") for n in range(400)]
    swallowed = exchange({"content": "Rain."}, f"Rain.{TAGGED}")
    result = core.result_of_log(tmp_path / "log.jsonl", [*sound, swallowed])
    assert [(each.kind, each.culprit) for each in result.findings] == [("dropped", "parser")]
