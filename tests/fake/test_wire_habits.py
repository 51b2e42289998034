"""What real agents do on the wire, through the vendors' SDKs against the scripted model."""

import json
from contextlib import suppress

import anthropic
import httpx
import openai
import pytest

from replay.commands.serve import load_served
from replay.config.scenarios import ScenarioFile, build
from replay.dialects import DIALECTS, allows_calls, client_tools, read_reply
from replay.fake.safe_tools import only_reads
from replay.model import Answer, Call, Exchange, Tool, Usage
from replay.runner.in_process import InProcessChain
from tests.dialects import clients
from tests.support.core import load_contract
from tests.support.folder import ROOT

USER = {"role": "user", "content": "When is high tide?"}
TIDE = {"name": "get_tide", "parameters": {"type": "object", "properties": {}}}
FUNCTION = {"type": "function", **TIDE}
CUSTOM = {"type": "custom", "name": "get_tide"}
CLAUDE = {"model": "claude-opus-5-5", "max_tokens": 4000, "thinking": {"type": "adaptive"}}
ONE_CALL = {"parallel_tool_calls": False}
CLAUDE_TIDE = {"name": "get_tide", "input_schema": TIDE["parameters"]}
both = pytest.mark.parametrize("lossy", [False, True], ids=["sound", "lossy"])
streams = pytest.mark.parametrize("stream", [False, True], ids=["whole", "streamed"])


@pytest.fixture(scope="module")
def chain():
    with InProcessChain() as chain:
        chain.start("sdk", ROOT)
        yield chain


ROUND = (
    {"assistant": {"reasoning": "The table has it.", "tool_calls": [{"name": "get_tide"}]}},
    {"tool": {"name": "get_tide", "result": "noon"}},
    {"assistant": {"reasoning": "That settles it.", "content": "At noon."}},
)


def scenario(*later, **first):
    call = {"assistant": ROUND[0]["assistant"] | first}
    steps = [{"user": USER["content"]}, call, *ROUND[1:], *later]
    return build("tide", ScenarioFile.model_validate({"tools": [TIDE], "steps": steps}), False)


def begin(chain, contract, played=None):
    chain.begin(played, load_contract(contract), ())
    return chain.origin


def assert_verdict(chain, lossy):
    result = chain.result()
    errors = {each.kind for each in result.findings if each.severity == "error"}
    if lossy:
        assert (result.verdict, "dropped" in errors) == ("fail", True)
    else:
        assert (result.verdict, result.reason, result.findings) == ("pass", None, ()), (
            result.findings
        )
    return result


def respond(origin, history, stream=False, **more):
    api = clients.gpt(origin).responses
    asked = {"model": "gpt-5.5", "input": history, "store": False} | ONE_CALL | more
    if not stream:
        return api.create(**asked)
    *events, last = api.create(stream=True, **asked)
    pieces = [each.delta for each in events if each.type.endswith("call_input.delta")]
    assert "".join(pieces) == getattr(last.response.output[-1], "input", "")
    return last.response


def with_result(reply, lossy=False):
    items = [each.model_dump(exclude_none=True) for each in reply.output]
    call = items[-1]
    result = {"type": f"{call['type']}_output", "call_id": call["call_id"], "output": "noon"}
    kept = [{key: call[key] for key in call if key != "id"}] if lossy else items
    return [*kept, result]


def claude_loop(origin, history, tools, lossy):
    api = clients.claude(origin).with_options(max_retries=0).messages
    blocks = api.create(messages=history, tools=tools, **CLAUDE).content
    ids = [each.id for each in blocks if each.type == "tool_use"]
    results = [{"type": "tool_result", "tool_use_id": each, "content": "noon"} for each in ids]
    history = [*history, {"role": "assistant", "content": blocks[lossy:]}]
    with suppress(anthropic.BadRequestError):
        api.create(messages=[*history, {"role": "user", "content": results}], tools=tools, **CLAUDE)
    return blocks[-1]


def namespace(tool):
    return {"type": "namespace", "name": "sea", "description": "", "tools": [tool]}


