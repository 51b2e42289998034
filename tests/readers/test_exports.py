"""Langfuse's exports, Bedrock's invocation logs, and WebSockets in HAR files."""

import base64
import gzip
import json
import random
from contextlib import suppress

import pytest

import replay
from replay.errors import InputError
from tests.readers.test_logs import REFUSAL, SAVED, attributes, calls, payloads
from tests.support.traffic import lines

SIGNATURE = base64.b64encode(random.Random(1).randbytes(120)).decode()
THOUGHT = "The catalogue will know of this book."
ASKED = {"role": "user", "content": "Is the book in?"}
CLAUDE = "us.anthropic.claude-sonnet-4-6"
ARN = f"arn:aws:bedrock:eu-west-1:111122223333:inference-profile/{CLAUDE}"
FIRST_EVENT = "Permissions are correctly set for Amazon Bedrock logs."


@pytest.fixture
def check(tmp_path):
    def checked(content, name="export.json"):
        text = content if isinstance(content, str | bytes) else json.dumps(content, indent=1)
        (tmp_path / name).write_bytes(text.encode() if isinstance(text, str) else text)
        (result,) = replay.check([tmp_path / name])
        return result

    return checked


def outcome(result):
    return result.verdict, *(each.kind for each in result.findings)


def stamp(second):
    return f"2026-09-21T10:00:{second:02}Z"


def generation(at, given, output, **more):
    row = {"id": f"obs-{at}", "traceId": "t", "type": "GENERATION", "startTime": stamp(at)}
    return row | {"model": "deepseek-v4-pro", "input": given, "output": output} | more


def generations(keeps=True, given=lambda sent: sent, output=lambda got: got, **more):
    pairs = enumerate(calls(keeps))
    rows = [generation(at, given(sent), output(got), **more) for at, (sent, got) in pairs]
    return [rows[1], generation(0, [ASKED], "Yes", type="SPAN", id="root"), rows[0]]


def as_blob(row):
    placed = {"trace_id": "t", "parent_observation_id": None, "id": row["id"], "type": row["type"]}
    bodies = {key: json.dumps(row[key]) for key in ("input", "output")}
    return placed | bodies | {"start_time": row["startTime"].replace("T", " ")[:-1] + ".000000"}


def messages_of(sent):
    return {"messages": sent["messages"]}


def message_of(got):
    return got["choices"][0]["message"]


def as_the_wrapper_logs(got):
    return {key: each for key, each in message_of(got).items() if key != "reasoning_content"}


def as_langchain_logs(message):
    listed = message.get("tool_calls", ())
    called = [{"name": "find", "args": {}, "id": e["id"], "type": "tool_call"} for e in listed]
    return {"role": message["role"], "content": message["content"], "tool_calls": called}


def invoked(keeps):
    thinking = {"type": "thinking", "thinking": THOUGHT, "signature": SIGNATURE}
    call = {"type": "tool_use", "id": "toolu_01Vd93mLx02PzRt5Ub", "name": "find", "input": {}}
    result = {"type": "tool_result", "tool_use_id": call["id"], "content": "Yes"}
    turn = {"role": "assistant", "content": [thinking, call] if keeps else [call]}
    settings = {"anthropic_version": "bedrock-2023-05-31", "thinking": {"type": "adaptive"}}
    for history, content, finish in (
        ([ASKED], [thinking, call], "tool_use"),
        (
            [ASKED, turn, {"role": "user", "content": [result]}],
            [{"type": "text", "text": "Yes."}],
            "end_turn",
        ),
    ):
        yield (
            settings | {"messages": history},
            {"role": "assistant", "content": content, "stop_reason": finish},
        )


def invoked_as_stream(keeps):
    for sent, got in invoked(keeps):
        chunks = [{"type": "message_start", "message": {"role": "assistant", "content": []}}]
        for index, block in enumerate(got["content"]):
            chunks.append({"type": "content_block_start", "index": index, "content_block": block})
        end = {"type": "message_delta", "delta": {"stop_reason": got["stop_reason"]}}
        yield sent, [*chunks, end, {"type": "message_stop"}]


