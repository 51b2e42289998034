"""The dialect of a body that was recorded without its URL."""

from contextlib import suppress

from replay.dialects import DIALECTS, MALFORMED, Dialect, shapes
from replay.model import JSON

_ANTHROPIC_BLOCKS = ("tool_use", "tool_result", "redacted_thinking")


def dialect_of_request(body: JSON) -> Dialect | None:
    if not isinstance(body, dict):
        return None
    if isinstance(body.get("messages"), list):
        return DIALECTS["messages" if _is_anthropic(body) else "chat"]
    if "contents" in body:
        return DIALECTS["gemini"]
    items = body.get("input")  # an embedding request has one too, of plain texts
    typed = isinstance(items, list) and any(isinstance(item, dict) for item in items)
    asks = items and body.keys() & {"tools", "instructions", "reasoning", "store", "stream"}
    return DIALECTS["responses"] if typed or asks else None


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