@both
@streams
@pytest.mark.parametrize("additional", [False, True])
@pytest.mark.parametrize(
    ("tool", "kind", "space"),
    [
        (FUNCTION, "function_call", None),
        (CUSTOM, "custom_tool_call", None),
        (namespace(FUNCTION), "function_call", "sea"),
        (namespace(CUSTOM), "custom_tool_call", "sea"),
    ],
)
def test_a_call_has_the_form_of_its_tool(chain, tool, kind, space, additional, stream, lossy):
    origin, tool = begin(chain, "openai-responses"), tool | {"strict": False}
    item = {"type": "additional_tools", "role": "developer", "tools": [tool]}
    history, more = ([item, USER], {}) if additional else ([USER], {"tools": [tool]})
    reply = respond(origin, history, stream, **more)
    call = reply.output[-1]
    assert (call.type, call.name, call.namespace) == (kind, "get_tide", space)
    assert getattr(call, "input", "example") == "example"
    respond(origin, history + with_result(reply, lossy), stream, **more)
    assert_verdict(chain, lossy)


@both
def test_a_free_form_tool_is_called_with_text_on_chat(chain, lossy):
    api = clients.gpt(begin(chain, "glm")).chat.completions
    asked = {"model": "m", "tools": [{"type": "custom", "custom": {"name": "get_tide"}}]} | ONE_CALL
    turn = api.create(messages=[USER], **asked).choices[0].message.model_dump(exclude_none=True)
    (call,) = turn["tool_calls"]
    assert call["custom"] == {"name": "get_tide", "input": "example"}
    if lossy:
        del turn["reasoning_content"]
    result = {"role": "tool", "tool_call_id": call["id"], "content": "noon"}
    with suppress(openai.BadRequestError):
        api.create(messages=[USER, turn, result], **asked)
    assert_verdict(chain, lossy)


def test_a_free_form_call_is_streamed_whole_on_chat():
    chat = DIALECTS["chat"]
    tools = [{"type": "custom", "custom": {"name": "get_tide"}}]
    request = chat.read_request("", {"messages": [USER], "tools": tools})
    body = chat.write_reply(Answer(calls=(Call("c", "get_tide", "at Dover"),)), request, ())
    streamed = Exchange("", "", 200, "".join(chat.split(body, request)))
    (call,) = read_reply(streamed, chat).message.raw["tool_calls"]
    assert call["custom"] == {"name": "get_tide", "input": "at Dover"}


@pytest.mark.parametrize(
    ("hints", "read_only"),
    [
        ({}, None),
        ({"annotations": {"readOnlyHint": True}}, True),
        ({"annotations": {"read_only_hint": False}}, False),
        ({"annotations": {"readOnlyHint": True, "destructiveHint": True}}, False),
        ({"annotations": {"destructiveHint": False}}, None),
        ({"annotations": {"readOnlyHint": "true"}}, None),
    ],
)
def test_annotations_say_whether_a_tool_only_reads(hints, read_only):
    schema = {"type": "object", "required": ["port"]}
    tool = {"name": "tide", **hints}
    for name, declared in [
        ("chat", {"type": "function", "function": tool | {"parameters": schema}}),
        ("chat", {"type": "function", "function": {"name": "tide", "parameters": schema}} | hints),
        ("messages", tool | {"type": "custom", "input_schema": schema}),
        ("responses", namespace(tool | {"type": "function", "parameters": schema})),
        ("gemini", {"functionDeclarations": [tool | {"parametersJsonSchema": schema}]}),
        ("gemini", {"function_declarations": [tool | {"parameters_json_schema": schema}]}),
    ]:
        request = DIALECTS[name].read_request("", {DIALECTS[name].history: [], "tools": [declared]})
        assert [*client_tools(request)] == [Tool("tide", "", schema, read_only)]


WEB_SEARCH = {"type": "web_search_20250305", "name": "web_search"}


