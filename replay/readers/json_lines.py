"""Parsing a line of a log without parsing the bodies in it."""

from collections.abc import Iterator
from datetime import datetime
from functools import lru_cache
from typing import Any

import msgspec
from msgspec.structs import astuple

from replay.model import JSON, Exchange
from replay.readers.bodies import KEYS, RawBody, is_bare, members_of
from replay.readers.interactions import (
    ENVELOPE,
    REQUEST,
    REQUEST_IDS,
    RESPONSE,
    Envelope,
    Side,
    envelope_of,
)
from replay.readers.records import TOP_KEYS, Record, documents, records_in
from replay.readers.times import parse_time, time_keys

_HOLDERS = frozenset((*REQUEST, *RESPONSE, *KEYS))
_Body = dict[str, msgspec.Raw] | str
_parsed, _written = msgspec.json.Decoder().decode, msgspec.json.Encoder().encode


def records_on(
    text: bytes | memoryview, file: str, line: int, faults: list[tuple[int, str]]
) -> Iterator[Record]:
    """Yield the records in a text that begins on `line`, and add what is no JSON to `faults`."""
    try:
        parsed = [(Record(_shallow(text), file, line), "_")]
    except (ValueError, RecursionError):
        parsed = list(documents(file, str(text, "utf-8", "replace"), faults, line))
    for document, written in parsed:
        yield from records_in(document, written)


def _shallow(line: bytes | memoryview) -> JSON:
    """Return a line's object, with each body as a `RawBody`."""
    members = members_of(line)
    if is_bare(members) or not TOP_KEYS.isdisjoint(members):
        return _parsed(line)
    return {key: (_held if key in _HOLDERS else _parsed)(raw) for key, raw in members.items()}


def _held(raw: msgspec.Raw) -> JSON:
    if memoryview(raw)[0] != ord("{"):
        return _parsed(raw)
    members = members_of(raw)
    if is_bare(members) and "headers" not in members:
        return RawBody.of(str(raw, "utf-8", "replace"), members)
    if members.keys().isdisjoint(KEYS) or is_bare(members):
        return _parsed(raw)
    return {key: (_held if key in KEYS else _parsed)(each) for key, each in members.items()}


class FlatLayout:
    """Reads the lines that have one set of keys, with both bodies at the top, in a single scan.

    What each key means is worked out once. Lines that differ only in their bodies, time and id
    share an `Envelope`.
    """

    def __init__(self, keys: frozenset[str], request: str, response: str) -> None:
        times, self._outside_keys = time_keys(tuple(sorted(keys))), sorted(keys & ENVELOPE)
        self._id_keys = [name for name in REQUEST_IDS if name in keys]
        types: dict[str, Any] = {request: _Body, response: _Body}

        def place(group: list[str]) -> slice:
            types.update(dict.fromkeys(group, Any))
            return slice(len(types) - len(group), len(types))

        self._times, self._ids, self._outside = map(
            place, (times, self._id_keys, self._outside_keys)
        )
        types |= dict.fromkeys(keys - types.keys(), msgspec.Raw)
        names = {f"field{at}": key for at, key in enumerate(types)}
        fields = [(name, types[key]) for name, key in names.items()]
        line = msgspec.defstruct("Line", fields, rename=names, forbid_unknown_fields=True, gc=False)
        self._decode = msgspec.json.Decoder(line).decode
        self._envelope = lru_cache(256)(self._envelope_of)

    def read(
        self, text: bytes | memoryview, file: str, line: int
    ) -> tuple[Exchange, datetime | None] | None:
        """Return the exchange and the line's own time, or None if the line is not of this form."""
        try:
            values = astuple(self._decode(text))
        except (ValueError, RecursionError):
            return None
        request, response, inside = values[0], values[1], []
        if type(request) is dict and _is_only_a_body(tuple(request)):
            request = _written(request).decode("utf-8", "replace")
        elif not (type(request) is str and request.startswith("{")):
            return None
        if type(response) is dict and (told := _told_by_a_body(tuple(response))) is not None:
            inside = [(key, response[key]) for key in told]
            response = _written(response).decode("utf-8", "replace")
        elif not (type(response) is str and response):
            return None
        stamp = None
        for each in values[self._times]:
            stamp = stamp or parse_time(each)
        envelope = self._envelope(_written((values[self._outside], inside)))
        ids = zip(self._id_keys, values[self._ids], strict=True)
        return envelope.around(request, response, file, line, stamp, ids), stamp

    def _envelope_of(self, written: bytes) -> Envelope:
        outside, inside = _parsed(written)
        record = Record(dict(zip(self._outside_keys, outside, strict=True)))
        return envelope_of(Side(record, None), Side(record, dict(inside)))


@lru_cache(64)
def flat_layout(keys: frozenset[str]) -> FlatLayout | None:
    """Return None unless a line with these keys has one request and one response."""
    requests, responses = keys.intersection(REQUEST), keys.intersection(RESPONSE)
    if len(requests) != 1 or len(responses) != 1 or keys & TOP_KEYS or is_bare(keys):
        return None
    try:
        return FlatLayout(keys, min(requests), min(responses))
    except ValueError:  # msgspec takes no key with a quote or a backslash in it
        return None


@lru_cache(256)
def _is_only_a_body(keys: tuple[str, ...]) -> bool:
    """Return whether an object with these keys is a request, with nothing of a log's among them."""
    return is_bare(keys) and not (time_keys(keys) or ENVELOPE.union(REQUEST_IDS) & {*keys})


@lru_cache(256)
def _told_by_a_body(keys: tuple[str, ...]) -> list[str] | None:
    """Return those of a response's keys that its `Envelope` reads, or None if it is no body."""
    if not is_bare(keys) or "headers" in keys:
        return None
    return [key for key in keys if key in ENVELOPE]
