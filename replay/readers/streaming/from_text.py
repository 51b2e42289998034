"""A text that holds traffic, such as a container's log, rewritten as one record on each line."""

import codecs
from collections.abc import Iterator

import msgspec

from replay import limits
from replay.errors import OverLimit
from replay.model.recording import Logged
from replay.readers.bodies import as_text
from replay.readers.records import LOGGED, Record
from replay.readers.text import text_records

NUMBERED = b""
"""The start of such a line, which is any. It has the record's place, a tab, and its JSON."""
_BLOCK = 1 << 20


def numbered_records(pieces: Iterator[bytes]) -> Iterator[bytes]:
    """Yield the records in a UTF-8 text, many lines at a time."""
    held = bytearray()
    for record in text_records(_lines(pieces), ""):
        data, logged = record.data, None
        if isinstance(data, dict) and isinstance(data.get(LOGGED), Logged):
            data, logged = data | {LOGGED: None}, data[LOGGED]
        about = msgspec.json.encode([record.line, logged and [logged.unread, logged.ends_a_text]])
        held += b"%s\t%s\n" % (about, as_text(data).encode())
        if len(held) >= _BLOCK:
            yield bytes(held)
            held.clear()
    yield bytes(held)


def read_numbered(line: bytes) -> Record:
    """Return the record that `numbered_records` wrote as this line."""
    about, _, written = line.partition(b"\t")
    (number, logged), data = msgspec.json.decode(about), limits.parse_json(written.decode())
    if logged:
        data[LOGGED] = Logged(unread=logged[0], ends_a_text=logged[1])
    return Record(data, None, number)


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
