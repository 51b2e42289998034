"""Which of a turn's values a request has lost, and how."""

from collections.abc import Iterable

from replay.analysis.tracking.compare_text import is_remnant
from replay.analysis.tracking.required_values import need, required_values
from replay.contracts import Contract
from replay.contracts.contract import UNKNOWN
from replay.contracts.state import needs_state
from replay.dialects import inline_state, restoring, shapes
from replay.dialects.parts import standard_base64
from replay.model import JSON, Kind, Message, Value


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
