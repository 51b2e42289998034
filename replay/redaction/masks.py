"""Masking one secret in text, however it is escaped, and also where only one end of it is left."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from urllib.parse import quote

from replay.model import JSON

FILLERS = "*#~^"
"""What masks are made of. Secrets of one length get different ones, so that a swap still shows."""
SHORTEST = 8
"""No mask is shorter. A shorter secret could be a word, so it is masked only beside its name."""
MASK = re.compile("|".join(f"{re.escape(each * SHORTEST)}+" for each in FILLERS))
"""Spelt out, because `re` skips ahead to a literal and not to a counted repeat."""
PADDING = "\uffff"
"""Follows a mask that is shorter than the escaped text it covers, so that positions are kept."""
_WHOLE_MASK = "\ufffe"
"""Stands in padded text for a mask that is longer than the text it covers."""
_HIDDEN = re.compile(rf"[{FILLERS}]+|<[\w -]+>|\[[\w -]+\]")
"""A mask of ours, or another recorder's placeholder such as `[REDACTED]`."""
_BESIDE = "\0"
_LETTER_ESCAPES = {"\n": "n", "\r": "r", "\t": "t"}


def beside(name: str, value: str) -> str:
    """Return a secret that is masked only as the value of `name`, or with no name, as a word."""
    return f"{name}{_BESIDE}{value}"


def secret_for(text: str, choose_filler: Callable[[str], str]) -> "Secret | None":
    """Return what masks a secret, or None for what is a mask already or too short to be safe."""
    name, named, value = text.rpartition(_BESIDE)
    if not value or _HIDDEN.fullmatch(value):
        return None
    if named:
        return _NamedSecret(name, value, choose_filler)
    return Secret(value, choose_filler) if len(value) >= SHORTEST else None


def unpadded(text: str, *, same_length: bool = False) -> str:
    """Return padded text as it is to be written. With `same_length`, no mask grows."""
    if same_length:
        text = re.sub(f"{_WHOLE_MASK}{PADDING}*", lambda mask: "*" * len(mask[0]), text)
    return text.replace(PADDING, "").replace(_WHOLE_MASK, "*" * SHORTEST)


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
        self.whole_clues = (self._unescaped,)
        """A text that has the whole secret holds this, however it is escaped."""
        self.end_clues = tuple(filter(None, (self._head, self._tail)))
        """A text that has one end of it holds one of these."""

    def match_filler(self, whole: "Secret") -> None:
        """If this is `whole` cut short, mask both alike, so that it still shows as a cut."""
        if whole._head and whole.value.startswith(self.value):
            filler = whole._filler
            self._choose_filler = lambda _: filler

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
        if not any(each in text for each in self.end_clues):
            return text
        for spans in (self._starts, self._ends):
            pieces, done = [], 0
            for start, end in spans(text):
                pieces += [text[done:start], self._filler * (end - start)]
                done = end
            text = "".join((*pieces, text[done:]))
        return text

    def _starts(self, text: str) -> Iterator[tuple[int, int]]:
        end = 0
        while self._head and (start := text.find(self._head, end)) >= 0:
            end = start + len(common_start([self.value, text[start : start + len(self.value)]]))
            yield start, end

    def _ends(self, text: str) -> Iterator[tuple[int, int]]:
        end = 0
        while self._tail and (at := text.find(self._tail, end)) >= 0:
            earliest, end = end, at + len(self._tail)
            before = text[max(earliest, end - len(self.value)) : end]
            start = end - len(common_start([self.value[::-1], before[::-1]]))
            start += text[start - 1 : start] == "\\"  # the `n` of `\n` is no part of the key
            yield start, end

    @cached_property
    def _filler(self) -> str:
        """Digits stay digits, since the same ones may occur in a JSON number."""
        return "9" if self.value.isdigit() else self._choose_filler(self.value)

    @cached_property
    def _spellings(self) -> re.Pattern[str]:
        return re.compile("".join(map(_spelled, self.value)))


class _NamedSecret(Secret):
    """A secret that is too short or too much like a word to be masked wherever it appears."""

    def __init__(self, name: str, value: str, choose_filler: Callable[[str], str]) -> None:
        super().__init__(value, choose_filler)
        self._name, self.signs, self.end_clues, self._head = name, (value,), (), ""

    def mask_whole(self, text: str, padding: str = "") -> str:
        def mask(found: re.Match[str]) -> str:
            lead, size = found[1], len(self.value)
            covered = len(found[0]) - len(lead)
            if size >= SHORTEST:
                return lead + self._filler * size + padding * (covered - size)
            return lead + (_WHOLE_MASK + padding * (covered - 1) if padding else "*" * SHORTEST)

        return self._spellings.sub(mask, text) if self._unescaped in text else text

    @cached_property
    def _filler(self) -> str:
        return self._choose_filler(self.value)

    @cached_property
    def _spellings(self) -> re.Pattern[str]:
        name, value = ("".join(map(_spelled, each)) for each in (self._name, self.value))
        quote = r"""(?:\\{0,7}(?:["']|u002[27]))"""
        equals = r"(?:[=:]|\\{1,4}u003[dD])"
        lead = rf"{name}{quote}?\]? *{equals} *b?{quote}?(?:(?i:bearer|basic|token) +)?"
        if self.value.isdigit():  # a JSON number has to stay one
            lead += r"""(?<!":)(?<!": )"""
        word_start = r"(?<![\w-])|(?<=\\[nrt])"
        return re.compile(rf"({lead if name else word_start}){value}(?![\w{PADDING}])", re.ASCII)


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