def conversed(keeps):
    thinking = {"reasoningContent": {"reasoningText": {"text": THOUGHT, "signature": SIGNATURE}}}
    call = {"toolUse": {"toolUseId": "tooluse_Vd93mLx02PzRt5Ub", "name": "find", "input": {}}}
    result = {"toolResult": {"toolUseId": "tooluse_Vd93mLx02PzRt5Ub", "content": [{"text": "Yes"}]}}
    asked = {"role": "user", "content": [{"text": "Is the book in?"}]}
    turn = {"role": "assistant", "content": [thinking, call] if keeps else [call]}
    tools = {"toolConfig": {"tools": [{"toolSpec": {"name": "find"}}]}}
    for history, content, finish in (
        ([asked], [thinking, call], "tool_use"),
        ([asked, turn, {"role": "user", "content": [result]}], [{"text": "Yes."}], "end_turn"),
    ):
        message = {"role": "assistant", "content": content}
        yield tools | {"messages": history}, {"output": {"message": message}, "stopReason": finish}


OPERATIONS = {
    "InvokeModel": invoked,
    "InvokeModelWithResponseStream": invoked_as_stream,
    "Converse": conversed,
    "ConverseStream": conversed,
}


def invocations(keeps=True, operation="InvokeModel", model=CLAUDE):
    return [
        {"timestamp": stamp(0), "region": "eu-west-1", "requestId": f"req-{at}"}
        | {"operation": operation, "modelId": model, "schemaType": "ModelInvocationLog"}
        | {"input": {"inputBodyJson": sent}, "output": {"outputBodyJson": got}}
        for at, (sent, got) in enumerate(OPERATIONS[operation](keeps))
    ]


def events(rows):
    messages = [FIRST_EVENT, *map(json.dumps, rows)]
    return [{"timestamp": 1, "message": each, "ingestionTime": 2} for each in messages]


def stamped(rows, stream=""):
    return "".join(f"{stamp(9)} {stream}{each['message']}\n" for each in events(rows))


REASONING = {"type": "reasoning", "id": "rs_1", "summary": [], "encrypted_content": SIGNATURE}
CALL = {
    "type": "function_call",
    "call_id": "call_Vd93mLx02PzRt5Ub",
    "name": "find",
    "arguments": "{}",
}
RESULT = {"type": "function_call_output", "call_id": CALL["call_id"], "output": "Yes"}
SAID = {"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": "Yes"}]}


def create(*items, **more):
    body = {"type": "response.create", "model": "gpt-5.5", "store": False, "input": items}
    return "send", body | {"tools": [{"type": "function", "name": "find"}]} | more


def answer(id_, *items, **more):
    response = {"id": id_, "object": "response", "model": "gpt-5.5", "store": False, "output": []}
    listed = [
        {"type": "response.created", "response": response},
        *({"type": "response.output_item.done", "item": each} for each in items),
        {"type": "response.completed", "response": response | {"output": items}},
        {"type": "codex.rate_limits"},
    ]
    return [("receive", each | more) for each in listed]


def history(keeps):
    return [ASKED, REASONING, CALL, RESULT] if keeps else [ASKED, CALL, RESULT]


OPENING = [create(ASKED), *answer("resp_1", REASONING, CALL)]


def loop(keeps=True):
    return [*OPENING, create(*history(keeps)), *answer("resp_2", SAID)]


def socket(frames, url="wss://api.openai.com/v1/responses", start=0):
    messages = [
        {"type": way, "time": 1.79e9 + start + at, "opcode": 1, "data": json.dumps(event)}
        for at, (way, event) in enumerate(frames)
    ]
    handshake = {"request": {"method": "GET", "url": url}, "response": {"status": 101}}
    return {"startedDateTime": stamp(0), **handshake, "_webSocketMessages": messages}


def har(*entries):
    return {"log": {"entries": entries}}


def indented(document):
    return json.dumps(document, indent=1)


def quoted(body):
    return json.dumps(json.dumps(body))