@both
@pytest.mark.parametrize(
    ("own", "arguments"),
    [
        (CLAUDE_TIDE, {}),
        ({"type": "bash_20250124", "name": "bash"}, {"command": "pwd"}),
        ({"type": "memory_20250818", "name": "memory"}, {"command": "view", "path": "/memories"}),
    ],
)
def test_the_clients_tool_is_called_and_never_the_servers(chain, own, arguments, lossy):
    spec = ScenarioFile.model_validate({"improvise": {"tools": [{"name": own["name"]}]}})
    origin = begin(chain, "anthropic", build("own", spec, False))
    api = clients.claude(origin).messages
    search = api.create(messages=[{**USER, "content": "Search."}], tools=[WEB_SEARCH], **CLAUDE)
    assert search.stop_reason == "end_turn"
    call = claude_loop(origin, [USER], [WEB_SEARCH, own], lossy)
    assert (call.name, call.input) == (own["name"], arguments)
    assert_verdict(chain, lossy)


def test_a_scenario_cannot_call_a_servers_tool_by_its_name(chain):
    api = clients.claude(begin(chain, "anthropic", scenario())).messages
    tools = [WEB_SEARCH | {"name": "get_tide"}, CLAUDE_TIDE | {"name": "other"}]
    assert api.create(messages=[USER], tools=tools, **CLAUDE).stop_reason == "end_turn"
    assert chain.result().verdict == "inconclusive"


@pytest.mark.parametrize(
    ("name", "tool"),
    [
        ("responses", {"type": "mcp", "server_label": "sea", "name": "get_tide"}),
        ("responses", {"type": "web_search"}),
        ("messages", {"type": "code_execution_20250825", "name": "code_execution"}),
        ("chat", {"type": "builtin_function", "function": {"name": "$web_search"}}),
        ("gemini", {"googleSearch": {}}),
    ],
)
def test_a_servers_tool_is_nothing_to_call(name, tool):
    request = DIALECTS[name].read_request("", {DIALECTS[name].history: [], "tools": [tool]})
    assert not allows_calls(request)


@both
def test_a_title_that_the_app_keeps_is_accepted(chain, lossy):
    origin, asked = begin(chain, "anthropic"), {**USER, "content": "Write a title."}
    title = clients.claude(origin).messages.create(messages=[asked], **CLAUDE).content
    assert title[0].signature
    history = [asked, {"role": "assistant", "content": title}, USER]
    claude_loop(origin, history, [CLAUDE_TIDE], lossy)
    assert_verdict(chain, lossy)


@both
def test_side_routes_are_answered_and_leave_the_script_alone(chain, lossy):
    origin = begin(chain, "anthropic", scenario())
    claude, gpt, google = clients.claude(origin), clients.gpt(origin), clients.google(origin)
    counts = [
        claude.messages.count_tokens(model="m", messages=[USER], tools=[CLAUDE_TIDE]).input_tokens,
        gpt.responses.input_tokens.count(model="m", input=[USER]).input_tokens,
        google.models.count_tokens(model="m", contents=USER["content"]).total_tokens,
    ]
    assert all(4 < each < 40 for each in counts)
    for sdk in (claude, gpt):
        assert [each.id for each in sdk.models.list()] == ["scripted"]
        assert sdk.models.retrieve("a/b").id == "a/b"
    assert [each.name for each in google.models.list()] == ["models/scripted"]
    assert google.models.get(model="b").name == "models/b"
    with httpx.Client(base_url=origin, trust_env=False) as http:
        upgrade = {"connection": "Upgrade", "upgrade": "websocket"}
        answers = [
            http.head("/"),
            http.get("/v1"),
            http.get("/models"),
            http.post("/messages/count_tokens", json={"messages": [USER]}),
            http.post("/models/m:countTokens", json={"generateContentRequest": {"contents": []}}),
            http.post("/responses/input_tokens", content="{"),
            http.get("/v1/responses", headers=upgrade),
        ]
    assert [each.status_code for each in answers] == [200] * 5 + [400, 426]
    claude_loop(origin, [USER], [CLAUDE_TIDE], lossy)
    coverage = assert_verdict(chain, lossy).coverage
    assert {each.why: each.count for each in coverage.unjudged}["other"] == 16


