"""Which of a turn's values a request has lost, and which state it holds that must stay.

The guard may not have seen every answer, and an id that looks random may be a hash of its call.
So a message that holds real state which is not the kept turn's must stay as it is.
"""

import base64
import re
from collections.abc import Iterable
from contextlib import suppress

from replay.contracts import Contract
from replay.contracts.contract import UNKNOWN
from replay.contracts.state import needs_state
from replay.dialects import inline_state, restoring
from replay.dialects.parts import standard_base64
from replay.model import JSON, Kind, Message, Value
from replay.tracking.compare import is_remnant
from replay.tracking.required_values import need, required_values
from replay.wire import shapes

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


def lost_values(
    issued: Message, returned: Message, contract: Contract, *, stored: bool
) -> dict[Value, Kind]:
    """Return the values that the endpoint needs and does not get, most important first."""
    values = required_values(issued, contract, stored=stored)
    faults = {value: _fault(value, returned, contract) for value in values}
    if restoring.is_displaced(issued, returned, contract.dialect):
        faults = {value: fault or "order" for value, fault in faults.items()}
    return {
        value: fault
        for value, fault in faults.items()
        if fault and _is_taken(value, contract) and need(value, faults, contract) == "required"
    }


def lacks_state(message: Message, contract: Contract) -> bool:
    """Return whether a tool turn has no state that the endpoint could use."""
    held = (v.text for v in message.state if v.field in contract.reads and (v.text or "").strip())
    inline = "content" in contract.reads and inline_state.tagged(message.text)
    return bool(message.calls and needs_state(message, contract)) and not (any(held) or inline)


def holds_all(turn: JSON, texts: Iterable[str]) -> bool:
    """Return whether each of the texts is somewhere in a turn, in either base64 alphabet."""
    held = {standard_base64(text.strip()) for _, text in shapes.leaves(turn) if text}
    return all(standard_base64(text.strip()) in held for text in texts)


def is_stray_copy(message: Message, issued: Message) -> bool:
    """Return whether a message holds nothing but the turn's state, away from the turn."""
    if message.calls or message.text or not any(v.opaque and v.text for v in message.state):
        return False
    return {value.text for value in message.state} <= {value.text for value in issued.state}


def _is_taken(value: Value, contract: Contract) -> bool:
    plain = value.field in inline_state.PLAIN and set(inline_state.PLAIN) & set(contract.reads)
    return value.field in contract.reads or bool(plain)


def _fault(value: Value, message: Message, contract: Contract) -> Kind | None:
    names = (value.field,) if contract.name == UNKNOWN else (*contract.reads, *contract.ignores)
    copies = [each for each in message.state if each.text in value.texts]
    if read := [each for each in copies if each.field in names]:
        placed = any(e.after_calls == value.after_calls or e.field != value.field for e in read)
        return None if placed else "order"
    text = "" if value.opaque else (value.text or "").strip()
    if text and text in (message.text or ""):
        return None if "content" in contract.reads else "moved"
    if copies or (text and value.text in message.raw.values()):
        return "renamed"
    rivals = [
        each.text for each in message.state if (each.field, each.kind) == (value.field, value.kind)
    ]
    if not rivals:
        return "dropped"
    if not (rival := rivals[0]):
        return "nulled" if rival is None else "emptied"
    return "altered" if is_remnant(rival, value.text or "", named=True) else "placeholder"
