"""Whether a text is a damaged copy of an issued one, a filler, or something else."""

import base64
import re
from contextlib import suppress
from enum import IntEnum
from functools import lru_cache
from itertools import product

from replay.model import Value
from replay.tracking import thresholds

_CUT_MARK = re.compile(r"(?i)[\[(<][^\[(<]{0,60}[\])>]\W*\Z|\btruncated\W*\Z|</?think(ing)?>")
_DUMMY = re.compile(r"[a-z\W_]+|[A-Z\W_]+|.*\s.*")
"""Words where base64 belongs, such as `skip_thought_signature_validator`."""
_THOUGHT = r"(reasoning|thinking|thoughts?)([ _](content|text|trace|process))?"
_STOCK_WORD = (
    r"(reasoning|thinking|thoughts?|content|tools?|call(s|ing)?|using|no|not|none|empty|dummy"
    r"|placeholder|omitted|redacted|removed|hidden|missing|skipped|(un)?available)\b"
)
_FILLER = re.compile(
    rf"(?i)\W*+([a-z/_]++|\d)?\W*+|\W*+({_STOCK_WORD}\W*+){{2,3}}"
    r"|\[[^\]]*\]|\([^)]*\)|<[^>]*>|\{[^}]*\}"
    rf"|\W*((the|prior|previous|earlier|original) )*{_THOUGHT}:? (for (\w+ ){{1,3}})?(is |was )?"
    r"(unavailable|omitted|redacted|removed|elided|missing|placeholder|not (available|\w+ed))\b.*"
    rf"|\W*no (\w+ )?{_THOUGHT} (is |was )?(available|provided|recorded|stored)\b.*"
)
"""One word, a few stock words, a note in brackets, or a sentence that reasoning is missing."""


class Likeness(IntEnum):
    NONE = 0
    SCRAP = 1
    """It has no letter that the issued text lacks, but too few to tell it from a filler."""
    SIMILAR = 2
    """It is probably the issued text, edited. Another answer to the same question may be too."""
    COPY = 3
    """It is the issued text, cut, repeated, recoded or punctuated anew."""

    @property
    def adds_nothing(self) -> bool:
        """Whether nothing is lost if the issued text replaces it."""
        return self in (Likeness.SCRAP, Likeness.COPY)


def likeness(found: str, text: str, *, opaque: bool = False, named: bool = True) -> Likeness:
    """Return how like the issued `text` a text is.

    `named` says that it was `found` in a field for such values. Any other needs more evidence.
    """
    shortest = thresholds.SAME_OPAQUE_START if opaque else thresholds.SHORTEST_REMNANT
    is_long = not found.isspace() and len(found) >= min(shortest, len(text))
    if is_long and (text.startswith(found) or text.endswith(found) or _is_recoded(found, text)):
        return Likeness.COPY
    if named:
        if not opaque and _is_last_fragment(found, text):
            return Likeness.COPY
        piece, whole = _letters(_CUT_MARK.sub("", found)), _letters(text)
        if piece in whole or not piece.replace(whole, ""):
            is_telling = piece and len(piece) >= min(thresholds.SHORTEST_PIECE, len(whole))
            return Likeness.COPY if is_telling else Likeness.SCRAP
    if not is_long:
        return Likeness.NONE
    is_similar = _has_same_outline(found, text) if opaque else _has_same_words(found, text, named)
    return Likeness.SIMILAR if is_similar else Likeness.NONE


def is_filler(value: Value) -> bool:
    """Return whether a value is surely no model's, such as `n/a` or a dummy signature."""
    text = (value.text or "").strip()
    if not value.opaque:
        return len(text) <= thresholds.LONGEST_FILLER and bool(_FILLER.fullmatch(text))
    if len(text) < thresholds.SHORTEST_SIGNATURE or len(set(text)) < thresholds.SIGNATURE_VARIETY:
        return True
    with suppress(ValueError):
        if re.fullmatch(rb"[a-z_ -]+", base64.b64decode(text)):
            return True
    return bool(_DUMMY.fullmatch(text))


def _has_same_outline(found: str, text: str) -> bool:
    start, end = text[: thresholds.SAME_OPAQUE_START], text[-thresholds.SAME_OPAQUE_END :]
    return len(found) == len(text) or found.startswith(start) or found.endswith(end)


def _is_last_fragment(found: str, text: str) -> bool:
    """A stream reader may keep only that. No filler begins in the middle of the text's word."""
    start = len(text) - len(found)
    return len(found) > 1 and text.endswith(found) and text[start - 1 : start + 1].isalnum()


def _is_recoded(found: str, text: str) -> bool:
    narrowed = product(("ascii", "latin-1"), ("replace", "ignore"))
    recoded = text.encode(errors="replace"), *(text.encode(*how) for how in narrowed)
    return any(found == each.decode("latin-1") for each in recoded)


def _has_same_words(found: str, text: str, named: bool) -> bool:
    if named and text in found:
        return True
    theirs = _trigrams(found)
    may_be_piece = named and len(theirs) + 2 >= thresholds.SHORTEST_PIECE
    opening = _trigrams(text[: 4 * len(found)])
    if not may_be_piece and len(theirs) <= thresholds.SHARED_TRIGRAMS * len(opening):
        return False  # far too short, as an id is beside pages of reasoning
    ours = _trigrams(text)
    scale = min(len(ours), len(theirs)) if may_be_piece else len(ours)
    return len(ours & theirs) > thresholds.SHARED_TRIGRAMS * scale


@lru_cache(8)  # a long text is compared again in each later request
def _trigrams(text: str) -> frozenset[str]:
    return frozenset(text[at : at + 3] for at in range(len(text) - 2))


def _letters(text: str) -> str:
    return re.sub(r"[\W_]+", "", text)