def chat_usage(origin, text, stream):
    tools = [{"type": "function", "function": TIDE}]
    api, messages = clients.gpt(origin, False).chat.completions, [USER | {"content": text}]
    reply = api.create(model="m", messages=messages, tools=tools, stream=stream)
    used = ([*reply][-1] if stream else reply).usage
    details = used.completion_tokens_details
    return used.prompt_tokens, used.completion_tokens, details.reasoning_tokens


def responses_usage(origin, text, stream):
    used = respond(origin, text, stream, tools=[FUNCTION]).usage
    return used.input_tokens, used.output_tokens, used.output_tokens_details.reasoning_tokens


def messages_usage(origin, text, stream):
    api = clients.claude(origin).messages
    asked = CLAUDE | {"messages": [USER | {"content": text}], "tools": [CLAUDE_TIDE]}
    if stream:
        with api.stream(**asked) as events:
            used = events.get_final_message().usage
    else:
        used = api.create(**asked).usage
    return used.input_tokens, used.output_tokens, used.output_tokens_details.thinking_tokens


def gemini_usage(origin, text, stream):
    api, config = clients.google(origin).models, {"tools": [{"function_declarations": [TIDE]}]}
    asked = {"model": "gemini-3.5-flash", "contents": text, "config": config}
    replies = [*api.generate_content_stream(**asked)] if stream else [api.generate_content(**asked)]
    used = replies[-1].usage_metadata
    thought = used.thoughts_token_count
    return used.prompt_token_count, used.candidates_token_count + thought, thought


@streams
@pytest.mark.parametrize(
    ("contract", "usage"),
    [
        ("deepseek", chat_usage),
        ("openai-responses", responses_usage),
        ("anthropic", messages_usage),
        ("gemini", gemini_usage),
    ],
)
def test_usage_grows_with_the_request_unless_the_scenario_sets_it(chain, contract, usage, stream):
    origin = begin(chain, contract, scenario())
    short, long = (usage(origin, "tide " * words, stream) for words in (4, 804))
    assert long[0] - short[0] == 1000
    assert short[1] > short[2] > 0
    given = {"prompt_tokens": 190_000, "completion_tokens": 900, "reasoning_tokens": 800}
    assert usage(begin(chain, contract, scenario(usage=given)), "?", stream) == (190_000, 900, 800)


@streams
@pytest.mark.parametrize("dialect", DIALECTS.values(), ids=DIALECTS)
def test_an_estimate_is_never_read_back_as_a_count(dialect, stream):
    request = dialect.read_request("", {dialect.history: dialect.write_user("Tide?")})
    body = dialect.write_reply(Answer("Think.", "Noon."), request, dialect.fields[:1])
    text = "".join(dialect.split(body, request)) if stream else json.dumps(body)
    assert dialect.read_reply(body).usage.prompt
    reply = read_reply(Exchange("", "", 200, text), dialect)
    assert (reply.message.text, reply.usage) == ("Noon.", Usage())


def compacted(origin, history, how):
    """Return the user's messages and the compaction item, as a client then keeps them."""
    if how == "route":
        api = clients.gpt(origin, strict=False).responses  # the SDK's type lacks user messages
        items = api.compact(model="gpt-5.5", input=history).output
        assert [each.type for each in items] == ["message", "compaction"]
    else:
        items = respond(origin, [*history, {"type": "compaction_trigger"}], True).output
    return [USER, items[-1].model_dump(exclude_none=True)]


