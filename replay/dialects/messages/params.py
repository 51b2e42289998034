"""How Messages asks for a call or for JSON."""

from replay.model import JSON


def tool_choice(mode: str, tool: str | None) -> JSON:
    if tool:
        return {"tool_choice": {"type": "tool", "name": tool}}
    return {"tool_choice": {"type": "any" if mode == "required" else mode}}


def answer_format(described: JSON) -> JSON:
    if described is None:
        return None
    return {"output_config": {"format": {"type": "json_schema", "schema": described["schema"]}}}
