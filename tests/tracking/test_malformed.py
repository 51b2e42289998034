"""Recorded answers that do not fit their requests, each beside one that only looks so."""

import json

import anthropic
import httpx2
import openai
import pytest

from replay.bundle.making import make_bundle
from replay.dialects import DIALECTS, read_reply
from replay.model import Exchange, Hop, Recording
from tests.support.core import check_file, findings_as_they_come, result_of
from tests.support.crowd import ALL_WIRES
from tests.support.wires import FIRST, ask

URL = "http://127.0.0.1:8000/v1/chat/completions"
SCHEMA = {
    "type": "object",
    "properties": {"port": {"type": "string"}, "days": {"type": "integer"}},
    "required": ["port"],
}
OBAN = '{"port": "Oban"}'
AS_TEXT = f'<tool_call>\n{{"name": "tide", "arguments": {OBAN}}}\n</tool_call>'
THOUGHT = "The tide table will know this."
REQUIRED = {"tool_choice": "required"}
JSON_MODE = {"response_format": {"type": "json_object"}}
FORMAT = {"response_format": {"type": "json_schema", "json_schema": {"schema": SCHEMA}}}
BROKEN, AS_CALL = "error malformed tool_calls", "error moved tool_calls"
CHOICE, SLIP = "error malformed tool_choice", "warning malformed arguments"


def tools(schema=SCHEMA, **more):
    tide = {"type": "function", "function": {"name": "tide", "parameters": schema} | more}
    return {"tools": [tide, {"type": "function", "function": {"name": "now"}}]}


def asking(text="When is high tide?"):
    return {"model": "m", "messages": [{"role": "user", "content": text}]} | tools()


def call(arguments=OBAN, name="tide", id_="call_7f3a9c1e5b2d"):
    return {"id": id_, "type": "function", "function": {"name": name, "arguments": arguments}}


def calling(*given, **named):
    return {"tool_calls": [call(*given, **named)]}


def port(text):
    return calling(json.dumps({"port": text}))


def allowing(name, mode="auto"):
    listed = {"mode": mode, "tools": [{"type": "function", "function": {"name": name}}]}
    return {"tool_choice": {"type": "allowed_tools", "allowed_tools": listed}}


def answer(message):
    usual = "tool_calls" if message.get("tool_calls") else "stop"
    choice = {"message": {"role": "assistant"} | message}
    return json.dumps(
        {"choices": [choice | {"finish_reason": choice["message"].pop("finish", usual)}]}
    )


def told(findings):
    return ", ".join(f"{each.severity} {each.kind} {each.field}" for each in findings)


def found(*exchanges):
    return told(findings_as_they_come(exchanges))


