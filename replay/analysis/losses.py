"""From a value's trip to a finding: who lost it, who hid that, and how bad it is."""

from collections.abc import Iterator, Sequence
from typing import Literal

from replay.analysis.layers import layer_of
from replay.analysis.session import Journey, Session
from replay.analysis.trips import Trip
from replay.model import Finding, Fix, Kind, Sighting

_Severity = Literal["error", "warning"]
_LOST: tuple[Kind, ...] = ("dropped", "nulled", "emptied", "placeholder", "altered")
"""In every other fault the value is still there, and a later hop can put it right."""


def losses(session: Session, trip: Trip) -> Iterator[Finding]:
    severity = _severity(trip)
    seen = trip.sightings
    if severity is None or trip.need == "spare":
        return
    if trip.need == "advised":
        severity = "warning"
    if seen[-1].fault == "ignored":
        yield _ignored(session, trip, severity)
    elif seen[-1].fault:
        start = _onset(seen, len(seen) - 1)
        yield _finding(session, trip, start, severity, _masker(seen[start:]))
    elif trip.value and trip.value.text:
        for at in range(1, len(seen)):
            if seen[at - 1].fault in _LOST and not seen[at].fault:
                yield _finding(session, trip, _onset(seen, at - 1), "warning", seen[at])


def skipped_rounds(session: Session, journey: Journey) -> Iterator[Finding]:
    """Whole rounds cut out of the current tool turn. That is done on purpose, so it only warns."""
    request = journey.last.request
    if request.on_server == "history" or any("compaction" in m.fields for m in request.messages):
        return
    for turn, held in journey.last.carried.items():
        gone = turn.previous
        if held.current and gone and all(gone not in leg.carried for leg in journey.legs):
            hop = journey.legs[0].exchange.hop
            detail = f"Round {gone.place} of the current tool turn is left out, with its reasoning."
            if gone.message.state:
                field = gone.message.state[0].field
                yield Finding("dropped", "warning", "messages", detail, field, gone.index, hop)


def _severity(trip: Trip) -> _Severity | None:
    """How bad a fault at the end of this trip is. None if the value need not come back."""
    journey, last = trip.journey, trip.sightings[-1]
    if journey is None:
        return "error" if last.fault in _LOST and trip.value and trip.value.text else None
    request = journey.last.request
    held = next(leg.carried[trip.turn] for leg in journey.legs[::-1] if trip.turn in leg.carried)
    in_scope = held.current or request.turn_start == len(request.messages)
    demanded = (
        in_scope and ("reasoning" if trip.value else "tool_calls") in journey.expect.preserves
    )
    refused = journey.refused

    if trip.value is None:
        trimmed = trip.turn not in journey.last.carried
        if not held.current and (trimmed or not held.answered):
            return None
        serious = demanded or refused or (held.current and last.fault == "pairing")
    elif last.fault == "duplicated":
        serious = False
    elif not trip.value.text:  # nothing to forget, so only the field itself matters
        if not (demanded or held.current):
            return None
        serious = (demanded or refused) and last.fault != "placeholder"
    else:
        # Some endpoints verify the seals of earlier turns too.
        serious = demanded or held.current or (trip.value.opaque and journey.refused_for_state)
        broken_seal = trip.value.opaque and last.fault == "altered"
        if not (serious or broken_seal or journey.contract.uses_earlier_turns(request)):
            return None
    return "error" if serious else "warning"


def _onset(seen: Sequence[Sighting], end: int) -> int:
    """Where the fault at `end` began."""
    family = _LOST if seen[end].fault in _LOST else (seen[end].fault,)
    while seen[end - 1].fault in family:
        end -= 1
    return end


def _masker(run: Sequence[Sighting]) -> Sighting | None:
    """The hop that put in the filler which the endpoint got, unless that is the culprit itself."""
    at = len(run) - 1
    while at and run[at - 1].filler == run[-1].filler:
        at -= 1
    return run[at] if at and run[-1].filler is not None else None


def _finding(
    session: Session, trip: Trip, start: int, severity: _Severity, masker: Sighting | None
) -> Finding:
    culprit, good = trip.sightings[start], trip.sightings[start - 1]
    assert culprit.fault
    between = f"between {_name(good)} and {_name(culprit)}"
    if good.hop == culprit.hop:
        named = sum(hop.tap for hop in session.hops) > 1
        between = f"between the response and the next request{f' at {good.hop}' * named}"
    detail = f"{'Lost' if culprit.fault in _LOST else 'Changed'} {between}."
    if masker and not masker.fault:
        detail += f" It is back at {masker.hop}, so some other copy carried it this time."
    elif trip.journey is None:
        detail += " The chain sent no further request."
    structural = culprit.fault in ("order", "pairing") and not culprit.response
    layer = layer_of(culprit.hop, session.hops, response=culprit.response)
    return Finding(
        culprit.fault,
        severity,
        "messages" if structural else layer,
        detail,
        field=trip.field,
        message=culprit.index,
        hop=culprit.hop,
        after=good.hop,
        direction="response" if culprit.response else "request",
        masked_at=masker.hop if masker else None,
        trip=trip.sightings,
        symptom=_symptom(trip),
    )


def _symptom(trip: Trip) -> str | None:
    leg = trip.journey.last if trip.journey else None
    held = leg and leg.carried.get(trip.turn)
    answer = leg and held and held.current and trip.value and leg.reply.message
    asked = {call.meaning for call in trip.turn.message.calls}
    if answer and trip.sightings[-1].fault and any(call.meaning in asked for call in answer.calls):
        return "The model then made the same tool call again, as if it had forgotten why it did."
    return None


def _ignored(session: Session, trip: Trip, severity: _Severity) -> Finding:
    *_, sent, prompt = seen = trip.sightings
    fix: Fix = "endpoint"
    detail = f"It arrived intact as {sent.names[0]}, and was left out of the prompt"
    if prompt.names:
        taps = {hop.name for hop in session.hops if hop.tap}
        first = next(each for each in seen if each.hop in taps and not each.response)
        fix = "adapter" if first.names == sent.names else "gateway"
        detail += f". Sent as {prompt.names[0]}, it gets there."
    else:
        detail += ", as it is under any name."
    return Finding(
        "ignored", severity, fix, detail, sent.names[0], sent.index, prompt.hop, sent.hop, trip=seen
    )


def _name(sighting: Sighting) -> str:
    return f"the response at {sighting.hop}" if sighting.response else sighting.hop
