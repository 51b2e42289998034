"""Stand-ins for texts, which keep how the texts relate to each other and nothing else.

A stand-in is drawn from a counter, never from the text, so neither the text nor its length can be
worked out from it. Equal texts get equal stand-ins, and related texts get related ones.
"""

import base64
import re
from collections import defaultdict
from collections.abc import Collection, Hashable, Iterator, Mapping
from itertools import pairwise

from replay.bundle.derived_texts import DerivedTexts, Part, whole
from replay.dialects import ALL_KEYS
from replay.tracking.checks import markers
from replay.wire import shapes

_MARKERS = re.compile(f"({'|'.join((markers.MARKERS, *ALL_KEYS.id_marks))})")
"""Template markers and id prefixes. They are kept, because the checks depend on them."""
_BEFORE_A_NAME = re.compile(r"""(?s)(?<=\{).*(?=["']name["']: ?["'])|\w+(?= to=)""")
"""What a model may write freely between the start of a call and the tool's name."""
_LONG_BLANK = 16
"""An answer with this much white space shows a model that was stuck."""
_BLANKS = ("", " ", "\n", "\n\n")
_RANDOM_END = "_9x8y7z6w5v"
_SPREAD = 0x4F1BBCDCBB
"""An odd multiplier, which keeps draws distinct and stops consecutive ones from looking alike."""


class StandIns:
    def __init__(
        self, derived: DerivedTexts, ids: Mapping[str, bool], public: Collection[str | float]
    ) -> None:
        """`ids` says of each call id whether it is random. Its stand-in will be too.

        The texts and numbers in `public` stand for themselves.
        """
        self._derived, self._ids, self.public = derived, ids, public
        self._drawn: dict[Hashable, int] = {}
        self._made: dict[str, str] = {}
        self._cuts: dict[str, set[int]] = defaultdict(set)
        for parts in derived.parts.values():
            for part in parts:
                self._cuts[part.source] |= {part.start, part.end}

    def __call__(self, text: str) -> str:
        if text in self.public:
            return text
        if text not in self._made:
            parts = self._derived.parts.get(text)
            self._made[text] = (
                self._slice(whole(text))
                if not parts
                else "".join(self._part(text, each) for each in parts)
            )
        return self._made[text]

    def settle(self, text: str, stand_in: str) -> None:
        self._made[text] = stand_in

    def token(self, identity: Hashable) -> str:
        return f"masked_{self._letters(identity)}"

    def number(self, value: float) -> float:
        if value in self.public:
            return value
        return 10_000 + self._draw(value) + (0.5 if value % 1 else 0)

    def _draw(self, identity: Hashable) -> int:
        return self._drawn.setdefault(identity, len(self._drawn) + 1)

    def _letters(self, identity: Hashable) -> str:
        spread = self._draw(identity) * _SPREAD % 2**35
        return base64.b32encode((spread << 5).to_bytes(5)).decode().lower()[:7]

    def _part(self, text: str, part: Part) -> str:
        if part.change == "alphabet":
            return self(part.source).replace("+", "-")
        if part.change == "damage":
            return self(part.source).rstrip()[:-1] + "_" + self._letters(text)[-3:]
        if part == whole(part.source) and len(part.source) < len(text):
            return self(part.source)
        return self._slice(part)

    def _slice(self, part: Part) -> str:
        """Mask a text piece by piece, so that a piece's stand-in occurs in the text's stand-in."""
        inside = (at for at in self._cuts[part.source] if part.start < at < part.end)
        cuts = pairwise(sorted({part.start, *inside, part.end}))
        opaque = part.source in self._derived.opaque
        return "".join(self._plain(part.source[a:b], opaque) for a, b in cuts)

    def _plain(self, text: str, opaque: bool) -> str:
        if self._ids.get(text) is False:
            return f"id_{self._letters(text)}"
        if opaque and not shapes.is_reference(text):  # base64 in which the two alphabets differ
            return f"{self._letters(text)}+masked{self._letters(text)[::-1]}AAA"[:20]
        if text in self._derived.unlisted:  # its length may be all that shows it to be state
            return self.token(text) * 3
        if text in self._derived.blobs:  # and a shorter one could hide nothing
            return self.token(text) * 4
        masked, end = "", 0
        for start, stop in sorted(_markup(text)):
            masked += self._word(text[end:start]) + text[max(start, end) : stop]
            end = max(end, stop)
        masked += self._word(text[end:])
        return masked + _RANDOM_END if text in self._ids else masked

    def _word(self, text: str) -> str:
        if text in _BLANKS:
            return text
        if text.isspace():
            blank = "\t" + f"{self._draw(text):b}".replace("0", " ").replace("1", "\t")
            return blank.rjust(_LONG_BLANK, "\n") if len(text) >= _LONG_BLANK else blank
        return self.token(text)


def _markup(text: str) -> Iterator[tuple[int, int]]:
    """Yield the spans of a text's markers, and of the syntax around the name in a written call."""
    yield from (found.span() for found in _MARKERS.finditer(text))
    for call in markers.WRITTEN_CALL.finditer(text):
        start, end = call.span(call.lastindex or 0)
        free = _BEFORE_A_NAME.search(text, call.start(), start)
        yield call.start(), free.start() if free else start
        yield free.end() if free else start, start
        yield end, max(call.end(), end + bool(text.startswith(tuple("\"'> \n:{("), end)))