@pytest.mark.parametrize(
    ("parameters", "message", "expected"),
    [
        ({}, calling(), ""),
        ({}, calling(id_=""), BROKEN),
        ({}, calling(name=""), BROKEN),
        ({}, calling(name="tide<|channel|>commentary"), BROKEN),
        ({}, calling(OBAN + OBAN), BROKEN),
        ({}, calling(json.dumps(OBAN)), BROKEN),
        ({}, calling({"port": "Oban"}), BROKEN),
        ({}, calling('{"port": "Ob'), BROKEN),
        ({}, calling('{"port": "Ob') | {"finish": "length"}, ""),
        ({}, calling("", "now"), ""),
        ({}, calling("null", "now"), ""),
        ({}, {"function_call": call()["function"]}, ""),
        ({}, {"tool_calls": [{"id": "c", "custom": {"name": "tide", "input": "Oban"}}]}, ""),
        ({}, {"content": AS_TEXT}, AS_CALL),
        ({}, {"content": "[tide(port='Oban')]"}, AS_CALL),
        ({}, {"content": "<tool_call>tide<arg_key>port</arg_key>"}, AS_CALL),
        ({}, {"content": "<|tool_call_begin|>functions.tide:0"}, AS_CALL),
        ({}, {"content": "Six.", "reasoning": AS_TEXT}, AS_CALL),
        ({}, calling() | {"reasoning": f"I will write {AS_TEXT} now."}, ""),
        ({}, {"content": f"Like this:\n```\n{AS_TEXT}\n```"}, ""),
        ({}, {"content": "It opens with `<tool_call>`."}, ""),
        (asking("Write a <tool_call> for me."), {"content": AS_TEXT}, ""),
        ({}, port("Oban</parameter>"), "error malformed arguments"),
        ({}, port("Oban</arg_value>"), "error malformed arguments"),
        ({}, port("<parameter>Oban</parameter>"), ""),
        ({}, port('text.split("</think>")'), ""),
        (asking("Look up </parameter>."), port("</parameter>"), ""),
        (REQUIRED, {"content": "Six."}, CHOICE),
        (REQUIRED, {"content": " \n" * 20, "finish": "length"}, CHOICE),
        (REQUIRED, {"content": "\n\n", "reasoning": THOUGHT, "finish": "length"}, ""),
        (REQUIRED, {"refusal": "I can't."}, ""),
        (REQUIRED, {"finish": "content_filter"}, ""),
        ({"tool_choice": "none"}, calling(), CHOICE),
        ({"tool_choice": {"type": "function", "function": {"name": "now"}}}, calling(), CHOICE),
        ({"tool_choice": {"type": "function", "function": {"name": "tide"}}}, calling(), ""),
        (allowing("now"), calling(), CHOICE),
        (allowing("now"), {"content": "Six."}, ""),
        (allowing("now", "required"), {"content": "Six."}, CHOICE),
        (JSON_MODE, {"content": "Six."}, "error malformed response_format"),
        (JSON_MODE, {"content": '{"at": ', "finish": "length"}, ""),
        (JSON_MODE, calling(), ""),
        (FORMAT, {"content": "{}"}, "error malformed response_format"),
        (FORMAT, {"content": OBAN}, ""),
        ({}, {"reasoning": THOUGHT}, "warning malformed content"),
        ({}, {"reasoning": THOUGHT, "finish": "length"}, ""),
        ({}, {"reasoning": THOUGHT, "images": [{"image_url": {"url": "data:,"}}]}, ""),
        ({}, {"reasoning": THOUGHT, "content": f"{THOUGHT} Six."}, "warning malformed reasoning"),
        ({}, {"reasoning": "Six.", "content": "Six."}, ""),
        ({"stream": True}, {"content": "Six."}, "warning malformed stream"),
        ({}, calling(name="wind"), "warning malformed name"),
        ({"tools": [*tools()["tools"], {"type": "computer"}]}, calling(name="click"), ""),
        ({}, calling('{"port": "Oban", "days": "2"}'), SLIP),
        ({}, calling(""), SLIP),
        (tools(strict=True), calling("{}"), "error malformed arguments"),
        ({}, port("half of an emoji: \ud83d"), ""),
        (tools({"type": "OBJECT", "required": ["days"]}), calling(), SLIP),
        (tools({"properties": {"port": {"type": "STRING", "nullable": True}}}), port(None), ""),
        (tools({"type": "dict", "required": ["days"]}), calling(), ""),
        (tools({"$ref": "#/$defs/missing"}), calling(), ""),
        (tools({"$ref": "#"}), calling(), ""),
        (tools({"properties": {"port": {"pattern": r"^(a|aa)+\1$"}}}), port("a" * 99 + "b"), ""),
        (tools({"properties": {"port": {"pattern": "^(a+)+$"}}}), port("a" * 99 + "b"), SLIP),
    ],
)
def test_an_answer_is_held_to_its_request(parameters, message, expected):
    assert found(Exchange(URL, json.dumps(asking() | parameters), 200, answer(message))) == expected


@pytest.mark.parametrize(
    ("parameters", "message"),
    [
        ({}, {"content": AS_TEXT}),
        (REQUIRED, {"content": " \n" * 20, "finish": "length"}),
        (FORMAT, {"content": OBAN}),
        (tools({"properties": {"port": {"maxLength": 4}}}), calling()),
    ],
)
def test_masking_neither_makes_a_fault_nor_hides_one(parameters, message):
    exchange = Exchange(URL, json.dumps(asking() | parameters), 200, answer(message), hop="tap")
    recording = Recording("live", {}, (exchange,), hops=(Hop("tap", tap=True),))
    assert told(make_bundle(recording).result.findings) == told(result_of(recording).findings)


def test_a_schema_reads_no_file_and_asks_no_server(serve, tmp_path):
    asked = []
    server = serve(lambda got: asked.append(got) or (200, {"required": ["days"]}))
    (file := tmp_path / "schema.json").write_text('{"required": ["days"]}')
    for address in (server.url, file.as_uri()):
        request = json.dumps(asking() | tools({"$ref": address}))
        assert (found(Exchange(URL, request, 200, answer(calling()))), asked) == ("", [])


