"""Choosing which of an app's own tools the scripted model may call, and with what arguments.

A real app's tools do real things, so a tool is chosen only if it says that it reads.
"""

import json
import re
from collections.abc import Iterable, Sequence

from replay.model import JSON, Call, Tool

_READS = "get list read search find lookup show view describe glob grep ls"
_WRITES = """
ack acknowledge activate add and append apply approve archive assign ban block book buy cancel
charge claim clean cleanup clear close commit confirm copy create deactivate del delete deploy
destroy disable dismiss download drop edit empty enable erase eval exec execute flush forward
grant import insert install invite join kill launch leave lock make mark merge modify move new
notify or overwrite patch pay place pop post prune publish purchase purge push put rebuild refresh
refund register reindex reject remove rename replace reply reserve reset restart restore revert
revoke rm rotate run save schedule sell send set share shutdown sign start stop store submit
subscribe sync terminate then toggle transfer trash trigger truncate unlock unsubscribe update
upload upsert wipe write
"""
_SAMPLES: dict[str, JSON] = {"boolean": False, "null": None}
_FORMATS = {
    "date": "2025-01-01",
    "date-time": "2025-01-01T00:00:00Z",
    "time": "00:00:00Z",
    "email": "user@example.invalid",
    "uri": "http://example.invalid/",
    "url": "http://example.invalid/",
    "uuid": "00000000-0000-4000-8000-000000000000",
}
_DEEPEST = 8
_LARGEST = 1000


def choose_call(offered: Iterable[Tool], wanted: Sequence[Call]) -> Call | None:
    """Return a call to the first `wanted` tool on offer, or else to one that only reads."""
    tools = {tool.name: tool for tool in offered}
    for call in wanted:
        if call.name in tools:
            return call if call.arguments else call_to(tools[call.name])
    safe = min(filter(only_reads, tools.values()), key=_risk, default=None)
    return call_to(safe) if safe else None


def call_to(tool: Tool) -> Call:
    """Return a call with arguments made from the tool's schema."""
    arguments = sample({"type": "object"} | tool.parameters)
    return Call("", tool.name, arguments if isinstance(arguments, str) else json.dumps(arguments))


def only_reads(tool: Tool) -> bool:
    if tool.read_only is not None:
        return tool.read_only
    words = set(_words(tool.name))
    return bool(words & set(_READS.split())) and not words & set(_WRITES.split())


def _words(name: str) -> list[str]:
    return [word.lower() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", name)]


def _risk(tool: Tool) -> tuple[bool, bool, bool, int]:
    """The safest tool stays on this machine, begins with its verb, and needs few arguments.

    A search comes after a plain read, since it may walk a whole disk or be paid for.
    """
    words, required = _words(tool.name), tool.parameters.get("required")
    verb_first = tool.read_only or words[0] in _READS.split()
    remote = bool({"web", "url", "http", "internet"} & set(words))
    searches = bool({"search", "find", "glob", "grep"} & set(words))
    return remote, not verb_first, searches, len(required) if isinstance(required, list) else 0


def sample(schema: JSON, root: JSON = None, depth: int = 0) -> JSON:
    """Return a value that fits a JSON Schema, with only the properties that it requires."""
    if not isinstance(schema, dict) or depth > _DEEPEST:
        return None
    root = root or schema
    if "const" in schema:
        return schema["const"]
    if given := schema.get("enum") or schema.get("examples"):
        return given[0]
    if schema.get("default") is not None:
        return schema["default"]
    if reference := schema.get("$ref"):
        named = root.get("$defs") or root.get("definitions") or {}
        return sample(named.get(reference.rpartition("/")[2]), root, depth + 1)
    if choices := schema.get("anyOf") or schema.get("oneOf") or schema.get("allOf"):
        return sample(choices[0], root, depth + 1)
    kinds = schema.get("type") or ("object" if "properties" in schema else "string")
    kind = (kinds if isinstance(kinds, str) else kinds[0]).lower()
    if kind == "object":
        properties, required = schema.get("properties") or {}, schema.get("required") or ()
        return {name: sample(properties.get(name, {}), root, depth + 1) for name in required}
    if kind == "array":
        count = min(max(int(schema.get("minItems", 1)), 1), _DEEPEST)
        return [sample(schema.get("items", {}), root, depth + 1)] * count
    if kind in ("integer", "number"):
        least = schema.get("minimum", schema.get("exclusiveMinimum", 0) + 1)
        return min(max(least, 1), schema.get("maximum", max(least, 1)))
    text = "example".ljust(min(int(schema.get("minLength", 0)), _LARGEST), "e")
    text = _FORMATS.get(schema.get("format", ""), text[: int(schema.get("maxLength", _LARGEST))])
    return _SAMPLES.get(kind, text)
