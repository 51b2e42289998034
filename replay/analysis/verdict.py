"""One session's findings and verdict."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby

from replay.analysis.baselines.outline import Outline, outline
from replay.analysis.checks.answers import faulty_answers
from replay.analysis.checks.budget import overspent, unchecked_budget
from replay.analysis.checks.caveats import caveats
from replay.analysis.checks.contract_rules import breaches
from replay.analysis.checks.gaps import gaps, outage, unoffered
from replay.analysis.checks.losses import losses, skipped_rounds
from replay.analysis.checks.recipients import discarded, misdirected, unreturnable
from replay.analysis.checks.statuses import (
    error_text,
    recorded_outage,
    unexplained_refusal,
    unmet_expectation,
)
from replay.analysis.session import RequestPath, Session
from replay.analysis.tracking.trips import ENDPOINT, Trip, trips
from replay.model import Finding, Result, Verdict


def judge(session: Session, failure: str | None = None, plain: Session | None = None) -> Result:
    """`failure` is how the chain crashed or hung. `plain` is a streamed session's other half."""
    return _judged(session, list(trips(session)), failure, plain)


def judge_and_outline(
    session: Session, failure: str | None = None, plain: Session | None = None
) -> tuple[Result, Outline]:
    """Both from one pass over the trips, which is most of the work of each."""
    followed = list(trips(session))
    result = _judged(session, followed, failure, plain)
    return result, outline(session, result, followed)


def _judged(
    session: Session, followed: list[Trip], failure: str | None, plain: Session | None
) -> Result:
    findings = _distinct([*_findings(session, followed), *faulty_answers(session, plain)])
    findings = _distinct([*findings, *overspent(session)])
    verdict: Verdict = "pass"
    reason, cause = None, failure and unoffered(session)
    if any(finding.severity == "error" for finding in findings):
        verdict = "fail"
    elif reason := "\n".join(filter(None, (outage(session), cause, failure))) or None:
        verdict = "error"
    elif reason := next(gaps(session, followed), None) or unchecked_budget(session):
        verdict = "inconclusive"
    recording = session.recording
    return Result(
        session.scenario.name if session.scenario else "",
        recording.entry,
        verdict,
        recording.source,
        stream=bool(session.scenario and session.scenario.stream),
        exchanges=sum(path.arrived for path in session.paths),
        provenance=recording.provenance | caveats(session),
        findings=findings,
        proof=recording.proof,
        reason=reason,
    )


def _findings(session: Session, followed: list[Trip]) -> Iterator[Finding]:
    lost: dict[RequestPath | None, list[Finding]] = defaultdict(list)
    for (path, _), together in groupby(followed, lambda trip: (trip.path, trip.turn)):
        lost[path] += _one_for_each_hop(session, list(together))
    for path in session.paths:
        found = lost[path]
        if path.broken or path.expect.status != 200:
            found = [*unmet_expectation(path)]
        else:
            found += [*breaches(session, path, found), *skipped_rounds(session, path)]
            found += [*unreturnable(session, path), *discarded(path)]
            if not any(finding.severity == "error" for finding in found):
                found += unexplained_refusal(session, path)
            if session.scenario is None:
                found += recorded_outage(session, path)
        tap = path.failed or path.last
        for finding in found:
            moments = (*(finding.moments or _issuers(session, path, finding)), path.moment)
            status = tap.exchange.status or None
            yield replace(finding, status=status, error=error_text(tap), moments=moments)
    yield from lost[None]


def _issuers(session: Session, path: RequestPath, finding: Finding) -> Iterator[float]:
    for turn, held in path.last.returned.items():
        if finding.message in (turn.index, held.message and held.message.index):
            yield session.origin[turn].moment


def _one_for_each_hop(session: Session, of_one_turn: list[Trip]) -> Iterator[Finding]:
    """A lost block takes its text and its signature along. The weightiest speaks for all."""
    first: dict[object, Finding] = {}
    found = [
        (trip.value is None, replace(finding, moments=(session.origin[trip.turn].moment,)))
        for trip in of_one_turn
        for finding in (*losses(session, trip), *misdirected(session, trip))
    ]
    for of_calls, finding in sorted(found, key=lambda each: each[1].severity != "error"):
        first.setdefault((of_calls, finding.hop, finding.direction), finding)
    yield from first.values()


def _distinct(findings: Iterable[Finding]) -> tuple[Finding, ...]:
    """One loss is one finding, however many messages and requests repeat it."""
    first: dict[object, Finding] = {}
    for finding in sorted(findings, key=lambda each: (each.severity != "error", not each.symptom)):
        about = finding.field if finding.kind == "parameter" or finding.hop == ENDPOINT else None
        first.setdefault((finding.kind, finding.hop, finding.direction, about), finding)
    return tuple(first.values())