@pytest.mark.parametrize("wire", ALL_WIRES.values(), ids=ALL_WIRES)
def test_every_dialect_is_judged(wire):
    sound = ask(wire, wire.loop(), FIRST)
    assert found(sound) == ""
    for old, new, expected in [
        ("Oban", "Oban</parameter>", "error malformed arguments"),
        ('"name": "tide"', '"name": ""', BROKEN),
        ('"name": "tide"', '"name": "wind"', "warning malformed name"),
    ]:
        garbled = sound.response.replace(old, new)
        assert found(Exchange(sound.url, sound.request, 200, garbled)) == expected


def piece(index, arguments, name=None, id_=None):
    whole = {"index": index, "id": id_, "type": "function" if id_ else None}
    function = {"arguments": arguments} | ({"name": name} if name else {})
    return {key: each for key, each in whole.items() if each is not None} | {"function": function}


def stream_of(pieces):
    deltas = [{"role": "assistant"}, *({"tool_calls": [each]} for each in pieces)]
    choices = [*({"delta": each} for each in deltas), {"delta": {}, "finish_reason": "tool_calls"}]
    head = {"id": "c", "object": "chat.completion.chunk", "created": 1, "model": "m"}
    events = (json.dumps(head | {"choices": [{"index": 0} | each]}) for each in choices)
    return "".join(f"data: {each}\n\n" for each in (*events, "[DONE]"))


def streamed(text):
    return Exchange(URL, json.dumps(asking() | {"stream": True}), 200, text)


def client(sdk, text):
    response = httpx2.Response(200, text=text, headers={"content-type": "text/event-stream"})
    transport = httpx2.MockTransport(lambda _: response)
    return sdk(base_url=URL, api_key="none", http_client=httpx2.Client(transport=transport))


def joined_by_openai(text):
    with client(openai.OpenAI, text).chat.completions.stream(model="m", messages=[]) as stream:
        calls = stream.get_final_completion().choices[0].message.tool_calls
    return [(each.id, each.function.name, each.function.arguments) for each in calls]


def joined_by_us(text, dialect="chat"):
    calls = read_reply(streamed(text), DIALECTS[dialect]).message.calls
    return [(each.id, each.name, each.arguments) for each in calls]


A, B = piece(0, OBAN, "tide", "a"), piece(1, OBAN, "tide", "b")
OPEN_A, OPEN_B = piece(0, "", "tide", "a"), piece(1, "", "tide", "b")
SAME_INDEX = [A, B | {"index": 0}]


@pytest.mark.parametrize(
    "pieces",
    [
        [A, B],
        [OPEN_A, OPEN_B, piece(1, OBAN), piece(0, OBAN[:5]), piece(0, OBAN[5:])],
        [piece(0, "", "ti", "a"), piece(0, OBAN, "de")],
        [piece(0, "", id_="a"), piece(0, OBAN, "tide")],
        [OPEN_A, piece(0, OBAN, id_="")],
        [piece(0, "", "now", "a")],
    ],
)
def test_a_sound_stream_is_joined_as_openais_sdk_does(pieces):
    text = stream_of(pieces)
    assert (joined_by_us(text), found(streamed(text))) == (joined_by_openai(text), "")


@pytest.mark.parametrize(
    ("pieces", "of_the_sdk", "expected"),
    [
        (SAME_INDEX, [("ab", "tidetide", OBAN + OBAN)], BROKEN),
        ([piece(0, OBAN, "tide")], [(None, "tide", OBAN)], BROKEN),
        ([A, piece(0, OBAN)], [("a", "tide", OBAN + OBAN)], BROKEN),
    ],
)
def test_a_stream_that_openais_sdk_garbles_is_a_finding(pieces, of_the_sdk, expected):
    text = stream_of(pieces)
    assert (joined_by_openai(text), found(streamed(text))) == (of_the_sdk, expected)


@pytest.mark.parametrize(
    ("pieces", "ids"),
    [
        ([piece(None, OBAN, "tide", "a"), piece(None, OBAN, "tide", "b")], ["a", "b"]),
        ([piece(None, OBAN, "tide", "a"), piece(None, OBAN, "tide", "a")], ["a", "a"]),
        ([OPEN_A, piece(0, OBAN, id_="a")], ["a"]),
        ([OPEN_A, piece(0, OBAN, "tide", "a")], ["a"]),
        ([OPEN_A, piece(0, OBAN, id_="null")], ["a"]),
    ],
)
def test_calls_with_no_index_or_a_repeated_id_are_sound(pieces, ids):
    text = stream_of(pieces)
    assert (joined_by_us(text), found(streamed(text))) == ([(i, "tide", OBAN) for i in ids], "")


