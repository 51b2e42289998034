"""Shorter requests and responses, for a bundle. What is not known to be spare is kept."""

import json
from collections.abc import Sequence
from itertools import pairwise

from replay.bundle import fragments
from replay.dialects import ALL_KEYS, DIALECTS, Dialect, dialect_of
from replay.model import JSON, Call, Exchange, Request
from replay.wire import shapes
from replay.wire.json_text import compact


def short_request(
    text: str, request: Request, needed: Sequence[bool], calls: Sequence[Call]
) -> str:
    """Return the body with only the messages that are `needed`, and the tools that `calls` use."""
    dialect = DIALECTS[request.dialect]
    body, key, short = json.loads(text), dialect.history, dialect.shortening.item
    if isinstance(body.get(key), list):
        spans = pairwise([*(message.index for message in request.messages), len(body[key])])
        kept = (span for span, keep in zip(spans, needed, strict=True) if keep)
        body[key] = [short(item) for start, end in kept for item in body[key][start:end]]
    for path in dialect.layout.tools:
        if isinstance(tools := shapes.at(body, path), list):
            tools[:] = _tools(tools, calls) or tools[:1]
    return compact(body)


def _tools(tools: JSON, calls: Sequence[Call]) -> list[JSON]:
    kept = []
    for tool in tools if isinstance(tools, list) else ():
        if not isinstance(tool, dict):
            continue
        inner = next((tool[key] for key in ALL_KEYS.tool_wrappers if key in tool), tool)
        groups = {key: _tools(shapes.at(inner, key), calls) for key in ALL_KEYS.tool_groups}
        if any(groups.values()):
            kept.append({key: group for key, group in groups.items() if group})
        elif made := [call for call in calls if call.name == shapes.at(inner, "name")]:
            for schema in (shapes.at(inner, key) for key in ALL_KEYS.schema):
                for each in (schema, *(shapes.at(schema, key) for key in ALL_KEYS.json_blocks)):
                    _narrow(each, made)
            kept.append(tool)
    return kept


def _narrow(schema: JSON, calls: Sequence[Call]) -> None:
    """Remove from a tool's schema the arguments that no call passes."""
    passed = [each for call in calls if isinstance(each := shapes.unpacked(call.arguments), dict)]
    if isinstance(schema, dict) and isinstance(listed := schema.get("properties"), dict):
        unused = [name for name in listed if not any(name in each for each in passed)]
        schema["properties"] = {name: listed[name] for name in listed if name not in unused}
        if isinstance(schema.get("required"), list):
            schema["required"] = [name for name in schema["required"] if name not in unused]


def short_reply(exchange: Exchange, *, last: bool) -> str:
    """Return the response without padding and repeated events. No request sends the `last` back."""
    if (dialect := dialect_of(exchange)) is None:
        return exchange.response

    def short_stream(events: list[JSON]) -> list[JSON]:
        """A text's first fragment stays apart, since clients tend to lose that one."""
        kept = [_bare(event, dialect) for event in dialect.shortening.events(events, last)]
        return fragments.renumbered(fragments.merged(kept, kept_apart=1))

    short = fragments.rewritten(exchange.response, lambda body: _bare(body, dialect), short_stream)
    return exchange.response if short is None else short


def _bare(value: JSON, dialect: Dialect, key: str = "") -> JSON:
    rules = dialect.shortening
    if isinstance(value, list):
        return [_bare(each, dialect, key) for each in value]
    if not isinstance(value, dict):
        return value
    if key in rules.items:
        return rules.item(value)
    holds_turn = not value.keys().isdisjoint(dialect.layout.turn)
    listed = rules.members.get(key) or (rules.envelope if holds_turn else "")
    wanted = listed.split() or value.keys() - rules.padding
    return {
        name: _bare(each, dialect, name) if name in (*rules.members, *rules.items) else each
        for name, each in value.items()
        if name in wanted and (each is not None or name not in ("usage", "error"))
    }
