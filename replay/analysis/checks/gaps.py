"""Reasons why a run without findings is still no pass."""

from collections.abc import Iterator

from replay.analysis.checks.caveats import stray_probes
from replay.analysis.checks.server_errors import repeating
from replay.analysis.checks.statuses import error_text, unreachable
from replay.analysis.checks.unplayed import unplayed
from replay.analysis.session import Session
from replay.analysis.tally import Tally
from replay.analysis.tracking.exchanges import RequestPath
from replay.dialects import portable
from replay.dialects.proof_requests import PROVABLE, PROVABLE_TITLES

NO_ANSWER = "nothing to compare: no answer of a model is recorded"
NOT_THE_WIRE = (
    "a stored conversation does not show what was sent, so it can't pass. To see the "
    "requests, run the agent under `hopreplay try` or `hopreplay record`"
)


def outage(session: Session) -> str | None:
    """A request that failed for want of access or transport, and that no retry made good."""
    served = {each.place for each in session.paths if not _cut_off(each)}
    findings = repeating(session.recording.exchanges)
    served |= {each.place for each in session.paths if each.last.exchange.request in findings}
    for path in session.paths if session.scenario else ():
        if path.place and path.place not in served and (tap := path.failed):
            behind = "the endpoint" if path.arrived and tap is path.last else None
            who = behind or f"whatever is behind the tap {tap.exchange.hop}"
            words = error_text(tap) or "no response"
            return f"{who} answered {tap.exchange.status or 'nothing'}: {words}"
    return None


def _cut_off(path: RequestPath) -> bool:
    tap = path.failed
    if tap is None:
        return False
    return unreachable(tap) and (tap.exchange.ok or tap.exchange.status != path.expect.status)


def cut_answer(session: Session) -> RequestPath | None:
    """Return a scenario's first request whose answer reached the token limit at its last try.

    The scenario's last answer does not count once a turn has come back, since nothing follows it.
    """
    last_tries = {path.place: path for path in session.paths if path.place and not path.broken}
    if session.scenario and session.tracker.tally.turns_returned:
        for last in session.scenario.steps[-1:]:
            last_tries.pop(last.place, None)
    cut = (
        path for path in last_tries.values() if path.last.reply.finish in portable.AT_TOKEN_LIMIT
    )
    return next(cut, None) if session.scenario else None


def gaps(session: Session) -> Iterator[str]:
    """Yield each reason, the most telling first."""
    trips = session.trips
    if cut := cut_answer(session):
        yield (
            f"the answer to request {cut.place} was cut short by max_tokens: "
            "raise that limit, or make the model think less"
        )
    if session.scenario is None:
        yield from unaccounted(session.tracker.tally)
    elif not session.paths:
        yield "no model request reached a tap: give the app a tap's address as its base URL"
    for hop in session.hops:
        if hop.tap and not any(path.at(hop.name) for path in session.paths):
            yield f"the tap {hop.name} saw no model request"
    if session.scenario:
        yield from unplayed(session, session.scenario)
        yield from (each.detail for each in session.tracker.tally.coverage.blocking)
    if session.recording.proof_required and session.recording.proof == "unavailable":
        if any(path.last.request.dialect not in PROVABLE for path in session.paths):
            yield f"proof was asked for, but it can be made for {PROVABLE_TITLES} only"
        yield "proof was asked for, but the endpoint shows no prompt and no usable prompt_tokens"
    telling = [trip for trip in trips if trip.value] or trips
    seen = {
        observation.hop
        for trip in telling
        for observation in trip.observations
        if observation.fields
    }
    for name, shown in session.shown.items():
        if not shown:
            others = stray_probes(session)
            yield f"the hop {name} showed nothing" + f"; probes arrived as {others}" * bool(others)
        elif trips and name not in seen:
            yield f"the hop {name} showed none of the model's messages in a shape that can be read"


def unaccounted(tally: Tally) -> Iterator[str]:
    """Recorded traffic passes only if a turn came back, and nothing unjudged could hide a loss."""
    if "store" in tally.sides:
        yield NOT_THE_WIRE
    if not (tally.exchanges or tally.coverage.blocking):
        yield "found no model traffic that hopreplay reads"
    yield from (each.detail for each in tally.coverage.blocking)
    refused = [each.detail for each in tally.coverage.unjudged if each.why == "refused"]
    if refused and not tally.turns_returned:
        yield f"nothing to judge: {refused[0]}"
    elif not tally.turns_issued:
        yield NO_ANSWER
    elif not tally.turns_returned:
        yield "nothing to judge: no later request continues an answer"
