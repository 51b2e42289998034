"""The verdict on an app whose model's name does not say which endpoint it is meant for.

The scripted model has answered one round as each likely endpoint. Each judges its own round.
"""

from collections.abc import Iterator
from dataclasses import replace

from replay.analysis import Session
from replay.analysis.triggers import with_triggers
from replay.config.contracts import scripted_contracts
from replay.contracts import Contract, violations
from replay.contracts.case import MISSING
from replay.contracts.contract import UNKNOWN
from replay.dialects import DIALECTS
from replay.model import Finding, Result
from replay.tracking.checks.losses import losses
from replay.tracking.exchanges import RequestPath
from replay.tracking.turns import IssuedTurn


def across_likely_endpoints(result: Result, session: Session) -> Result:
    """Return a pass only if the app is right for each, and a failure only if it is for none."""
    guessed = [path for path in session.paths if path.place and path.contract.name == UNKNOWN]
    if not guessed:
        return result
    request = guessed[0].last.request
    likely = scripted_contracts(improvised=True).likely(request)
    errors = {each.name: [*_errors(each, session)] for each in likely}
    refusing = [each.name for each in likely if any(_refuses(each, path) for path in guessed)]
    wrong = [name for name, found in errors.items() if found or name in refusing]
    # The verdict so far rests on a contract that takes reasoning back under any name.
    own = [each for each in result.findings if each.severity == "error"]
    fields = DIALECTS[request.dialect].fields
    if any(each.field not in fields or each.model != request.model for each in own):
        return result
    found = with_triggers({(e.kind, e.field): e for name in wrong for e in errors[name]}.values())
    if len(wrong) == len(likely):
        findings = result.findings if own else tuple(found)
        return replace(result, verdict="fail", findings=findings, reason=None)
    returned = [turn for turn in session.turns if turn.returned and turn.message.calls]
    untried = [e.name for e in likely if not any(_is_of(e, turn) for turn in returned)]
    if result.verdict == "error" or not (wrong or (untried and result.verdict == "pass")):
        return result
    right = [name for name in errors if name not in (*wrong, *untried)]
    outcomes = {"right for": right, "wrong for": wrong, "not tried as": untried}
    said = " and ".join(f"{how} {', '.join(names)}" for how, names in outcomes.items() if names)
    reason = (
        f"no contract knows the model {request.model}, and the app was {said}. "
        "Name its endpoint with --contract"
    )
    warnings = tuple(replace(each, severity="warning") for each in found)
    return replace(result, verdict="inconclusive", findings=warnings, reason=reason, guard=None)


def _errors(endpoint: Contract, session: Session) -> Iterator[Finding]:
    """Yield the errors, under an endpoint's contract, in the rounds that were played as it.

    A value that came back once and was lost later was not lost for its name, so any round's counts.
    """
    judged = Session(session.recording, endpoint)
    intact = (each for each in session.trips if each.path and not each.observations[-1].fault)
    came_back = {(each.turn.number, each.value) for each in intact}
    for trip in judged.trips:
        gone = trip.observations[-1].fault == "dropped"
        if _is_of(endpoint, trip.turn) or (gone and (trip.turn.number, trip.value) in came_back):
            found = losses(judged.tracker.chain, trip)
            model = trip.turn.origin.issuer.model
            yield from (replace(each, model=model) for each in found if each.severity == "error")


def _refuses(endpoint: Contract, path: RequestPath) -> bool:
    """Return whether the endpoint would refuse the request, even with all its reasoning."""
    broken = violations(path.last.request, endpoint)
    return any(each.refusal and each.check not in MISSING for each in broken)


def _is_of(endpoint: Contract, turn: IssuedTurn) -> bool:
    return any(value.field == endpoint.emits[0] for value in turn.message.state[:1])
