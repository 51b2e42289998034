"""Splitting a request into its history's items and the rest, without parsing the items."""

import json
import re
from collections.abc import Mapping, Sequence
from functools import cache, partial
from typing import NamedTuple

import msgspec
from xxhash import xxh3_64_intdigest

from replay.dialects.dialect import Dialect
from replay.dialects.registry import ALL_KEYS
from replay.model import JSON

INERT = ALL_KEYS.per_request
"""Parameters that may differ in each request, and on which no rule about history depends."""
_MARK = re.compile(r"\s*[\[{:,]\s*")
_MARKED_ITEMS = 5


class Split(NamedTuple):
    rest: bytes
    """The body with an empty history."""
    items: list[msgspec.Raw]


class _Item(msgspec.Struct):
    role: object = None
    type: object = None


_members = msgspec.json.Decoder(dict[str, msgspec.Raw]).decode
_listed = msgspec.json.Decoder(list[msgspec.Raw]).decode
_exactly = msgspec.json.Decoder(float_hook=lambda text: msgspec.Raw(text)).decode
_encode = msgspec.json.Encoder().encode
_scan = json.JSONDecoder().raw_decode
_read_item = msgspec.json.Decoder(_Item).decode


@cache
def _decoder(key: str) -> msgspec.json.Decoder[JSON]:
    fields = [("items", list[msgspec.Raw])]
    return msgspec.json.Decoder(msgspec.defstruct("Body", fields, rename={"items": key}))


def split(text: str, dialect: Dialect) -> Split | None:
    """Return None unless the body is strict JSON whose history is a list with items."""
    try:
        items = _decoder(dialect.history).decode(body := text.encode()).items
    except (ValueError, RecursionError):
        return None
    if not items:
        return None
    start, end = body.find(items[0]), body.rfind(items[-1]) + len(items[-1])
    return Split(body[:start] + body[end:], items)


@cache
def _cache_markers(keys: tuple[str, ...]) -> dict[bytes, re.Pattern[bytes]]:
    return {key: re.compile(rb', ?"%b": ?\{[^{}]*\}' % key) for key in map(str.encode, keys)}


def item_hashes(items: list[msgspec.Raw], dialect: Dialect) -> tuple[int, ...]:
    """Return a hash of each item's bytes. The cache markers on the last few are left out."""
    hashed: Sequence[msgspec.Raw | bytes] = items
    for key, marker in _cache_markers(dialect.layout.cache_markers).items():
        if key in b"".join(last := hashed[-_MARKED_ITEMS:]):
            hashed = [*hashed[:-_MARKED_ITEMS], *[marker.sub(b"", each) for each in last]]
    return tuple(map(xxh3_64_intdigest, hashed))


def last_turn(items: list[msgspec.Raw]) -> int | None:
    """Return where the model's last turn begins in a history, or None if it has none."""
    start = None
    for at in range(len(items) - 1, -1, -1):
        if is_models(items[at]):
            start = at
        elif start is not None:
            break
    return start


def is_models(item: msgspec.Raw) -> bool:
    """Return whether the model wrote an item of a history, as far as its role or type tells."""
    try:
        head = _read_item(item)
    except msgspec.ValidationError:
        return False
    if head.role is None:
        return not str(head.type).endswith(ALL_KEYS.client_types)
    return head.role in ALL_KEYS.model_roles


class Rewriter:
    """A request in which some items of the history are replaced. All else keeps its bytes."""

    def __init__(self, text: str, dialect: Dialect) -> None:
        """Raise ValueError unless the request is JSON with a history."""
        self._key = dialect.history
        try:
            self._members = _members(text)
            self._items = _listed(self._members[self._key])
        except msgspec.DecodeError:  # only the standard library reads NaN and half of an emoji
            parts = _parts(text)
            self._members = {
                json.loads(bytes(key)): each
                for key, each in zip(parts[::2], parts[1::2], strict=True)
            }
            self._items = _parts(bytes(self._members[self._key]).decode())

    def items(self, start: int, end: int | None) -> list[JSON]:
        raws = self._items[start:end]
        try:
            return [*map(_exactly, raws)]
        except msgspec.DecodeError:
            exactly = partial(json.loads, parse_float=msgspec.Raw, parse_constant=msgspec.Raw)
            return [exactly(bytes(each)) for each in raws]

    def with_items(self, replaced: Mapping[tuple[int, int | None], list[JSON]]) -> bytes:
        """Return the body in which each span of items is replaced."""
        items: list[object] = [*self._items]
        for start, end in sorted(replaced, key=lambda span: -span[0]):
            items[start:end] = replaced[start, end]
        body = self._members | {self._key: items}
        try:
            return _encode(body)
        except UnicodeEncodeError:
            return _encode(_escaped(body))


def _parts(text: str) -> list[msgspec.Raw]:
    """Return the items of a JSON array, or an object's keys and values in turn, as written."""
    parts, at = [], 0
    while (mark := _MARK.match(text, at)) and text[mark.end()] not in "]}":
        at = _scan(text, mark.end())[1]
        parts.append(msgspec.Raw(text[mark.end() : at].encode()))
    return parts


def _escaped(value: JSON) -> JSON:
    """Return the value with its texts already written in ASCII, which can hold half of an emoji."""
    if isinstance(value, dict):
        return {key: _escaped(each) for key, each in value.items()}
    if isinstance(value, list):
        return [*map(_escaped, value)]
    return msgspec.Raw(json.dumps(value)) if isinstance(value, str) else value