@pytest.mark.parametrize(("second", "expected"), [(1, ""), (0, BROKEN)])
def test_blocks_at_one_index_are_a_finding_where_anthropics_sdk_garbles_them(second, expected):
    usage = {"input_tokens": 1, "output_tokens": 1}
    events = [("message_start", {"message": {"role": "assistant", "content": [], "usage": usage}})]
    for index, id_, text in ((0, "a", OBAN), (second, "b", '{"port": "Mull"}')):
        block = {"type": "tool_use", "id": id_, "name": "tide", "input": {}}
        delta = {"type": "input_json_delta", "partial_json": text}
        events += [
            ("content_block_start", {"index": index, "content_block": block}),
            ("content_block_delta", {"index": index, "delta": delta}),
            ("content_block_stop", {"index": index}),
        ]
    events += [("message_delta", {"delta": {"stop_reason": "tool_use"}, "usage": usage})]
    text = "".join(f"event: {k}\ndata: {json.dumps({'type': k} | e)}\n\n" for k, e in events)
    messages = client(anthropic.Anthropic, text).messages
    try:
        with messages.stream(model="m", max_tokens=9, messages=[]) as stream:
            of_the_sdk = [json.dumps(each.input) for each in stream.get_final_message().content]
    except ValueError:
        of_the_sdk = []
    assert (of_the_sdk == [OBAN, '{"port": "Mull"}']) == (not expected)
    assert found(Exchange("/v1/messages", streamed("").request, 200, text)) == expected


@pytest.mark.parametrize(("status", "reply"), [(200, answer({"content": "Six."})), (400, "{}")])
def test_the_app_is_not_blamed_for_a_call_that_the_server_broke(status, reply):
    ((id_, name, arguments),) = joined_by_openai(text := stream_of(SAME_INDEX))
    history = [
        *asking()["messages"],
        {"role": "assistant"} | calling(arguments, name, id_),
        {"role": "tool", "tool_call_id": id_, "content": "No such tool."},
    ]
    again = Exchange(URL, json.dumps(asking() | {"messages": history}), status, reply)
    assert found(streamed(text), again) == BROKEN


def test_a_broken_call_excuses_no_lost_reasoning():
    url, broken = "https://api.deepseek.com/chat/completions", calling("{")
    result = {"role": "tool", "tool_call_id": call()["id"], "content": "Not JSON."}
    history = [*asking()["messages"], {"role": "assistant"} | broken, result]
    first = Exchange(
        url, json.dumps(asking()), 200, answer(broken | {"reasoning_content": THOUGHT})
    )
    again = Exchange(
        url, json.dumps(asking() | {"messages": history}), 200, answer({"content": "6"})
    )
    assert found(first, again) == f"{BROKEN}, error dropped reasoning_content"


@pytest.mark.parametrize(
    ("inner", "blamed"), [([A, B], ("outer", "gateway")), (SAME_INDEX, ("endpoint", "endpoint"))]
)
def test_the_first_hop_that_gave_a_broken_answer_is_named(inner, blamed):
    request = streamed("").request
    exchanges = (
        Exchange(URL, request, 200, stream_of(SAME_INDEX), hop="outer", started=0, ended=3),
        Exchange(URL, request, 200, stream_of(inner), hop="inner", started=1, ended=2),
    )
    hops = (Hop("outer", tap=True), Hop("inner", tap=True))
    result = result_of(Recording("live", {}, exchanges=exchanges, hops=hops))
    assert [(each.hop, each.fix) for each in result.findings] == [blamed]


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        (stream_of(SAME_INDEX), "fail"),
        (stream_of([A, B]), "inconclusive"),
        (answer({"content": AS_TEXT}), "fail"),
        (f"curl {URL} -d '{json.dumps(asking() | REQUIRED)}'\n{answer({'content': '6'})}", "fail"),
    ],
    ids=["stream", "sound", "answer", "curl"],
)
def test_a_pasted_answer_gets_a_verdict(tmp_path, text, verdict):
    (file := tmp_path / "pasted.txt").write_text(text)
    assert check_file(file).result.verdict == verdict
