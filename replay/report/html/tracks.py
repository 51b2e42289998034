"""A value's trip as a line of stops, ready to be drawn."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Literal

from replay.analysis import Session
from replay.model import Finding, HopObservation, Result
from replay.report import wording
from replay.tracking.checks.losses import losses
from replay.tracking.trips import ENDPOINT, Trip

State = Literal["intact", "fault", "mask", "lost", "excused"]
"""`lost` follows a fault. `excused` is a change that no finding counts."""


@dataclass(frozen=True, slots=True)
class Stop:
    seen: HopObservation
    state: State
    note: str
    text: str | None


@dataclass(frozen=True, slots=True)
class Track:
    stops: Sequence[Stop]
    finding: Finding | None = None
    name: str = ""
    answers: dict[str, None] = field(default_factory=dict)
    """Those whose values fared like this."""
    requests: dict[str, None] = field(default_factory=dict)
    """Those that were to bring them back."""

    @property
    def crossing(self) -> tuple[Stop, Stop] | None:
        """The last good stop and the first bad one."""
        pairs = pairwise(self.stops)
        return next((pair for pair in pairs if pair[1].state == "fault"), None)


def of_finding(finding: Finding, text: bool) -> Track:
    return Track(list(_stops(finding.trip, finding, text)), finding)


def of_values(session: Session, result: Result, text: bool) -> list[Track]:
    """Return one track for each group of values with the same trip, unless a finding draws it."""
    drawn = {each.trip for each in result.findings}
    tracks: dict[Hashable, Track] = {}
    for trip in session.trips:
        if trip.observations in drawn:
            continue
        finding = next(reported_losses(session, result, trip), None)
        if (key := _track_key(trip, finding, text)) not in tracks:
            tracks[key] = Track(list(_stops(trip.observations, finding, text)), finding, trip.field)
        tracks[key].answers[str(trip.turn.place)] = None
        if trip.path:
            tracks[key].requests[str(trip.path.place)] = None
    return sorted(tracks.values(), key=lambda each: each.finding is None)


def reported_losses(session: Session, result: Result, trip: Trip) -> Iterator[Finding]:
    """Yield the trip's losses at the hops where the result has a finding."""
    for loss in losses(session.tracker.chain, trip):
        if any((loss.hop, loss.direction) == (e.hop, e.direction) for e in result.findings):
            yield loss


def _track_key(trip: Trip, finding: Finding | None, text: bool) -> Hashable:
    stops = tuple((each.hop, each.response, each.fault, each.names) for each in trip.observations)
    return trip.field, stops, finding is None, trip.path is None, text and trip.value


def _stops(trip: Sequence[HopObservation], finding: Finding | None, text: bool) -> Iterator[Stop]:
    marked = {row.seen: row for row in wording.trip_rows(finding) if row.mark} if finding else {}
    for at, seen in enumerate(trip):
        if at == 1 and seen.response and not seen.fault:
            continue  # the answer at the last tap is the message that was issued
        state: State = "intact"
        note = "in the prompt" if (seen.hop, seen.fields) == (ENDPOINT, ("prompt",)) else ""
        if (row := marked.get(seen)) and row.mark:
            state, note = row.mark, row.note
        elif seen.fault:
            state = "lost" if finding else "excused"
            note = seen.fault if finding else seen.note
        held = seen.filler if seen.remains is None else seen.remains
        yield Stop(seen, state, note, held if text else None)
