"""Splitting a request into its history's items and the rest, without parsing the items."""

import re
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

import msgspec
from xxhash import xxh3_64_intdigest

from replay import limits
from replay.dialects import Dialect
from replay.model import JSON

_INERT = ("metadata", "user", "safety_identifier", "prompt_cache_key", "requestMetadata")
"""Parameters that may differ in each request, and on which no rule about history depends."""
_MODELS_ROLES = ("assistant", "model")
_CACHE_MARKER = re.compile(rb', ?"cache_control": ?\{[^{}]*\}')
_MARKED_ITEMS = 5
_MOST_SETTINGS = 256
_settings: dict[int, tuple[JSON, int]] = {}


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
_read_item = msgspec.json.Decoder(_Item).decode


@cache
def _decoder(key: str) -> msgspec.json.Decoder[JSON]:
    fields = [("items", list[msgspec.Raw])]
    return msgspec.json.Decoder(msgspec.defstruct("Body", fields, rename={"items": key}))


def split(text: str, dialect: Dialect) -> Split | None:
    """Return None unless the body is strict JSON whose history is a list with items."""
    try:
        items = _decoder(dialect.HISTORY).decode(body := text.encode()).items
    except (ValueError, RecursionError):
        return None
    if not items:
        return None
    start, end = body.find(items[0]), body.rfind(items[-1]) + len(items[-1])
    return Split(body[:start] + body[end:], items)


def settings_of(rest: bytes, dialect: Dialect) -> tuple[JSON, int]:
    """Return `Split.rest` parsed, and a hash of what in it bears on how a history is judged.

    Most requests repeat their tools and system prompt, so recent results are kept. Raise
    ValueError if the history was cut out in the wrong place, as when a parameter repeats an item.
    """
    key = xxh3_64_intdigest(rest)
    if (known := _settings.get(key)) is None:
        body = limits.loads(rest.decode())
        lasting = [e for e in body.items() if e[0] not in _INERT and type(e[1]) not in (int, float)]
        if len(_settings) >= _MOST_SETTINGS:
            _settings.clear()
        known = _settings[key] = body, xxh3_64_intdigest(msgspec.json.encode(lasting))
    if known[0].get(dialect.HISTORY) != []:
        raise ValueError("the history is not where its first item is")
    return known


def item_hashes(items: list[msgspec.Raw]) -> tuple[int, ...]:
    """Return a hash of each item's bytes. The cache markers on the last few are left out."""
    last = (
        _CACHE_MARKER.sub(b"", each) if b"cache_control" in each else each
        for each in map(bytes, items[-_MARKED_ITEMS:])
    )
    return tuple(map(xxh3_64_intdigest, (*items[:-_MARKED_ITEMS], *last)))


def is_models(item: msgspec.Raw) -> bool:
    """Return whether the model wrote an item of a history, as far as its role or type tells."""
    try:
        head = _read_item(item)
    except msgspec.ValidationError:
        return False
    if head.role is None:
        return not str(head.type).endswith(("_output", "_result", "_input"))
    return head.role in _MODELS_ROLES


class Rewriter:
    """A request in which some items of the history are replaced. All else keeps its bytes."""

    def __init__(self, text: str, dialect: Dialect) -> None:
        """Raise ValueError unless the request is strict JSON with a history."""
        self._members = _members(text)
        self._key, self._items = dialect.HISTORY, _listed(self._members[dialect.HISTORY])

    def items(self, start: int, end: int | None) -> list[JSON]:
        return [*map(_exactly, self._items[start:end])]

    def with_items(self, replaced: Mapping[tuple[int, int | None], list[JSON]]) -> bytes:
        """Return the body in which each span of items is replaced."""
        items: list[object] = [*self._items]
        for start, end in sorted(replaced, key=lambda span: -span[0]):
            items[start:end] = replaced[start, end]
        return _encode(self._members | {self._key: items})