FORMS = {
    "download.json": lambda keeps: indented({"trace": {}, "observations": generations(keeps)}),
    "strings.json": lambda keeps: indented(generations(keeps, json.dumps, quoted)),
    "page.json": lambda keeps: json.dumps({"data": generations(keeps), "meta": {"page": 1}}),
    "traces.json": lambda keeps: indented([{"id": "t", "observations": generations(keeps)}]),
    "batch.jsonl": lambda keeps: lines(generations(keeps)),
    "blob.txt": lambda keeps: lines(map(as_blob, generations(keeps))),
    "blob.json": lambda keeps: (
        "[\n" + ",\n".join(json.dumps(as_blob(e)) for e in generations(keeps)) + "\n]"
    ),
    "s3.json": lambda keeps: lines(invocations(keeps)[::-1]),
    "bedrock.log": lambda keeps: lines(invocations(keeps)),
    "000000": lambda keeps: stamped(invocations(keeps)),
    "tail.log": lambda keeps: stamped(invocations(keeps), "aws/bedrock/modelinvocations "),
    "events.json": lambda keeps: indented({"events": events(invocations(keeps))}),
    "events.jsonl": lambda keeps: lines(events(invocations(keeps))),
    "insights.json": lambda keeps: indented([{"@message": e} for e in invocations(keeps)]),
    "socket.har": lambda keeps: indented(har(socket(loop(keeps)))),
    "sockets.jsonl": lambda keeps: lines([socket(loop(keeps), start=at) for at in (0, 50)]),
}


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize("name", FORMS)
def test_each_form_shows_a_loss_and_passes_without_one(check, name, saved):
    assert outcome(check(SAVED[saved](FORMS[name](True)), name)) == ("pass",)
    assert outcome(check(SAVED[saved](FORMS[name](False)), name)) == ("fail", "dropped")


@pytest.mark.parametrize("name", FORMS)
def test_each_form_is_read_compressed_in_a_folder(tmp_path, name):
    (tmp_path / f"{name}.gz").write_bytes(gzip.compress(FORMS[name](False).encode()))
    assert [*map(outcome, replay.check([tmp_path]))] == [("fail", "dropped")]


def test_a_loss_in_a_download_is_at_its_observation(check):
    text = FORMS["download.json"](False)
    (where,) = check(text).as_dict()["findings"][0]["where"]
    assert where["request_id"] == "obs-1"
    assert "obs-1" in text.split("\n")[where["line"] - 2]


RENDITIONS = {
    "the OpenAI wrapper": {"given": messages_of, "output": as_the_wrapper_logs},
    "LangChain": {
        "given": lambda sent: [*map(as_langchain_logs, sent["messages"])],
        "output": lambda got: as_langchain_logs(message_of(got)),
    },
    "OTel GenAI": {
        "given": lambda sent: [{"role": e["role"], "parts": []} for e in sent["messages"]],
        "output": lambda got: [{"role": "assistant", "parts": []}],
    },
    "a function's arguments": {"given": lambda sent: {"args": [], "kwargs": sent}},
    "no bodies": {"given": lambda sent: None, "output": lambda got: None},
    "cut bodies": {"given": lambda sent: json.dumps(sent)[:-9]},
}


@pytest.mark.parametrize("keeps", [True, False])
@pytest.mark.parametrize("form", RENDITIONS)
def test_a_trace_that_cannot_show_the_state_is_inconclusive(check, form, keeps):
    assert outcome(check(generations(keeps, **RENDITIONS[form]))) == ("inconclusive",)


@pytest.mark.parametrize(
    "form",
    [{"given": messages_of, "output": message_of}, {"given": messages_of}, {"name": "litellm"}],
)
def test_a_trace_of_messages_with_state_can_fail_and_cannot_pass(check, form):
    assert outcome(check(generations(False, **form))) == ("fail", "dropped")
    assert outcome(check(generations(True, **form))) == ("inconclusive",)


@pytest.mark.parametrize("parent, verdict", [("obs-1", "pass"), ("root", "inconclusive")])
def test_a_generation_without_bodies_blocks_a_pass_unless_it_is_inside_another(
    check, parent, verdict
):
    rows = [*generations(), generation(2, None, None, parentObservationId=parent)]
    assert check({"observations": rows}).verdict == verdict
    assert check([{"id": "t", "observations": rows}]).verdict == verdict


