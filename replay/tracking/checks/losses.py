"""From a difference to a finding: who made it, who hid that, and how bad it is."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Literal

from replay.contracts import violations
from replay.contracts.case import MISSING
from replay.dialects import standard_base64
from replay.model import Finding, Fix, HopObservation, Kind
from replay.tracking.chain import Chain, layer_of
from replay.tracking.compare import compare
from replay.tracking.differences import Difference, path_to
from replay.tracking.exchanges import RequestPath
from replay.tracking.required_values import ABSENT
from replay.tracking.trips import Stop, Trip, has_gateways_name, stops
from replay.tracking.turns import IssuedTurn, ReturnedTurn
from replay.wire import shapes

_Severity = Literal["error", "warning"]
_LOST: tuple[Kind, ...] = ("dropped", "nulled", "emptied", "placeholder", "altered")
"""In every other fault the value is still there, and a later hop can put it right."""


def losses(chain: Chain, trip: Trip) -> Iterator[Finding]:
    severity = _severity(chain, trip)
    seen = trip.observations
    if severity is None or trip.need == "spare":
        return
    if trip.need == "advised":
        severity = "warning"
    if seen[-1].fault == "ignored":
        yield _ignored(chain, trip, severity)
    elif seen[-1].fault:
        start = _onset(seen, len(seen) - 1)
        yield finding_of(chain, trip, start, severity, _masker(seen[start:]))
    elif trip.value and trip.value.text:
        for at in range(1, len(seen)):
            if seen[at - 1].fault in _LOST and not seen[at].fault:
                yield finding_of(chain, trip, _onset(seen, at - 1), "warning", seen[at])


def is_respelled(trip: Trip) -> bool:
    """Return whether an opaque value came back as the same bytes, in the other base64 alphabet."""
    value, last = trip.value, trip.observations[-1]
    if not (value and value.opaque and last.fault == "altered" and last.remains):
        return False
    return standard_base64(last.remains) == standard_base64(value.text or "")


def _severity(chain: Chain, trip: Trip) -> _Severity | None:
    """How bad a fault at the end of this trip is. None if the value need not come back."""
    path, last = trip.path, trip.observations[-1]
    if path is None:
        return "error" if last.fault in _LOST and trip.value and trip.value.text else None
    request = path.last.request
    held = next(tap.returned[trip.turn] for tap in path.taps[::-1] if trip.turn in tap.returned)
    in_scope = held.current or request.turn_start == len(request.messages)
    demanded = in_scope and ("reasoning" if trip.value else "tool_calls") in path.expect.preserves
    if trip.value and trip.turn.message.calls:
        demanded |= chain.is_after_restart(trip.turn, path)
    refused = path.suspects_turns

    if trip.value is None:
        trimmed = trip.turn not in path.last.returned
        if not held.current and (trimmed or not held.answered):
            return None
        orphaned = held.current or held.message is None
        gone = orphaned and last.fault == "pairing" and not held.as_text
        split = last.fault == "order" and _must_keep_its_shape(chain, trip.turn, held, path)
        serious = demanded or refused or gone or split
    elif is_respelled(trip) and not refused:
        return None
    elif last.fault == "duplicated":
        serious = False
    elif not trip.value.text:  # nothing to forget, so only the field itself matters
        if not (demanded or held.current):
            return None
        if chain.improvises and last.fault in ABSENT and not refused:
            return "error" if _would_be_refused(held, path) else None
        serious = (demanded or refused) and last.fault != "placeholder"
    else:
        # Some endpoints verify the signatures of earlier turns too.
        serious = demanded or held.current or (trip.value.opaque and path.refused_for_state)
        serious |= trip.value.lasting or is_round_still_used(trip.turn, held, path)
        damaged_opaque = trip.value.opaque and last.fault == "altered"
        if not (
            serious or damaged_opaque or path.contract.uses_earlier_turns(request, path.last.reply)
        ):
            return None
    return "error" if serious else "warning"


def is_round_still_used(turn: IssuedTurn, held: ReturnedTurn, path: RequestPath) -> bool:
    """Return whether the endpoint would use the state of a tool round in a later user turn."""
    kept = bool(turn.message.calls and held.message and held.message.calls)
    return kept and path.contract.uses_earlier_turns(path.last.request, path.last.reply)


def _must_keep_its_shape(
    chain: Chain, turn: IssuedTurn, held: ReturnedTurn, path: RequestPath
) -> bool:
    """Return whether it is an error to split or reorder the turn, though the endpoint takes that.

    An improvised scenario is there to show such faults. Elsewhere they are warnings.
    """
    return chain.improvises and (held.current or is_round_still_used(turn, held, path))


def _would_be_refused(held: ReturnedTurn, path: RequestPath) -> bool:
    """Return whether the contract refuses the turn's message for a lack of state."""
    broken = violations(path.last.request, path.contract)
    indexes = {each.index for each in broken if each.refusal and each.check in MISSING}
    return held.message is not None and held.message.index in indexes


