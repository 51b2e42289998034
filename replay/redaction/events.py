"""Masking text that is spread over a stream's events, and is whole only once they are merged.

Parsing an event costs ten times as much as relaying it. These strings are enough to show that a
stream holds no key, as nearly none does.
"""

import json
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import groupby

from replay.dialects import MALFORMED
from replay.model import JSON
from replay.redaction.masks import common_start, unpadded
from replay.redaction.scanning import characters_of
from replay.wire import framing, json_text, sse

_EDGE = "\0"
_ESCAPE = re.compile(r"(?:\\u[0-9a-fA-F]{4})+|\\[\\/bfnrt]")
_STRING = re.compile(r'(?:[^"\\\n]++|\\.)*+')


def _frame(body: str) -> str | None:
    """Return what most events have between one piece of text and the next, with its quotes."""
    middle = len(body) // 2
    events = body[middle : middle + 4096].split("\n\n")[1:-1]
    tail, head = map(common_start, ([each[::-1] for each in events], events))
    shared = f"{tail[::-1]}\n\n{head}"
    # A poor guess costs only time, if it begins and ends with a quote, and begins after no name.
    found = re.search(r'(?s)"(?!\s*:).*"', shared)
    return found[0] if found else None


@lru_cache(1)  # a response is searched for new keys, and then for the known ones
def condensed(body: str) -> str:
    """A text that has the same stretches between quotes, without what every event repeats."""
    frame = _frame(body)
    return '"'.join((*set(body.split(frame)), frame)) if frame else body


def _with_runs_joined(body: str) -> str:
    """Return the stream with one event for each run of events that differ in one string alone."""
    frame = _frame(body)
    if not (frame and frame.endswith((':"', ': "'))):
        return body
    parts, joined = body.split(frame), list[str]()
    pieces = set(filter(_STRING.fullmatch, set(parts)))
    for are_pieces, group in groupby(parts, pieces.__contains__):
        run = list(group)
        joined += ["".join(run)] if are_pieces else run
    return frame.join(joined)


def _unescaped(literal: str) -> str:
    return _ESCAPE.sub(lambda escape: characters_of(escape[0]), literal)


class Literals:
    """Names, values and what stands between them, all alike. An escaped quote ends one too."""

    def __init__(self, stream: str) -> None:
        self._all = {
            (_unescaped(each) if "\\" in each else each).casefold()
            for each in set(condensed(stream).split('"'))
        }
        self._joined = _EDGE.join(("", *self._all, ""))
        self._last_characters = {_EDGE, *(each[-1:] for each in self._joined.split(_EDGE))}

    def could_spell(self, secret: str, *, ends_word: bool = False) -> bool:
        """False only if no run of the stream's strings holds `secret`, in any letter case.

        With `ends_word`, `token` is not found in `tokens`.
        """
        text = max(secret.casefold().split('"'), key=len)
        reached: list[int] = []
        for cut in range(1, len(text)):
            if text[cut - 1] not in self._last_characters:
                continue
            begun = text[:cut] + _EDGE in self._joined
            if begun or any(text[at:cut] in self._all for at in reached):
                reached.append(cut)
        for end in [text] + [_EDGE + text[at:] for at in reached]:
            if end in self._joined and (
                not ends_word or re.search(f"{re.escape(end)}(?![a-z])", self._joined)
            ):
                return True
        return False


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
        lead = "data: " if sse.is_stream(line) else ""
        ending = "\r" if line.endswith("\r") else ""
        lines[number] = lead + _written(events[number]) + ending
    return "\n".join(lines)


def merged_texts(body: str) -> list[str]:
    """Return each text of a stream with its pieces joined, and the lines that are no events."""
    lines = [body] if _events([body]) else _with_runs_joined(body).split("\n")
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
    return json_text.escaped(json.dumps(event, ensure_ascii=False, separators=(",", ":")))
