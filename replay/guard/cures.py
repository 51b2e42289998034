"""What one message needs to be the turn that was kept, and which state of its own must stay.

The guard may not have seen every answer, and an id that looks random may be a hash of its call.
So a message that holds real state which is not the kept turn's must stay as it is.
"""

import json
import pickle
import threading
from collections import OrderedDict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import msgspec

from replay.contracts import Contract
from replay.contracts.case import Binding
from replay.contracts.checks import rules_for
from replay.contracts.contract import UNKNOWN
from replay.contracts.state import needs_state
from replay.dialects import (
    PLAIN_REASONING,
    Loss,
    is_displaced,
    reasoning_in_tags,
    restored,
    standard_base64,
)
from replay.model import JSON, Kind, Message, Request, Value
from replay.tracking.compare import compare
from replay.tracking.likeness import is_filler, likeness
from replay.tracking.required_values import names_read, need, required_values
from replay.wire import shapes

_MOST_CURES, _MOST_BYTES = 4096, 16 << 20


@dataclass(frozen=True, slots=True)
class Kept:
    message: Message
    stored: bool
    thinking: bool
    binding: Binding | None
    unlisted: tuple[str, ...] = ()
    """The texts that look like state, in fields of which no contract says that they go back."""
    question: int | None = None
    """A hash of the user's message that it answers. The first release did not keep it."""


_decode = msgspec.json.Decoder(Kept).decode


def encoded(value: object) -> bytes:
    try:
        return msgspec.json.encode(value)
    except UnicodeEncodeError:  # only the standard library writes and reads half of an emoji
        return json.dumps(msgspec.to_builtins(value)).encode()


def decoded(content: bytes) -> Kept:
    try:
        return _decode(content)
    except msgspec.DecodeError:
        return msgspec.convert(json.loads(content), Kept)


class Cure(NamedTuple):
    kept: Kept
    loss: tuple[Kind, str] | None = None
    """The kind and the field of the message's most important loss, if it has one."""
    items: list[JSON] | None = None
    """The message's items with the lost values back in place."""


class Terms:
    """All that a cure depends on in a request and its contract."""

    def __init__(self, request: Request, contract: Contract) -> None:
        self.dialect, self.contract = request.dialect, contract
        self.thinking = contract.thinks(request)
        rules = (rule for rule in rules_for(request, contract) if rule.check == "state_present")
        self.forbidden = [field for rule in rules for field in rule.values]
        names = contract.reads, contract.ignores, contract.emits, contract.nothing_owed
        facts = contract.name, contract.self_hosted, names
        self.key = repr((self.dialect, facts, self.thinking, self.forbidden))


class RecentCures:
    """Each request repeats its conversation's turns, and equal bytes need the same cure."""

    def __init__(self) -> None:
        self._cures: OrderedDict[tuple[bytes, bytes, str], Cure | None] = OrderedDict()
        self._bytes, self._lock = 0, threading.Lock()

    def of(self, message: Message, items: list[JSON], content: bytes, terms: Terms) -> Cure | None:
        """Return None if the message holds state that is not that of the kept turn in `content`."""
        key = content, pickle.dumps(items), terms.key  # JSON would not take half of an emoji
        with self._lock:
            if key in self._cures:
                self._cures.move_to_end(key)
                return self._cures[key]
        cure = _cure(message, items, decoded(content), terms)
        with self._lock:
            if key not in self._cures:
                self._cures[key] = cure
                self._bytes += sum(map(len, key))
            while len(self._cures) > _MOST_CURES or self._bytes > _MOST_BYTES:
                oldest, _ = self._cures.popitem(last=False)
                self._bytes -= sum(map(len, oldest))
        return cure


def _cure(message: Message, items: list[JSON], kept: Kept, terms: Terms) -> Cure | None:
    if _has_other_state(message, kept.message):
        return None
    lost = _lost_values(kept.message, message, terms.contract, stored=kept.stored)
    values = [value for value in lost if value.field not in terms.forbidden]
    if not values or (kept.thinking and not terms.thinking):
        return Cure(kept)
    loss = Loss(kept.message, message, values, names_read(kept.message, terms.contract))
    return Cure(kept, (lost[values[0]], values[0].field), restored(items, terms.dialect, loss))


def _has_other_state(message: Message, issued: Message) -> bool:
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
    tagged = [Value("content", reasoning_in_tags(message.text))] if message.text else []
    return [value for value in (*message.state, *tagged) if value.text]


def _is_replaceable(value: Value, issued: Iterable[str]) -> bool:
    """Two answers to one question begin alike and share most words, so being similar won't do."""
    degrees = (likeness(value.text or "", text, opaque=value.opaque) for text in issued)
    return is_filler(value) or any(each.adds_nothing for each in degrees)


def _lost_values(
    issued: Message, returned: Message, contract: Contract, *, stored: bool
) -> dict[Value, Kind]:
    """Return the values that the endpoint needs and does not get, most important first."""
    values = required_values(issued, contract, stored=stored)
    faults = {value: _fault(value, issued, returned, contract) for value in values}
    if is_displaced(issued, returned, contract.dialect):
        faults = {value: fault or "order" for value, fault in faults.items()}
    return {
        value: fault
        for value, fault in faults.items()
        if fault and _is_taken(value, contract) and need(value, faults, contract) == "required"
    }


def lacks_state(message: Message, contract: Contract) -> bool:
    """Return whether a tool turn has no state that the endpoint could use."""
    held = (v.text for v in message.state if v.field in contract.reads and (v.text or "").strip())
    inline = "content" in contract.reads and reasoning_in_tags(message.text)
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
    plain = value.field in PLAIN_REASONING and set(PLAIN_REASONING) & set(contract.reads)
    return value.field in contract.reads or bool(plain)


def _fault(value: Value, issued: Message, returned: Message, contract: Contract) -> Kind | None:
    """Return the difference to undo. A value that is where the endpoint reads it has none."""
    known = *names_read(issued, contract), *contract.ignores
    names = (value.field,) if contract.name == UNKNOWN else known
    if read := [e for e in returned.state if e.text in value.texts and e.field in names]:
        placed = any(e.after_calls == value.after_calls or e.field != value.field for e in read)
        return None if placed else "order"
    text = "" if value.opaque else (value.text or "").strip()
    if text and "content" in contract.reads and text in (returned.text or ""):
        return None
    (found,) = compare(issued, returned, [value])
    return found.kind or ("altered" if set(found.names) & set(names) else "renamed")
