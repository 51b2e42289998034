"""The dialect of a body that was recorded without its URL."""

import json
from contextlib import suppress

from replay.dialects import DIALECTS, MALFORMED, Dialect, shapes, sse
from replay.model import JSON

_ANTHROPIC_BLOCKS = ("tool_use", "tool_result", "redacted_thinking")


def dialect_of_request(body: JSON) -> Dialect | None:
    if not isinstance(body, dict):
        return None
    if _holds(body.get("messages"), "role"):
        return DIALECTS["messages" if _is_anthropic(body) else "chat"]
    if _holds(body.get("contents"), "parts"):
        return DIALECTS["gemini"]
    items = body.get("input")  # an embedding request has one too, of plain texts
    typed = _holds(items, "role") or _holds(items, "call_id")
    asks = items and body.keys() & {"tools", "instructions", "reasoning", "store", "stream"}
    return DIALECTS["responses"] if typed or asks else None


def _holds(items: JSON, key: str) -> bool:
    listed = items if isinstance(items, list) else [items]
    return any(isinstance(each, dict) and key in each for each in listed)


def _is_anthropic(body: JSON) -> bool:
    """Where nothing tells the two apart, they read alike."""
    marks = {(path[-1], text) for path, text in shapes.leaves(body["messages"]) if path}
    if marks & {("role", "tool"), ("role", "system")}:
        return False
    return (
        any(("type", kind) in marks for kind in _ANTHROPIC_BLOCKS)
        or "system" in body
        or shapes.at(body, "tools.0.input_schema") is not None
        or ("max_tokens" in body and str(body.get("model")).startswith("claude"))
    )


def dialect_of_reply(body: JSON) -> Dialect | None:
    """`body` is a response, or the list of its events."""
    for dialect in DIALECTS.values():
        with suppress(*MALFORMED):
            whole = dialect.merge(body) if isinstance(body, list) else body
            reply = dialect.read_reply(whole)
            if (message := reply.message) and (message.text or message.calls or message.state):
                return dialect
    return None


def dialect_of_response(text: str) -> Dialect | None:
    """For text that may be anything. Much has Anthropic's `content`, such as a tool's result."""
    try:
        body = list(sse.documents(text)) if sse.is_stream(text) else json.loads(text)
    except MALFORMED:
        return None
    dialect = dialect_of_reply(body)
    return None if dialect is DIALECTS["messages"] and "stop_reason" not in text else dialect
