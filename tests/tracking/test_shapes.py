"""One tool loop, shown to a probe in the shapes that frameworks and logs give it."""

import json
from base64 import b64encode

import pytest

from tests.support.chains import blame, play

REASONING = "I need live data, so I will call the tool."
USER = {"role": "user", "content": "Weather?"}
ARGS = {"city": "Taipei"}
CALL = {"id": "ID", "name": "get_weather", "args": ARGS}
WIRE_CALL = {
    "id": "ID",
    "type": "function",
    "function": {"name": "get_weather", "arguments": json.dumps(ARGS)},
}
CALL_ITEM = {"type": "function_call", "call_id": "ID", "name": "get_weather", "arguments": ARGS}
MENTION = {"event": "tool_started", "call_id": "ID"}

# Each line of SHOWN is a probe. The request holds the reasoning only if KEPT.
CLIENT = """
import json, os, sys, urllib.request
from replay import probe
job = json.load(sys.stdin)
def ask(*messages):
    body = json.dumps({"model": "m", "tools": job["tools"], "messages": messages}).encode()
    with urllib.request.urlopen(os.environ["URL"], body) as answer:
        return json.load(answer)["choices"][0]["message"]
reply = ask(user := {"role": "user", "content": "Weather?"})
call_id = reply["tool_calls"][0]["id"]
for line in open("shown.jsonl"):
    probe("memory", json.loads(line.replace("ID", call_id)))
if not os.environ["KEPT"]:
    del reply["reasoning_content"]
ask(user, reply, {"role": "tool", "tool_call_id": call_id, "content": "rain"})
"""


def field(text, name="reasoning_content"):
    return {name: text} if text else {}


def wire(text):
    return {"role": "assistant", "content": "", "tool_calls": [WIRE_CALL], **field(text)}


def items(text):
    thought = {"type": "reasoning", "summary": [{"type": "summary_text", "text": text}]}
    return [thought, CALL_ITEM] if text else [CALL_ITEM]


def parts(text):
    call = {"part_kind": "tool-call", "tool_call_id": "ID", "tool_name": "get_weather"}
    thoughts = [{"part_kind": "thinking", "content": text}] if text else []
    return {"kind": "response", "parts": [*thoughts, call | {"args": ARGS}]}


# From the reasoning, or None where it is lost, to the lines that the hop shows.
SHAPES = {
    "nested": lambda t: [{"type": "ai", "additional_kwargs": field(t), "tool_calls": [CALL]}],
    "typed parts": lambda t: [[{"kind": "request", "parts": [{"content": "Weather?"}]}, parts(t)]],
    "json in json": lambda t: [json.dumps({"state": json.dumps([USER, wire(t)])})],
    "items": lambda t: [[USER, *items(t)]],
    "items in a response": lambda t: [{"output": items(t), "usage": {"requests": 1}}],
    "items one by one": items,
    "logged request": lambda t: [{"type": "request", "messages": [USER, wire(t)]}],
    "logged body": lambda t: [{"type": "request", "body": {"messages": [USER, wire(t)]}}],
    "logged response": lambda t: [{"type": "response", "choices": [{"message": wire(t)}]}],
    "owned thread": lambda t: [{"author": "user", "messages": [USER, wire(t)]}],
    "row without a role": lambda t: [{"tool_calls": [WIRE_CALL], **field(t, "scratch")}],
    "column beside the message": lambda t: [{"body": json.dumps(wire(None)), **field(t)}],
    "mention after": lambda t: [wire(t), MENTION],
    "mention before": lambda t: [[MENTION, wire(t)]],
    "logged call": lambda t: [wire(t), {"event": "tool_started", "call": CALL}],
    "logged status": lambda t: [wire(t), {"type": "response", "call_id": "ID", "status": 200}],
    "copy in another line": lambda t: [{"event": "debug", "thought": REASONING}, wire(t)],
}
UNREADABLE = {
    "mention": MENTION,
    "bare call": MENTION | {"name": "get_weather", "args": ARGS},
    "repr": {"role": "assistant", "data": repr(wire(REASONING))},
    "blob": wire(None) | {"state": b64encode(REASONING.encode()).decode()},
    "cut off": json.dumps(wire(REASONING))[:-20],
    "no object": [1, None, "ID"],
}


def show(folder, lines, kept):
    folder.write("shown.jsonl", "\n".join(map(json.dumps, lines)))
    env = {"URL": "{taps.outbound}/chat/completions", "KEPT": "yes" if kept else ""}
    hops = [{"name": "memory", "probe": True}, {"name": "outbound", "tap": {}}]
    return play(folder, [folder.write("client.py", CLIENT)], env, hops=hops)


@pytest.mark.parametrize("shape", SHAPES.values(), ids=SHAPES)
def test_a_value_is_found_in_the_shape_and_missed_when_it_is_gone(folder, shape):
    kept = show(folder, shape(REASONING), kept=True)
    assert (kept.verdict, kept.reason, kept.findings) == ("pass", None, ())
    assert blame(show(folder, shape(None), kept=False), "kind", "hop") == [("dropped", "memory")]


@pytest.mark.parametrize("line", UNREADABLE.values(), ids=UNREADABLE)
def test_a_shape_that_cannot_be_read_is_inconclusive_and_no_loss(folder, line):
    result = show(folder, [line], kept=True)
    assert (result.verdict, result.findings) == ("inconclusive", ())
