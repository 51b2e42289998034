"""Rewriting a body's JSON, and the fragments of text in a stream's events, in any dialect."""

import json
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from copy import deepcopy
from itertools import accumulate, groupby, pairwise
from typing import NamedTuple

from replay.dialects import ALL_KEYS, MALFORMED
from replay.model import JSON
from replay.wire import aws_events, framing, json_lines, json_text, shapes, sse
from replay.wire.json_text import compact

_TEXTS = (*ALL_KEYS.texts, *ALL_KEYS.arguments)
_SAID_ONCE = re.compile(r"(?i)name|(finish_?|done_)reason|.*signature|data")


class Fragment(NamedTuple):
    holder: dict[str, JSON]
    key: str
    address: tuple[JSON, ...]
    """This is equal for all the fragments of one text."""

    @property
    def text(self) -> str:
        return str(self.holder[self.key])

    @property
    def takes_text(self) -> bool:
        return bool(self.text) or isinstance(self.holder[self.key], _Rest)

    @property
    def is_arguments(self) -> bool:
        return any(word in str(self.address) for word in ALL_KEYS.arguments)


def fragments(
    value: JSON, address: tuple[JSON, ...] = (), in_delta: bool = False
) -> Iterator[Fragment]:
    """Yield the text fragments in an event. An error, and a call that is never split, have none."""
    if isinstance(value, list):
        for each in value:
            yield from fragments(each, address, in_delta)
    elif isinstance(value, dict):
        in_delta |= not address and any(key in value for key in ALL_KEYS.delta_marks)
        # A call gives its type in the first fragment only.
        keys = ("index",) if "function" in value else ALL_KEYS.address
        here = (*address, *(str(value.get(key)) for key in keys))
        for key, each in value.items():
            if isinstance(each, str) and (key == "delta" or (in_delta and key in _TEXTS)):
                yield Fragment(value, key, (*here, key))
            elif key not in (*ALL_KEYS.unsplit, "error"):
                yield from fragments(each, (*here, key), in_delta or key in ALL_KEYS.deltas)


def runs(events: Sequence[JSON]) -> list[list[Fragment]]:
    """Return the fragments, grouped by the text that they belong to.

    A name that follows complete arguments starts a new call, and a signature ends the text that it
    signs.
    """
    closed: list[list[Fragment]] = []
    open_: dict[JSON, list[Fragment]] = defaultdict(list)
    for event in events:
        for fragment in fragments(event):
            if fragment.holder.get("name") and fragment.key == "arguments":
                before = "".join(each.text for each in open_[fragment.address])
                if shapes.unpacked(before) is not before:
                    closed.append(open_.pop(fragment.address))
            open_[fragment.address].append(fragment)
            if any(map(fragment.holder.get, ALL_KEYS.signatures)):
                closed.append(open_.pop(fragment.address))
    return [run for run in (*closed, *open_.values()) if run]


def merged(events: Sequence[JSON], kept_apart: int = 0) -> list[JSON]:
    """Merge neighbouring events that differ only in their fragments.

    The first `kept_apart` events of each such group stay as they are.
    """
    kept = []
    for _, alike in groupby(events, _shape):
        stretch = list(alike)
        rest = stretch[kept_apart:]
        for same in zip(*map(fragments, rest), strict=True):
            same[-1].holder[same[-1].key] = "".join(fragment.text for fragment in same)
        kept += stretch[:kept_apart] + rest[-1:]
    return kept


def halved(events: Sequence[JSON]) -> list[JSON]:
    """Split each event that holds only text in two, so that a client has something to merge."""
    halves = []
    for event in events:
        if any(fragment.text for fragment in fragments(event)) and not _said_once(event):
            halves.append(first := deepcopy(event))
            for ours, theirs in zip(fragments(first), fragments(event), strict=True):
                theirs.holder[theirs.key] = _Rest() if ours.text else ""
        halves.append(event)
    return halves


class _Rest(str):
    """The second half of a fragment. It is empty until `distribute` gives it its share."""


def distribute(text: str, run: Sequence[Fragment], kind: Callable[[str], str]) -> None:
    """Spread `text` evenly over those fragments of `run` that held text before."""
    shares = list(accumulate(fragment.takes_text for fragment in run))
    ends = [len(text) * share // max(shares[-1], 1) for share in shares]
    for fragment, (start, end) in zip(run, pairwise([0, *ends]), strict=True):
        fragment.holder[fragment.key] = kind(text[start:end])


def renumbered(events: Sequence[JSON]) -> list[JSON]:
    return [
        each | {key: at for key in ALL_KEYS.event_number if key in each}
        if isinstance(each, dict)
        else each
        for at, each in enumerate(events)
    ]


def _shape(event: JSON) -> JSON:
    """Return a value that is equal for two events that can be merged."""
    places = {(id(fragment.holder), fragment.key) for fragment in fragments(event)}

    def blanked(value: JSON) -> JSON:
        if isinstance(value, dict):
            kept = (key for key in value if value is not event or key not in ALL_KEYS.per_event)
            return [(key, (id(value), key) in places or blanked(value[key])) for key in kept]
        return [*map(blanked, value)] if isinstance(value, list) else repr(value)

    return blanked(event) if places and not _said_once(event) else object()


def _said_once(event: JSON) -> bool:
    """Whether it holds something that a client must not get twice, such as a call's name."""
    if isinstance(event, list):
        return any(map(_said_once, event))
    if not isinstance(event, dict) or isinstance(event.get("delta"), str):
        return False
    return any(
        (each and _SAID_ONCE.fullmatch(key)) or _said_once(each) for key, each in event.items()
    )


def is_error(event: JSON) -> bool:
    return bool(shapes.at(event, "type") == "error")


def rewritten(
    body: str, whole: Callable[[JSON], JSON], streamed: Callable[[list[JSON]], list[JSON]]
) -> str | None:
    """Return the body as `whole` or `streamed` changes its JSON, or None if it is not JSON."""
    try:
        parsed = framing.parsed(body) if framing.is_stream(body) else json.loads(body)
    except MALFORMED:
        return None
    if json_lines.is_stream(body):
        return json_text.escaped("".join(map(json_lines.event, streamed(parsed))))
    if not sse.is_stream(body):
        return compact(streamed(parsed) if isinstance(parsed, list) else whole(parsed))
    named = body.lstrip().startswith("event:")
    events = (
        f"event: {_type(each)}\n{sse.event(each)}" if named and _type(each) else sse.event(each)
        for each in streamed(parsed)
    )
    text = aws_events.opening(body) + "".join(events)
    return json_text.escaped(text) + (sse.DONE if body.rstrip().endswith("[DONE]") else "")


def _type(event: JSON) -> str | None:
    names = (shapes.at(event, key) for key in ALL_KEYS.event_name)
    return next((name for name in names if name and isinstance(name, str)), None)
