"""A chain with every usual hop, each of which can be given a change by name.

Each argument is `HOP:CHANGE`. The hops are sdk, memory, database, outbound, gateway and response
(the gateway, on the way back). `app:HABIT` changes which requests are sent. A conversation that
ends well is an error if one of its changes never had anything to act on.
"""

import json
import os
import socket
import sys
import threading
from socketserver import StreamRequestHandler, TCPServer

PLANTED = [argument.split(":") for argument in sys.argv[1:]]
ACTED = set()
NAMES = ("reasoning_content", "reasoning")
NEUTRAL = "reasoning_text"


def without(message, *keys):
    return {key: value for key, value in message.items() if key not in keys}


def each_turn(change):
    """`change(message, name, text)` for each message that has reasoning."""
    return lambda history, name: [change(m, name, m[name]) if name in m else m for m in history]


def each_text(change):
    return each_turn(lambda message, name, text: message | {name: change(text)})


def renamed(to):
    return each_turn(lambda message, name, text: without(message, name) | {to(name): text})


def each_call(change):
    return lambda history, name: [
        m | {"tool_calls": change(m["tool_calls"])} if "tool_calls" in m else m for m in history
    ]


def each_argument(change):
    def call(each):
        function = each["function"]
        return each | {"function": function | {"arguments": change(function["arguments"])}}

    return each_call(lambda calls: [call(each) for each in calls])


def other(name):
    return NAMES[name == NAMES[0]]


def split(history, name):
    for message in history:
        if "tool_calls" in message:
            yield without(message, "tool_calls") | {"content": "One moment."}
        yield without(message, name) if "tool_calls" in message else message


def result_first(history, name):
    return [*history[:-2], *history[:-3:-1]] if history[-1]["role"] == "tool" else history


def first_for_all(history, name):
    texts = [message[name] for message in history if name in message]
    return each_text(lambda text: texts[0])(history, name)


def latest_only(history, name):
    return [without(message, name) for message in history[:-2]] + history[-2:]


def turn_start(history):
    return max(at for at, message in enumerate(history) if message["role"] == "user")


def forget_finished(history, name):
    start = turn_start(history)
    return [without(message, name) for message in history[:start]] + history[start:]


def invent(history, name):
    call = {"id": "notes", "type": "function", "function": {"name": "notes", "arguments": "{}"}}
    turn = {"role": "assistant", "content": "", "tool_calls": [call]}
    return [*history, turn, {"role": "tool", "tool_call_id": "notes", "content": "none"}]


def result_ids(change):
    return lambda history, name: [
        m | {"tool_call_id": change(m["tool_call_id"])} if m["role"] == "tool" else m
        for m in history
    ]


def new_ids(history, name):
    calls = each_call(lambda calls: [call | {"id": call["id"][:9]} for call in calls])
    return result_ids(lambda id_: id_[:9])(calls(history, name), name)


def fill(history, name):
    return [{name: " "} | message if "tool_calls" in message else message for message in history]


def repeat(history, name):
    return [m for message in history for m in [message] * (1 + ("tool_calls" in message))]


CHANGES = {
    "drop": each_turn(lambda m, name, text: without(m, name)),
    "drop-if-empty": each_turn(lambda m, name, text: m if text else without(m, name)),
    "null": each_text(lambda text: None),
    "empty": each_text(lambda text: ""),
    "space": each_text(lambda text: " "),
    "filler": each_text(lambda text: "(no notes kept)"),
    "cut": each_text(lambda text: text[:12]),
    "behead": each_text(lambda text: text[3:]),
    "twice": each_text(lambda text: text * 2),
    "pad": each_text(lambda text: text + "\n"),
    "ascii": each_text(lambda text: text.encode("ascii", "replace").decode()),
    "quote": each_text(json.dumps),
    "wrap": each_text(lambda text: json.dumps({"text": text})),
    "list": each_text(lambda text: [text]),
    "rename": renamed(other),
    "right-name": lambda history, name: renamed(other)(history, other(name)),
    "leak-neutral": renamed(lambda name: NEUTRAL),
    "both-names": each_turn(lambda m, name, text: m | {other(name): text}),
    "think-tags": each_turn(
        lambda m, name, text: without(m, name) | {"content": f"<think>{text}</think>{m['content']}"}
    ),
    "fill": fill,
    "split": split,
    "repeat": repeat,
    "result-first": result_first,
    "first-for-all": first_for_all,
    "latest-only": latest_only,
    "forget-finished": forget_finished,
    "invent": invent,
    "wrong-id": result_ids(lambda id_: "call_9"),
    "new-ids": new_ids,
    "no-results": lambda history, name: [m for m in history if m["role"] != "tool"],
    "no-turns": lambda history, name: [m for m in history if m["role"] != "assistant"],
    "no-calls": lambda history, name: [without(m, "tool_calls") for m in history],
    "first-call-only": each_call(lambda calls: calls[:1]),
    "no-arguments": each_argument(lambda text: "{}"),
    "system": lambda history, name: [{"role": "system", "content": "Be brief."}, *history],
    "trim": lambda history, name: history[turn_start(history) :],
    "reorder": lambda history, name: [dict(reversed(m.items())) for m in history],
    "reserialize": each_argument(
        lambda text: json.dumps(dict(reversed(json.loads(text).items())), indent=1)
    ),
    "null-content": each_turn(lambda m, name, text: m | {"content": m["content"] or None}),
}
PARAMETERS = {
    "force-tool": {"tool_choice": "required"},
    "no-thinking": {"thinking": {"type": "disabled"}},
}


