"""The fragments of a stream, and which of them make up one text."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from copy import deepcopy
from itertools import accumulate, groupby, pairwise
from typing import NamedTuple

from replay.dialects import shapes
from replay.model import JSON

_TEXTS = (
    "content",
    "reasoning",
    "reasoning_content",
    "refusal",
    "text",
    "summary",
    "thinking",
    "arguments",
    "partial_json",
)
_ADDRESS = ("index", "output_index", "summary_index", "content_index", "type", "thought")
_PER_EVENT = ("sequence_number", "id", "created", "usageMetadata", "usage")
_SAID_ONCE = re.compile(r"(?i)name|finish_?reason|.*signature|data")


class Fragment(NamedTuple):
    holder: dict[str, JSON]
    key: str
    address: tuple[JSON, ...]
    """The same for every fragment of one text."""

    @property
    def text(self) -> str:
        return str(self.holder[self.key])

    @property
    def takes_text(self) -> bool:
        return bool(self.text) or isinstance(self.holder[self.key], _Rest)

    @property
    def is_arguments(self) -> bool:
        return any(word in str(self.address) for word in ("arguments", "partial_json"))


def fragments(
    value: JSON, address: tuple[JSON, ...] = (), live: bool = False
) -> Iterator[Fragment]:
    """Text under a `delta`, or in Gemini's `parts`. What a call or an error holds comes whole."""
    if isinstance(value, list):
        for each in value:
            yield from fragments(each, address, live)
    elif isinstance(value, dict):
        keys = ("index",) if "function" in value else _ADDRESS  # a call says its type once
        here = (*address, *(str(value.get(key)) for key in keys))
        for key, each in value.items():
            if isinstance(each, str) and (key == "delta" or (live and key in _TEXTS)):
                yield Fragment(value, key, (*here, key))
            elif key not in ("functionCall", "error"):
                yield from fragments(each, (*here, key), live or key in ("delta", "parts"))


def runs(events: Sequence[JSON]) -> list[list[Fragment]]:
    """A name after whole arguments starts a new call. A signature ends the text that it signs."""
    closed: list[list[Fragment]] = []
    open_: dict[JSON, list[Fragment]] = defaultdict(list)
    for event in events:
        for fragment in fragments(event):
            if fragment.holder.get("name") and fragment.key == "arguments":
                before = "".join(each.text for each in open_[fragment.address])
                if shapes.unpacked(before) is not before:
                    closed.append(open_.pop(fragment.address))
            open_[fragment.address].append(fragment)
            if fragment.holder.get("signature") or fragment.holder.get("thoughtSignature"):
                closed.append(open_.pop(fragment.address))
    return [run for run in (*closed, *open_.values()) if run]


def merged(events: Sequence[JSON], spared: int = 0) -> list[JSON]:
    """Events in a row that differ only in their fragments become one, but the first `spared`."""
    kept = []
    for _, alike in groupby(events, _shape):
        stretch = list(alike)
        rest = stretch[spared:]
        for same in zip(*map(fragments, rest), strict=True):
            same[-1].holder[same[-1].key] = "".join(fragment.text for fragment in same)
        kept += stretch[:spared] + rest[-1:]
    return kept


def halved(events: Sequence[JSON]) -> list[JSON]:
    """Each event that holds only text becomes two, so that a client has something to merge."""
    halves = []
    for event in events:
        if any(fragment.text for fragment in fragments(event)) and not _said_once(event):
            halves.append(first := deepcopy(event))
            for ours, theirs in zip(fragments(first), fragments(event), strict=True):
                theirs.holder[theirs.key] = _Rest() if ours.text else ""
        halves.append(event)
    return halves


class _Rest(str):
    """The second half of a fragment. It is empty until `deal` gives it its share."""


def deal(text: str, run: Sequence[Fragment], kind: Callable[[str], str]) -> None:
    """Share `text` out evenly over those fragments of `run` that held some."""
    shares = list(accumulate(fragment.takes_text for fragment in run))
    ends = [len(text) * share // max(shares[-1], 1) for share in shares]
    for fragment, (start, end) in zip(run, pairwise([0, *ends]), strict=True):
        fragment.holder[fragment.key] = kind(text[start:end])


def renumbered(events: Sequence[JSON]) -> list[JSON]:
    return [
        each | {"sequence_number": at}
        if isinstance(each, dict) and "sequence_number" in each
        else each
        for at, each in enumerate(events)
    ]


def _shape(event: JSON) -> JSON:
    """Equal for two events that can be merged."""
    places = {(id(fragment.holder), fragment.key) for fragment in fragments(event)}

    def blanked(value: JSON) -> JSON:
        if isinstance(value, dict):
            kept = (key for key in value if value is not event or key not in _PER_EVENT)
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