def test_a_frameworks_copy_of_a_whole_call_is_no_loss(check):
    copies = generations(**RENDITIONS["LangChain"])
    assert outcome(check([*generations(), *copies])) == ("inconclusive",)


@pytest.mark.parametrize("given", [[ASKED], calls(False)[1][0]])
def test_a_refusal_in_a_trace_fails(check, given):
    failure = {"level": "ERROR", "statusMessage": f"Error code: 400 - {REFUSAL}"}
    assert check([generation(0, given, None, **failure)]).verdict == "fail"


def test_a_line_with_both_bodies_is_no_observation(check):
    traced = {"type": "AGENT", "trace_id": "t", "start_time": stamp(0)}
    rows = [traced | {"request": sent, "response": got} for sent, got in calls(False)]
    assert outcome(check(rows)) == outcome(check(lines(rows), "a.jsonl")) == ("fail", "dropped")


def test_a_list_of_traces_asks_for_their_observations(check):
    trace = {"timestamp": stamp(0), "htmlPath": "/t", "input": [RESULT], "observations": ["obs-1"]}
    result = check({"data": [trace]})
    assert outcome(result) == ("inconclusive",)
    assert "Export the observations" in str(result)


@pytest.mark.parametrize("model", [CLAUDE, ARN])
@pytest.mark.parametrize("operation", OPERATIONS)
def test_each_of_bedrocks_operations_is_judged(check, operation, model):
    assert outcome(check(invocations(True, operation, model))) == ("pass",)
    assert outcome(check(invocations(False, operation, model))) == ("fail", "dropped")


@pytest.mark.parametrize(
    "changes, verdict",
    [
        ({"input": {"inputBodyS3Path": "s3://logs/data/1_input.json.gz"}}, "inconclusive"),
        ({"output": {"outputBodyS3Path": "s3://logs/data/1_output.json.gz"}}, "inconclusive"),
        ({"errorCode": "ValidationException", "input": None, "output": None}, "inconclusive"),
        ({"errorCode": "ThrottlingException", "input": None, "output": None}, "pass"),
        ({"errorCode": "ThrottlingException", "output": None}, "pass"),
        ({"modelId": "amazon.titan-embed-text-v2:0", "input": {}, "output": {}}, "pass"),
    ],
)
def test_an_invocation_without_its_bodies_blocks_a_pass_if_it_may_hide_a_loss(
    check, changes, verdict
):
    rows = invocations()
    assert outcome(check([rows[0] | changes, *rows])) == (verdict,)


@pytest.mark.parametrize("operation", OPERATIONS)
def test_a_conversation_is_judged_whatever_its_model_is_called(check, operation):
    model = ARN.replace("inference-profile/", "inference-profile/image-")
    assert outcome(check(invocations(False, operation, model))) == ("fail", "dropped")


def test_a_loss_that_bedrock_refused_fails(check):
    first, second = invocations(False)
    refused = second | {"errorCode": "ValidationException", "output": None}
    assert outcome(check([first, refused])) == ("fail", "dropped")


def test_a_cut_event_or_line_of_cloudwatch_blocks_a_pass(check):
    listed = events(invocations() * 2)
    listed[-1]["message"] = listed[-1]["message"][:-40]
    assert check({"events": listed}).verdict == "inconclusive"
    assert check(stamped(invocations() * 2)[:-40], "000000").verdict == "inconclusive"


def continued(*issued):
    last = create(RESULT, previous_response_id="resp_1")
    return [create(ASKED), *answer("resp_1", *issued), last, *answer("resp_2", SAID)]


def warmed_up(keeps):
    warm_up = [create(*history(keeps)[:-1], generate=False), *answer("resp_w")]
    return [
        *OPENING,
        *warm_up,
        create(RESULT, previous_response_id="resp_w"),
        *answer("resp_2", SAID),
    ]


def on_two_lanes():
    aside = [
        create({"role": "user", "content": "Hi"}, stream_id="b"),
        *answer("resp_b", SAID, stream_id="b"),
    ]
    return [*OPENING[:2], *aside, *loop()[2:]]