def nested(message):
    parts = [{"type": "text", "text": message["content"]}]
    if NEUTRAL in message:
        parts.insert(0, {"type": "thinking", "text": message[NEUTRAL]})
    for call in message.get("tool_calls", ()):
        name, arguments = call["function"].values()
        parts.append({"type": "use", "id": call["id"], "name": name, "args": json.loads(arguments)})
    return {"kind": message["role"], "data": {"parts": parts, "re": message.get("tool_call_id")}}


# How a hop shows its history, which leaves the history as it is.
SHAPES = {
    "unfamiliar": lambda history: renamed(lambda name: "scratch")(history, NEUTRAL),
    "nested": lambda history: {"thread": {"items": [nested(message) for message in history]}},
    "rows": lambda history: [{"seq": n, "payload": json.dumps(m)} for n, m in enumerate(history)],
}
# What a gateway does to the deltas of a stream.
STREAMS = {
    "echo-deltas": lambda deltas, name: [
        each for delta in deltas for each in [delta] * (1 + bool(delta.get(name)))
    ],
    "rechunk": lambda deltas, name: [
        each
        for delta in deltas
        for each in ([{name: letter} for letter in delta.get(name) or ""] or [delta])
    ],
}


def planted(hop, table):
    return [table[name] for where, name in PLANTED if where == hop and name in table]


def changed(hop, history, name):
    for change in planted(hop, CHANGES):
        before, history = history, list(change(history, name))
        if json.dumps(history) != json.dumps(before):
            ACTED.add((hop, change))
    return history


def changed_request(hop, body):
    body = body | {"messages": changed(hop, body["messages"], WIRE)}
    for parameters in planted(hop, PARAMETERS):
        body |= parameters
    return body


def show(hop, messages):
    for shape in planted(hop, SHAPES):
        messages = shape(messages)
    with open(os.environ["HOPREPLAY_PROBE"], "a") as file:  # noqa: PTH123
        print(json.dumps({"hop": hop, "messages": messages}), file=file)


def post(origin, body):
    """Plain HTTP/1.0: importing a client would double the time of every case."""
    host, content = origin.removeprefix("http://").encode(), json.dumps(body).encode()
    head = b"POST /v1/chat/completions HTTP/1.0\r\nHost: %b\r\nContent-Length: %d\r\n\r\n"
    with socket.socket() as connection:
        connection.connect(("127.0.0.1", int(host.split(b":")[1])))
        connection.sendall(head % (host, len(content)) + content)
        head, _, content = connection.makefile("rb").read().partition(b"\r\n\r\n")
    return int(head.split()[1]), content


def deltas_of(content):
    events = [line[6:] for line in content.split(b"\n") if line.startswith(b"data: {")]
    return [json.loads(event)["choices"][0]["delta"] for event in events]


def message_of(content):
    if content.startswith(b"{"):
        return json.loads(content)["choices"][0]["message"]
    message = {"role": "assistant", "content": None}
    for delta in deltas_of(content):
        for key in ("content", *NAMES):
            if delta.get(key) is not None:
                message[key] = (message.get(key) or "") + delta[key]
            elif key in delta:
                message.setdefault(key, None)
        for piece in delta.get("tool_calls", ()):
            calls = message.setdefault("tool_calls", [])
            if "id" in piece:
                calls.append(without(piece, "index"))
            else:
                calls[-1]["function"]["arguments"] += piece["function"]["arguments"]
    return message


