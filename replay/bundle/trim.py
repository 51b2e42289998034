"""A request without the messages and tools that a finding does not need."""

import json
from collections.abc import Collection, Sequence
from itertools import pairwise

from replay.bundle.bodies import compact
from replay.bundle.replies import in_two_parts
from replay.dialects import DIALECTS, portable, shapes
from replay.model import JSON, Call, Exchange, Message, Request


def trimmed(
    exchange: Exchange, request: Request, wanted: Collection[int | None], calls: Sequence[Call]
) -> str:
    """`wanted` are the indexes of the model's turns that stay. `calls` are those that they make."""
    body = json.loads(exchange.request) if exchange.method else {}
    key = DIALECTS[request.dialect].HISTORY
    if isinstance(body.get(key), list):
        spans = pairwise([*(message.index for message in request.messages), len(body[key])])
        kept = zip(spans, _needed(request.messages, wanted), strict=True)
        body[key] = [
            in_two_parts(item) for (a, b), needed in kept if needed for item in body[key][a:b]
        ]
    if isinstance(body.get("tools"), list):
        body["tools"] = _tools(body["tools"], calls) or body["tools"][:1]
    return compact(body) if exchange.method else exchange.request


def _needed(messages: Sequence[Message], wanted: Collection[int | None]) -> list[bool]:
    """A turn takes its results along, and the question before it."""
    keep: list[bool] = []
    for message in messages:
        if message.role == "tool" and keep and message.index not in wanted:
            keep.append(keep[-1])
        else:
            keep.append(message.role != "assistant" or message.index in wanted)
    unasked = True
    for at in reversed(range(len(messages))):
        if messages[at].role == "user":
            keep[at], unasked = unasked, False
        elif keep[at] and messages[at].role != "system":
            unasked = True
    return keep


def _tools(tools: JSON, calls: Sequence[Call]) -> list[JSON]:
    kept = []
    for tool in tools if isinstance(tools, list) else ():
        inner = tool.get("function", tool) if isinstance(tool, dict) else None
        if not isinstance(inner, dict):
            continue
        if declared := _tools(inner.get("functionDeclarations"), calls):
            kept.append({"functionDeclarations": declared})
        elif made := [call for call in calls if call.name == inner.get("name")]:
            for key in portable.SCHEMA:
                _narrow(inner.get(key), made)
            kept.append(tool)
    return kept


def _narrow(schema: JSON, calls: Sequence[Call]) -> None:
    """Only the arguments that were passed."""
    passed = [each for call in calls if isinstance(each := shapes.unpacked(call.arguments), dict)]
    if isinstance(schema, dict) and isinstance(listed := schema.get("properties"), dict):
        unused = [name for name in listed if not any(name in each for each in passed)]
        schema["properties"] = {name: listed[name] for name in listed if name not in unused}
        if isinstance(schema.get("required"), list):
            schema["required"] = [name for name in schema["required"] if name not in unused]
