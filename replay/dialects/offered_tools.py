"""The tools that a request offers, and which of them the client runs."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from replay.dialects.dialect import Layout
from replay.dialects.parts import mappings
from replay.model import JSON
from replay.wire import shapes


class Offered(NamedTuple):
    """One tool that the client runs."""

    declaration: JSON
    schema: JSON
    namespace: str | None
    free_form: bool
    """Whether it takes plain text. Its schema then has one property, `input`, for that text."""
    read_only: bool | None


def of_client(declared: JSON, layout: Layout) -> dict[str, Offered]:
    """Return the tools that the client runs, by name. Of two with one name, the first is kept."""
    found: dict[str, Offered] = {}
    for each in _offered(declared, layout, None):
        found.setdefault(each.declaration["name"], each)
    return found


def free_text(arguments: str) -> str:
    """Return the input of a call to a free-form tool, written as itself or as `{"input": …}`."""
    given = shapes.unpacked(arguments)
    wrapped = isinstance(given, dict) and given.keys() == {"input"}
    return given["input"] if wrapped and isinstance(given["input"], str) else arguments


def _offered(tools: JSON, layout: Layout, namespace: str | None) -> Iterator[Offered]:
    typed = dict(layout.typed_tools)
    for tool in mappings(tools):
        kind = re.sub(r"_\d{8}$", "", str(tool.get("type") or "function"))
        if kind == "namespace":
            yield from _offered(tool.get("tools"), layout, tool.get("name"))
        elif kind in ("function", "custom", *typed):
            group = next(filter(None, map(tool.get, layout.tool_groups)), None)
            for each in mappings(group or tool.get(kind) or tool):
                if not isinstance(each.get("name"), str):
                    continue
                schema = next(iter(mappings([*map(each.get, layout.schema)])), None)
                if free_form := kind == "custom" and schema is None:
                    schema = _taking([("input", "example")])
                elif not schema and kind in typed:
                    schema = _taking(typed[kind])
                yield Offered(each, schema, namespace, free_form, _read_only(tool, each))


def _taking(examples: Iterable[tuple[str, str]]) -> JSON:
    properties = {key: {"type": "string", "examples": [each]} for key, each in examples}
    return {"type": "object", "properties": properties, "required": [*properties]}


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
