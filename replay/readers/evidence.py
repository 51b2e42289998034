"""What a parsed file holds, and the recording that one or several such files make."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Self

from replay.model import JSON, Exchange, Recording, Where
from replay.readers.bodies import is_bare, request_around
from replay.readers.interactions import read_interactions, without_copies
from replay.readers.logged_calls import cut_line
from replay.readers.ordering import in_order, is_newest_first, numbered
from replay.readers.records import CASSETTE_LISTS, LISTS, Record, records_in
from replay.readers.times import time_in
from replay.wire import shapes


@dataclass(frozen=True, slots=True)
class Evidence:
    """One file, parsed."""

    documents: Sequence[Record] = ()
    records: Sequence[Record] = ()
    """The documents' entries. Those of a newest-first export are turned round."""
    cassette: Recording | None = None
    """A cassette of our own, which is read whole and has no records."""
    cut_short_at_line: int | None = None
    damage: str | None = None
    """The error for the lines that could not be read, or the exchanges that were not saved."""

    @classmethod
    def of(cls, parsed: Iterable[tuple[Record, str]]) -> Self:
        """Gather documents, each of which comes with the text that it was parsed from."""
        documents, records = [], list[Record]()
        for document, text in parsed:
            documents.append(document)
            records += records_in(document, text)
        evidence = cls(documents, records)
        if not evidence.lists(CASSETTE_LISTS) and is_newest_first(evidence.times()):
            records.reverse()
        return evidence

    def lists(self, keys: Sequence[str]) -> bool:
        """Return whether a document has entries under one of these keys."""
        return any(shapes.at(each.data, key) for each in self.documents for key in keys)

    def times(self) -> Iterator[datetime]:
        return filter(None, map(stamp_of, self.records))


def stamp_of(record: Record) -> datetime | None:
    """Return the log's own time for a record. A bare response's is by another clock."""
    return (
        None if not isinstance(record.data, dict) or is_bare(record.data) else time_in(record.data)
    )


def recording_of(evidence: Evidence) -> Recording:
    """Return one file's traffic. A cassette is in order already, and its dates may be made up."""
    if evidence.cassette:
        return evidence.cassette
    exchanges = read_interactions(evidence.records) or _bare_requests(evidence)
    if not exchanges and evidence.lists(LISTS):  # a recording all the same, of gRPC perhaps
        exchanges = [Exchange("", "", where=Where(evidence.documents[0].file))]
    ordered = exchanges if evidence.lists(CASSETTE_LISTS) else in_order(exchanges)
    return Recording("cassette", _provenance([evidence]), numbered([*ordered, *_cut([evidence])]))


def joined(files: Sequence[Evidence], *, alone: bool = True) -> Recording:
    """Return the traffic of several files as that of one log.

    Files may overlap, and a request may be in one file and its response in the next. Unless
    they are `alone`, other files of the log are read elsewhere.
    """
    if alone and len(files) == 1 and files[0].cassette:
        return files[0].cassette
    logs = [each for each in files if each.records]
    if all(any(each.times()) for each in logs):
        logs.sort(key=lambda each: min(each.times()))
    exchanges = read_interactions(without_copies(r for each in logs for r in each.records))
    for each in files:
        exchanges += _at_the_endpoint(each.cassette) if each.cassette else _bare_requests(each)
    return Recording("cassette", _provenance(files), numbered([*in_order(exchanges), *_cut(files)]))


def _cut(files: Sequence[Evidence]) -> Iterator[Exchange]:
    for each in files:
        if each.cut_short_at_line:
            yield cut_line(each.documents[0].file, each.cut_short_at_line)


def _provenance(files: Sequence[Evidence]) -> dict[str, JSON]:
    """Return what is missing from any of the files. A cassette says that in a flag."""
    facts = (fact for each in files if each.cassette for fact in each.cassette.provenance.items())
    provenance: dict[str, JSON] = {name: value for name, value in facts if value is True}
    if cut := next((each for each in files if each.cut_short_at_line), None):
        provenance["cut_short_at_line"] = cut.cut_short_at_line
        if len(files) > 1:
            provenance["cut_short_in"] = cut.documents[0].file
    return provenance


def _at_the_endpoint(cassette: Recording) -> list[Exchange]:
    """Return what the last tap saw of the conversation, which is what a log would hold."""
    last = cassette.last_tap
    turns = (each for each in cassette.exchanges if (each.hop, each.purpose) == (last, "turn"))
    return [replace(each, hop="outbound") for each in turns]


def _bare_requests(evidence: Evidence) -> list[Exchange]:
    bodies = (each._replace(data=_bare_request(each.data)) for each in evidence.documents)
    return read_interactions(each for each in bodies if each.data)


def _bare_request(document: JSON) -> JSON:
    """Return a request body for a conversation that was saved without one."""
    items = document if isinstance(document, list) else []
    if not all(isinstance(each, dict) and each.keys() & {"role", "type"} for each in items):
        return None
    asks = any(each.get("role") == "user" and each.keys() & {"parts", "content"} for each in items)
    return request_around(items) if asks else None
