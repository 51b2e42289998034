"""The fragments of a stream, and which of them make up one text."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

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
_PER_EVENT = ("sequence_number", "created", "usageMetadata", "usage")


class Fragment(NamedTuple):
    holder: dict[str, JSON]
    key: str
    address: tuple[JSON, ...]
    """The same for every fragment of one text."""

    @property
    def text(self) -> str:
        return str(self.holder[self.key])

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
        here = (*address, *(str(value.get(key)) for key in _ADDRESS))
        for key, each in value.items():
            if isinstance(each, str) and (key == "delta" or (live and key in _TEXTS)):
                yield Fragment(value, key, (*here, key))
            elif key not in ("functionCall", "error"):
                yield from fragments(each, (*here, key), live or key in ("delta", "parts"))


def runs(events: Sequence[JSON]) -> list[list[Fragment]]:
    """A named call starts new arguments. A signature ends the text that it signs."""
    closed: list[list[Fragment]] = []
    open_: dict[JSON, list[Fragment]] = defaultdict(list)
    for event in events:
        for fragment in fragments(event):
            if fragment.holder.get("name") and fragment.key == "arguments":
                closed.append(open_.pop(fragment.address, []))
            open_[fragment.address].append(fragment)
            if fragment.holder.get("signature"):
                closed.append(open_.pop(fragment.address))
    return [run for run in (*closed, *open_.values()) if run]


def shortened(events: Sequence[JSON]) -> list[JSON]:
    """Of events that differ only in their fragments, the first stays and the rest become one."""
    stretches: list[list[JSON]] = []
    last = None
    for event in events:
        shape = _shape(event) if any(fragments(event)) else object()
        if shape != last:
            stretches.append([])
        stretches[-1].append(event)
        last = shape
    for _, *rest in stretches:
        for same in zip(*map(fragments, rest), strict=True):
            same[-1].holder[same[-1].key] = "".join(fragment.text for fragment in same)
    return [event for first, *rest in stretches for event in (first, *rest[-1:])]


def _shape(event: JSON) -> JSON:
    places = {(id(fragment.holder), fragment.key) for fragment in fragments(event)}

    def blanked(value: JSON) -> JSON:
        if isinstance(value, dict):
            kept = (key for key in value if key not in _PER_EVENT)
            return [(key, (id(value), key) in places or blanked(value[key])) for key in kept]
        return [*map(blanked, value)] if isinstance(value, list) else repr(value)

    return blanked(event)