IDLE = "receive", {"type": "error", "status": 400, "error": {"message": "The socket is too old."}}
BUSY = "receive", {"type": "error", "status": 429, "error": {"message": "Rate limit reached"}}
SOCKETS = {
    "continued by id": (continued(REASONING, CALL), "pass"),
    "continued with no encrypted content": (
        continued(REASONING | {"encrypted_content": None}, CALL),
        "pass",
    ),
    "warmed up": (warmed_up(True), "pass"),
    "a loss in a warm-up": (warmed_up(False), "fail", "dropped"),
    "two lanes": (on_two_lanes(), "pass"),
    "closed when idle": ([*loop(), IDLE], "pass"),
    "tried again": ([*OPENING, create(*history(True)), BUSY, *loop()[len(OPENING) :]], "pass"),
    "cut in an answer": (loop()[:-2], "inconclusive"),
    "cut before an answer": (loop()[:-4], "inconclusive"),
    "a loss, and then cut": (loop(False)[:-4], "fail", "dropped"),
    "an answer to no request": ([*answer("resp_0", SAID), *loop()], "inconclusive"),
    "a damaged frame": ([*loop(), ("send", "{")], "inconclusive"),
    "an unknown event": (
        [*OPENING[:2], ("receive", {"type": "seal"}), *loop()[2:]],
        "inconclusive",
    ),
    "a harmless event": ([*OPENING[:1], ("receive", {"type": "ping"}), *loop()[1:]], "pass"),
    "steered": ([*loop(), ("send", {"type": "response.steer"})], "inconclusive"),
}


@pytest.mark.parametrize("case", SOCKETS)
def test_a_socket_is_judged_as_its_calls(check, case):
    frames, *expected = SOCKETS[case]
    assert [*outcome(check(har(socket(frames)), "a.har"))] == expected


def test_a_response_that_was_not_stored_is_gone_on_another_socket(check):
    words = "Previous response with id 'resp_1' not found."
    error = {"type": "error", "status": 400, "error": {"message": words}}
    second = socket([create(RESULT, previous_response_id="resp_1"), ("receive", error)], start=50)
    assert check(har(socket(OPENING), second), "a.har").verdict == "fail"


@pytest.mark.parametrize("keeps, verdict", [(True, "pass"), (False, "fail")])
def test_a_conversation_goes_on_over_http_among_other_sockets(check, keeps, verdict):
    body = create(*history(keeps))[1]
    del body["type"]
    sent = {
        "method": "POST",
        "url": "https://api.openai.com/v1/responses",
        "postData": {"text": json.dumps(body)},
    }
    got = {
        "status": 200,
        "content": {"text": json.dumps({"status": "completed", "output": [SAID]})},
    }
    posted = {"startedDateTime": "2026-12-01T00:00:00Z", "request": sent, "response": got}
    realtime = socket([("send", {"type": "response.create"})], "wss://api.openai.com/v1/realtime")
    reload = socket([("receive", "ping")], "ws://localhost:5173/")
    assert check(har(posted, realtime, socket(OPENING), reload), "a.har").verdict == verdict


def test_a_socket_whose_frames_were_not_saved_blocks_a_pass(check):
    bare = socket([])
    del bare["_webSocketMessages"]
    assert check(har(socket(loop()), bare), "a.har").verdict == "inconclusive"


def test_binary_frames_are_read(check):
    entry = socket(loop(False))
    for each in entry["_webSocketMessages"]:
        each |= {"opcode": 2, "data": base64.b64encode(each["data"].encode()).decode()}
    assert outcome(check(har(entry), "a.har")) == ("fail", "dropped")


@pytest.mark.parametrize(
    "call_type, verdict",
    [
        *((each, "inconclusive") for each in ("acreate_interaction", "_aresponses_websocket")),
        *((each, "inconclusive") for each in ("compact_responses", "one_of_next_year")),
        *((each, "pass") for each in ("aembedding", "aget_responses")),
    ],
)
def test_a_call_of_litellm_that_may_be_a_conversation_blocks_a_pass(check, call_type, verdict):
    assert check([*payloads(), payloads()[0] | {"call_type": call_type}]).verdict == verdict


