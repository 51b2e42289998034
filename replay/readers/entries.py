"""From records to entries: the few facts about each exchange that pairing and ordering need.

An entry says where its record is, to be read again on demand.
Making entries is pure, so any process can do it.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import lru_cache
from typing import NamedTuple

import msgspec
from xxhash import xxh3_128_digest, xxh3_128_hexdigest

from replay.dialects import dialect_at
from replay.model import Exchange, Where
from replay.readers import (
    bedrock_logs,
    interactions,
    langfuse,
    litellm,
    logged_calls,
    spans,
    web_sockets,
)
from replay.readers.bodies import Inflater, is_bare, members_of
from replay.readers.interactions import Side
from replay.readers.json_lines import FlatLayout, flat_layout, records_on
from replay.readers.logged_calls import unread_call
from replay.readers.records import Record
from replay.readers.sources import Block
from replay.readers.times import time_in
from replay.redaction.credentials import sent_secrets
from replay.redaction.redactor import KEPT_HEADERS
from replay.tracking.rows import Row, rows_of
from replay.wire import json_text

_WEIGHT = 2000
_LIBRARIES = (litellm, spans, langfuse, bedrock_logs, web_sockets)
"""Programs that log calls. Each has `read`, for a record with one of its `MARKS` as a key."""
_MARKS = litellm.MARKS | spans.MARKS
"""Only their records may have a request and a response at the top, as any flat line does."""


class Found(NamedTuple):
    """What a record holds: an exchange, or else one side of one."""

    exchange: Exchange | None
    stamp: datetime | None
    """The log's own time for it. A bare response's is by another clock, and does not count."""
    request: Side | None = None
    response: Side | None = None


class Half(NamedTuple):
    """What ties a request and a response that are logged apart."""

    asks: bool
    ids: list[tuple[str, str]]
    url: str
    """A hash of its URL, which may hold a key, or empty."""


class Entry(msgspec.Struct, gc=False):
    offset: int = 0
    length: int = 0
    first: int = 0
    """The line on which its text begins. In a `Batch`, lines count from the block's start."""
    nth: int = 0
    """Its position among what is found in that text, which is nearly always 0."""
    file: int = 0
    line: int | None = None
    request_id: str | None = None
    time: str | None = None
    seconds: float | None = None
    """`time`, since 1970."""
    stamp: float | None = None
    row: Row | None = None
    history: int = 0
    before: int = 0
    """These two are the row's, if it has one. They are kept after the row has been used."""
    weight: int = _WEIGHT
    """About how many bytes it holds in memory."""
    spoken: dict[str, str] | None = None
    """A gateway's own URL, with the dialect that this answer shows it to speak."""
    digest: bytes | None = None
    """A hash of its record, where files are joined, unless another may rightly be the same."""
    half: Half | None = None
    response: "Entry | None" = None
    """The other half, once a request has been paired."""


@dataclass(slots=True)
class Batch:
    """The entries of a stretch of a file."""

    entries: list[Entry] = field(default_factory=list)
    secrets: dict[str, None] = field(default_factory=dict)
    """The credentials in the headers and URLs, in the order of their first use."""
    faults: list[tuple[int, str]] = field(default_factory=list)
    """The lines that are no JSON, each with what is wrong."""
    with_rows: bool = True
    newlines: int = 0
    last_word: int = 0
    """The number of its last line that is not blank, if it has faults."""

    def add(self, read: Iterable[tuple[Entry, Found, bytes | None]]) -> None:
        """Add entries, each with what its record holds and the record's digest."""
        whole = []
        for entry, (exchange, stamp, request, response), digest in read:
            entry.stamp = stamp.timestamp() if stamp else None
            if exchange:
                whole.append((entry, exchange))
            elif side := request or response:
                url = xxh3_128_hexdigest(side.url.encode(errors="replace")) if side.url else ""
                entry.half = Half(bool(request), side.ids, url)
            if digest and (exchange or stamp or (entry.half and entry.half.ids)):
                entry.digest = xxh3_128_digest(digest, entry.nth)
            self.entries.append(entry)
        self.describe(whole)

    def describe(self, whole: Iterable[tuple[Entry, Exchange]]) -> None:
        """Fill in what entries tell of their whole exchanges."""
        entries, exchanges = [], []
        for entry, exchange in whole:
            where = exchange.where
            entry.line, entry.request_id, entry.time = where.line, where.request_id, where.time
            if where.time:
                entry.seconds = entry.stamp or datetime.fromisoformat(where.time).timestamp()
            self.secrets |= _sent_secrets(exchange.url, *exchange.request_headers.items())
            if (routed := _routed(entry, exchange)) and self.with_rows:
                entries.append(entry)
                exchanges.append(public(routed))
        for entry, exchange, row in zip(entries, exchanges, rows_of(exchanges), strict=True):
            if row:
                entry.row, entry.history, entry.before = row, row.history, row.before
                entry.weight += len(exchange.response)


