"""Masking text that is spread over a stream's events, and is whole only once they are merged."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress

from replay.dialects import MALFORMED, framing, sse, surrogates
from replay.model import JSON
from replay.redaction.masks import unpadded

_Mask = Callable[[str], str]
"""Returns a text of the same length, which `unpadded` makes ready to write."""


def has_events(body: str) -> bool:
    """Whether a body is server-sent events, a JSON list of events, or one event a line."""
    return framing.is_stream(body) or body.lstrip("\ufeff \r\n").startswith("[") or "}\n{" in body


def mask_across_events(body: str, mask: _Mask) -> str:
    """Return the body with only those events written anew that held part of a secret."""
    with suppress(*MALFORMED):
        listed = json.loads(body.removeprefix("\ufeff"))
        return _written(listed) if _mask_in_place({0: listed}, mask) else body
    lines = body.split("\n")
    events = _events(lines)
    for number in _mask_in_place(events, mask):
        line = lines[number]
        lead, ending = "data: " * sse.is_stream(line), "\r" * line.endswith("\r")
        lines[number] = lead + _written(events[number]) + ending
    return "\n".join(lines)


def merged_texts(body: str) -> list[str]:
    """Return each text of a stream with its pieces joined, and the lines that are no events."""
    lines = [body] if _events([body]) else body.split("\n")
    events = _events(lines)
    others = (line for number, line in enumerate(lines) if line and number not in events)
    runs: dict[JSON, list[str]] = defaultdict(list)
    for event in events.values():
        for part, owner, key in _parts(event, ()):
            runs[part].append(owner[key])
    return [*map("".join, runs.values()), *others]


def _events(lines: list[str]) -> dict[int, JSON]:
    events: dict[int, JSON] = {}
    for number, line in enumerate(lines):
        with suppress(*MALFORMED):
            if line:
                events[number] = json.loads(line.removeprefix("\ufeff").removeprefix("data:"))
    return events


def _parts(value: JSON, path: tuple[JSON, ...]) -> Iterator[tuple[JSON, JSON, JSON]]:
    """Like `_strings`, but one block's text does not run on into that of the next."""
    if isinstance(value, list):
        for at, each in enumerate(value):
            here = (*path, at)
            yield from [(here, value, at)] if isinstance(each, str) else _parts(each, path)
    elif isinstance(value, dict):
        path += tuple(str(value[key]) for key in value if key.lower().endswith(("type", "index")))
        for key, each in value.items():
            here = (*path, key)
            yield from [(here, value, key)] if isinstance(each, str) else _parts(each, here)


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
                owner[key] = unpadded(piece)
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
