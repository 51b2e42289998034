"""How Cohere asks for a call or for JSON."""

from replay.model import JSON


def tool_choice(mode: str, tool: str | None) -> JSON:
    if tool:
        return None
    return {} if mode == "auto" else {"tool_choice": mode.upper()}


def answer_format(described: JSON) -> JSON:
    schema = {"json_schema": described["schema"]} if described else {}
    return {"response_format": {"type": "json_object"} | schema}