def _routed(entry: Entry, exchange: Exchange) -> Exchange | None:
    """Return the exchange at a model's usual route, or None if only the tracker can tell that."""
    if dialect_at(exchange.url):
        return exchange
    if not exchange.ok:  # its route depends on the exchanges before it
        return None
    entry.spoken = {}
    try:
        return interactions.at_usual_route(exchange, entry.spoken)
    except logged_calls.ERRORS:  # reading it again names the limit
        return None


def public(exchange: Exchange) -> Exchange:
    """Return the exchange without the credentials in its headers and URL, as it is judged."""
    url = interactions.public_url(exchange.url)
    sent, got = exchange.request_headers, exchange.response_headers
    if url == exchange.url and not (sent or got):
        return exchange
    return replace(exchange, url=url, request_headers=_kept(sent), response_headers=_kept(got))


def _kept(headers: dict[str, str]) -> dict[str, str]:
    return {name: headers[name] for name in KEPT_HEADERS if name in headers}


@lru_cache(1024)
def _sent_secrets(url: str, *headers: tuple[str, str]) -> dict[str, None]:
    return dict.fromkeys(sorted(sent_secrets(Exchange(url, "", request_headers=dict(headers)))))


def found_in(record: Record | Exchange, inflater: Inflater) -> list[Found]:
    """Return what a record holds, in any layout. That is nothing if it is no HTTP traffic."""
    if isinstance(record, Exchange):
        time = record.where.time
        return [Found(record, datetime.fromisoformat(time) if time else None)]
    if not isinstance(data := record.data, dict):
        return []
    for library in _LIBRARIES:
        if not library.MARKS.isdisjoint(data) and (calls := library.read(record)) is not None:
            return [found for call in calls for found in found_in(call, inflater)]
    stamp = None if is_bare(data) else time_in(data)
    request, response = interactions.sides(record, inflater)
    if request and response:
        return [Found(interactions.exchange_of(request, response, inflater), stamp)]
    if request or response:
        return [Found(None, stamp, request, response)]
    return [Found(call, stamp)] if (call := unread_call(record)) else []


def digest_of(data: object) -> bytes:
    """Return a hash of a parsed record, however it was spaced and escaped."""
    try:
        return xxh3_128_digest(msgspec.json.encode(data))
    except (TypeError, ValueError):  # YAML's own types, or half of an emoji
        return xxh3_128_digest(ascii(data).encode())


class LineReader:
    """Reads the lines of one file. It tries the last line's layout first."""

    def __init__(self, file: str) -> None:
        self._file = file
        self._layout: FlatLayout | None = None

    def read(
        self, text: bytes | memoryview, line: int, faults: list[tuple[int, str]]
    ) -> list[Found]:
        flat = self._layout and self._layout.read(text, self._file, line)
        if not flat and (layout := _layout_of(text)):
            self._layout, flat = layout, layout.read(text, self._file, line)
        if flat:
            return [Found(*flat)]
        found, inflater = [], Inflater()
        for record in records_on(text, self._file, line, faults):
            try:
                found += found_in(record, inflater)
            except logged_calls.ERRORS as error:
                at = Exchange("", "", where=Where(record.file, record.line))
                found.append(Found(logged_calls.as_unread(at, error), None))
        return found


def _layout_of(text: bytes | memoryview) -> FlatLayout | None:
    try:
        keys = frozenset(members_of(text))
    except (ValueError, RecursionError):
        return None
    return flat_layout(keys) if keys.isdisjoint(_MARKS) else None


def read_block(block: Block, digests: bool) -> Batch:
    content, batch, reader = block.read(), Batch(), LineReader("")
    view, first = memoryview(content), 1
    read = []
    for begin, end, newlines in _records(content):
        text = view[begin:end]
        digest = _digest_of_text(text) if digests else None
        for nth, found in enumerate(reader.read(text, first, batch.faults)):
            read.append((Entry(block.offset + begin, end - begin, first, nth), found, digest))
        first += newlines
    batch.add(read)
    batch.newlines = first - 1
    if batch.faults:
        batch.last_word = 1 + content.count(b"\n", 0, len(content.rstrip()))
    return batch


def _records(content: bytes) -> Iterator[tuple[int, int, int]]:
    """Yield where each record begins and ends, and its count of line ends."""
    begin = end = newlines = 0
    while end := content.find(b"\n", end) + 1:
        newlines += 1
        if content.startswith(b"{", end):
            yield begin, end, newlines
            begin, newlines = end, 0
    yield begin, len(content), newlines


def _digest_of_text(text: memoryview) -> bytes:
    try:
        return digest_of(json_text.parse_json(str(text, "utf-8", "replace")))
    except (ValueError, RecursionError):
        return xxh3_128_digest(bytes(text).strip())
