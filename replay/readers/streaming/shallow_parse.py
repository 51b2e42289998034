"""Parsing a line of a log without parsing the bodies in it."""

import msgspec

from replay.model import JSON
from replay.readers.bodies import KEYS, RawBody, is_bare, members_of
from replay.readers.interactions import REQUEST, RESPONSE
from replay.readers.records import TOP_KEYS

_HOLDERS = frozenset((*REQUEST, *RESPONSE, *KEYS))
_parsed = msgspec.json.Decoder().decode


def shallow_parse(line: bytes | memoryview) -> JSON:
    """Return a line's object, with each body as a `RawBody`.

    Raise ValueError unless the line is one object in strict JSON.
    """
    members = members_of(line)
    if is_bare(members) or not TOP_KEYS.isdisjoint(members):
        return _parsed(line)
    return _holder(members)


def _holder(members: dict[str, msgspec.Raw]) -> JSON:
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
