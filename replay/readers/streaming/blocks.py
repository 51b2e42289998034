"""Reads a block of a log's lines into abridged exchanges. It is pure, so any process can run it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from functools import lru_cache
from typing import NamedTuple

from xxhash import xxh3_128_digest, xxh3_128_hexdigest

from replay.dialects import Dialect
from replay.model import Exchange
from replay.readers import interactions, over_limit
from replay.readers.bodies import Inflater
from replay.readers.evidence import stamp_of
from replay.readers.ordering import time_of
from replay.readers.pairing import Id
from replay.readers.records import Record, documents, records_in
from replay.readers.special_logs import exchanges_in
from replay.readers.streaming.from_text import NUMBERED, read_numbered
from replay.readers.streaming.shallow_parse import shallow_parse
from replay.readers.streaming.sources import Block
from replay.readers.unknown_layouts import unread_call
from replay.redaction.credentials import (
    body_secrets,
    is_secret_name,
    public_url,
    sent_secrets,
    text_secrets,
)
from replay.redaction.redactor import KEPT_HEADERS
from replay.tracking.prefixes import Abridged, abridge

_SHORT = 8 << 10
"""A request of this size is cheaper to keep than to read again."""
_OVERHEAD = 1500
_NAME = re.compile(r"""["']([\w-]{3,60})(?=\\*["'])""")
_public_url = lru_cache(256)(public_url)


class ReadyExchange(NamedTuple):
    """An exchange that is ready for the tracker."""

    exchange: Exchange | None
    """None where it is long and abridged, so that it will seldom be needed."""
    abridged: Abridged | None
    secrets: set[str]
    """The credentials in its headers, URL and parameters."""
    spoken: tuple[str, str] | None
    """A gateway's own URL, and the dialect that this answer shows it to speak."""


@dataclass(slots=True)
class Line:
    """One record of a log: where it is, and what pairing and ordering need to know of it."""

    offset: int
    length: int
    first: int
    """The line on which its text begins. In a `Batch`, that is counted from the block's start."""
    nth: int
    """Its position among the records in that text, which is nearly always 0."""
    below: int | None
    """How many lines below `first` it stands, if that is known."""
    asks: bool
    answers: bool
    ids: list[Id]
    url: str
    """A hash of its URL, which may hold a key, or empty."""
    stamp: datetime | None
    """The log's own time for it."""
    time: datetime | None
    """When its request was sent, as far as it tells."""
    digest: bytes | None = None
    """A hash of its text, unless another record may rightly be the same."""
    read: ReadyExchange | None = None
    """Set if it holds both a request and a response."""
    size: int = _OVERHEAD
    source: int = 0
    text: bytes | None = None
    """Its text, where its source can't be read at an offset."""


class Batch(NamedTuple):
    lines: list[Line]
    newlines: int
    faults: list[tuple[int, str]]
    """The lines that are no JSON, each with what is wrong."""
    last_word: int
    """The number of its last line that is not blank, or 0."""


def may_hold_a_key(block: Block) -> bool:
    """Return whether a block names a credential, in any layout, or has what looks like one."""
    text = block.read().decode(errors="replace")
    return any(map(is_secret_name, set(_NAME.findall(text)))) or any(text_secrets(text))


def read_block(block: Block, start: bytes, indexing: bool) -> Batch:
    """Read a block. For an index, give each record's digest and no exchange."""
    content, lines, faults = block.read(), [], list[tuple[int, str]]()
    view, begin, first, last_word = memoryview(content), 0, 1, 0
    while begin < len(content):
        end, newlines = begin, 0
        while end := content.find(b"\n", end) + 1:
            newlines += 1
            if content.startswith(start, end):
                break
        end = end or len(content)
        for nth, record in enumerate(records_of(view[begin:end], start, first, faults)):
            if line := _line(record, block.offset + begin, end - begin, first, nth, indexing):
                if indexing and (line.ids or line.stamp or (line.asks and line.answers)):
                    text = content[begin:end].split(b"\t", int(start == NUMBERED))[-1].strip()
                    line.digest = xxh3_128_digest(text, nth)
                lines.append(line)
        begin, first = end, first + newlines
    if faults:
        last_word = 1 + content.count(b"\n", 0, len(content.rstrip()))
    return Batch(lines, first - 1, faults, last_word)


def records_of(
    text: bytes | memoryview, start: bytes, first: int, faults: list[tuple[int, str]]
) -> Iterator[Record | Exchange]:
    """Yield the records in a text that begins on line `first`, and add its faults to `faults`.

    A record that has a reader of its own gives its exchanges instead.
    """
    try:
        one = (
            read_numbered(bytes(text))
            if start == NUMBERED
            else Record(shallow_parse(text), None, first)
        )
        parsed = [(one, "_")]
    except (ValueError, RecursionError):
        parsed = list(documents(None, str(text, "utf-8", "replace"), faults, first))
    for document, written in parsed:
        for record in records_in(document, written):
            yield from [record] if (found := exchanges_in(record)) is None else found


def _line(
    record: Record | Exchange, offset: int, length: int, first: int, nth: int, indexing: bool
) -> Line | None:
    if isinstance(record, Exchange):
        below, time = record.where.line and record.where.line - first, time_of(record)
        line = Line(offset, length, first, nth, below, True, True, [], "", time, time)
        if not indexing:
            line.read, line.size = ready(record, whole=True), line.size + length
        return line
    inflater = Inflater()
    request, response = interactions.sides(record, inflater)
    if not (side := request or response):
        call = unread_call(record)
        return _line(call, offset, length, first, nth, indexing) if call else None
    below = None if record.line is None else record.line - first
    asks, answers, stamp = bool(request), bool(response), stamp_of(record)
    url = xxh3_128_hexdigest(side.url.encode(errors="replace")) if side.url else ""
    line = Line(offset, length, first, nth, below, asks, answers, side.ids, url, stamp, stamp)
    if asks and answers and not indexing:
        exchange = interactions.exchange_of(request, response, inflater, stamp)
        line.read = read = ready(exchange)
        line.time = stamp or time_of(exchange)
        line.size += len(exchange.response) + (len(exchange.request) if read.exchange else 0)
        if read.abridged:
            line.size += len(read.abridged.rest) + sum(map(len, read.abridged.items))
    elif not stamp:
        line.time = time_of(interactions.exchange_of(request, response, inflater))
    return line


def ready(exchange: Exchange, *, whole: bool = False) -> ReadyExchange:
    """Route and abridge an exchange, and take the credentials out of its headers and URL.

    One that can't be abridged is not routed, since that depends on the exchanges before it.
    """
    secrets = _sent_secrets(exchange.url, *exchange.request_headers.items())
    url, spoken = _public_url(exchange.url), dict[str, Dialect]()
    if url != exchange.url or exchange.request_headers or exchange.response_headers:
        sent, got = _kept(exchange.request_headers), _kept(exchange.response_headers)
        exchange = replace(exchange, url=url, request_headers=sent, response_headers=got)
    try:
        if exchange.ok and not exchange.logged:
            exchange = interactions.at_usual_route(exchange, spoken)
        abridged = abridge(exchange)
    except over_limit.ERRORS as error:
        exchange, abridged = over_limit.as_unread(exchange, error), None
    if abridged:
        secrets = secrets | _secrets_in_parameters(abridged.rest)
    needed = whole or not abridged or len(abridged.cuts) == 1 or len(exchange.request) < _SHORT
    learned = next(((url, dialect.NAME) for url, dialect in spoken.items()), None)
    return ReadyExchange(exchange if needed else None, abridged, secrets, learned)


def _kept(headers: dict[str, str]) -> dict[str, str]:
    return {name: headers[name] for name in KEPT_HEADERS if name in headers}


@lru_cache(256)
def _sent_secrets(url: str, *headers: tuple[str, str]) -> set[str]:
    return sent_secrets(Exchange(url, "", request_headers=dict(headers)))


@lru_cache(32)
def _secrets_in_parameters(rest: bytes) -> set[str]:
    return body_secrets(rest.decode())
