"""Every check of one request, in the order in which one fault explains another."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from replay.contracts import Violation
from replay.contracts.faults import MENDED_IN_THE_SERVER
from replay.model import Finding, Value, Where
from replay.tracking.chain import Chain
from replay.tracking.checks.contract_rules import breaches, violations_at
from replay.tracking.checks.losses import is_respelled, losses, suspects, unlisted_differences
from replay.tracking.checks.recipients import discarded, misdirected, unreturnable
from replay.tracking.checks.rounds import late_rounds, skipped_rounds
from replay.tracking.checks.statuses import (
    error_text,
    refusal_findings,
    shown_fault,
    unexplained,
    unmet_expectation,
    unstored_response,
)
from replay.tracking.exchanges import RequestPath
from replay.tracking.issued_turns import IssuedTurns
from replay.tracking.matching import is_unlike, state_texts
from replay.tracking.refusals import Refusal
from replay.tracking.trips import Trip
from replay.tracking.turns import IssuedTurn


class Judgement(NamedTuple):
    """What one request shows about one returned turn or, if `turn` is None, about itself."""

    turn: IssuedTurn | None
    findings: Sequence[Finding]
    values: Mapping[Hashable, bool]
    """For each value that was due back, whether it came back intact."""
    moment: float
    where: Where
    candidates: Sequence[IssuedTurn] = ()
    """If the match is not certain, the turns that the message may be."""
    in_place: bool = False
    """Whether the message stands in the turn's own dialogue."""
    other_state: frozenset[str] = frozenset()
    """The message's state, if it is long and unlike the turn's: a filler, or another turn's."""
    unexplained: str = ""
    """The status and words of a refusal that nothing explains."""


_Found = list[tuple[IssuedTurn | None, Finding]]


def judge_request(
    chain: Chain,
    issued: IssuedTurns,
    path: RequestPath,
    followed: Sequence[Trip],
    exact: Mapping[IssuedTurn, Sequence[Value]],
    of_answer: Sequence[Finding],
) -> list[Judgement]:
    """`exact` has the values of the turns that came back unchanged, and so were not followed."""
    by_turn = {turn: list(each) for turn, each in groupby(followed, lambda trip: trip.turn)}
    found: _Found
    if path.broken or path.expect.status != 200:
        found = [(None, finding) for finding in unmet_expectation(path)]
    else:
        found = _findings(chain, issued, path, by_turn)

    tap = path.failed or path.last
    status, error = tap.exchange.status or None, error_text(tap) if found else None
    about: dict[IssuedTurn | None, list[Finding]] = {turn: [] for turn in path.last.returned}
    for turn, finding in found:
        model = (turn.origin.issuer if turn else path.recipient).model or None
        moments = (turn.origin.moment, path.moment) if turn else (path.moment,)
        finding = replace(finding, status=status, error=error, moments=moments, model=model)
        about.setdefault(turn, []).append(finding)
    if of_answer:
        about.setdefault(None, []).extend(of_answer)
    judgements = [_judgement(path, turn, each, by_turn, exact) for turn, each in about.items()]
    refusal, failed = path.refusal, any(finding.severity == "error" for _, finding in found)
    explained = failed or refusal is None or refusal.check or refusal.unrelated
    if status and 400 <= status < 500 and not (explained or chain.scenario):
        where = tap.exchange.where
        judgements.append(Judgement(None, [], {}, path.moment, where, unexplained=unexplained(tap)))
    return judgements


def judge_unreturned(chain: Chain, turn: IssuedTurn, followed: Sequence[Trip]) -> Judgement:
    """Judge a turn that the chain never sent back, by what its inner hops showed."""
    origin = turn.origin
    found = _one_for_each_hop([(trip, f) for trip in followed for f in losses(chain, trip)])
    model = origin.issuer.model or None
    findings = [replace(each, moments=(origin.moment,), model=model) for each in found]
    values = _values(followed, findings) if findings else {}
    return Judgement(turn, findings, values, float("inf"), origin.where)


def _findings(
    chain: Chain, issued: IssuedTurns, path: RequestPath, by_turn: dict[IssuedTurn, list[Trip]]
) -> _Found:
    violations = violations_at(issued, path, path.last)
    of_reasoning = path.suspects_turns and path.refusal and path.refusal.is_about_reasoning
    blamed = path.refused_for_state or bool(of_reasoning and not violations)
    found: _Found = []
    for turn, followed in by_turn.items():
        of_trips = [
            (trip, finding)
            for trip in followed
            for finding in (*losses(chain, trip), *misdirected(chain, trip, blamed=blamed))
        ]
        found += ((turn, finding) for finding in _one_for_each_hop(of_trips))
    lost = [finding for _, finding in found]
    rest = *breaches(chain, issued, path, violations, lost), *skipped_rounds(path)
    found += ((_subject(path, f), f) for f in (*rest, *unreturnable(path), *discarded(path)))

    found += late_rounds(path) if path.place else ()
    for turn in path.last.returned if path.place else ():
        told = [finding for subject, finding in found if subject is turn]
        found += ((turn, each) for each in unlisted_differences(chain, turn, path, told))
    if (found or path.failed) and (broken := _with_broken_calls(issued, path)):
        return [each for each in found if not _follows_from(broken, *each)]
    if path.refusal and path.refusal.shown:
        return _with_cause(chain, path, path.refusal.shown, found)
    if path.refusal and not any(finding.severity == "error" for _, finding in found):
        return _explained(chain, path, path.refusal, found)
    return found


