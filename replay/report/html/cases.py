"""What the page says of each result, and which results it draws in full."""

import shlex
from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Literal, NamedTuple

from replay.analysis import Session
from replay.analysis.tokens import turn_costs
from replay.baselines.prompts import PromptDiff
from replay.commands.reading import Reading
from replay.model import Finding, HopObservation, Result
from replay.model.cost import TurnCost
from replay.report import wording
from replay.report.listing import ListedMessage, ListedRequest, kind_of, listing
from replay.report.numbering import Numbering
from replay.report.wording import fault_name
from replay.tracking.checks.losses import losses
from replay.tracking.exchanges import RequestPath
from replay.tracking.trips import ENDPOINT, Trip
from replay.wire import shapes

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
    drawn, numbering = {each.trip for each in result.findings}, Numbering(session)
    tracks: dict[Hashable, Track] = {}
    for trip in session.trips:
        if trip.observations in drawn:
            continue
        finding = next(reported_losses(session, result, trip), None)
        if (key := _track_key(trip, finding, text)) not in tracks:
            name = trip.field if trip.value else shapes.name_of_calls(trip.turn.message)
            tracks[key] = Track(list(_stops(trip.observations, finding, text)), finding, name or "")
        tracks[key].answers[numbering.name(session.origin[trip.turn])] = None
        if trip.path:
            tracks[key].requests[numbering.name(trip.path)] = None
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


_MOST_REQUESTS, _MOST_MESSAGES = 100, 40


class Row(NamedTuple):
    name: str
    held: ListedMessage
    marks: list[str]


class Request(NamedTuple):
    listed: ListedRequest
    marks: list[str]
    """The findings about messages that are in no row, such as one that is gone."""
    rows: list[Row]
    left_out: int


class Conversation(NamedTuple):
    requests: list[Request]
    left_out: int
    several: bool
    """Whether the requests belong to several conversations."""


@dataclass(slots=True)
class _Marks:
    sent: dict[str, set[tuple[str, int | None]]] = field(default_factory=lambda: defaultdict(set))
    """For each mark, the hop and the index of the messages that show the fault."""
    answer: dict[str, None] = field(default_factory=dict)


def conversation(reading: Reading, text: bool) -> Conversation:
    """Return the requests to list. If there are too many, the marked ones are kept first."""
    listed, session = listing(reading, text=text), reading.session
    marks = _marks(session, reading.result) if session else [_Marks() for _ in listed]
    kept = _first([bool(each.sent or each.answer) for each in marks], _MOST_REQUESTS)
    requests = [_request(listed[at], marks[at]) for at in kept]
    several = any(each.conversation > 1 for each in listed)
    return Conversation(requests, len(listed) - len(kept), several)


def _first(marked: list[bool], most: int) -> list[int]:
    return sorted(sorted(range(len(marked)), key=lambda at: not marked[at])[:most])


def _request(listed: ListedRequest, marks: _Marks) -> Request:
    def on(held: ListedMessage) -> list[str]:
        if held is listed.answer:
            return [*marks.answer]
        return [mark for mark, at in marks.sent.items() if (held.hop, held.message) in at]

    rows = [Row(name, held, on(held)) for name, held in listed.rows]
    placed = {mark for row in rows for mark in row.marks}
    kept = _first([bool(row.marks) or row.held is listed.answer for row in rows], _MOST_MESSAGES)
    unplaced = [mark for mark in marks.sent if mark not in placed][:_MOST_MESSAGES]
    return Request(listed, unplaced, [rows[at] for at in kept], len(rows) - len(kept))


def _marks(session: Session, result: Result) -> list[_Marks]:
    marks = {path: _Marks() for path in session.paths}
    for finding, issuing, returning in _occurrences(session, result):
        what = f"{fault_name(finding.name, finding.kind)} at {finding.hop or 'endpoint'}"
        if issuing:
            marks[issuing].answer[f"later: {what}"] = None
        if returning:
            faulty = {(seen.hop, seen.index) for seen in finding.trip if seen.fault}
            marks[returning].sent[what] |= faulty or {(finding.hop or "", finding.message)}
    return [*marks.values()]


def _occurrences(
    session: Session, result: Result
) -> Iterator[tuple[Finding, RequestPath | None, RequestPath | None]]:
    """Yield each repeat of a finding, with the requests that issued and returned its turn."""
    for trip in session.trips:
        for each in reported_losses(session, result, trip):
            yield each, session.origin.get(trip.turn), trip.path
    paths = {path.moment: path for path in session.paths}
    for each in result.findings:
        if each.moments:
            issuing = paths.get(each.moments[0]) if each.moments[1:] else None
            yield each, issuing, paths.get(each.moments[-1])