def test_a_callback_that_lacks_the_endpoints_answer_blocks_a_pass(check):
    wire = {"url": "https://api.cohere.com/v2/chat", "response": None}
    result = check([e | {"outbound": wire | {"request": messages_of(e)}} for e in payloads()])
    assert outcome(result) == ("inconclusive",)
    assert "litellm_callback" not in str(result)


def test_litellms_note_of_where_a_block_stood_puts_it_there(check):
    thinking, call = next(invoked(True))[1]["content"]
    function = {"name": "find", "arguments": "{}"}
    turn = {
        "role": "assistant",
        "content": "Let me see.",
        "thinking_blocks": [thinking | {"text_offset": 11}],
    }
    turn["tool_calls"] = [{"id": call["id"], "type": "function", "function": function}]
    rows = payloads()
    rows[0]["response"]["choices"][0]["message"] = rows[1]["messages"][1] = turn
    rows[1]["messages"][2]["tool_call_id"] = call["id"]
    bodies = [sent | {"model": "claude-opus-5-5"} for sent, _ in invoked(True)]
    bodies[1]["messages"][1]["content"].insert(0, {"type": "text", "text": "Let me see."})
    for row, body in zip(rows, bodies, strict=True):
        row["outbound"] = {"url": "https://api.anthropic.com/v1/messages", "request": body}
    assert "text_offset" not in str(result := check(rows))
    assert outcome(result) == ("pass",)


@pytest.mark.parametrize("text, verdict", [("One two", "pass"), ("One", "fail")])
def test_the_pieces_of_a_streamed_answer_in_a_span_are_joined(check, text, verdict):
    (first, got), (second, last) = calls(False)
    entry = {"type": "reasoning.text", "index": 0}
    pieces = [{"text": "One "}, {"text": "two"}, {"signature": SIGNATURE}]
    turn = second["messages"][1]
    got["choices"][0]["message"] = turn | {"reasoning_details": [entry | each for each in pieces]}
    turn["reasoning_details"] = [entry | {"text": text, "signature": SIGNATURE}]
    pairs = (first, got | {"object": "chat.completion.chunk"}), (second, last)
    model = {"model": "anthropic/claude-opus-5.5"}
    bodies = [
        {"input.value": json.dumps(a | model), "output.value": json.dumps(b | model)}
        for a, b in pairs
    ]
    spans = [{"span_id": "s", "attributes": attributes()[0] | each} for each in bodies]
    assert check(spans).verdict == verdict


ODD = (None, True, 0, -1, 1e400, "", "x", "{", "\ud83d", [], {}, [None], [[]], {"type": []})


def damaged(value, chance):
    """Return the value with one part left out or replaced, also inside JSON that is a string."""
    if isinstance(value, str) and value.startswith(("{", '"')) and chance.random() < 0.8:
        return json.dumps(damaged(json.loads(value), chance))
    if not (value and isinstance(value, dict | list)) or chance.random() < 0.1:
        return chance.choice(ODD)
    copy = value.copy()
    key = chance.choice([*copy] if isinstance(copy, dict) else range(len(copy)))
    if key == "model":  # another model is owed no state, so the loss would be gone
        return copy
    if chance.random() < 0.1:
        del copy[key]
    else:
        copy[key] = damaged(copy[key], chance)
    return copy


def mutated(text, chance):
    at = chance.randrange(len(text))
    start = text.find("{", text.rfind("\n", 0, at) + 1) if text.endswith("\n") else 0
    if chance.random() < 0.3 or start < 0:
        rest = chance.choice(["", text[at + chance.randint(1, 40) :]])
        return text[:at] + chance.choice(["", '"', "}", "\n", "\\", "\0"]) + rest
    document, end = json.JSONDecoder().raw_decode(text, start)
    return text[:start] + json.dumps(damaged(document, chance)) + text[end:]


@pytest.mark.parametrize("name", FORMS)
def test_damage_to_a_file_with_a_loss_gives_no_crash_and_no_pass(tmp_path, name):
    chance, text, file = random.Random(name), FORMS[name](False), tmp_path / name
    for _ in range(12):
        file.write_text(mutated(text, chance), "utf-8")
        with suppress(InputError):
            assert "pass" not in [each.verdict for each in replay.check([file])]
