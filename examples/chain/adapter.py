"""The outbound mapping, from the app's own shape to the endpoint's request."""

import os
from typing import Any

from client import Message
from faults import PLANTED

SYSTEM = {"role": "system", "content": "Use the tools for anything current, and answer briefly."}
REASONING_FIELD = os.environ.get("APP_REASONING_FIELD") or "reasoning_content"


def request(job: dict[str, Any], history: list[Message]) -> dict[str, Any]:
    messages = [SYSTEM, *map(_on_the_wire, history)]
    body = {"model": job["model"], "stream": job["stream"], "messages": messages}
    if job["tools"]:
        body["tools"] = job["tools"]
    if "tool-choice" in PLANTED:
        body["tool_choice"] = "required"
    return body


def _on_the_wire(record: Message) -> Message:
    message = dict(record)
    if "wrong-id" in PLANTED and "tool_call_id" in message:
        message["tool_call_id"] += "_result"
    if "reasoning_text" not in message:
        return message

    reasoning, name = message.pop("reasoning_text"), REASONING_FIELD
    if "adapter-drop" in PLANTED or ("empty-as-absent" in PLANTED and not reasoning):
        return message
    if "adapter-think-tags" in PLANTED:
        return message | {"content": f"<think>{reasoning or ''}</think>{message['content'] or ''}"}
    if "adapter-rename" in PLANTED:
        name = "reasoning_content" if name == "reasoning" else "reasoning"
    return message | {name: reasoning}
