"""The tools that a request offers, in any dialect, and which of them the client runs."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from replay.model import JSON, Request
from replay.wire import shapes

SCHEMA = ("parameters", "input_schema", "parametersJsonSchema", "parameters_json_schema")
_ITEMS_WITH_TOOLS = ("additional_tools", "tool_search_output")


def _taking(**examples: str) -> JSON:
    properties = {key: {"type": "string", "examples": [each]} for key, each in examples.items()}
    return {"type": "object", "properties": properties, "required": [*properties]}


_FREE_FORM = _taking(input="example")
_TYPED = {
    "bash": _taking(command="pwd"),
    "computer": _taking(action="screenshot"),
    "memory": _taking(command="view", path="/memories"),
    "text_editor": _taking(command="view", path="."),
}
"""The tools that Anthropic defines and the client runs, with arguments that change nothing."""


class Offered(NamedTuple):
    """One tool that the client runs."""

    declaration: JSON
    schema: JSON
    namespace: str | None
    free_form: bool
    """Whether it takes plain text. Its schema then has one property, `input`, for that text."""
    read_only: bool | None


def in_items(items: JSON) -> list[JSON]:
    """Return the tools that the items of a Responses history add to the request's own."""
    holders = (item for item in mappings(items) if item.get("type") in _ITEMS_WITH_TOOLS)
    return [tool for item in holders for tool in mappings(item.get("tools"))]


def declared(request: Request) -> list[JSON]:
    """Return every tool that the request offers, whoever runs it."""
    added = (tool for each in request.messages for tool in in_items(each.raw.get("items")))
    specs = map(_from_spec, mappings(shapes.at(request.parameters, "toolConfig.tools")))
    return [*mappings(shapes.at(request.parameters, "tools")), *added, *filter(None, specs)]


def _from_spec(tool: JSON) -> JSON:
    """Return one of Converse's tools as the other dialects write it. A cache point is None."""
    if isinstance(spec := tool.get("toolSpec"), dict):
        return spec | {"parameters": shapes.at(spec, "inputSchema.json")}
    name = shapes.at(tool, "systemTool.name")
    return name and {"type": "systemTool", "name": name}


def of_client(request: Request) -> dict[str, Offered]:
    """Return the tools that the client runs, by name. Of two with one name, the first is kept."""
    found: dict[str, Offered] = {}
    for each in _offered(declared(request), None):
        found.setdefault(each.declaration["name"], each)
    return found


def of_server(request: Request) -> set[str]:
    """Return the names and types of the tools that the server runs."""
    own = (tool for tool in declared(request) if not any(_offered([tool], None)))
    names = {str(name) for tool in own for name in (tool.get("name"), tool.get("type")) if name}
    return names - of_client(request).keys()


def free_text(arguments: str) -> str:
    """Return the input of a call to a free-form tool, written as itself or as `{"input": …}`."""
    given = shapes.unpacked(arguments)
    wrapped = isinstance(given, dict) and given.keys() == {"input"}
    return given["input"] if wrapped and isinstance(given["input"], str) else arguments


def mappings(value: JSON) -> list[JSON]:
    listed = value if isinstance(value, list) else [value]
    return [each for each in listed if isinstance(each, dict)]


def _offered(tools: JSON, namespace: str | None) -> Iterator[Offered]:
    for tool in mappings(tools):
        kind = re.sub(r"_\d{8}$", "", str(tool.get("type") or "function"))
        if kind == "namespace":
            yield from _offered(tool.get("tools"), tool.get("name"))
        elif kind in ("function", "custom", *_TYPED):
            listed = tool.get("functionDeclarations") or tool.get("function_declarations")
            for each in mappings(listed or tool.get(kind) or tool):
                if isinstance(each.get("name"), str):
                    schema = next(iter(mappings([each.get(key) for key in SCHEMA])), None)
                    free_form = kind == "custom" and schema is None
                    schema = _FREE_FORM if free_form else schema or _TYPED.get(kind)
                    yield Offered(each, schema, namespace, free_form, _read_only(tool, each))


def _read_only(*declarations: JSON) -> bool | None:
    """Return what MCP's annotations say, in either spelling. One that admits to writing wins."""
    hints = {
        key.replace("_", "").lower().removesuffix("hint"): value
        for each in declarations
        for holder in mappings([each, each.get("annotations"), each.get("_meta")])
        for key, value in holder.items()
        if isinstance(value, bool)
    }
    return False if hints.get("destructive") else hints.get("readonly")
