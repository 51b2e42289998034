"""An agent with no dependencies, which starts quickly. Its flags give it habits and faults."""

import argparse
import json
import os
import sys
import urllib.request
from pathlib import Path

parser = argparse.ArgumentParser()
parser.add_argument("--url", default=os.environ.get("OPENAI_BASE_URL"))
parser.add_argument("--model", default="deepseek-v4-pro")
parser.add_argument("--tools", default="get_order")
parser.add_argument("--agent", default="plain")
parser.add_argument("--lose", action="store_true", help="drop the reasoning at once")
parser.add_argument("--drop", default="", help="drop these keys of each turn")
parser.add_argument("--send-as", help="return the reasoning under this name")
parser.add_argument("--own-ids", action="store_true", help="replace the ids of the calls")
parser.add_argument("--store", type=Path, help="keep the conversation in this file")
parser.add_argument("--store-loses", action="store_true")
parser.add_argument("--needs-call", action="store_true")
parser.add_argument("--job", action="store_true", help="take the user turns from the job")
parser.add_argument("--echo-input", action="store_true")
given = parser.parse_args()
schema = {"type": "object", "properties": {"id": {"type": "integer"}}, "required": ["id"]}
tools = [
    {"type": "function", "function": {"name": name, "parameters": schema}}
    for name in filter(None, given.tools.split(","))
]


def ask(messages):
    body = json.dumps({"model": given.model, "messages": messages, "tools": tools}).encode()
    headers = {"content-type": "application/json", "user-agent": given.agent}
    request = urllib.request.Request(f"{given.url}/chat/completions", body, headers)
    with urllib.request.urlopen(request) as response:
        return json.load(response)["choices"][0]["message"]


def without_reasoning(message):
    return {key: value for key, value in message.items() if key != "reasoning_content"}


if given.echo_input:
    print("read", repr(sys.stdin.read()))
history = json.loads(given.store.read_text()) if given.store and given.store.exists() else []
questions = [each["user"] for each in json.load(sys.stdin)["turns"]] if given.job else [None]
for question in questions:
    history.append({"role": "user", "content": question or f"Question {len(history)}"})
    turn = ask(history)
    if given.needs_call and "tool_calls" not in turn:
        sys.exit("no call came")
    while turn.get("tool_calls"):
        for number, call in enumerate(turn["tool_calls"]) if given.own_ids else ():
            call["id"] = f"own_{len(history)}_{number}"
        if given.send_as:
            turn[given.send_as] = turn.pop(
                "reasoning" if "reasoning" in turn else "reasoning_content"
            )
        turn = {key: value for key, value in turn.items() if key not in given.drop.split(",")}
        history.append(without_reasoning(turn) if given.lose else turn)
        for call in turn["tool_calls"]:
            print("ran", call["function"]["name"], call["function"]["arguments"])
            history.append({"role": "tool", "tool_call_id": call["id"], "content": "sent"})
        turn = ask(history)
    history.append(turn)
if given.store:
    kept = [*map(without_reasoning, history)] if given.store_loses else history
    given.store.write_text(json.dumps(kept))
