"""How Interactions asks for a call or for JSON."""

from replay.model import JSON


def tool_choice(mode: str, tool: str | None) -> JSON:
    word = "any" if mode == "required" else mode
    choice = {"allowed_tools": {"mode": word, "tools": [tool]}} if tool else word
    return {"generation_config": {"tool_choice": choice}}


def answer_format(described: JSON) -> JSON:
    schema = {"schema": described["schema"]} if described else {}
    return {"response_format": {"type": "text", "mime_type": "application/json"} | schema}
