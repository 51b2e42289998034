"""Both ends of a live run: a model for `serve`, and a chain of a few lines."""

import json
import uuid

from replay.fake.schema_values import sample

KEY = "sk-test/4f9a+0c71e2b85d36"

_APP = """
import json, os, subprocess, sys, time
from http.client import HTTPConnection
from replay import probe

job = json.load(sys.stdin)
history = [{"role": "user", "content": job["turns"][0]["user"]}]

def ask():
    tap = HTTPConnection(os.environ["BASE"].removeprefix("http://"))
    body = json.dumps({"model": job["model"], "tools": job["tools"], "messages": history})
    tap.request("POST", "/v1/chat/completions", body, {"authorization": "Bearer the-apps-own"})
    history.append(message := json.load(tap.getresponse())["choices"][0]["message"])
    for call in message.get("tool_calls", ()):
        history.append({"role": "tool", "tool_call_id": call["id"], "content": "wet"})
"""


def direct(url, **more):
    return {"url": url, "model": "m", "contract": "deepseek"} | more


def chain(folder, script="ask(); ask()", *, probes=(), **more):
    """An entry that runs `script`, in which `ask()` plays one round of the tool loop."""
    folder.write("app.py", _APP + script)
    hops = [*({"name": name, "probe": True} for name in probes), {"name": "outbound", "tap": {}}]
    own = {} if "upstream" in more else {"model": "m", "contract": "deepseek"}
    app = {"command": ["{python}", "app.py"], "env": {"BASE": "{taps.outbound}"}, "hops": hops}
    return app | own | more


def posts_only(answer):
    """Like a hosted API, it has none of vLLM's own routes."""
    return lambda received: answer(received) if received.method == "POST" else (404, {})


def _sound_call(tools):
    """Ask for the weather, unless the request has only other tools."""
    offered = {each["function"]["name"]: each["function"] for each in tools or ()}
    if "get_weather" in offered or not offered:
        return {"name": "get_weather", "arguments": '{"city": "Taipei"}'}
    name, tool = next(iter(offered.items()))
    return {"name": name, "arguments": json.dumps(sample(tool.get("parameters") or {}))}


def model(thought="Only the tool can tell.", field="reasoning_content", **extra):
    """Calls a tool once, under a fresh id, and then answers."""

    def answer(received):
        message, finish = (
            {"role": "assistant", "content": f"So: {thought.replace(' ', '  ', 1)}"} | extra,
            "stop",
        )
        if received.body["messages"][-1]["role"] == "user":
            function = _sound_call(received.body.get("tools"))
            call = {"id": f"call_{uuid.uuid4().hex}", "type": "function", "function": function}
            message, finish = message | {"content": "", "tool_calls": [call]}, "tool_calls"
        if not received.body.get("stream"):
            choice = {"index": 0, "message": message | {field: thought}, "finish_reason": finish}
            return 200, {"id": uuid.uuid4().hex, "choices": [choice]}
        choices = [{"delta": {field: thought[at : at + 3]}} for at in range(0, len(thought), 3)]
        choices.append({"delta": message, "finish_reason": finish})
        events = "".join(f"data: {json.dumps({'choices': [each]})}\n\n" for each in choices)
        return 200, f"{events}data: [DONE]\n\n", {"content-type": "text/event-stream"}

    return posts_only(answer)


def refusal(status, message="no", **headers):
    return lambda _: (status, {"error": {"message": message}}, headers)


def in_turn(*answers):
    """Each answer once, and then the last one for ever."""
    left = list(answers)
    return posts_only(lambda received: (left.pop(0) if len(left) > 1 else left[0])(received))
