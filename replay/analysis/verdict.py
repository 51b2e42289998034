"""A session's verdict: the tracker's findings, and what only the whole session can show."""

from dataclasses import replace

from replay.analysis.checks.answers import faulty_answers, unstreamed
from replay.analysis.checks.budget import overspent, unchecked_budget
from replay.analysis.checks.caveats import caveats
from replay.analysis.checks.gaps import cut_answer, gaps, outage
from replay.analysis.checks.prompts import left_out
from replay.analysis.checks.server_errors import server_errors
from replay.analysis.checks.unplayed import unoffered, unplayed
from replay.analysis.guarding.effect import at_last_tap, before_guard, is_guarded, regraded
from replay.analysis.session import Session
from replay.analysis.tracking.trips import ENDPOINT
from replay.model import Finding, Result, Verdict
from replay.model.result import GuardEffect


def judge(session: Session, failure: str | None = None, plain: Session | None = None) -> Result:
    """`failure` is how the chain crashed or hung. `plain` is a streamed session's other half."""
    if not is_guarded(session):
        return _judged(session, failure, plain)
    left = _judged(at_last_tap(session), failure, plain)
    before = _findings(before_guard(session), plain)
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
        coverage=coverage,
        returned=dict(session.tracker.tally.returned),
    )


def undecided(
    session: Session, failure: str | None, *, stopped: bool = False
) -> tuple[Verdict, str] | None:
    """Return the verdict and the reason, if the session can't pass even without findings.

    `stopped` says that a refusal ended the conversation. That explains the app's failure, and the
    steps that were left unplayed.
    """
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
        found += faulty_answers(session.scenario, session.paths, plain.paths if plain else ())
    if session.scenario:
        found += unstreamed(session.paths)
    found += left_out(session)
    found += [*server_errors(session, found)]
    if cut := cut_answer(session):  # half a call may well be refused when it comes back
        found = [each for each in found if each.kind != "status" or each.moments < (cut.moment,)]
    return [*found, *overspent(session)]
