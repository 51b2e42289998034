"""Rewriting a body's JSON, whether it came whole or as events."""

import json
from collections.abc import Callable

from replay.dialects import MALFORMED
from replay.model import JSON
from replay.wire import aws_events, framing, json_lines, sse, surrogates


def compact(value: JSON) -> str:
    return surrogates.escaped(json.dumps(value, ensure_ascii=False, separators=(",", ":")))


def rewritten(
    body: str, whole: Callable[[JSON], JSON], streamed: Callable[[list[JSON]], list[JSON]]
) -> str | None:
    """Return the body as `whole` or `streamed` changes its JSON, or None if it is not JSON."""
    try:
        parsed = framing.parsed(body) if framing.is_stream(body) else json.loads(body)
    except MALFORMED:
        return None
    if json_lines.is_stream(body):
        return surrogates.escaped("".join(map(json_lines.event, streamed(parsed))))
    if not sse.is_stream(body):
        return compact(streamed(parsed) if isinstance(parsed, list) else whole(parsed))
    named = body.lstrip().startswith("event:")
    events = (
        f"event: {_type(each)}\n{sse.event(each)}" if named and _type(each) else sse.event(each)
        for each in streamed(parsed)
    )
    text = aws_events.opening(body) + "".join(events)
    return surrogates.escaped(text) + sse.DONE * body.rstrip().endswith("[DONE]")


def _type(event: JSON) -> str | None:
    kind = event.get("type") or event.get("event_type") if isinstance(event, dict) else None
    return kind if isinstance(kind, str) else None