def _onset(seen: Sequence[HopObservation], end: int) -> int:
    """Where the fault at `end` began."""
    family = _LOST if seen[end].fault in _LOST else (seen[end].fault,)
    while end > 1 and seen[end - 1].fault in family:
        end -= 1
    return end


def _masker(run: Sequence[HopObservation]) -> HopObservation | None:
    """The hop that put in the filler which the endpoint got, unless that is the culprit itself."""
    at = len(run) - 1
    while at and run[at - 1].filler == run[-1].filler:
        at -= 1
    return run[at] if at and run[-1].filler is not None else None


def finding_of(
    chain: Chain, trip: Trip, start: int, severity: _Severity, masker: HopObservation | None = None
) -> Finding:
    """Return the finding for a fault that first shows at `trip.observations[start]`."""
    culprit, good = trip.observations[start], trip.observations[start - 1]
    assert culprit.fault
    between = f"between {_name(good)} and {_name(culprit)}"
    if good.hop == culprit.hop:
        named = sum(hop.tap for hop in chain.hops) > 1
        between = f"between the response and the next request{f' at {good.hop}' * named}"
    lost = culprit.fault in _LOST and (trip.value or culprit.fault != "altered")
    detail = f"{'Lost' if lost else 'Changed'} {between}."
    if culprit.fault == "renamed" and has_gateways_name(good, trip.observations):
        detail += f" The gateway renamed it to {good.names[0]} in its response, and not back again."
    if masker and not masker.fault:
        detail += f" It is back at {masker.hop}, which must have taken it from another copy."
    elif trip.path is None:
        detail += " The chain sent no further request."
    structural = culprit.fault in ("order", "pairing") and not culprit.response
    layer = layer_of(culprit.hop, chain.hops, response=culprit.response)
    was_intact = trip.turn.counted.get(trip.value.slot if trip.value else None)
    if good.hop == culprit.hop and was_intact and chain.is_after_restart(trip.turn, trip.path):
        layer = "storage"
        detail = "It was intact until the app was restarted, so it was not stored or not loaded."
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
        trip=trip.observations,
        symptom=None if chain.is_scripted else _symptom(trip),
        path=path_to(trip.turn.message, trip.value),
    )


def _symptom(trip: Trip) -> str | None:
    tap = trip.path.last if trip.path else None
    held = tap and tap.returned.get(trip.turn)
    answer = tap and held and held.current and trip.value and tap.reply.message
    asked = {call.meaning for call in trip.turn.message.calls}
    if (
        answer
        and trip.observations[-1].fault
        and any(call.meaning in asked for call in answer.calls)
    ):
        return "The model then made the same tool call again, as if it had forgotten why it did."
    return None


def _ignored(chain: Chain, trip: Trip, severity: _Severity) -> Finding:
    *_, sent, prompt = seen = trip.observations
    fix: Fix = "endpoint"
    detail = f"It arrived intact as {sent.names[0]}, and was left out of the prompt"
    if prompt.names:
        taps = {hop.name for hop in chain.hops if hop.tap}
        first = next(each for each in seen if each.hop in taps and not each.response)
        by_the_app = first.names == sent.names and not has_gateways_name(first, seen)
        fix = "adapter" if by_the_app else "gateway"
        detail += f". Sent as {prompt.names[0]}, it reaches the prompt."
    else:
        detail += ". No other field name gets it into the prompt either."
    return Finding(
        "ignored", severity, fix, detail, sent.names[0], sent.index, prompt.hop, sent.hop, trip=seen
    )


