"""Requests that break the contract though no issued value was lost, traced back to their hop."""

from collections.abc import Iterator, Sequence

from replay.contracts import Violation, violations
from replay.contracts.case import MISSING, PAIRING
from replay.contracts.checks import pairing
from replay.model import Finding, Fix, Hop, HopObservation, Message
from replay.tracking.chain import Chain, layer_of
from replay.tracking.exchanges import HopExchange, RequestPath
from replay.tracking.history import as_wire
from replay.tracking.issued_turns import IssuedTurns
from replay.wire import shapes

_FIXES: dict[str, Fix] = {"order": "messages", "pairing": "messages", "parameter": "parameters"}
_FOLLOWING = (
    "unsigned",
    "state_forged",
    "state_edited",
    "state_incomplete",
    "unstored_reference",
    "lone_state",
)
"""What a lost value leads to."""
_UNPROVABLE = ("state_forged", "orphan_call")
"""The turn may have been issued before the recording began, so only a refusal tells."""


def violations_at(issued: IssuedTurns, path: RequestPath, tap: HopExchange) -> list[Violation]:
    if not tap.exchange.has_request:
        return []
    contract = path.contract.in_dialect(tap.request.dialect)
    issues = issued.issues(tap.request, tap.exchange.hop) if contract.rules else {}
    return violations(tap.request, contract, issues)


def breaches(
    chain: Chain,
    issued: IssuedTurns,
    path: RequestPath,
    found: Sequence[Violation],
    losses: Sequence[Finding],
) -> Iterator[Finding]:
    """Yield a finding for each violation that does not follow from one of `losses`."""
    if not found:
        return
    own = {
        held.message.index: (turn.message, held.message)
        for turn, held in path.last.returned.items()
        if held.message and not turn.origin.issuer.distance_to(path.recipient)
    }
    exempt = set() if chain.scenario else _not_known_to_have_lost(path)
    early = {each.call_id for each in found if each.check == "early_result"}
    changed_calls = {each.severity for each in losses if each.field == "tool_calls"}
    # A refusal makes an error of the change that led to it.
    paired = "error" in changed_calls or bool(changed_calls and path.invalid)
    told = set()
    for violation in (each for each in found if each.index not in exempt):
        if violation.check in PAIRING:
            # One misplaced message upsets all the pairing after it, so the first speaks for all.
            if paired or (early and violation.check != "early_result"):
                continue
            paired = True
        if violation.check in MISSING and violation.index in own:
            continue
        copies = own.get(violation.index) if path.last.exchange.ok else None
        if violation.check == "unsigned" and copies and copies[0].state == copies[1].state:
            continue  # what an endpoint issued without a signature may come back so
        if violation.check in (*MISSING, *_FOLLOWING) and losses:
            continue
        if violation.check in _UNPROVABLE and not _confirmed(violation, path):
            continue
        if violation.check == "wrong_type" and any(violation.field == f.field for f in losses):
            continue
        if (path.arrived or violation.check in PAIRING) and violation.check not in told:
            # A long history would say it for every turn.
            if violation.check in MISSING or not (path.last.returned or chain.scenario):
                told.add(violation.check)
            finding = _finding(chain, issued, path, violation)
            if not (violation.check in PAIRING and finding.severity in changed_calls):
                yield finding


def _not_known_to_have_lost(path: RequestPath) -> set[int | None]:
    """Return the indexes of the turns from before the recording, unless they were refused."""
    if path.invalid or not path.last.exchange.status:
        return set()
    known = {held.message.index for held in path.last.returned.values() if held.message}
    return {each.index for each in path.last.request.messages if each.role == "assistant"} - known


def _confirmed(violation: Violation, path: RequestPath) -> bool:
    return bool(violation.rule and violation.rule.explains(path.last.reply.error))


