"""Telling a message's own state from a filler, and from a damaged copy of a turn's.

The guard may not have seen every answer, and an id that looks random may be a hash of its call.
So a message that holds real state which is not the kept turn's must stay as it is.
"""

import base64
import re
from contextlib import suppress

from replay.dialects import inline_state
from replay.model import Message, Value

_SHORTEST_OPAQUE, _LEAST_VARIETY = 16, 8
_LONGEST_FILLER = 200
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
_CUT_MARK = re.compile(r"(?i)[\[(<][^\[(<]{0,60}[\])>]\W*\Z|\btruncated\W*\Z|</?think(ing)?>")


def has_other_state(message: Message, issued: Message) -> bool:
    """Return whether a message holds real state that is no copy of `issued`'s, whole or damaged.

    A block that has one of the issued signatures is a copy, whatever became of its text.
    """
    held = _values(message)
    if not held:
        return False
    texts = [text for value in _values(issued) for text in value.texts if text]
    signed = {value.block for value in held if value.opaque and value.text in texts}
    return any(
        not (_is_filler(value) or any(_is_copy(value.text or "", text) for text in texts))
        for value in held
        if value.block not in signed and value.text not in texts
    )


def _values(message: Message) -> list[Value]:
    tagged = [Value("content", inline_state.tagged(message.text))] if message.text else []
    return [value for value in (*message.state, *tagged) if value.text]


def _is_filler(value: Value) -> bool:
    text = (value.text or "").strip()
    if not value.opaque:
        return len(text) <= _LONGEST_FILLER and bool(_FILLER.fullmatch(text))
    if len(text) < _SHORTEST_OPAQUE or len(set(text)) < _LEAST_VARIETY or _DUMMY.fullmatch(text):
        return True
    with suppress(ValueError):
        return bool(re.fullmatch(rb"[a-z_ -]+", base64.b64decode(text)))
    return False


def _is_copy(found: str, text: str) -> bool:
    """Return whether `found` is a piece of `text` or repeats it, whatever its punctuation.

    Two answers to one question begin alike and share most words, so no looser likeness will do.
    """
    piece, whole = _letters(_CUT_MARK.sub("", found)), _letters(text)
    recoded = text.encode("ascii", "replace"), text.encode(errors="replace")
    garbled = (each.decode("latin-1") for each in recoded)
    return piece in whole or not piece.replace(whole, "") or found in garbled


def _letters(text: str) -> str:
    return re.sub(r"[\W_]+", "", text)
