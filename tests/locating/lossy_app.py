"""An app that loses its reasoning in the way that its argument names. It needs no library."""

import asyncio
import copy
import json
import os
import socket
import sqlite3
import subprocess
import sys
import threading
import urllib.request
from dataclasses import dataclass
from pathlib import Path

KEY = "reasoning_content"
TOOLS = [{"type": "function", "function": {"name": "get_order", "parameters": {"type": "object"}}}]
HISTORY = []


def post(messages, **more):
    body = {"model": "deepseek-v4-pro", "messages": messages, "tools": TOOLS, **more}
    url = os.environ["HOPREPLAY_URL"] + "/v1/chat/completions"
    request = urllib.request.Request(url, json.dumps(body).encode(), method="POST")
    request.add_header("content-type", "application/json")
    return urllib.request.urlopen(request)


def ask(messages):
    return json.load(post(messages))["choices"][0]["message"]


def deltas(messages):
    for line in post(messages, stream=True):
        if line.startswith(b"data: {"):
            for choice in json.loads(line[6:])["choices"]:
                yield choice["delta"]


def for_display(message):
    return {key: value for key, value in message.items() if key != KEY}


def calls_of(message):
    return [dict(call) for call in message.get("tool_calls") or ()]


def results_of(message):
    calls = calls_of(message)
    return [{"role": "tool", "tool_call_id": call["id"], "content": "sent"} for call in calls]


def converse(complete=ask, keep=lambda message: message, history=None):
    history = [] if history is None else history
    history.append({"role": "user", "content": "Where is order 7?"})
    while (message := complete(history)).get("tool_calls"):
        json.dumps(for_display(message), indent=2)
        history += [keep(message), *results_of(message)]


def rebuild(message):
    return {"role": "assistant", "content": message["content"], "tool_calls": calls_of(message)}


def delete(message):
    del message[KEY]
    return message


def cut(message):
    return message | {KEY: message[KEY][:255]}


def move(message):
    return rebuild(message) | {"content": f"<think>{message[KEY]}</think>{message['content']}"}


def rename(message):
    return rebuild(message) | {"reasoning": message[KEY]}


def drop_empty(message):
    return {key: value for key, value in message.items() if value}


@dataclass
class Parsed:
    parts: list
    raw: dict


def to_parts(message):
    parts = [{"thought": message[KEY]}] if message[KEY] else []
    if message["content"]:
        parts.append({"text": message["content"]})
    return Parsed(parts + [{"call": call} for call in message["tool_calls"]], message)


def from_parts(turn):
    message = {"role": "assistant", "content": None, "tool_calls": []}
    for part in turn.parts:
        if "call" in part:
            message["tool_calls"].append(part["call"])
        else:
            message[KEY if "thought" in part else "content"] = part.get("thought", part.get("text"))
    return message


def log_and_rebuild(message):
    json.dumps(for_display(message), indent=4)
    return {"role": "assistant", "content": message["content"], "tool_calls": message["tool_calls"]}


def with_own_locals(message):
    given = locals()
    rebuilt = rebuild(message)
    assert [*given] == ["message"]
    return rebuilt


class Joiner:
    def __init__(self):
        self.texts, self.calls = [], {}

    def feed(self, delta):
        self.texts.append(delta.get("content") or "")
        for call in delta.get("tool_calls") or ():
            if (first := self.calls.setdefault(call["index"], call)) is not call:
                first["function"]["arguments"] += call["function"]["arguments"]

    def message(self):
        calls = [*self.calls.values()]
        return {"role": "assistant", "content": "".join(self.texts), "tool_calls": calls}


def with_a_joiner(history):
    joiner = Joiner()
    for delta in deltas(history):
        joiner.feed(delta)
    return joiner.message()


def store(history):
    kept = [{key: each[key] for key in each if key != KEY} for each in history]
    Path("history.json").write_text(json.dumps(kept))


def resume():
    stored = Path("history.json")
    history = json.loads(stored.read_text()) if stored.exists() else []
    converse(history=history)
    store(history)


def resume_from_a_dump():
    stored = Path("history.json")
    history = json.loads(stored.read_text()) if stored.exists() else []
    converse(history=history)
    with stored.open("w") as file:
        json.dump(outgoing(history), file, indent=2)


def resume_from_lines():
    with Path("history.jsonl").open("a+") as file:
        file.seek(0)
        history = [json.loads(line) for line in file]
        converse(history=history)
        file.writelines(json.dumps(each) + "\n" for each in outgoing(history))


def serve():
    with socket.create_server(("127.0.0.1", int(sys.argv[2]))) as server:
        while True:
            with server.accept()[0] as client:
                if client.recv(1):
                    threading.Thread(target=converse, args=(ask, rebuild)).start()


@dataclass
class Turn:
    role: str
    content: str
    tool_calls: list

    def __repr__(self):
        os._exit(9)

    @property
    def __dict__(self):
        os._exit(9)


def parse(message):
    return Turn(message["role"], message["content"], message["tool_calls"])


def to_wire(turn):
    return {"role": turn.role, "content": turn.content, "tool_calls": turn.tool_calls}


class Memory:
    def __init__(self):
        self.turns, self.originals = [], []

    def add(self, message):
        self.originals.append(message)
        self.turns.append({key: message[key] for key in ("role", "content", "tool_calls")})

    def keep(self, message):
        self.add(message)
        return self.turns[-1]


def remember(message):
    HISTORY.append({"role": "assistant", "content": "", "tool_calls": message["tool_calls"]})


def through_a_global(message):
    remember(message)
    return HISTORY[-1]


def outgoing(history):
    return [{key: each[key] for key in each if key != KEY} for each in history]


def mapped(history):
    return list(map(lambda each: {k: v for k, v in each.items() if k != KEY}, history))  # noqa: C417


