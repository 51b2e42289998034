"""The binary frames of an AWS event stream (`application/vnd.amazon.eventstream`).

A frame holds its length, the length of its headers, a checksum of those two, the headers, the
payload, and a checksum of everything.
"""

import struct
from collections.abc import Iterator
from typing import NamedTuple
from zlib import crc32

_PRELUDE = struct.Struct(">III")
_CHECKSUM = 4
_STRING = 7
_FIXED_SIZES = {0: 0, 1: 0, 2: 1, 3: 2, 4: 4, 5: 8, 8: 8, 9: 16}
"""The size of a header's value, by its type. Bytes and strings give their own size."""


class Frame(NamedTuple):
    headers: dict[str, str]
    """Only those that are strings. Bedrock sends no others."""
    payload: bytes


class Damaged(ValueError):
    """A frame whose checksums or lengths are wrong."""


def starts_with_frame(content: bytes) -> bool:
    return len(content) >= _PRELUDE.size and content[8:12] == _checksum(content[:8])


def decoded(content: bytes) -> Iterator[Frame]:
    """Yield each whole frame, or raise `Damaged`. A last frame that is cut short is left out."""
    at = 0
    while at + _PRELUDE.size <= len(content):
        size, of_headers, checksum = _PRELUDE.unpack_from(content, at)
        start = _PRELUDE.size + of_headers
        if checksum != crc32(content[at : at + 8]) or start + _CHECKSUM > size:
            raise Damaged
        frame = content[at : (at := at + size)]
        if len(frame) < size:
            return
        if frame[-_CHECKSUM:] != _checksum(frame[:-_CHECKSUM]):
            raise Damaged
        yield Frame(dict(_headers(frame[_PRELUDE.size : start])), frame[start:-_CHECKSUM])


def encoded(frame: Frame) -> bytes:
    headers = b"".join(
        _with_size(name, 1) + bytes([_STRING]) + _with_size(value, 2)
        for name, value in frame.headers.items()
    )
    size = _PRELUDE.size + len(headers) + len(frame.payload) + _CHECKSUM
    lengths = struct.pack(">II", size, len(headers))
    body = lengths + _checksum(lengths) + headers + frame.payload
    return body + _checksum(body)


def _headers(block: bytes) -> Iterator[tuple[str, str]]:
    at = 0

    def take(size: int) -> bytes:
        nonlocal at
        if at + size > len(block):
            raise Damaged
        return block[at : (at := at + size)]

    while at < len(block):
        name, kind = take(take(1)[0]), take(1)[0]
        if kind > max(_FIXED_SIZES):
            raise Damaged
        value = take(_FIXED_SIZES[kind] if kind in _FIXED_SIZES else int.from_bytes(take(2)))
        if kind == _STRING:
            yield name.decode(errors="replace"), value.decode(errors="replace")


def _with_size(text: str, width: int) -> bytes:
    content = text.encode(errors="replace")[: 256**width - 1]
    return len(content).to_bytes(width) + content


def _checksum(content: bytes) -> bytes:
    return crc32(content).to_bytes(_CHECKSUM)
