"""A session's verdict: the tracker's findings, and what only the whole session can show."""

from replay.analysis.checks.answers import faulty_answers
from replay.analysis.checks.budget import overspent, unchecked_budget
from replay.analysis.checks.caveats import caveats
from replay.analysis.checks.gaps import gaps, outage
from replay.analysis.checks.unplayed import unoffered
from replay.analysis.session import Session
from replay.analysis.tracking.trips import ENDPOINT
from replay.model import Finding, Result, Verdict


def judge(session: Session, failure: str | None = None, plain: Session | None = None) -> Result:
    """`failure` is how the chain crashed or hung. `plain` is a streamed session's other half."""
    findings = sorted(_findings(session, plain), key=lambda each: each.severity != "error")
    verdict: Verdict = "pass"
    reason, cause = None, failure and unoffered(session)
    if any(finding.severity == "error" for finding in findings):
        verdict = "fail"
    elif reason := "\n".join(filter(None, (outage(session), cause, failure))) or None:
        verdict = "error"
    elif reason := next(gaps(session), None) or unchecked_budget(session):
        verdict = "inconclusive"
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
        coverage=coverage,
    )


def _findings(session: Session, plain: Session | None) -> list[Finding]:
    found = list(session.tracker.tally.findings)
    misparsed = any((each.hop, each.direction) == (ENDPOINT, "response") for each in found)
    if session.scenario and not (misparsed or session.scenario.improvises):
        found += faulty_answers(session.scenario, session.paths, plain.paths if plain else ())
    return [*found, *overspent(session)]
