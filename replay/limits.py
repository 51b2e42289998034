"""How much hopreplay reads. Each limit is far above real use, and listed in docs/limits.md."""

from collections.abc import Iterator
from contextlib import contextmanager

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
