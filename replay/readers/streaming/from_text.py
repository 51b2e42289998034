"""A text that holds traffic, such as a container's log, rewritten as one record on each line."""

import codecs
from collections.abc import Iterator

from replay import limits
from replay.errors import OverLimit
from replay.readers.bodies import as_text
from replay.readers.text import text_records

NUMBERED = b""
"""What such a line is taken to begin with. It has its line's number in the text, and then JSON."""
_BLOCK = 1 << 20


def numbered_records(pieces: Iterator[bytes]) -> Iterator[bytes]:
    """Yield the records in a UTF-8 text, many lines at a time."""
    held = bytearray()
    for record in text_records(_lines(pieces), ""):
        held += f"{record.line or 0} {as_text(record.data)}\n".encode()
        if len(held) >= _BLOCK:
            yield bytes(held)
            held.clear()
    yield bytes(held)


def _lines(pieces: Iterator[bytes]) -> Iterator[str]:
    begun = list[str]()
    for piece in codecs.iterdecode(pieces, "utf-8", "replace"):
        *ended, rest = piece.split("\n")
        for each in ended:
            yield "".join([*begun, each])
            begun.clear()
        begun.append(rest)
        if sum(map(len, begun)) > limits.FILE:
            raise OverLimit(limits.too_large("one line", limits.FILE))
    yield "".join(begun)
