"""Findings about a history that stands alone, such as an agent's stored conversation.

No turn of it was seen to be issued, so its faults are counted and placed by its own messages.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from replay.contracts import Violation, violations
from replay.contracts.case import MISSING, PAIRING
from replay.contracts.contract import Check
from replay.contracts.faults import OF_THE_SERVER, SUSPECTS, faults, message_at
from replay.model import Finding, Where
from replay.model.recording import Logged, StoredAt
from replay.tracking.checks.requests import Judgement
from replay.tracking.exchanges import RequestPath

_LOST = "The endpoint asks for state that is in the store, so the app lost it after storing it."
_CHANGED = (
    "The endpoint rejects its state. Either that is damaged, or another model or account issued "
    "it, or the app changed it after storing it."
)
_SEE_THE_WIRE = "Run the agent under `hopreplay try` or `hopreplay record` to see what it sends."
_ABSENT = (*MISSING, "unsigned", "unstored_reference")
_OF_STATE: tuple[Check, ...] = (
    *("unsigned", "state_forged", "state_edited", "state_incomplete", "state_present"),
    *("unstored_reference", "lone_state", "context_changed", "thinking_alone"),
)
_OF_RESULTS: tuple[Check, ...] = ("stray_result", "unknown_result", "early_result")
_EDITS: dict[Check, str] = {
    **dict.fromkeys(_OF_STATE, "delete the reasoning in {messages}"),
    **dict.fromkeys(_OF_RESULTS, "delete the result that follows no call, in {messages}"),
    "missing_result": "delete the call that has no result, in {messages}",
    "duplicate_id": "delete the second copy of the call or result, in {messages}",
    "duplicate_item": "delete {messages}, as a second copy",
    "thinking_alone": "delete {messages}",
    "empty_message": "delete {messages}",
    "empty_text": "delete the empty text in {messages}",
    "state_missing": "add reasoning, with any text, to {messages}",
    "orphan_call": "delete the `id` of each item of the turn that begins with {messages}",
    "broken_arguments": "replace the broken arguments in {messages} with {{}}",
    "foreign_id": "give the call in {messages}, and its result, a new id of 9 letters and digits",
    "extra_key": "delete the key `{field}` in {messages}",
}
"""The smallest edit of a file that frees its conversation from each fault."""
_GO_BACK = "delete {messages} and all that follow it"
_MOST_LINES = 20


def for_each_turn(path: RequestPath, judgements: Sequence[Judgement]) -> Iterator[Judgement]:
    """Yield each finding once for every turn that has its fault, with that turn's line if known."""
    logged = path.last.exchange.logged or Logged()
    found = [each for judgement in judgements for each in judgement.findings]
    yield from (each._replace(findings=[]) for each in judgements if each.unexplained)
    for finding, alike in _with_faults(path, found):
        places = {each.index: _places(logged.items, each) for each in alike}
        if logged.side == "store":
            finding = _in_the_store(path, finding, alike, next(iter(places.values()), []))
        if any(at.line for each in places.values() for at in each):
            finding = replace(finding, remedy=_remedy(path, alike, logged))
        for index, at in (places or {finding.message: []}).items():
            where = at[0] if at else path.last.exchange.where
            yield Judgement(None, [replace(finding, message=index)], {}, path.moment, where)
            if alike and alike[0].check == "state_forged":  # the others are only suspects
                break


def _with_faults(
    path: RequestPath, found: Sequence[Finding]
) -> list[tuple[Finding, list[Violation]]]:
    """Return one finding for each kind of fault, with all the request's faults of that kind."""
    request = path.last.request
    every = [*violations(request, path.contract.in_dialect(request.dialect)), *faults(request)]
    shown = path.refusal.shown if path.refusal else None
    kinds: dict[object, tuple[Finding, list[Violation]]] = {}
    for finding in found:
        same = [each for each in (shown, *every) if each and _is_of(finding, each)]
        if not same and (suspects := _rejected_state(path)):
            kinds["state_forged"] = finding, suspects
        elif not same:
            kinds[id(finding)] = finding, []
        elif (first := same[0]).check == "foreign_id":
            ids = (each for each in faults(request, SUSPECTS) if each.check == first.check)
            kinds[first.check] = (
                finding,
                [e for e in ids if _form(e.call_id) == _form(first.call_id)],
            )
        elif first.check not in kinds:
            alike = [each for each in every if each.check == first.check]
            kinds[first.check] = finding, alike if first in alike else [first]
    # What was issued is not known, so a refusal puts every opaque value in doubt.
    if (doubted := kinds.pop("state_forged", None)) and not any(
        each.severity == "error" for each, _ in kinds.values()
    ):
        kinds["state_forged"] = doubted[0], _likeliest_first(path, doubted[1])
    return list(kinds.values())


def _rejected_state(path: RequestPath) -> list[Violation]:
    """Return each opaque value, if the error rejects one in words for which there is no rule."""
    if not (path.refusal and path.refusal.check == "state_forged"):
        return []
    turns = path.last.request.messages
    return [Violation("state_forged", m.index, v.field) for m in turns for v in m.state if v.opaque]


