"""Masking text that is spread over a stream's events, and is whole only once they are merged."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress

from replay.dialects import MALFORMED, framing, sse, surrogates
from replay.model import JSON
from replay.redaction.masks import PADDING

_Mask = Callable[[str], str]
"""Returns a text of the same length, in which `PADDING` stands for nothing."""


def has_events(body: str) -> bool:
    """Whether a body is server-sent events, a JSON list of events, or one event a line."""
    return framing.is_stream(body) or body.lstrip("\ufeff \r\n").startswith("[") or "}\n{" in body


def mask_across_events(body: str, mask: _Mask) -> str:
    """Return the body with only those events written anew that held part of a secret."""
    with suppress(*MALFORMED):
        listed = json.loads(body.removeprefix("\ufeff"))
        return _written(listed) if _mask_in_place({0: listed}, mask) else body
    lines = body.split("\n")
    events: dict[int, JSON] = {}
    for number, line in enumerate(lines):
        with suppress(*MALFORMED):
            events[number] = json.loads(line.removeprefix("\ufeff").removeprefix("data:"))
    for number in _mask_in_place(events, mask):
        line = lines[number]
        lead, ending = "data: " * sse.is_stream(line), "\r" * line.endswith("\r")
        lines[number] = lead + _written(events[number]) + ending
    return "\n".join(lines)


def _mask_in_place(events: dict[int, JSON], mask: _Mask) -> set[int]:
    """Mask the strings at each path as one text. Return the numbers of the events that changed."""
    runs: dict[JSON, list[tuple[int, JSON, JSON]]] = defaultdict(list)
    for number, event in events.items():
        for path, owner, key in _strings(event, ()):
            runs[path].append((number, owner, key))
    changed = set()
    for run in runs.values():
        masked, at = mask("".join(owner[key] for _, owner, key in run)), 0
        for number, owner, key in run:
            piece = masked[at : (at := at + len(owner[key]))]
            if piece != owner[key]:
                owner[key] = piece.replace(PADDING, "")
                changed.add(number)
    return changed


def _strings(value: JSON, path: tuple[str, ...]) -> Iterator[tuple[JSON, JSON, JSON]]:
    """Yield each string's path without list positions, its container, and its key there."""
    if isinstance(value, dict | list):
        for key, each in value.items() if isinstance(value, dict) else enumerate(value):
            here = (*path, key) if isinstance(key, str) else path
            yield from [(here, value, key)] if isinstance(each, str) else _strings(each, here)


def _written(event: JSON) -> str:
    return surrogates.escaped(json.dumps(event, ensure_ascii=False, separators=(",", ":")))
