"""How Converse asks for a call or for JSON."""

import json

from replay.model import JSON


def tool_choice(mode: str, tool: str | None) -> JSON:
    if mode == "none":
        return None
    choice = {"tool": {"name": tool}} if tool else {"any" if mode == "required" else mode: {}}
    return {"toolConfig": {"toolChoice": choice}}


def answer_format(described: JSON) -> JSON:
    if described is None:
        return None
    named = {"name": described.get("name", "answer"), "schema": json.dumps(described["schema"])}
    text_format = {"type": "json_schema", "structure": {"jsonSchema": named}}
    return {"outputConfig": {"textFormat": text_format}}