def _with_broken_calls(issued: IssuedTurns, path: RequestPath) -> list[IssuedTurn]:
    """Return the request's turns whose calls were issued broken.

    An SDK may garble such a turn beyond recognition, so its place in the dialogue counts too.
    """
    digest, known = path.last.digest, [held.message for held in path.last.returned.values()]
    unknown = (
        context
        for message, context in zip(digest.request.messages, digest.contexts, strict=False)
        if message.calls and not any(message is each for each in known)
    )
    in_place = (turn for context in unknown for turn in issued.store.find(context.dialogue))
    return [turn for turn in (*path.last.returned, *in_place) if turn.origin.broken_calls]


def _follows_from(broken: Sequence[IssuedTurn], turn: IssuedTurn | None, finding: Finding) -> bool:
    """Return whether calls that were issued broken explain a finding. Lost state they do not."""
    if turn is None:
        return finding.kind in ("pairing", "order")
    return turn in broken and finding.field not in {value.field for value in turn.message.state}


def _with_cause(chain: Chain, path: RequestPath, fault: Violation, found: _Found) -> _Found:
    """Add the fault that a request was refused for, unless a change that led to it is `found`."""
    turn, cause = shown_fault(chain, path, fault)

    def led_to_it(subject: IssuedTurn | None, finding: Finding) -> bool:
        if fault.check in MENDED_IN_THE_SERVER:
            return False
        if finding.kind in ("pairing", "order") and finding.severity == "error":
            return fault.check not in ("extra_key", "no_tools", "broken_arguments")
        if not (subject is turn if turn else finding.message == cause.message):
            return False
        of_calls = finding.field == "tool_calls" and fault.field in ("id", "arguments")
        is_bare = fault.check == "thinking_alone" and finding.kind in ("dropped", "nulled")
        return finding.field == fault.field or of_calls or is_bare

    same = [each for each in found if led_to_it(*each)]
    if any(finding.severity == "error" for _, finding in same):
        return found
    others = [each for each in found if each not in same]
    if change := next((finding for _, finding in same if finding.trip), None):
        detail = f"{change.detail} {cause.detail}"
        cause = replace(change, severity="error", detail=detail, remedy=cause.remedy)
    return [(turn, cause), *others]


def _explained(chain: Chain, path: RequestPath, refusal: Refusal, found: _Found) -> _Found:
    """Blame a refusal that no error explains on a warning that fits it, or on a field it names."""
    if refusal.unrelated and chain.scenario is None:
        return found
    if path.suspects_turns and not refusal.check and (fault := unstored_response(path)):
        return _with_cause(chain, path, fault, found)
    told: _Found = [(None, finding) for finding in refusal_findings(chain, path, refusal)]
    if path.suspects_turns and not any(finding.trip for _, finding in told):
        turns = reversed(path.last.returned)
        named = ((turn, each) for turn in turns for each in suspects(chain, turn, path))
        changes = (e for e in reversed(found) if e[0] and _may_explain(e[1], refusal))
        if blamed := next(changes, None) or next(named, None):
            others = [each for each in found if each is not blamed]
            return [(blamed[0], replace(blamed[1], severity="error")), *others]
    return [*found, *told]


def _may_explain(change: Finding, refusal: Refusal) -> bool:
    """Return whether the error leaves room for a change: it is about no other message."""
    if not change.trip or refusal.names(change.field or ""):
        return bool(change.trip)
    pointed = refusal.words.message
    return pointed is None or pointed.index == change.trip[-1].index or bool(pointed.answers)


def _subject(path: RequestPath, finding: Finding) -> IssuedTurn | None:
    """Return the issued turn that a finding about a message is about."""
    for turn, held in path.last.returned.items():
        if finding.message == (held.message.index if held.message else turn.index):
            return turn
    return None


def _one_for_each_hop(found: Sequence[tuple[Trip, Finding]]) -> Iterator[Finding]:
    """A lost block takes its text and signature along, so only the first value is reported."""
    first: dict[Hashable, Finding] = {}
    for trip, finding in sorted(found, key=lambda each: each[1].severity != "error"):
        first.setdefault((trip.value is None, finding.hop, finding.direction), finding)
    return iter(first.values())


def _judgement(
    path: RequestPath,
    turn: IssuedTurn | None,
    findings: Sequence[Finding],
    by_turn: Mapping[IssuedTurn, Sequence[Trip]],
    exact: Mapping[IssuedTurn, Sequence[Value]],
) -> Judgement:
    where = path.last.exchange.where
    if turn is None:
        return Judgement(None, findings, {}, path.moment, where)
    values = _values(by_turn.get(turn, ()), findings)
    values.update((value.slot, True) for value in exact.get(turn, ()))
    unneeded = any(trip.observations[-1].fault for trip in by_turn.get(turn, ()))
    if not (values or turn.counted or path.broken or unneeded):
        values = {"turn": True}
    held = path.last.returned.get(turn)
    certain = any(tap.returned[turn].certain for tap in path.taps if turn in tap.returned)
    if held is None or certain or path.invalid or not findings:
        return Judgement(turn, findings, values, path.moment, where)
    in_place = any(each.history == turn.context.history for each in path.last.digest.contexts)
    copy = held.message or turn.message
    state = frozenset(state_texts(copy) if is_unlike(copy, turn.message) else ())
    candidates = turn, *held.look_alikes
    return Judgement(turn, findings, values, path.moment, where, candidates, in_place, state)


def _values(followed: Sequence[Trip], findings: Sequence[Finding]) -> dict[Hashable, bool]:
    """A value that need not come back, and did not, is not counted."""
    values: dict[Hashable, bool] = {}
    for trip in followed:
        fault = trip.observations[-1].fault
        intact = fault in (None, "duplicated") or is_respelled(trip)
        if (intact and trip.value) or (not intact and findings and trip.need != "spare"):
            values[trip.value.slot if trip.value else None] = intact
    return values | {
        each.path: False for each in findings if each.unlisted and each.kind != "added"
    }
