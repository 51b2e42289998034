"""The scripted model against DeepSeek's own validator."""

import json
from dataclasses import replace

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from replay.fake.scripted import ScriptedModel
from replay.model import Answer, Exchange
from tests.support.chains import shipped
from tests.support.core import load_contract

recipe = pytest.importorskip("deepseek_recipe")
from replay.fake.stand_in import convert  # noqa: E402

CONTRACT = load_contract("deepseek")
SCENARIO = shipped("tool-loop")
USER = {"role": "user", "content": "Tide?"}
TOOLS = [{"type": "function", "function": {"name": "tide"}}]
NAMED = {"type": "function", "function": {"name": "tide"}}


def turn(*ids, arguments="{}", **fields):
    function = {"name": "tide", "arguments": arguments}
    calls = [{"id": each, "type": "function", "function": function} for each in ids]
    message = {"role": "assistant", "content": "", "reasoning_content": "Look."}
    message |= ({"tool_calls": calls} if ids else {}) | fields
    return {key: value for key, value in message.items() if value is not ...}


def result(id_, content="high"):
    return {"role": "tool", "tool_call_id": id_, "content": content}


def request(*messages, **parameters):
    body = {"model": "deepseek-v4-pro", "messages": [*messages], "tools": TOOLS} | parameters
    return {key: value for key, value in body.items() if value is not ...}


def send(model, body):
    return model(Exchange("http://127.0.0.1/v1/chat/completions", json.dumps(body)))


def ours(body):
    answer = send(ScriptedModel(SCENARIO, CONTRACT, "m"), body)
    return answer.status, None if answer.ok else json.loads(answer.response)


def theirs(body):
    try:
        convert(body)
    except recipe.ConversionError as refusal:
        return refusal.status_code, json.loads(refusal.body)
    except ValueError:  # a wrong type, for which it has no status or body
        return 400, None
    return 200, None


IDS = st.sampled_from(["a", "b", "call_00_ET_x", "call_01_ET_y"])
TURNS = st.builds(
    lambda ids, **fields: turn(*ids, **fields),
    st.lists(IDS, max_size=2),
    content=st.sampled_from(["", "Hi", None, ..., [{"type": "text", "text": "Hi"}]]),
    reasoning_content=st.sampled_from(["Look.", "", " ", None, ...]),
    reasoning=st.sampled_from([..., "Look."]),
)
ROUNDS = TURNS.map(lambda m: [m, *(result(call["id"]) for call in m.get("tool_calls", ()))])
ODD = st.sampled_from(
    [
        {"role": "system", "content": "Be brief."},
        {"role": "developer", "content": "Be brief."},
        {"role": "tool", "content": "high"},
        {"role": "user", "content": None},
        result("a", None),
        turn(tool_calls=[]),
        turn(tool_calls=None),
        turn(reasoning_content=["Look."]),
        turn("a", arguments={}),
    ]
)
LOOSE = (TURNS | IDS.map(result) | ODD).map(lambda message: [message])
REQUESTS = st.builds(
    lambda parts, **parameters: request(USER, *(m for part in parts for m in part), **parameters),
    st.lists(st.one_of(ROUNDS, st.just([USER]), LOOSE), max_size=4),
    tools=st.sampled_from([TOOLS, [], ...]),
    tool_choice=st.sampled_from([..., ..., "auto", "none", "required", NAMED]),
    thinking=st.sampled_from([..., ..., {"type": "enabled"}, {"type": "disabled"}]),
    reasoning_effort=st.sampled_from([..., "high", "none"]),
    stream=st.booleans(),
)


@settings(derandomize=True, database=None, deadline=None, max_examples=400)
@given(REQUESTS)
@example(request(USER, turn(reasoning_content=...), tools=...))
def test_it_refuses_the_requests_that_the_recipe_refuses(body):
    assert ours(body)[0] == theirs(body)[0]


SINGLE_FAULTS = {
    "reasoning absent": request(USER, turn("a", reasoning_content=...), result("a")),
    "reasoning null": request(USER, turn("a", reasoning_content=None), result("a")),
    "renamed": request(USER, turn("a", reasoning_content=..., reasoning="Look."), result("a")),
    "wrong id": request(USER, turn("a"), result("z")),
    "one wrong id of two": request(USER, turn("a", "b"), result("a"), result("z")),
    "two wrong ids": request(USER, turn("a", "b"), result("y"), result("z")),
    "no result": request(USER, turn("a")),
    "one result of two": request(USER, turn("a", "b"), result("a")),
    "result after a user": request(USER, turn("a"), USER, result("a")),
    "result first": request(USER, result("a"), turn("a")),
    "result twice": request(USER, turn("a"), result("a"), result("a")),
    "one result twice": request(USER, turn("a", "b"), result("a"), result("a")),
    "no call": request(USER, result("a")),
    "shared id": request(USER, turn("a", "a"), result("a"), result("a")),
    "empty calls": request(USER, turn(tool_calls=[]), USER),
    "empty message": request(USER, turn(content=None), USER),
    "no messages": request(),
    "required tool": request(USER, tool_choice="required"),
    "named tool": request(USER, tool_choice=NAMED),
    "stream options": request(USER, stream_options={"include_usage": True}),
}


@pytest.mark.parametrize("fault", SINGLE_FAULTS)
def test_a_single_fault_gets_the_status_and_body_of_the_recipe(fault):
    status, body = theirs(SINGLE_FAULTS[fault])
    assert status == 400
    assert ours(SINGLE_FAULTS[fault]) == (status, body)


# The contract holds the rules about a conversation's state, and is no schema for the rest.
DELIBERATELY_ACCEPTED = {
    "a parameter out of range": request(USER, temperature=9),
    "a tool with a bad name": request(
        USER, tools=[{"type": "function", "function": {"name": "?"}}]
    ),
    "a role that no API has": request(USER, {"role": "narrator", "content": "Later."}),
    "an unknown tool_choice": request(USER, tool_choice="sometimes"),
}


@pytest.mark.parametrize("difference", DELIBERATELY_ACCEPTED)
def test_it_leaves_the_rest_of_the_schema_unchecked(difference):
    body = DELIBERATELY_ACCEPTED[difference]
    assert (ours(body)[0], theirs(body)[0]) == (200, 400)


def test_unlike_the_recipe_it_asks_no_reasoning_of_a_turn_that_it_issued_without():
    first, *rest = SCENARIO.steps
    steps = (replace(first, answer=Answer(None, "", first.answer.calls)), *rest)
    model = ScriptedModel(replace(SCENARIO, steps=steps), CONTRACT, "m")
    issued = json.loads(send(model, request(USER)).response)["choices"][0]["message"]
    body = request(USER, issued, result(issued["tool_calls"][0]["id"]))
    assert (send(model, body).status, theirs(body)[0]) == (200, 400)
