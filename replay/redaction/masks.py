"""Masking one secret in text, however it is escaped, and also where only one end of it is left."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from urllib.parse import quote

from replay.model import JSON

FILLERS = "*#~^"
"""What masks are made of. Secrets of one length get different ones, so that a swap still shows."""
SHORTEST = 8
"""Anything shorter is a dummy such as `EMPTY`, and masking it would garble ordinary words."""
MASK = re.compile("|".join(f"{re.escape(each * SHORTEST)}+" for each in FILLERS))
"""Spelt out, because `re` skips ahead to a literal and not to a counted repeat."""
PADDING = "\uffff"
"""Follows a mask that is shorter than the escaped text it covers, so that positions are kept."""
_LETTER_ESCAPES = {"\n": "n", "\r": "r", "\t": "t"}


class Secret:
    def __init__(self, value: str, choose_filler: Callable[[str], str]) -> None:
        self.value, self._choose_filler = value, choose_filler
        self._unescaped = max(re.split(r"[^A-Za-z0-9_-]", value), key=len)
        size = min(12, len(value) // 2)
        is_key = size >= SHORTEST and re.fullmatch(r"\w[\w+/=.~-]+", value)
        self._head, self._tail = (
            end if is_key and not end.isdigit() else "" for end in (value[:size], value[-size:])
        )
        self.signs = tuple(filter(None, (self._head, self._tail))) or (value,)
        """A text in which there is something to mask holds one of these, once it is unescaped."""
        self.clues = {each[:SHORTEST] for each in (self._unescaped, self._head, self._tail) if each}
        """Such a text holds one of these too, however it is escaped."""

    def mask_whole(self, text: str, padding: str = "") -> str:
        """The mask has the secret's own length, so that two spellings of a value stay equal."""
        if self._unescaped not in text:
            return text
        size = len(self.value)
        return self._spellings.sub(
            lambda found: self._filler * size + padding * (len(found[0]) - size), text
        )

    def mask_ends(self, text: str) -> str:
        """Mask the start or the end of a key, as a hop leaves it that cuts a text in two."""
        while self._head and (start := text.find(self._head)) >= 0:
            size = len(common_start([self.value, text[start : start + len(self.value)]]))
            text = text[:start] + self._filler * size + text[start + size :]
        at = 0
        while self._tail and (at := text.find(self._tail, at)) >= 0:
            at += len(self._tail)
            before = text[max(0, at - len(self.value)) : at]
            start = at - len(common_start([self.value[::-1], before[::-1]]))
            start += text[start - 1 : start] == "\\"  # the `n` of `\n` is no part of the key
            text = text[:start] + self._filler * (at - start) + text[at:]
        return text

    @cached_property
    def _filler(self) -> str:
        """Digits stay digits, since the same ones may occur in a JSON number."""
        return "9" if self.value.isdigit() else self._choose_filler(self.value)

    @cached_property
    def _spellings(self) -> re.Pattern[str]:
        return re.compile("".join(map(_spelled, self.value)))


def common_start(texts: Sequence[str]) -> str:
    """Return the longest text that all of them begin with."""
    first, last = min(texts, default=""), max(texts, default="")
    return first[: next((at for at, each in enumerate(first) if each != last[at]), None)]


def _spelled(character: str) -> str:
    """Return a pattern for a character: as it is, in a URL, and in JSON within JSON."""
    if re.fullmatch(r"[A-Za-z0-9_-]", character):
        return character
    units = character.encode("utf-16-be", "surrogatepass").hex(" ", 2).split()
    forms = (
        "".join(rf"\\{{1,4}}u(?i:{unit})" for unit in units),
        rf"\\{{1,7}}{_LETTER_ESCAPES.get(character, re.escape(character))}",
        f"(?i:{re.escape(quote(character, safe='', errors='surrogatepass'))})",
        re.escape(character),
    )
    return f"(?:{'|'.join(forms)})"


def behind_masks(masked: JSON, real: JSON) -> Iterator[str]:
    """Yield the texts of `real` that a redacted copy of it has masks for."""
    if masked == real:
        return
    if isinstance(masked, dict) and isinstance(real, dict):
        for key in masked.keys() & real.keys():
            yield from behind_masks(masked[key], real[key])
    elif isinstance(masked, list) and isinstance(real, list):
        for pair in zip(masked, real, strict=False):
            yield from behind_masks(*pair)
    elif isinstance(masked, str) and isinstance(real, str) and len(masked) == len(real):
        yield from (real[mask.start() : mask.end()] for mask in MASK.finditer(masked))