@pytest.mark.parametrize("how", ["route", "item"])
@pytest.mark.parametrize("midway", [True, False], ids=["in-a-tool-turn", "between-turns"])
@pytest.mark.parametrize(
    ("keep", "kind"),
    [
        (lambda old, new: new, None),
        (lambda old, new: new[1:], None),
        (lambda old, new: old, None),
        (lambda old, new: new[:1], "dropped"),
        (lambda old, new: [new[0], {"type": "compaction", "id": new[1]["id"]}], "dropped"),
        (
            lambda old, new: [
                new[0],
                new[1] | {"encrypted_content": new[1]["encrypted_content"][:50]},
            ],
            "altered",
        ),
    ],
    ids=["kept", "kept-alone", "ignored", "dropped", "stripped", "cut"],
)
def test_a_compaction_is_followed_and_leaves_the_script_alone(chain, how, midway, keep, kind):
    again = {"role": "user", "content": "And low tide?"}
    later = [
        {"user": again["content"]},
        {"assistant": {"reasoning": "Add six.", "content": "Six."}},
    ]
    origin = begin(chain, "openai-responses", scenario(*later))
    history, said = [USER], []

    def ask(*new):
        history.extend(new)
        reply = respond(origin, history, tools=[FUNCTION])
        said.append(reply.output_text)
        return [each.model_dump(exclude_none=True) for each in reply.output]

    history += with_result(respond(origin, history, tools=[FUNCTION]))
    with suppress(openai.BadRequestError):
        if midway:
            history[:] = keep(history, compacted(origin, history, how))
        history += ask()
        if not midway:
            history[:] = keep(history, compacted(origin, history, how))
        ask(again)
    result = chain.result()
    found = [(each.kind, each.field, each.severity) for each in result.findings]
    assert found == ([(kind, "encrypted_content", "error")] if kind else []), result.findings
    assert kind or (result.verdict, said) == ("pass", ["At noon.", "Six."]), result.reason


def test_a_compaction_that_is_lost_after_it_came_back_once_fails(chain):
    origin = begin(chain, "openai-responses", scenario())
    history = [USER, *with_result(respond(origin, [USER], tools=[FUNCTION]))]
    answer = respond(origin, compacted(origin, history, "route"), tools=[FUNCTION]).output
    respond(origin, [USER, *answer, USER | {"content": "Thanks."}], tools=[FUNCTION])
    assert_verdict(chain, lossy=True)


@both
def test_each_provider_keeps_its_rules_after_a_switch(chain, lossy):
    origin = begin(chain, "deepseek", scenario({"user": "Again?"}, *ROUND))
    api, tools = clients.gpt(origin).chat.completions, [{"type": "function", "function": TIDE}]
    asked = {"model": "deepseek-v4-pro", "tools": tools}
    turn = api.create(messages=[USER], **asked).choices[0].message
    result = {"role": "tool", "tool_call_id": turn.tool_calls[0].id, "content": "noon"}
    said = api.create(messages=[USER, turn, result], **asked).choices[0].message.content
    history = [USER, {"role": "assistant", "content": said}, USER | {"content": "Again?"}]
    claude_loop(origin, history, [CLAUDE_TIDE], lossy)
    assert_verdict(chain, lossy)


@both
def test_serve_follows_a_switch_of_provider_within_a_dialect(lossy):
    served = load_served(ROOT / "scenarios/tool-loop.yaml", (), loose=False, warn=print)
    tools = [{"type": "function", "function": {"name": "get_weather"}}]

    def send(model, *messages):
        body = json.dumps({"model": model, "messages": messages, "tools": tools})
        return served.answer(Exchange("http://127.0.0.1/v1/chat/completions", body))

    send("gpt-4o-mini", USER)
    send("deepseek-v4-pro", USER)
    turn = json.loads(send("gemini-3.5-flash", USER).response)["choices"][0]["message"]
    (call,) = turn["tool_calls"]
    assert call["extra_content"]
    if lossy:
        del call["extra_content"]
    result = {"role": "tool", "tool_call_id": call["id"], "content": "noon"}
    assert send("gemini-3.5-flash", USER, turn, result).status == (400 if lossy else 200)


@pytest.mark.parametrize(
    ("name", "reads"),
    [
        *((name, True) for name in ("list_updates", "orders_list", "get_unread", "mcp__fs__ls")),
        *((name, False) for name in ("todo_list_complete", "list_unpublish", "deletes_list")),
    ],
)
def test_a_word_that_writes_is_known_in_its_other_forms(name, reads):
    assert only_reads(Tool(name, "", {})) == reads
