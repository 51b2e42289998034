"""Rewriting a body's JSON, whether it came whole or as events."""

import json
from collections.abc import Callable

from replay.dialects import MALFORMED, sse, surrogates
from replay.model import JSON


def compact(value: JSON) -> str:
    return surrogates.escaped(json.dumps(value, ensure_ascii=False, separators=(",", ":")))


def rewritten(
    body: str, whole: Callable[[JSON], JSON], streamed: Callable[[list[JSON]], list[JSON]]
) -> str | None:
    """Return the body as `whole` or `streamed` changes its JSON, or None if it is not JSON."""
    try:
        parsed = list(sse.documents(body)) if sse.is_stream(body) else json.loads(body)
    except MALFORMED:
        return None
    if not sse.is_stream(body):
        return compact(streamed(parsed) if isinstance(parsed, list) else whole(parsed))
    named = body.lstrip().startswith("event:")
    events = (
        f"event: {each['type']}\n{sse.event(each)}" if named and _typed(each) else sse.event(each)
        for each in streamed(parsed)
    )
    return surrogates.escaped("".join(events)) + sse.DONE * body.rstrip().endswith("[DONE]")


def _typed(event: JSON) -> bool:
    return isinstance(event, dict) and isinstance(event.get("type"), str)
