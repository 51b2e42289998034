"""One session's findings and verdict."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace

from replay.analysis.answers import faulty_answers
from replay.analysis.breaches import breaches
from replay.analysis.gaps import gaps, outage
from replay.analysis.losses import losses, skipped_rounds
from replay.analysis.session import Journey, Session
from replay.analysis.statuses import error_text, unexplained_refusal, unmet_expectation
from replay.analysis.trips import ENDPOINT, Trip, trips
from replay.model import Finding, Result, Verdict


def judge(session: Session, failure: str | None = None, plain: Session | None = None) -> Result:
    """`failure` is how the chain crashed or hung. `plain` is a streamed session's other half."""
    followed = list(trips(session))
    findings = _distinct([*_findings(session, followed), *faulty_answers(session, plain)])
    verdict: Verdict = "pass"
    reason = None
    if any(finding.severity == "error" for finding in findings):
        verdict = "fail"
    elif reason := outage(session) or failure:
        verdict = "error"
    elif reason := next(gaps(session, followed), None):
        verdict = "inconclusive"
    recording = session.recording
    return Result(
        session.scenario.name if session.scenario else "",
        recording.entry,
        verdict,
        recording.source,
        stream=bool(session.scenario and session.scenario.stream),
        exchanges=sum(journey.arrived for journey in session.journeys),
        provenance=recording.provenance,
        findings=findings,
        proof=recording.proof,
        reason=reason,
    )


def _findings(session: Session, followed: list[Trip]) -> Iterator[Finding]:
    lost: dict[Journey | None, list[Finding]] = defaultdict(list)
    for trip in followed:
        lost[trip.journey] += losses(session, trip)
    for journey in session.journeys:
        found = lost[journey]
        if journey.broken or journey.expect.status != 200:
            found = [*unmet_expectation(journey)]
        else:
            found += [*breaches(session, journey, found), *skipped_rounds(session, journey)]
            if not any(finding.severity == "error" for finding in found):
                found += unexplained_refusal(journey)
        leg = journey.failed or journey.last
        for finding in found:
            yield replace(finding, status=leg.exchange.status, error=error_text(leg))
    yield from lost[None]


def _distinct(findings: Iterable[Finding]) -> tuple[Finding, ...]:
    """One loss is one finding, however many messages and requests repeat it."""
    first: dict[object, Finding] = {}
    for finding in sorted(findings, key=lambda each: each.severity != "error"):
        about = finding.field if finding.kind == "parameter" or finding.hop == ENDPOINT else None
        first.setdefault((finding.kind, finding.hop, finding.direction, about), finding)
    return tuple(first.values())
