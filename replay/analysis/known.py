"""Marking the findings that an entry expects, without hiding anything else."""

from collections.abc import Sequence
from dataclasses import replace

from replay.analysis.endpoint_faults import repeating
from replay.analysis.session import Session
from replay.analysis.verdict import passed_over, undecided
from replay.model import Finding, Result
from replay.model.result import Known
from replay.tracking.checks.statuses import unreachable


def with_known(
    result: Result, session: Session, known: Sequence[Known], failure: str | None
) -> Result:
    """Return the result with each known finding's reason. `failure` is how the chain crashed.

    If every error is known, the failure is expected, unless the run would have been an `error` or
    `inconclusive` without those findings.
    """

    def marked(finding: Finding) -> Finding:
        reasons = (each.reason for each in known if each.selects(finding))
        return replace(finding, known="; ".join(reasons) or None)

    findings = [*map(marked, result.findings)]
    if any(each.known for each in findings) and result.verdict == "fail":
        findings += map(marked, passed_over(session, findings))
    findings.sort(key=lambda each: (bool(each.known), each.severity != "error"))
    result = replace(result, findings=tuple(findings))
    errors = [each for each in findings if each.severity == "error"]
    if not (errors and all(each.known for each in errors)):
        return result
    if found := undecided(session, failure, stopped=_stopped_by_refusal(session)):
        return replace(result, verdict=found[0], reason=found[1])
    return replace(result, expected=True)


def _stopped_by_refusal(session: Session) -> bool:
    """Return whether the last try of some request was refused, which always has a finding."""
    last_tries = {path.place: path for path in session.paths if path.place}
    return bool(repeating(session.recording.exchanges)) or any(
        tap.exchange.status >= 400 and tap.exchange.status != path.expect.status
        for path in last_tries.values()
        if (tap := path.failed) and not unreachable(tap)
    )
