"""Reasons why a run without findings is still no pass."""

from collections.abc import Iterator

from replay.analysis.checks.caveats import stray_probes
from replay.analysis.checks.statuses import error_text, unreachable
from replay.analysis.session import Session
from replay.analysis.tally import Tally
from replay.analysis.tracking.exchanges import RequestPath
from replay.dialects import portable, proof_requests
from replay.model import Scenario

RECORDED = "recorded"
"""The name of the scenario that plays somebody's recording, and the start of its tools' names."""
UNOFFERED = "the scenario called a tool that the app does not offer"

NO_ANSWER = "nothing to compare: no answer of a model is recorded"


def outage(session: Session) -> str | None:
    """A request that failed for want of access or transport, and that no retry made good."""
    served = {each.place for each in session.paths if not _cut_off(each)}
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


def unoffered(session: Session) -> str | None:
    """The script called a tool that is not the app's, and the app went no further."""
    last = next((each for each in reversed(session.paths) if each.place), None)
    if not (session.scenario and session.recording.source == "scripted" and last and last.issued):
        return None
    offers = (portable.tool_names(tap.request) for tap in last.taps)
    offered = list(dict.fromkeys(name for names in offers for name in names))
    called = next((call.name for call in last.issued.message.calls if call.name not in offered), "")
    if not called:
        return None
    own = ", ".join(offered[:6]) + f" and {len(offered) - 6} more" * (len(offered) > 6)
    cure = "Write a scenario with the app's own tools."
    if session.scenario.name == RECORDED and called.startswith(f"{RECORDED}_"):
        cure = (
            "A recording's tools are renamed, so that it can't run real ones: the app must answer "
            "an unknown tool with any text. A recording of your own can go through "
            "`hopreplay scenario`, which keeps the names."
        )
    return f"{UNOFFERED}: {called}, where the app has {own or 'none'}.\n{cure}"


def gaps(session: Session) -> Iterator[str]:
    """Yield each reason, the most telling first."""
    trips = session.trips
    if session.scenario is None:
        yield from unaccounted(session.tracker.tally)
    elif not session.paths:
        yield "no model request reached a tap: give the app a tap's address as its base URL"
    for hop in session.hops:
        if hop.tap and not any(path.at(hop.name) for path in session.paths):
            yield f"the tap {hop.name} saw no model request"
    if session.scenario:
        yield from _unplayed(session, session.scenario)
        yield from (each.detail for each in session.tracker.tally.coverage.blocking)
    if session.recording.proof_required and session.recording.proof == "unavailable":
        if any(path.last.request.dialect != proof_requests.DIALECT.NAME for path in session.paths):
            yield f"proof was asked for, but it can be made for {proof_requests.TITLE} only"
        yield "proof was asked for, but the endpoint gives no token ids and no usable prompt_tokens"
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
    if not tally.exchanges:
        yield "found no model traffic that hopreplay reads"
    yield from (each.detail for each in tally.coverage.blocking)
    refused = [each.detail for each in tally.coverage.unjudged if each.why == "refused"]
    if refused and not tally.turns_returned:
        yield f"nothing to judge: {refused[0]}"
    elif not tally.turns_issued:
        yield NO_ANSWER
    elif not tally.turns_returned:
        yield "nothing to judge: no later request continues an answer"


def _unplayed(session: Session, scenario: Scenario) -> Iterator[str]:
    arrived = [path for path in session.paths if path.arrived and path.place]
    if not arrived:
        yield "no request offered the model any tools, so it had nothing to call"
    # A real model may need fewer rounds than the scenario writes. One round trip is the least.
    scripted = session.recording.source in ("scripted", "stand-in")
    reached = {path.place: path for path in arrived}
    for step in scenario.steps:
        path = reached.get(step.place)
        if path is None:
            if scripted or step.place.round <= 2 or step.expect.breaks:
                yield unoffered(session) or _stopped(session, str(step.place))
        elif step.results and not path.last.returned:
            yield f"request {step.place} holds nothing that the model issued"
    wanted = any(step.answer and step.answer.reasoning for step in scenario.steps)
    values = [value.text for turn in session.turns for value in turn.message.state]
    if wanted and "" in values and not any(values) and not scripted:
        yield "the model's reasoning was empty throughout, so there was nothing to follow"


def _stopped(session: Session, place: str) -> str:
    turns = session.turns
    if turns and not turns[-1].message.calls and not place.endswith(".1"):
        return f"the model answered without calling a tool, so request {place} was never sent"
    said = f"the scenario was not played to its end: request {place} never reached the model"
    if turns and not turns[-1].message.calls and not session.recording.direct:
        return f"{said}.\nThe app has to send the scenario's further user turns: the job's `turns`."
    return said
