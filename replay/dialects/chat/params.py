"""How Chat Completions asks for a call or for JSON. A scenario's steps are written in this way."""

from replay.model import JSON
from replay.wire import shapes

CHOICE, FORMAT = "tool_choice", "response_format"


def write_choice(mode: str, tool: str | None) -> JSON:
    return {CHOICE: {"type": "function", "function": {"name": tool}} if tool else mode}


def write_format(described: JSON) -> JSON:
    if described is None:
        return {FORMAT: {"type": "json_object"}}
    return {FORMAT: {"type": "json_schema", "json_schema": described}}


def choice_in(params: JSON) -> tuple[str, str | None] | None:
    """Return the arguments of `write_choice` that give the choice in `params`, if there are any."""
    if isinstance(tool := shapes.at(params, f"{CHOICE}.function.name"), str):
        return "required", tool
    return (params[CHOICE], None) if params.get(CHOICE) in ("auto", "none", "required") else None


def asks_for_json(params: JSON) -> bool:
    has_schema = isinstance(shapes.at(params, f"{FORMAT}.json_schema.schema"), dict)
    return isinstance(params.get(FORMAT), dict) and (has_schema or params == write_format(None))
