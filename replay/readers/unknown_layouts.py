"""A log's line that shows a call to a model, in a layout that no reader knows."""

import re
from collections.abc import Iterator
from contextlib import suppress

from replay.dialects import dialect_at, dialect_of_request
from replay.model import JSON, Exchange
from replay.readers.logged_calls import place, unread
from replay.readers.records import Record
from replay.readers.times import as_iso, time_in

_WHY = (
    "the line shows a call to a model, but has no body under a key that hopreplay knows. "
    "Log the bodies as `request` and `response`"
)
_ADDRESS = re.compile(r"(?:POST )?((?:https?:/)?/\S{1,2000})(?: HTTP/[\d.]+)?")
_QUOTED_BODY = re.compile(
    r"""["'](?:messages|contents|input)\\*["']: ?\[\s*\{\s*\\*["'](?:role|parts|content|type)\b"""
)
_ENCODED = re.compile(r"\s*(?:[\[{]\s*[\"'{]|data:|[\w+/=-]{100})")
_DEEPEST = 4


def unread_call(record: Record) -> Exchange | None:
    """Return an `unread` exchange if a record that has neither side still shows a call.

    It does if it holds a model's request, or a model's address with a status or some body.
    """
    line = record.data
    if not isinstance(line, dict) or "role" in line:  # that is one message of a saved history
        return None
    members = list(_members(line, _DEEPEST))
    posted = all(str(each).upper() == "POST" for key, each in line.items() if key == "method")
    at_a_model = posted and any(_is_address(each) for _, each in members)
    if not any(_is_request(e) or (at_a_model and _is_of_a_call(key, e)) for key, e in members):
        return None
    time = time_in(line)
    return unread(place(record, time and as_iso(time), line.get("request_id")), _WHY)


def _members(value: dict[str, JSON], depth: int) -> Iterator[tuple[str, JSON]]:
    for key, each in value.items():
        yield str(key), each
        if depth and isinstance(each, dict):
            yield from _members(each, depth - 1)


def _is_address(value: JSON) -> bool:
    with suppress(ValueError):
        found = isinstance(value, str) and _ADDRESS.fullmatch(value)
        return bool(found and dialect_at(found[1]))
    return False


def _is_request(value: JSON) -> bool:
    """An app's own copy of the messages names no model, and is no request."""
    if isinstance(value, str):
        return bool(_QUOTED_BODY.search(value))
    dialect = dialect_of_request(value)
    return bool(dialect and ("model" in value or "/models/" in dialect.route("", "m", False)))


def _is_of_a_call(key: str, value: JSON) -> bool:
    """Return whether a member is an HTTP status, or may be a body."""
    if "status" in key.lower():
        return bool(re.fullmatch(r"[1-5]\d\d", str(value)))
    if isinstance(value, str):
        return bool(_ENCODED.match(value)) and not _is_address(value)
    return isinstance(value, dict | list) and bool(value) and "header" not in key.lower()
