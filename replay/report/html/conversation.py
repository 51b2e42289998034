"""The requests that the page lists, with a mark on each turn that has a finding."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from replay.analysis import Session
from replay.analysis.tracking.exchanges import RequestPath
from replay.commands.reading import Reading
from replay.model import Finding, Result
from replay.report.html.tracks import reported_losses
from replay.report.listing import ListedMessage, ListedRequest, listing
from replay.report.wording import fault_name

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
    return Conversation([_request(listed[at], marks[at]) for at in kept], len(listed) - len(kept))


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
        what = f"{fault_name(finding.field, finding.kind)} at {finding.hop or 'endpoint'}"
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
