"""How much hopreplay reads. Each limit is far above real use, and listed in docs/limits.md."""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import msgspec

from replay.errors import InputError, OverLimit

FILE = 512 << 20
BODY = 256 << 20
EVENT = 64 << 20
HEADER = 1 << 20
TURNS = 96 << 20
DEPTH = 100
ALIASED_VALUES = 1_000_000
PATTERN_SECONDS = 0.25
PATTERN_REPEATS = 100_000
TEMPLATE = 1 << 20
TEMPLATE_MEMORY = 512 << 20
TEMPLATE_SECONDS = 4
GGUF_ITEMS = 4_000_000

TOO_DEEP = f"values are nested too deeply: the limit is {DEPTH} levels"


def too_large(what: str, limit: int) -> str:
    return f"{what} is larger than the limit of {limit >> 20} MB"


LEFT_OUT = f"hopreplay left this out: {too_large('the body', BODY)}"
"""What a tap records in place of such a body, so that no later reading passes over it."""


def loads(text: str) -> Any:
    """`json.loads`, for what the analysis will walk."""
    if text == LEFT_OUT:
        raise OverLimit(too_large("a body", BODY))
    try:
        value = parse_json(text)
    except RecursionError:
        raise OverLimit(TOO_DEEP) from None
    # Each level takes a bracket, which a string may hold as an escape.
    if text.count("{") + text.count("[") + text.count("\\u00") > DEPTH:
        require_shallow(value)
    return value


def parse_json(text: str) -> Any:
    """`json.loads`, but faster. Only the standard library reads NaN and lone surrogates."""
    try:
        return msgspec.json.decode(text)
    except ValueError:
        return json.loads(text)


def require_shallow(value: object) -> None:
    """JSON inside a string counts, since the analysis follows values into it."""
    level = [value]
    for _ in range(DEPTH + 1):
        below: list[object] = []
        for each in level:
            if type(each) is str:
                if each[:1] not in "{[ \t\r\n":
                    continue
                try:
                    with suppress(ValueError):
                        each = json.loads(each)
                except RecursionError:
                    raise OverLimit(TOO_DEEP) from None
            if type(each) is dict:
                below += each.values()
            elif type(each) is list:
                below += each
        if not below:
            return
        level = below
    raise OverLimit(TOO_DEEP)


@contextmanager
def naming(file: object) -> Iterator[None]:
    """A limit may be met far from where the file was opened."""
    try:
        yield
    except OverLimit as error:
        raise InputError(f"{file}: {error}") from None
    except RecursionError:
        raise InputError(f"{file}: {TOO_DEEP}") from None
    except MemoryError:
        raise InputError(f"{file}: there is not enough memory to read it") from None