def _finding(chain: Chain, issued: IssuedTurns, path: RequestPath, violation: Violation) -> Finding:
    request = path.last.request
    message = next((each for each in request.messages if each.index == violation.index), None)
    kind, note = violation.kind, violation.meaning
    returned = any(held.message is message for held in path.last.returned.values())
    unread = message and _unread_name(message, path.contract.reads)
    if violation.check in MISSING and returned:
        kind, note = "pairing", "another model's turn has none of the state that this one demands"
    elif violation.check in MISSING and chain.scenario:
        kind, note = "pairing", "a turn that the model never issued, so it has no reasoning"
    elif violation.check == "state_missing" and violation.field and unread:
        kind, note = "renamed", f"sent as {unread}, but the endpoint reads {violation.field}"

    seen = []
    for hop in chain.hops:
        if observation := _observe(chain, issued, path, hop, violation, message):
            fault, where = observation
            index, fields = (where.index, where.fields) if where else (None, ())
            seen.append(HopObservation(hop.name, index, fields, kind if fault else None, note=note))
    start = len(seen) - 1
    while start and seen[start - 1].fault:
        start -= 1
    culprit, after = seen[start], seen[start - 1].hop if start else None

    tried = "tool_calls" in path.expect.preserves or bool(chain.improvises and path.place)
    demanded = violation.check in PAIRING and tried
    refused = violation.refusal is not None and (path.invalid or not path.last.exchange.status)
    refused |= violation.check in PAIRING and path.invalid
    serious = demanded or refused or violation.silent or _confirmed(violation, path)
    where_seen = f"between {after} and {culprit.hop}" if after else f"at {culprit.hop}"
    return Finding(
        kind,
        "error" if serious else "warning",
        _FIXES.get(kind) or layer_of(culprit.hop, chain.hops),
        f"{note[0].upper()}{note[1:]}. It first shows {where_seen}.",
        field=violation.field,
        message=culprit.index,
        hop=culprit.hop,
        after=after,
        trip=tuple(seen) if message else (),
    )


def _unread_name(message: Message, reads: Sequence[str]) -> str | None:
    """The field that holds the message's reasoning, if the endpoint does not look there."""
    known = [(each.field, each.text) for each in message.state if each.kind == "reasoning"]
    others = [(key, text) for key, text in message.raw.items() if shapes.is_state((key,))]
    held = (name for name, text in (*known, *others) if isinstance(text, str) and text.strip())
    return next((name for name in held if name not in reads), None)


def _observe(
    chain: Chain,
    issued: IssuedTurns,
    path: RequestPath,
    hop: Hop,
    violation: Violation,
    subject: Message | None,
) -> tuple[bool, Message | None] | None:
    """Whether the hop shows the violation, and on which message. None if it can't tell."""
    messages: Sequence[Message]
    if hop.tap:
        tap = path.at(hop.name)
        if tap is None:
            return None
        messages, found = tap.request.messages, violations_at(issued, path, tap)
    else:
        messages = chain.snapshots[hop.name].history(path.moment)
        if violation.check in MISSING and subject and messages:
            twin = _twin(subject, messages)
            return twin is not None, twin
        if not _shows_pairs(messages):
            messages = as_wire(messages, path.taps[0].request.dialect)
        if not (violation.check in PAIRING and violation.call_id and _shows_pairs(messages)):
            return None
        found = list(pairing(messages, path.contract.pairing))
    same = (violation.check, violation.field, violation.call_id)
    for each in found:
        if (each.check, each.field, each.call_id) == same:
            return True, next((m for m in messages if m.index == each.index), None)
    return False, _twin(subject, messages) if subject else None


def _shows_pairs(messages: Sequence[Message]) -> bool:
    return any(each.answers for each in messages) and any(each.calls for each in messages)


def _twin(subject: Message, messages: Sequence[Message]) -> Message | None:
    def mark(message: Message) -> object:
        return message.role, [call.id for call in message.calls] or message.text

    return next((each for each in reversed(messages) if mark(each) == mark(subject)), None)