def _is_of(finding: Finding, fault: Violation) -> bool:
    same_kind = finding.kind == fault.kind or finding.kind in ("renamed", "forbidden")
    return same_kind and (finding.message, finding.field) == (fault.index, fault.field)


def _form(id_: str) -> object:
    """Return what the ids of one provider have in common."""
    return (len(id_), id_[:3]) if id_.replace("-", "_").isidentifier() else None


def _likeliest_first(path: RequestPath, doubted: list[Violation]) -> list[Violation]:
    """That is the turn which the error points at, or else the only one never accepted: the last."""
    request, words = path.last.request, path.refusal.words if path.refusal else None
    # An agent sends successive messages of one side as one, and the error counts those.
    sides = groupby(request.messages, lambda each: each.role == "assistant")
    sent_at = {each.index: at for at, (_, side) in enumerate(sides) for each in side}

    def rank(fault: Violation) -> tuple[bool, bool, int]:
        message = message_at(request, fault.index)
        named = words and message and any(words.name_id(each.text or "") for each in message.state)
        return bool(named), bool(words and sent_at[fault.index] == words.index), fault.index or 0

    return sorted(doubted, key=rank, reverse=True)


def _places(items: Sequence[StoredAt], fault: Violation) -> list[Where]:
    if fault.index is None or fault.index >= len(items):
        return []
    item = items[fault.index]
    calls = [where for call_id, where in item.calls if call_id == fault.call_id]
    if fault.check in _OF_STATE:
        return list(item.state) or [item.where]
    if fault.check == "empty_text":
        return list(item.empty) or [item.where]
    return calls[-1:] or [item.where]


def _remedy(path: RequestPath, alike: Sequence[Violation], logged: Logged) -> str:
    def messages(some: Sequence[Violation]) -> str:
        return _messages_on([at for each in some for at in _places(logged.items, each)])

    first, exchange = alike[0], path.last.exchange
    edit = _edit(path, first)
    certain = alike[:1] if edit == _GO_BACK or first.check == "state_forged" else alike
    said = [f"In a copy of the file, {edit.format(messages=messages(certain), field=first.field)}."]
    if first.check == "state_forged" and alike[1:]:
        said.append(f"If it is still refused, do the same in {messages(alike[1:])}.")
    if exchange.status:
        said.append(
            f"To check the copy, also delete the stored error on line {exchange.where.line}."
        )
    return " ".join(filter(None, [*said, logged.note]))


def _edit(path: RequestPath, fault: Violation) -> str:
    rules = (each for each in path.contract.rules if each.check == "state_forged")
    dummy = next((value for each in rules for value in each.values), None)
    if dummy and fault.check in ("state_forged", "call_without_state"):
        return f"set the first call's signature in {{messages}} to `{dummy}`"
    message = message_at(path.last.request, fault.index)
    of_a_call = message and fault.call_id and any(fault.call_id == c.id for c in message.calls)
    if fault.check in ("foreign_id", "empty_id") and not of_a_call:
        return "delete the `id` of {messages}"
    edit = _EDITS.get(fault.check, _GO_BACK)
    if fault.check in _OF_STATE and message and any(v.kind == "reference" for v in message.state):
        return f"{edit}, and the `id` of each other item of its turn"
    return edit


def _messages_on(places: Iterable[Where]) -> str:
    *others, last = [str(each) for each in sorted({at.line or 0 for at in places})]
    if len(others) >= _MOST_LINES:
        others, last = others[:_MOST_LINES], f"{len(others) + 1 - _MOST_LINES:,} more like them"
    if not others:
        return f"the message on line {last}"
    return f"the messages on lines {', '.join(others)} and {last}"


def _in_the_store(
    path: RequestPath, finding: Finding, alike: Sequence[Violation], places: Sequence[Where]
) -> Finding:
    """Word a finding for an agent's store, which has no hops."""
    finding = replace(finding, hop=None, trip=())
    if not places:
        return _after_the_store(path, finding)
    if alike[0].check in PAIRING:  # every endpoint that these agents use refuses it
        finding = replace(finding, severity="error")
    why = f"{alike[0].meaning[0].upper()}{alike[0].meaning[1:]}."
    why = _CHANGED if alike[0].check == "state_forged" else why
    was = "was" if path.last.exchange.status else "will be"
    was = was if finding.severity == "error" else "may be"
    line = places[0].line
    detail = f"Line {line} of the stored conversation {was} refused. {why}" if line else why
    return replace(finding, detail=detail, fix="storage")


def _after_the_store(path: RequestPath, finding: Finding) -> Finding:
    """Explain a refusal that no stored line is the cause of."""
    if path.refusal and path.refusal.check in OF_THE_SERVER:
        return finding
    finding = replace(finding, fix="adapter", direction="request", remedy=_SEE_THE_WIRE)
    held = any(value.text for each in path.last.request.messages for value in each.state)
    if held and path.refusal and (path.refusal.asks_for_state or path.refusal.check in _ABSENT):
        return replace(finding, kind="dropped", detail=_LOST)
    changed = "No stored line has that fault, so the app changed the history after storing it."
    return replace(finding, detail=f"{finding.detail} {changed}")
