"""Which of a turn's values a request has lost, and which state it holds that must stay.

The guard may not have seen every answer, and an id that looks random may be a hash of its call.
So a message that holds real state which is not the kept turn's must stay as it is.
"""

from collections.abc import Iterable

from replay.contracts import Contract
from replay.contracts.contract import UNKNOWN
from replay.contracts.state import needs_state
from replay.dialects import inline_state, restoring
from replay.dialects.parts import standard_base64
from replay.model import JSON, Kind, Message, Value
from replay.tracking.compare import compare
from replay.tracking.likeness import is_filler, likeness
from replay.tracking.required_values import need, required_values
from replay.wire import shapes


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
        not _is_replaceable(value, texts)
        for value in held
        if value.block not in signed and value.text not in texts
    )


def _values(message: Message) -> list[Value]:
    tagged = [Value("content", inline_state.tagged(message.text))] if message.text else []
    return [value for value in (*message.state, *tagged) if value.text]


def _is_replaceable(value: Value, issued: Iterable[str]) -> bool:
    """Two answers to one question begin alike and share most words, so being similar won't do."""
    degrees = (likeness(value.text or "", text, opaque=value.opaque) for text in issued)
    return is_filler(value) or any(each.adds_nothing for each in degrees)


def lost_values(
    issued: Message, returned: Message, contract: Contract, *, stored: bool
) -> dict[Value, Kind]:
    """Return the values that the endpoint needs and does not get, most important first."""
    values = required_values(issued, contract, stored=stored)
    faults = {value: _fault(value, issued, returned, contract) for value in values}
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


def _fault(value: Value, issued: Message, returned: Message, contract: Contract) -> Kind | None:
    """Return the difference to undo. A value that is where the endpoint reads it has none."""
    names = (value.field,) if contract.name == UNKNOWN else (*contract.reads, *contract.ignores)
    if read := [e for e in returned.state if e.text in value.texts and e.field in names]:
        placed = any(e.after_calls == value.after_calls or e.field != value.field for e in read)
        return None if placed else "order"
    text = "" if value.opaque else (value.text or "").strip()
    if text and "content" in contract.reads and text in (returned.text or ""):
        return None
    (found,) = compare(issued, returned, [value])
    return found.kind or ("altered" if set(found.names) & set(names) else "renamed")