def _name(observation: HopObservation) -> str:
    return f"the response at {observation.hop}" if observation.response else observation.hop


def unlisted_differences(
    chain: Chain, turn: IssuedTurn, path: RequestPath, told: Sequence[Finding]
) -> Iterator[Finding]:
    """Yield the worst difference, unless one of the findings in `told` says as much already."""
    found = [each for each in _differences(turn, path) if not each.harmless]
    held = path.last.returned[turn]
    needed = held.current or turn.message.compacts or is_round_still_used(turn, held, path)
    lost = [each for each in found if each.lost_state]
    keeps_shape = _must_keep_its_shape(chain, turn, held, path)
    reordered = [each for each in found if each.kind == "order" and keeps_shape]
    serious = (lost if needed and path.contract.reads else []) or reordered
    if found and not any(each.severity == "error" or not serious for each in told):
        finding = _finding(chain, turn, path, (serious or lost or found)[0])
        yield replace(finding, severity="error") if serious else finding


def suspects(chain: Chain, turn: IssuedTurn, path: RequestPath) -> Iterator[Finding]:
    """Yield the differences, harmless ones too, whose field the request's refusal names."""
    for each in _differences(turn, path):
        if path.refusal and path.refusal.names(each.field):
            finding = _finding(chain, turn, path, each)
            doubt = "This is usually harmless, but the refusal names that field."
            yield replace(finding, detail=f"{finding.detail} {doubt}")


def _differences(turn: IssuedTurn, path: RequestPath) -> list[Difference]:
    """A turn is compared only with a copy in its own dialect that goes to its own issuer."""
    request, returned = path.last.request, path.last.returned
    message = returned[turn].message
    if not (message and path.arrived) or request.on_server:
        return []
    if request.dialect != turn.origin.dialect or turn.origin.issuer.distance_to(path.recipient):
        return []
    found = list(compare(turn.message, message, dialect=request.dialect))
    if found and sum(each.message is message for each in returned.values()) > 1:
        return [each for each in found if each.kind != "added"]  # the other turns' blocks
    for earlier, later in _texts_moved_on(path) if found else ():
        if turn is later:
            found = [e for e in found if e.lost_state or e.kind not in ("added", "altered")]
        elif turn is earlier and turn.counted.get(None) is False:  # the move has been reported
            found = [e for e in found if e.lost_state or e.kind != "dropped"]
    return found


def _texts_moved_on(path: RequestPath) -> Iterator[tuple[IssuedTurn, IssuedTurn]]:
    """Yield each two turns where the text of the first came back in the message of the second.

    A text that is sent after its turn's results becomes part of the next turn, once there is one.
    """
    for (turn, held), (later, also) in pairwise(path.last.returned.items()):
        if held.message and also.message:
            text = (turn.message.text or "").strip()
            gained = (also.message.text or "").count(text) > (later.message.text or "").count(text)
            if gained and text not in (held.message.text or ""):
                yield turn, later


def _finding(chain: Chain, turn: IssuedTurn, path: RequestPath, difference: Difference) -> Finding:
    seen = (_observe(stop, turn, difference) for stop in stops(chain, turn, path))
    trip = Trip(turn, None, path, tuple(filter(None, seen)))
    start = len(trip.observations) - 1
    while trip.observations[start - 1].fault:
        start -= 1
    finding = finding_of(chain, trip, start, "warning")
    return replace(finding, field=difference.field, path=difference.path, unlisted=True)


def _observe(stop: Stop, turn: IssuedTurn, difference: Difference) -> HopObservation | None:
    """Return None where the hop keeps messages in a shape that can't show this difference."""
    message = stop.message
    if message is None:
        return None
    if stop.dialect == turn.origin.dialect:
        there = compare(turn.message, message, dialect=stop.dialect)
        shows = any((each.kind, each.path) == (difference.kind, difference.path) for each in there)
    elif difference.lost_state:
        shows = all(leaf.text != difference.lost_state for leaf in shapes.leaves(message.raw))
    else:
        return None
    index = turn.index if message.index is None else message.index
    seen = HopObservation(stop.hop, index, message.fields, response=stop.response)
    return replace(seen, fault=difference.kind, note=difference.note) if shows else seen
