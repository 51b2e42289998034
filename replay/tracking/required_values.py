"""Which of a turn's values must come back, and which another of them can stand for."""

from collections.abc import Iterator
from typing import Literal, get_args

from replay.contracts import Contract
from replay.contracts.contract import UNKNOWN
from replay.contracts.state import needs_state
from replay.dialects import PLAIN_REASONING, reasoning_in_tags
from replay.model import Kind, Message, Reply, Value, ValueKind
from replay.wire import shapes

Need = Literal["required", "advised", "spare"]
_BY_IMPORTANCE = get_args(ValueKind)
ABSENT: tuple[Kind, ...] = ("dropped", "nulled", "emptied")
_MARKER_TOKENS = 4
"""The tags and line breaks around empty reasoning may be billed as so many tokens."""


def required_values(message: Message, contract: Contract, *, stored: bool) -> list[Value]:
    """Return the values of this turn that must come back, most important first.

    The same text under two names counts once. An id is a value only if the turn is `stored`.
    """
    if not (contract.reads and needs_state(message, contract)):
        return []
    values = [*message.state, *_in_content(message, contract)]
    ranked = sorted(values, key=lambda value: value.field in contract.reads)
    texts = {
        value.text: value
        for value in ranked
        if value.text is not None and (value.kind != "reference" or stored)
    }
    kept = (v for text, v in texts.items() if text or (len(texts) == 1 and not v.opaque))
    return sorted(kept, key=lambda value: _BY_IMPORTANCE.index(value.kind))


def names_read(issued: Message, contract: Contract) -> tuple[str, ...]:
    """Return the names under which the endpoint takes this turn's state back, the best first.

    Releases of a self-hosted server differ in the name, and each reads the ones that it issues.
    """
    own = [value.field for value in issued.state if value.text and value.field in PLAIN_REASONING]
    if not (own and contract.self_hosted and contract.reads):
        return contract.reads
    own.sort(key=lambda name: name not in contract.reads)
    return tuple(dict.fromkeys((*own, *contract.reads)))


def is_billed_only(reply: Reply) -> bool:
    """Return whether an answer was billed for reasoning, and has none in a known field."""
    state = reply.message.state if reply.message else ()
    billed = (reply.usage.reasoning or 0) > _MARKER_TOKENS
    return billed and not any((value.text or "").strip() for value in state)


def is_withheld(reply: Reply, contract: Contract) -> bool:
    """Return whether an answer was billed for reasoning that it should hold, and does not."""
    message = reply.message
    if not (message and is_billed_only(reply)):
        return False
    with_calls = contract.name != UNKNOWN and bool(message.calls)
    issued = contract.emits and contract.reads and (contract.trace == "raw" or with_calls)
    return bool(issued) and needs_state(message, contract) and not _holds_reasoning(message)


def _holds_reasoning(message: Message) -> bool:
    """Return whether a message has reasoning in its content, or under a name that is not known."""
    named = (leaf.text for leaf in shapes.leaves(message.raw) if shapes.is_state(leaf.path))
    return bool(reasoning_in_tags(message.text)) or any((text or "").strip() for text in named)


def _in_content(message: Message, contract: Contract) -> Iterator[Value]:
    if "content" in contract.emits and (text := reasoning_in_tags(message.text)):
        yield Value("content", text)


def need(value: Value, faults: dict[Value, Kind | None], contract: Contract) -> Need:
    """Return how much a value is needed, given what became of each value of its turn."""
    absent = faults[value] in ABSENT
    read = [each for each in faults if each.field not in contract.ignores]
    beside = {each.kind for each in read if each.block == value.block and not faults[each]}
    if value not in read or (value.kind == "reference" and beside & {"encrypted", "reasoning"}):
        return "spare" if absent else "advised"
    if absent and "reference" in beside and value.kind != "reasoning":
        return "spare"
    encrypted = any(each.kind == "encrypted" for each in read)
    if value.kind == "summary" or (value.kind == "reasoning" and absent and encrypted):
        return "advised"
    return "required"
