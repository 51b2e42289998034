"""A session's verdict: the tracker's findings, and what only the whole session can show."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice

from replay.analysis.endpoint_faults import left_out, server_errors
from replay.analysis.gaps import caveats, cut_answer, gaps, outage
from replay.analysis.scripted_run import as_scripted, unlike_scripted
from replay.analysis.scripted_turn import is_scripted_turn, judge_scripted_turn
from replay.analysis.session import Session
from replay.analysis.tokens import overspent, unchecked_budget
from replay.analysis.triggers import with_triggers
from replay.analysis.unplayed import tools_in_prompt, unoffered, unplayed
from replay.analysis.unseen import unseen
from replay.model import Exchange, Finding, Result, Verdict
from replay.model.recording import GUARD
from replay.model.result import GuardEffect
from replay.tracking.checks.answers import faulty_answers
from replay.tracking.checks.losses import unlisted_differences
from replay.tracking.exchanges import Chooser
from replay.tracking.trips import ENDPOINT


def is_guarded(session: Session) -> bool:
    return (
        session.recording.provenance.get(GUARD) is True
        and session.hops[-1].name == GUARD
        and bool(session.paths)
    )


def before_guard(session: Session) -> Session:
    """Return the session without the guard's tap, which shows what the app itself sent."""
    recording = session.recording
    sent = tuple(each for each in recording.exchanges if each.hop != GUARD)
    hops = tuple(hop for hop in recording.hops if hop.name != GUARD)
    return Session(replace(recording, exchanges=sent, hops=hops), contracts_of(session))


def at_last_tap(session: Session) -> Session:
    """Return the session as the endpoint saw it."""
    last = [hop.name for hop in session.hops if hop.tap][-1]
    return with_exchanges(session, (e for e in session.recording.exchanges if e.hop == last))


def with_exchanges(session: Session, exchanges: Iterable[Exchange]) -> Session:
    """Return a session of the last tap alone, which has these exchanges."""
    taps = tuple(hop for hop in session.hops if hop.tap)
    recording = replace(session.recording, exchanges=tuple(exchanges), snapshots=(), hops=taps[-1:])
    return Session(recording, contracts_of(session))


def contracts_of(session: Session) -> Chooser:
    """Return what chooses, for each dialect and model, the contract that held in the session."""
    held = {(p.last.request.dialect, p.last.request.model): p.contract for p in session.paths}
    return lambda _, request, __: (
        held.get((request.dialect, request.model))
        or session.paths[0].contract.in_dialect(request.dialect)
    )


def regraded(before: Sequence[Finding], left: Sequence[Finding]) -> Iterator[Finding]:
    """Yield the findings `before` the guard, graded by those that are `left` behind it."""
    told = {*map(_fault, before)}
    others = [each for each in left if _fault(each) not in told]
    replaced = any(each.severity == "error" for each in others)
    for finding in before:
        if same := [each.severity for each in left if _fault(each) == _fault(finding)]:
            yield replace(finding, severity="error" if "error" in same else "warning")
        elif replaced:  # the guard may only have turned it into another fault
            yield finding
        else:
            arrived = finding.masked_at and not finding.trip[-1].fault
            yield replace(finding, severity="warning", restored=not arrived)
    yield from others


def passed_over(session: Session, told: Sequence[Finding]) -> Iterator[Finding]:
    """Yield the differences that the tracker left out because their turn had an error already."""
    fields = {each.field for each in told}
    renamed = any(each.kind == "renamed" for each in told)
    for path in session.paths:
        for turn in path.last.returned if path.place and not path.broken else ():
            for each in unlisted_differences(session.tracker.chain, turn, path, ()):
                if each.field not in fields and not (renamed and each.kind == "added"):
                    fields.add(each.field)
                    yield replace(each, model=turn.origin.issuer.model or None)


def _fault(finding: Finding) -> object:
    return finding.kind, finding.field, finding.model


def judge(session: Session, failure: str | None = None, plain: Session | None = None) -> Result:
    """`failure` is how the chain crashed or hung. `plain` is a streamed session's other half."""
    if is_scripted_turn(session.recording):
        return judge_scripted_turn(session)
    if not is_guarded(session):
        return _judged(session, failure, plain)
    left = _judged(at_last_tap(session), failure, plain)
    sent = before_guard(session)
    before, remaining = _findings(sent, plain), {*map(_fault, left.findings)}
    # What the app did beside a loss shows once the guard has cured that, and is still the app's.
    before += [each for each in passed_over(sent, before) if _fault(each) in remaining]
    findings = tuple(sorted(regraded(before, left.findings), key=_errors_first))
    if left.verdict != "fail" and (found := undecided(session, failure)):
        left = replace(left, verdict=found[0], reason=found[1])  # it may be about an earlier hop
    cured = left.verdict == "pass" and any(each.restored for each in findings)
    return replace(left, findings=findings, guard=GuardEffect(ran=True, cured=cured))


def _errors_first(finding: Finding) -> bool:
    return finding.severity != "error"


def _judged(session: Session, failure: str | None, plain: Session | None) -> Result:
    findings = sorted(_findings(session, plain), key=_errors_first)
    verdict: Verdict = "pass"
    reason = None
    if any(finding.severity == "error" for finding in findings):
        verdict = "fail"
    elif found := undecided(session, failure):
        verdict, reason = found
    recording, coverage = session.recording, session.tracker.tally.coverage
    return Result(
        session.scenario.name if session.scenario else "",
        recording.entry,
        verdict,
        recording.source,
        stream=bool(session.scenario and session.scenario.stream),
        exchanges=coverage.exchanges,
        provenance=recording.provenance | caveats(session),
        findings=tuple(findings),
        proof=recording.proof,
        reason=reason,
        coverage=replace(coverage, unseen=unseen(session)),
        returned=dict(session.tracker.tally.returned),
        returned_when=session.tracker.tally.returned_when,
    )


def undecided(
    session: Session, failure: str | None, *, stopped: bool = False
) -> tuple[Verdict, str] | None:
    """Return the verdict and the reason, if the session can't pass even without findings.

    `stopped` says that a refusal ended the conversation. That explains the app's failure, and the
    steps that were left unplayed.
    """
    if failure and (why := tools_in_prompt(session)):
        return "inconclusive", f"{why}\nThen {failure}"
    crash = () if stopped else (failure and unoffered(session), failure)
    if reason := "\n".join(filter(None, (outage(session), *crash))):
        return "error", reason
    explained = {*unplayed(session, session.scenario)} if stopped and session.scenario else ()
    left = (each for each in gaps(session) if each not in explained)
    gap = next(left, None) or unchecked_budget(session)
    return ("inconclusive", gap) if gap else None


def _findings(session: Session, plain: Session | None) -> list[Finding]:
    found = list(session.tracker.tally.findings)
    misparsed = any((each.hop, each.direction) == (ENDPOINT, "response") for each in found)
    if session.scenario and not (misparsed or session.scenario.improvises):
        scenario, twin = as_scripted(session, session.scenario), plain.paths if plain else ()
        exact = [*islice(unlike_scripted(session), 1)]
        parsed = session.recording.source != "scripted"
        found += exact or faulty_answers(scenario, session.paths, twin, parsed=parsed)
    found += left_out(session)
    found += [*server_errors(session, found)]
    if cut := cut_answer(session):  # half a call may well be refused when it comes back
        found = [each for each in found if each.kind != "status" or each.moments < (cut.moment,)]
    return [*with_triggers(found, session), *overspent(session)]
