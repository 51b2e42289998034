"""An app that loses state block by block, in the dialect and function that its arguments name."""

import json
import os
import sys
import urllib.request
from dataclasses import asdict, dataclass

SCHEMA = {"type": "object", "properties": {}}
QUESTION = {"role": "user", "content": "Where is order 7?"}
STATE = ("signature", "encrypted_content", "thoughtSignature")


def post(path, **body):
    url, headers = os.environ["HOPREPLAY_URL"] + path, {"content-type": "application/json"}
    request = urllib.request.Request(url, json.dumps(body).encode(), headers)
    return json.load(urllib.request.urlopen(request))


def for_display(block):
    return {key: str(value)[:255] for key, value in block.items() if key != "thoughtSignature"}


def show(blocks):
    print(len(json.dumps([for_display(each) for each in blocks])))


def messages(keep):
    history, tools = [QUESTION], [{"name": "get_order", "input_schema": SCHEMA}]
    asked = {"model": "claude-opus-5", "max_tokens": 2000, "thinking": {"type": "adaptive"}}
    while True:
        blocks = post("/v1/messages", messages=history, tools=tools, **asked)["content"]
        show(blocks)
        ids = [each["id"] for each in blocks if each["type"] == "tool_use"]
        if not ids:
            return
        history.append({"role": "assistant", "content": keep(blocks)})
        results = [{"type": "tool_result", "tool_use_id": each} for each in ids]
        history.append({"role": "user", "content": results})


def responses(keep):
    history, tools = [QUESTION], [{"type": "function", "name": "get_order", "parameters": SCHEMA}]
    asked = {"model": "gpt-5.5", "store": False, "include": ["reasoning.encrypted_content"]}
    while True:
        items = post("/v1/responses", input=history, tools=tools, **asked)["output"]
        show(items)
        ids = [each["call_id"] for each in items if each["type"] == "function_call"]
        if not ids:
            return
        history += keep(items)
        history += [{"type": "function_call_output", "call_id": e, "output": "sent"} for e in ids]


def gemini(keep):
    history = [{"role": "user", "parts": [{"text": QUESTION["content"]}]}]
    tools = [{"functionDeclarations": [{"name": "get_order"}]}]
    path = "/v1beta/models/gemini-3-pro-preview:generateContent"
    while True:
        parts = post(path, contents=history, tools=tools)["candidates"][0]["content"]["parts"]
        show(parts)
        names = [each["functionCall"]["name"] for each in parts if "functionCall" in each]
        if not names:
            return
        history.append({"role": "model", "parts": keep(parts)})
        results = [{"functionResponse": {"name": each, "response": {}}} for each in names]
        history.append({"role": "user", "parts": results})


def cut(block):
    return {key: value[:255] if key in STATE else value for key, value in block.items()}


def known_keys(block):
    return {key: value for key, value in block.items() if key not in STATE}


def cut_in_place(block):
    for key in block.keys() & STATE:
        block[key] = block[key][:255]


@dataclass
class Thinking:
    type: str
    thinking: str


def parse(block):
    return Thinking("thinking", block["thinking"]) if block["type"] == "thinking" else block


def to_wire(block):
    return asdict(block) if isinstance(block, Thinking) else block


def without_empty(blocks):
    return [each for each in blocks if each.get("thinking") != ""]


def first_text(blocks):
    return {"type": "text", "text": next(e["text"] for e in blocks if e["type"] == "text")}


def calls_in(blocks):
    return [each for each in blocks if each["type"] == "tool_use"]


def assemble(blocks):
    return [first_text(blocks), *calls_in(blocks)]


def call_of(part):
    return dict(part["functionCall"])


def rewrap(parts):
    return [{"functionCall": call_of(each)} if "functionCall" in each else each for each in parts]


def cut_inline(blocks):
    return [e | {"signature": e["signature"][:255]} if "signature" in e else e for e in blocks]


WAYS = {
    "cut": lambda blocks: [cut(each) for each in blocks],
    "known_keys": lambda blocks: [*map(known_keys, blocks)],
    "cut_in_place": lambda blocks: [cut_in_place(each) or each for each in blocks],
    "parse": lambda blocks: [*map(to_wire, [parse(each) for each in blocks])],
}

if __name__ == "__main__":
    dialect, way = sys.argv[1:]
    globals()[dialect](WAYS.get(way) or globals()[way])
