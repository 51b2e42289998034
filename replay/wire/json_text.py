"""Parsing and writing JSON. A model can issue half of an emoji, which UTF-8 can't hold."""

import json
from contextlib import suppress

import msgspec

from replay import limits
from replay.errors import OverLimit
from replay.model import JSON


def loads(text: str) -> JSON:
    """`json.loads`, for what the analysis will walk."""
    if text == limits.LEFT_OUT:
        raise OverLimit(limits.too_large("a body", limits.BODY))
    try:
        value = parse_json(text)
    except RecursionError:
        raise OverLimit(limits.TOO_DEEP) from None
    # Each level takes a bracket, which a string may hold as an escape.
    if text.count("{") + text.count("[") + text.count("\\u00") > limits.DEPTH:
        require_shallow(value)
    return value


def parse_json(text: str) -> JSON:
    """`json.loads`, but faster. Only the standard library reads NaN and lone surrogates."""
    try:
        return msgspec.json.decode(text)
    except ValueError:
        return json.loads(text)


def require_shallow(value: object) -> None:
    """JSON inside a string counts, since the analysis follows values into it."""
    level = [value]
    for _ in range(limits.DEPTH + 1):
        below: list[object] = []
        for each in level:
            if type(each) is str:
                if each[:1] not in "{[ \t\r\n":
                    continue
                try:
                    with suppress(ValueError):
                        each = json.loads(each)
                except RecursionError:
                    raise OverLimit(limits.TOO_DEEP) from None
            if type(each) is dict:
                below += each.values()
            elif type(each) is list:
                below += each
        if not below:
            return
        level = below
    raise OverLimit(limits.TOO_DEEP)


def escaped(text: str) -> str:
    """For JSON, in which the escape means the same."""
    return text if text.isascii() else text.encode(errors="backslashreplace").decode()


def replaced(text: str) -> str:
    return text.encode(errors="replace").decode()


def compact(value: JSON) -> str:
    """Return a value as JSON with no spaces, which UTF-8 can hold."""
    return escaped(json.dumps(value, ensure_ascii=False, separators=(",", ":")))