def add_delta(message, delta, keys):
    for key in keys:
        message[key] += delta.get(key) or ""
    for call in delta.get("tool_calls") or ():
        if call.get("id"):
            function = {"name": call["function"]["name"], "arguments": ""}
            message["tool_calls"].append({"id": call["id"], "type": "function"})
            message["tool_calls"][-1]["function"] = function
        arguments = call["function"].get("arguments") or ""
        message["tool_calls"][call["index"]]["function"]["arguments"] += arguments


def join(chunks):
    message = {"role": "assistant", "content": "", KEY: "", "tool_calls": []}
    for delta in chunks:
        add_delta(message, delta, ("content", KEY))
    return message


def join_and_strip(chunks):
    message = join(chunks)
    message[KEY] = message[KEY].strip()
    return message


async def events(chunks):
    text, calls = "", {}
    for delta in chunks:
        await asyncio.sleep(0)
        yield delta.get(KEY) or ""
        text += delta.get("content") or ""
        for call in delta.get("tool_calls") or ():
            if calls.setdefault(call["index"], call) is not call:
                calls[call["index"]]["function"]["arguments"] += call["function"]["arguments"]
    yield {"role": "assistant", "content": text, "tool_calls": [*calls.values()]}


async def last_event(history):
    return [each async for each in events(deltas(history))][-1]


def to_row(message):
    return json.dumps({key: message[key] for key in ("role", "content", "tool_calls")})


def in_a_child(message):
    command = [sys.executable, __file__, "child"]
    return json.loads(subprocess.check_output(command, input=json.dumps(message).encode()))


def save(database, message):
    row = message["content"], json.dumps(message["tool_calls"])
    database.execute("insert into turns values (?, ?)", row)


def load(database):
    content, calls = database.execute("select * from turns").fetchall()[-1]
    return {"role": "assistant", "content": content, "tool_calls": json.loads(calls)}


def through_columns(message):
    database = sqlite3.connect(":memory:")
    database.execute("create table turns (content, calls)")
    save(database, message)
    return load(database)


def garble(message):
    return message | {KEY: message[KEY].encode().decode("latin-1")}


def save_garbled(database, message):
    reasoning = message[KEY].encode().decode("latin-1")
    row = message["content"], json.dumps(message["tool_calls"]), reasoning
    database.execute("insert into turns values (?, ?, ?)", row)


def to_columns(message):
    return message["content"], json.dumps(message["tool_calls"]), message[KEY][:255]


def save_columns(database, message):
    row = to_columns(message)
    database.execute("insert into turns values (?, ?, ?)", row)


def load_whole(database):
    content, calls, reasoning = database.execute("select * from turns").fetchone()
    message = {"role": "assistant", "content": content, "tool_calls": json.loads(calls)}
    return message | {KEY: reasoning}


def stored_by(save):
    def keep(message):
        database = sqlite3.connect(":memory:")
        database.execute("create table turns (content, calls, reasoning)")
        save(database, message)
        return load_whole(database)

    return keep


def beside_a_display():
    history = [{"role": "user", "content": "Where is order 7?"}]
    while (message := ask(history)).get("tool_calls"):
        shown = for_display(message)
        print(len(shown))
        calls = message["tool_calls"]
        history.append({"role": "assistant", "content": message["content"], "tool_calls": calls})
        history += results_of(message)


def on_a_thread():
    thread = threading.Thread(target=converse, args=(ask, rebuild))
    thread.start()
    thread.join()


def ask_on_a_thread(history):
    return asyncio.run(asyncio.to_thread(ask, history))


WAYS = {
    "sound": converse,
    "rebuilt": lambda: converse(keep=rebuild),
    "deleted": lambda: converse(keep=delete),
    "cut": lambda: converse(keep=cut),
    "moved": lambda: converse(keep=move),
    "copied-on": lambda: converse(keep=lambda each: copy.deepcopy(to_wire(parse(each)))),
    "on-self": lambda: converse(keep=Memory().keep),
    "global": lambda: converse(keep=through_a_global),
    "comprehension": lambda: converse(lambda history: ask(outgoing(history))),
    "lambda": lambda: converse(lambda history: ask(mapped(history))),
    "after-a-stream": lambda: converse(lambda history: join(deltas(history)), rebuild),
    "stripped": lambda: converse(lambda history: join_and_strip(deltas(history))),
    "async-generator": lambda: converse(lambda history: asyncio.run(last_event(history))),
    "as-json": lambda: converse(keep=lambda each: json.loads(to_row(each))),
    "in-a-child": lambda: converse(keep=in_a_child),
    "child": lambda: print(to_row(json.load(sys.stdin)), end=""),
    "columns": lambda: converse(keep=through_columns),
    "garbled": lambda: converse(keep=garble),
    "garbled-column": lambda: converse(keep=stored_by(save_garbled)),
    "cut-column": lambda: converse(keep=stored_by(save_columns)),
    "beside-a-display": beside_a_display,
    "renamed": lambda: converse(keep=rename),
    "empty": lambda: converse(keep=drop_empty),
    "empty-part": lambda: converse(keep=lambda each: from_parts(to_parts(each))),
    "logged": lambda: converse(keep=log_and_rebuild),
    "own-locals": lambda: converse(keep=with_own_locals),
    "joiner": lambda: converse(with_a_joiner),
    "resume": resume,
    "dump": resume_from_a_dump,
    "lines": resume_from_lines,
    "serve": serve,
    "call": lambda: socket.create_connection(("127.0.0.1", int(sys.argv[2]))).send(b"?"),
    "asked-on-a-thread": lambda: converse(ask_on_a_thread, rebuild),
    "thread": on_a_thread,
}

if __name__ == "__main__":
    WAYS[sys.argv[1]]()
