"""How Responses asks for a call or for JSON."""

from replay.model import JSON


def tool_choice(mode: str, tool: str | None) -> JSON:
    return {"tool_choice": {"type": "function", "name": tool} if tool else mode}


def answer_format(described: JSON) -> JSON:
    kind = "json_schema" if described else "json_object"
    return {"text": {"format": {"type": kind} | (described or {})}}
