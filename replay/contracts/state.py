"""Checks on the state that a request carries."""

from collections.abc import Callable

from replay.contracts.case import Case, Hit, Hits, bindings, opaque_values
from replay.contracts.contract import Check, Contract, starts
from replay.dialects import ALL_KEYS, standard_base64
from replay.model import Message


def needs_state(message: Message, contract: Contract) -> bool:
    pattern = contract.nothing_owed
    return not (pattern and any(starts(pattern, call.id) for call in message.calls))


def _state_missing(case: Case) -> Hits:
    """Find tool turns without state. A plain message counts only if tools are offered."""
    reads, blanks = case.contract.reads, (None, *case.rule.values)
    for message in case.current:
        held = any(value.field in reads and value.text not in blanks for value in message.state)
        in_tool_turn = message.calls or case.request.offers_tools
        if not held and in_tool_turn and needs_state(message, case.contract):
            yield Hit(message.index, next(iter(reads), None))


def _turn_without_state(case: Case) -> Hits:
    """Check the tool turn's first message only, since later ones may be issued without state."""
    for message in case.current[:1]:
        if message.calls and not message.state:
            yield Hit(message.index, next(iter(case.contract.reads), None))


def _call_without_state(case: Case) -> Hits:
    """Find calls with no `field` on or before the first. The rule's `values` count as none."""
    for message in case.current:
        texts = (v.text for v in message.state if v.field == case.rule.field and not v.after_calls)
        if message.calls and all(text in (None, *case.rule.values) for text in texts):
            yield Hit(message.index, case.rule.field)


def _orphan_call(case: Case) -> Hits:
    for message in case.turns:
        ids = (str(item.get("id")) for item in message.raw.get("items", ()))
        tied = (id_ for id_ in ids if id_.startswith(ALL_KEYS.call_item_ids))
        if not message.state and (kept := next(tied, None)):
            yield Hit(message.index, "reasoning", id=kept)


def _lone_state(case: Case) -> Hits:
    for message in case.turns:
        for value in message.state:
            if value.kind == "reference" and value.block == len(message.raw.get("items", ())) - 1:
                yield Hit(message.index, "reasoning", id=value.text or "")


def _unsigned(case: Case) -> Hits:
    for message in case.turns:
        signed = {v.block for v in message.state if v.kind == "signature" and v.text}
        if any(value.kind == "reasoning" and value.block not in signed for value in message.state):
            yield Hit(message.index, "signature")


def _state_forged(case: Case) -> Hits:
    """Find opaque values that were never issued, other than the dummies in the rule's `values`."""
    dummies = {standard_base64(str(each)) for each in case.rule.values}
    for message in case.turns:
        for value in message.state:
            opaque = value.kind in ("signature", "encrypted") and value.text is not None
            if opaque and value.text not in case.issues and value.text not in dummies:
                yield Hit(message.index, value.field)


def _state_edited(case: Case) -> Hits:
    for message in case.turns:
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
    for message in case.current[-1:]:
        known = [case.issues[value.text] for value in message.state if value.text in case.issues]
        if known:
            # An answer that resumed a paused turn is one message with it.
            parts = filter(None, (known[-1].paused, known[-1].message))
            issued = [value for each in parts for value in opaque_values(each)]
            if opaque_values(message) not in (issued, opaque_values(known[-1].message)):
                yield Hit(message.index, "thinking")


def _unstored_reference(case: Case) -> Hits:
    for message in case.turns:
        for value in message.state:
            issue = case.issues.get(value.text)
            stored = issue.stored if issue else case.request.stored
            if value.kind != "reference" or stored:
                continue
            held = {each.kind for each in message.state if each.block == value.block and each.text}
            issued = {each.kind for each in issue.message.state if each.text} if issue else held
            # Servers of open models issue no encrypted content, and read the plain reasoning.
            is_plain = "reasoning" in held & issued and "encrypted" not in issued
            if not ("encrypted" in held or is_plain):
                yield Hit(message.index, "store", id=value.text or "")


def _context_changed(case: Case) -> Hits:
    """Find the first signed block whose context has changed. All later ones follow from it."""
    messages = case.request.messages
    start = max((at + 1 for at, each in enumerate(messages) if each.compacts), default=0)
    for message, now in [*zip(messages, bindings(case.request), strict=False)][start:]:
        issue = case.issue_of(message)
        if issue and issue.binding and (what := now.change_since(issue.binding)):
            yield Hit(message.index, what, f"{what} changed after a block was signed over it")
            return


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
