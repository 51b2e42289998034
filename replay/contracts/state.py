"""Checks on the state that a request carries."""

from collections.abc import Callable, Sequence

from replay.contracts.case import Case, Hit, Hits
from replay.contracts.contract import Check, Contract
from replay.contracts.patterns import starts
from replay.dialects.parts import standard_base64
from replay.model import JSON, Message, Request


def needs_state(message: Message, contract: Contract) -> bool:
    pattern = contract.nothing_owed
    return not (pattern and any(starts(pattern, call.id) for call in message.calls))


def _state_missing(case: Case) -> Hits:
    """Only a tool turn owes state: a plain message is part of one only if tools are offered."""
    reads, blanks = case.contract.reads, (None, *case.rule.values)
    for message in case.turns(current=True):
        held = any(value.field in reads and value.text not in blanks for value in message.state)
        in_tool_turn = message.calls or case.request.offers_tools
        if not held and in_tool_turn and needs_state(message, case.contract):
            yield Hit(message.index, next(iter(reads), None))


def _turn_without_state(case: Case) -> Hits:
    """Later steps of the turn may have been issued without any."""
    for message in case.turns(current=True)[:1]:
        if message.calls and not message.state:
            yield Hit(message.index, next(iter(case.contract.reads), None))


def _call_without_state(case: Case) -> Hits:
    """`field` must be on the first call or before it. `values` are texts that count as none."""
    for message in case.turns(current=True):
        texts = (v.text for v in message.state if v.field == case.rule.field and not v.after_calls)
        if message.calls and all(text in (None, *case.rule.values) for text in texts):
            yield Hit(message.index, case.rule.field)


def _orphan_call(case: Case) -> Hits:
    for message in case.turns():
        ids = (str(item.get("id")) for item in message.raw.get("items", ()))
        if not message.state and (kept := next((i for i in ids if i.startswith("fc_")), None)):
            yield Hit(message.index, "reasoning", id=kept)


def _lone_state(case: Case) -> Hits:
    for message in case.turns():
        last = len(message.raw.get("items", ())) - 1
        for value in message.state:
            if value.kind == "reference" and value.block == last:
                yield Hit(message.index, "reasoning", id=value.text or "")


def _unsigned(case: Case) -> Hits:
    for message in case.turns():
        signed = {v.block for v in message.state if v.kind == "signature" and v.text}
        if any(value.kind == "reasoning" and value.block not in signed for value in message.state):
            yield Hit(message.index, "signature")


def _state_forged(case: Case) -> Hits:
    """`values` are the stand-ins that the endpoint lets pass."""
    dummies = {standard_base64(str(each)) for each in case.rule.values}
    for message in case.turns():
        for value in message.state:
            opaque = value.kind in ("signature", "encrypted") and value.text is not None
            if opaque and value.text not in case.issues and value.text not in dummies:
                yield Hit(message.index, value.field)


def _state_edited(case: Case) -> Hits:
    for message in case.turns():
        issue = case.issue_of(message)
        issued = _signed_texts(issue.message) if issue else {}
        if any(
            issued.get(signature, text) != text
            for signature, text in _signed_texts(message).items()
        ):
            yield Hit(message.index, "thinking")


def _signed_texts(message: Message) -> dict[str | None, str | None]:
    texts = {value.block: value.text for value in message.state if value.kind == "reasoning"}
    return {v.text: texts.get(v.block) for v in message.state if v.kind == "signature"}


def _state_incomplete(case: Case) -> Hits:
    for message in case.turns(current=True)[-1:]:
        known = [case.issues[value.text] for value in message.state if value.text in case.issues]
        if known:
            # An answer that resumed a paused turn is one message with it.
            paused = [each for each in known[-1].request.messages[-1:] if each.role == "assistant"]
            issued = [
                signature
                for each in (*paused, known[-1].message)
                for signature in _opaque_values(each)
            ]
            if _opaque_values(message) not in (issued, _opaque_values(known[-1].message)):
                yield Hit(message.index, "thinking")


def _opaque_values(message: Message) -> list[tuple[str | None, int]]:
    return [(value.text, value.after_calls) for value in message.state if value.opaque]


def _unstored_reference(case: Case) -> Hits:
    for message in case.turns():
        whole = {value.block for value in message.state if value.kind == "encrypted" and value.text}
        for value in message.state:
            issue = case.issues.get(value.text)
            asked = (issue.request if issue else case.request).parameters
            if (
                value.kind == "reference"
                and value.block not in whole
                and asked.get("store") is False
            ):
                yield Hit(message.index, "store", id=value.text or "")


def _context_changed(case: Case) -> Hits:
    """Only the first is named: every block after a change is bound to it too."""
    messages = _since_compaction(case.request.messages)
    for at, message in enumerate(messages):
        issue = None if "compaction" in message.fields else case.issue_of(message)
        if issue and (what := _change(issue.request, case.request, messages[:at])):
            yield Hit(message.index, what, f"{what} changed after a block was signed over it")
            return


def _since_compaction(messages: Sequence[Message]) -> Sequence[Message]:
    """The endpoint reads nothing before the last summary, so a client may leave that out."""
    starts = (at for at, message in enumerate(messages) if "compaction" in message.fields)
    return messages[max(starts, default=0) :]


def _change(then: Request, now: Request, before: Sequence[Message]) -> str | None:
    for key in ("system", "tools"):
        if _bound(then.parameters.get(key)) != _bound(now.parameters.get(key)):
            return key
    signed = _since_compaction(then.messages)
    if len(signed) != len(before) or any(
        _said(ours) != _said(theirs) for ours, theirs in zip(signed, before, strict=True)
    ):
        return "messages"
    # The oldest blocks may be left out, but none between two that are kept.
    kept, sent = (
        [signature for each in run for signature in _opaque_values(each)]
        for run in (before, signed)
    )
    return None if kept == sent[len(sent) - len(kept) :] else "messages"


def _said(message: Message) -> object:
    return message.role, message.text or "", [call.meaning for call in message.calls]


def _bound(value: JSON) -> JSON:
    """A cache marker may move, and a text may be written as a block."""
    if isinstance(value, str):
        value = [{"type": "text", "text": value}] if value else []
    items = value if isinstance(value, list) else []
    return [each | {"cache_control": None} if isinstance(each, dict) else each for each in items]


def _state_present(case: Case) -> Hits:
    for message in case.request.messages:
        for value in message.state:
            if value.field in case.rule.values and value.text is not None:
                yield Hit(message.index, value.field)


CHECKS: dict[Check, Callable[[Case], Hits]] = {
    "state_missing": _state_missing,
    "turn_without_state": _turn_without_state,
    "call_without_state": _call_without_state,
    "orphan_call": _orphan_call,
    "lone_state": _lone_state,
    "unsigned": _unsigned,
    "state_forged": _state_forged,
    "state_edited": _state_edited,
    "state_incomplete": _state_incomplete,
    "unstored_reference": _unstored_reference,
    "context_changed": _context_changed,
    "state_present": _state_present,
}
