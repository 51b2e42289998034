import json
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from replay.dialects import DIALECTS, read_reply
from replay.model import Answer, Call, Exchange, Request, Value
from replay.wire import sse

chat = DIALECTS["chat"]


CALLS = (Call("c1", "tide", '{"port": "基隆"}'), Call("c2", "wind", '{"port": "Hull"}'))
AWKWARD = "a\u2028b\u2029c\x85d\r\n\ndata: [DONE]\n\n 🌊 "


def read(text):
    return read_reply(Exchange("/chat/completions", "", 200, text), chat)


def events(reasoning=AWKWARD, content=""):
    body = chat.write_reply(
        Answer(reasoning, content, CALLS), Request("chat", "m", True, ()), ["reasoning_content"]
    )
    return chat.split(body, Request("chat", "m", True, ()))


def stream_of(*deltas):
    choices = [*({"delta": delta} for delta in deltas), {"delta": {}, "finish_reason": "stop"}]
    return "".join(sse.event({"choices": [choice]}) for choice in choices)


@settings(derandomize=True, database=None, deadline=None, max_examples=60)
@given(st.text(max_size=20) | st.just(AWKWARD), st.lists(st.integers(0, 30), max_size=8))
def test_any_split_merges_to_the_same_message(text, cuts):
    def pieces(whole):
        return [whole[start:end] for start, end in pairwise([0, *sorted(cuts), None])]

    deltas = [{"reasoning": piece, "content": None} for piece in pieces(text)]
    deltas += [{"reasoning": None, "content": piece} for piece in pieces(text)]
    for index, call in enumerate(CALLS):
        deltas.append(
            {"tool_calls": [{"index": index, "id": call.id, "function": {"name": call.name}}]}
        )
    for interleaved in zip(*(pieces(call.arguments) for call in CALLS), strict=True):
        parts = [{"index": at, "function": {"arguments": p}} for at, p in enumerate(interleaved)]
        deltas.append({"tool_calls": parts})

    message = read(stream_of(*deltas)).message
    assert (message.state, message.text, message.calls) == (
        (Value("reasoning", text),),
        text,
        CALLS,
    )


@pytest.mark.parametrize(
    "frame",
    [
        lambda text: text,
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: "\ufeff" + text,
        lambda text: ": keep-alive\n\n" + text.replace("\n\n", "\n\n: ping\n\n"),
        lambda text: text.replace("data: {", "event: chunk\ndata:{"),
        lambda text: text.removesuffix(sse.DONE).rstrip(),
    ],
    ids=["lf", "crlf", "cr", "bom", "comments", "named", "no-done"],
)
def test_framing_does_not_change_the_text(frame):
    message = read(frame("".join(events()))).message
    assert (message.state, message.calls) == ((Value("reasoning_content", AWKWARD),), CALLS)


@pytest.mark.parametrize("reasoning, content", [("", ""), (None, None), (" ", "Hi")])
def test_empty_and_absent_stay_apart(reasoning, content):
    message = read("".join(events(reasoning, content))).message
    assert [value.text for value in message.state] == [reasoning] * (reasoning is not None)
    assert message.text == content


@pytest.mark.parametrize("index", [{}, {"index": 0}], ids=["no-index", "one-index"])
def test_a_new_id_starts_a_new_call(index):
    pieces = [
        piece
        for call in CALLS
        for piece in (
            {"id": call.id, "function": {"name": call.name, "arguments": call.arguments[:4]}},
            {"function": {"arguments": call.arguments[4:]}},
        )
    ]
    assert read(stream_of(*({"tool_calls": [p | index]} for p in pieces))).message.calls == CALLS


def test_a_stream_cut_anywhere_before_its_finish_is_no_answer():
    whole = "".join(events("Tide.")[:-1]).rstrip()
    assert read(whole).message
    for end in range(len(whole)):
        reply = read(whole[:end])
        assert reply.error and not reply.message, end


@pytest.mark.parametrize("sent", [0, 3, -1])
@pytest.mark.parametrize(
    "failure",
    [
        sse.event({"error": {"message": "overloaded"}}),
        sse.event({"object": "error", "message": "overloaded"}),
        f"event: error\ndata: {json.dumps({'message': 'overloaded'})}\n\n",
        "event: error\ndata: overloaded\n\n",
    ],
)
def test_a_stream_that_ends_in_an_error_is_no_answer(sent, failure):
    reply = read("".join([*events()[:sent], failure, sse.DONE]))
    assert (reply.message, reply.error) == (None, "overloaded")


@pytest.mark.parametrize("finish", ["error", "abort"])
def test_a_stream_that_the_server_gave_up_is_no_answer(finish):
    reply = read("".join([*events()[:3], sse.event({"choices": [{"finish_reason": finish}]})]))
    assert reply.error and not reply.message


def merged_both_ways(dialect, text):
    slow = [each for each in sse.documents(text) if each]
    fast = sse.documents_to_merge(text, dialect.shortcuts)
    return len(slow) - len(fast), dialect.merge(slow), dialect.merge(fast)


@pytest.mark.parametrize("name", ["chat", "messages", "responses"])
def test_shortcuts_decode_fewer_events_and_give_the_same_answer(name):
    dialect, words = DIALECTS[name], 'a "b" \\ ","content":" }\n\n雨 \u2028 😀 ' * 5
    request = Request(name, "m", True, (), parameters={})
    calls = (Call("c1", "f", json.dumps({"a": words})), Call("c2", "f", "{}"))
    answer = Answer(reasoning=words, content=words, calls=calls, signature="c2ln")
    body = dialect.write_reply(answer, request, dialect.fields[:1])
    saved, slow, fast = merged_both_ways(dialect, "".join(dialect.split(body, request)))
    assert saved > 50
    assert fast == slow


@pytest.mark.parametrize(
    "deltas",
    [
        ['"reasoning":"a","reasoning_content":"a"'] * 3,
        ['"content":"a"', '"content":null', '"content":"b"'],
        ['"content":"a"', '"content":"b","reasoning":"c"', '"content":"d"'],
        ['"content":"a"', '"content":"\\ud83d"', '"content":"\\ude00"'],
        ['"content":"a"}},{"index":1,"delta":{"content":"b"'] * 3,
        ['"content":"a","reasoning_details":[{"type":"t","text":"b"}]'] * 3,
    ],
)
def test_events_that_only_look_alike_are_not_joined(deltas):
    text = "".join(f'data: {{"choices":[{{"index":0,"delta":{{{d}}}}}]}}\n\n' for d in deltas)
    _, slow, fast = merged_both_ways(DIALECTS["chat"], text)
    assert fast == slow
