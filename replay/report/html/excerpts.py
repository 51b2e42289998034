"""Long texts, shortened so that their ends and their differences stay in sight."""

from itertools import takewhile
from typing import NamedTuple

_CONTEXT, _CHANGED = 160, 300


class Excerpt(NamedTuple):
    before: str
    changed: str
    after: str


def shortened(text: str, most: int = 4000) -> str:
    """Return the text, or its start and its end with a count of what lies between them."""
    half = most // 2
    if len(text) <= most:
        return text
    return f"{text[:half]} [… {len(text) - 2 * half:,} characters left out …] {text[-half:]}"


def difference(text: str, other: str) -> Excerpt:
    """Return the part of `text` in which it differs from `other`, with a little on each side."""
    start = _shared(text, other)
    end = len(text) - _shared(text[start:][::-1], other[start:][::-1])
    return Excerpt(
        "…" * (start > _CONTEXT) + text[max(start - _CONTEXT, 0) : start],
        shortened(text[start:end], _CHANGED),
        text[end : end + _CONTEXT] + "…" * (end + _CONTEXT < len(text)),
    )


def _shared(one: str, other: str) -> int:
    return sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], zip(one, other, strict=False)))
