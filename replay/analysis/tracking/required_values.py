"""Which of a turn's values must come back, and which another of them can stand for."""

import re
from collections.abc import Iterator
from typing import Literal, get_args
from urllib.parse import urlsplit

from replay.analysis.session import RequestPath
from replay.contracts import Contract
from replay.contracts.state import needs_state
from replay.dialects import inline_state
from replay.model import Kind, Message, Value, ValueKind

Need = Literal["required", "advised", "spare"]
ABSENT: tuple[Kind, ...] = ("dropped", "nulled", "emptied")


def required_values(message: Message, origin: RequestPath) -> list[Value]:
    """The weightiest first. One text under two names is one value."""
    contract = origin.contract
    if not (contract.reads and needs_state(message, contract)):
        return []
    values = [*message.state, *_in_content(message, contract)]
    ranked = sorted(values, key=lambda value: value.field in contract.reads)
    texts = {
        value.text: value
        for value in ranked
        if value.text is not None and (value.kind != "reference" or is_stored(origin))
    }
    kept = (v for text, v in texts.items() if text or (len(texts) == 1 and not v.opaque))
    return sorted(kept, key=lambda value: get_args(ValueKind).index(value.kind))


def _in_content(message: Message, contract: Contract) -> Iterator[Value]:
    if "content" in contract.emits and (text := inline_state.tagged(message.text)):
        yield Value("content", text)


def is_stored(origin: RequestPath) -> bool:
    sides = origin.last.request.parameters, origin.last.reply.body or {}
    return all(side.get("store") is not False for side in sides)


def need(value: Value, faults: dict[Value, Kind | None], contract: Contract) -> Need:
    """`faults` is what became of each owed value of the turn, at the end of its trip."""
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


def switch(origin: RequestPath, path: RequestPath) -> Literal["model", "family"] | None:
    """How far the recipient is from the issuer. One model on another host counts as another."""
    ours, theirs = origin.last.request.model, path.last.request.model
    if (ours == theirs and _one_issuer(origin, path)) or not (ours and theirs):
        return None
    return "model" if _family(ours) == _family(theirs) else "family"


def _one_issuer(a: RequestPath, b: RequestPath) -> bool:
    same = a.contract is b.contract and a.last.exchange.url == b.last.exchange.url
    return same or bool(_issuer(a) & _issuer(b))


def _issuer(path: RequestPath) -> set[str]:
    """A contract may span several hosts, and a refusal may reveal the contract behind one."""
    contract, host = path.contract, urlsplit(path.last.exchange.url).hostname or ""
    return {f"{host} {contract.dialect}", *([contract.name] if contract.hosts else ())}


def _family(model: str) -> str:
    name = re.sub(r"^o\d|^codex", "gpt", model.lower().rpartition("/")[2])
    return re.split(r"[^a-z]", re.sub(r"^([a-z]+\.)+(?=[a-z])", "", name))[0]