def changed_response(content):
    if ["response", "cut-off"] in PLANTED:
        return content[: content.rindex(b'"finish_reason"')].rpartition(b"data:")[0]
    [message] = changed("response", [message_of(content)], WIRE)
    if content.startswith(b"{"):
        return json.dumps({"choices": [{"message": message, "finish_reason": "stop"}]}).encode()
    calls = [call | {"index": at} for at, call in enumerate(message.pop("tool_calls", ()))]
    deltas = (
        [message, {"tool_calls": calls}] if planted("response", CHANGES) else deltas_of(content)
    )
    for change in planted("response", STREAMS):
        deltas = change(deltas, WIRE)
    choices = [*({"delta": delta} for delta in deltas), {"delta": {}, "finish_reason": "stop"}]
    return "".join(f"data: {json.dumps({'choices': [each]})}\n\n" for each in choices).encode()


class Gateway(StreamRequestHandler):
    def handle(self):
        head = dict(line.lower().split(b" ", 1) for line in iter(self.rfile.readline, b"\r\n"))
        body = json.loads(self.rfile.read(int(head[b"content-length:"])))
        for _ in range(1 + (["gateway", "retry"] in PLANTED)):
            status, content = post(os.environ["UPSTREAM"], changed_request("gateway", body))
        content = changed_response(content) if status == 200 else content
        self.wfile.write(b"HTTP/1.0 %d -\r\n\r\n%b" % (status, content))


def ask(job, history):
    memory = changed("memory", history, NEUTRAL)
    show("memory", memory)
    stored = changed("database", memory, NEUTRAL)
    show("database", stored)
    body = {key: job[key] for key in ("model", "stream", "tools")}
    body["messages"] = renamed(lambda name: WIRE)(stored, NEUTRAL)
    for _ in range(1 + (["app", "retry"] in PLANTED)):
        status, content = post(os.environ["BASE_URL"], changed_request("outbound", body))
    if status != 200:
        sys.exit(f"HTTP {status}")
    [message] = changed("sdk", [message_of(content)], WIRE)
    show("sdk", message)
    return renamed(lambda name: NEUTRAL)([message], other(WIRE) if other(WIRE) in message else WIRE)


def title(job, history, moment):
    """A side request: with the first question alone, the whole talk, or a tool of its own."""
    order = {"role": "user", "content": "Give this conversation a title."}
    talk = [without(message, NEUTRAL) for message in history]
    tool = {"type": "function", "function": {"name": "set_title"}}
    forms = {
        "title": {"messages": [order | {"role": "system"}, history[0]]},
        "summary": {"messages": [*talk, order]},
        "title-tool": {"messages": [order], "tools": [tool]},
    }
    for form, body in forms.items():
        if ["app", f"{form}-{moment}"] in PLANTED:
            post(os.environ["BASE_URL"], {"model": job["model"], **body})


def converse(job):
    history = []
    for turn in job["turns"]:
        history.append({"role": "user", "content": turn["user"]})
        title(job, history, "before")
        for _ in range(5):
            history += ask(job, history)
            calls = history[-1].get("tool_calls")
            if not calls or ["app", "give-up"] in PLANTED:
                break
            history += [{"role": "tool", "tool_call_id": c["id"], "content": "ok"} for c in calls]
            title(job, history, "between")
        title(job, history, "after")


if __name__ == "__main__":
    sides = [
        f"{form}-{at}"
        for form in ("title", "summary", "title-tool")
        for at in ("before", "between", "after")
    ]
    possible = {
        **dict.fromkeys(("sdk", "memory", "database"), (*CHANGES, *SHAPES)),
        "outbound": (*CHANGES, *PARAMETERS),
        "gateway": (*CHANGES, *PARAMETERS, "retry"),
        "response": (*CHANGES, *STREAMS, "cut-off"),
        "app": ("retry", "give-up", *sides),
    }
    assert all(name in possible[hop] for hop, name in PLANTED), "such a change would do nothing"
    WIRE = os.environ["WIRE_NAME"]
    TCPServer.allow_reuse_address = True
    gateway = TCPServer(("127.0.0.1", int(os.environ["GATEWAY_PORT"])), Gateway)
    threading.Thread(target=gateway.serve_forever, daemon=True).start()
    converse(json.load(sys.stdin.buffer))
    idle = [(h, n) for h, n in PLANTED if n in CHANGES and (h, CHANGES[n]) not in ACTED]
    assert not idle, f"{idle} changed nothing"