Command = Literal["run", "try", "parsers", "diff", "check", "show"]

_LISTED, _DRAWN, _OPEN, _FINDINGS = 1000, 100, 10, 20
_WORST_FIRST = ("fail", "error", "drift", "inconclusive", "warning", "known", "pass", "skipped")


@dataclass(frozen=True, slots=True)
class Drawing:
    findings: Sequence[Track]
    values: Sequence[Track]
    turns: Sequence[TurnCost]
    conversation: Conversation | None


@dataclass(frozen=True, slots=True)
class Case:
    result: Result
    anchor: str
    replay: str
    open: bool
    masked: bool
    stored: Sequence[str]
    """The findings that a baseline names. They are shown where no traffic has them."""
    drawing: Drawing | None
    prompt: PromptDiff | None
    streamed: bool
    """Whether it is a log whose requests were not kept."""

    @property
    def failure(self) -> bool:
        """Whether the filter for failures keeps it."""
        return needs_a_look(self.result, self.prompt)

    @property
    def causes(self) -> list[str]:
        """Each distinct thing that is the matter, in a few words."""
        found = (f"{each.kind} at {each.hop or 'endpoint'}" for each in self.result.findings)
        drifted = wording.causes(self.result).values()
        prompt = ["the prompt changed"] if self.prompt and self.prompt.hunks else []
        return [*dict.fromkeys((*found, *drifted, *prompt))]


def cases(
    command: Command,
    readings: Sequence[Reading],
    contracts: Sequence[str],
    text: bool,
    prompts: Sequence[PromptDiff],
) -> list[Case]:
    """Return the results to list, worst first.

    The first result of each kind is drawn before any second one, and may be shown open.
    """
    prompt = dict(enumerate(prompts, 1)).get
    ranked = sorted(enumerate(readings, 1), key=lambda each: _rank(each[1].result, prompt(each[0])))
    kinds: dict[Hashable, int] = {}
    for number, reading in ranked:
        kinds.setdefault(_kind(reading.result, prompt(number)), number)
    firsts = set(kinds.values())
    numbers = sorted((number for number, _ in ranked), key=lambda each: each not in firsts)
    drawn, opened = set(numbers[:_DRAWN]), firsts.intersection(numbers[:_OPEN])
    listed = set(numbers[:_LISTED])
    return [
        Case(
            reading.result,
            f"r{number}",
            _replay(reading, contracts),
            open=len(ranked) == 1
            or (number in opened and _notable(reading.result, prompt(number))),
            masked=kind_of(reading) == "masked bundle",
            stored=reading.outline["findings"] if reading.outline else (),
            drawing=_drawing(command, reading, text) if number in drawn else None,
            prompt=prompt(number),
            streamed=command == "check" and bool(reading.result.exchanges) and not reading.session,
        )
        for number, reading in ranked
        if number in listed
    ]


def needs_a_look(result: Result, prompt: PromptDiff | None) -> bool:
    """Return whether it is anything but a clean pass, a skip or a known failure."""
    return _rank(result, prompt) < _WORST_FIRST.index("known")


def _rank(result: Result, prompt: PromptDiff | None) -> int:
    changed = ["drift"] if prompt and prompt.hunks else []
    return min(map(_WORST_FIRST.index, wording.states(result) + changed))


def _notable(result: Result, prompt: PromptDiff | None) -> bool:
    return _rank(result, prompt) < _WORST_FIRST.index("pass")


def _kind(result: Result, prompt: PromptDiff | None) -> Hashable:
    found = tuple((each.kind, each.hop, each.field) for each in result.findings)
    drifted = tuple((each.cause, each.hop) for each in result.drift[:1])
    changes = tuple(each.changes for each in prompt.hunks) if prompt else ()
    return result.entry, result.verdict, result.expected, found, drifted, changes


def _drawing(command: Command, reading: Reading, text: bool) -> Drawing:
    result, session, _ = reading
    return Drawing(
        [of_finding(each, text) for each in result.findings[:_FINDINGS]],
        of_values(session, result, text) if session else (),
        _turns(session) if session else (),
        conversation(reading, text) if command == "show" else None,
    )


def _turns(session: Session) -> list[TurnCost]:
    numbering = Numbering(session)
    answered = (path for path in session.paths if path.arrived and path.last.exchange.ok)
    costs = zip(answered, turn_costs(session), strict=True)
    return [replace(cost, place=numbering.name(path)) for path, cost in costs]


def _replay(reading: Reading, contracts: Sequence[str]) -> str:
    result = reading.result
    if reading.outline and result.file:  # `check` does not read a baseline
        return wording.replay_command(replace(result, file=None))
    flags = (f"--contract {shlex.quote(name)}" for name in contracts)
    return " ".join([wording.replay_command(result), *flags])
