"""An AWS event stream (`application/vnd.amazon.eventstream`): its binary frames, and as text.

A frame holds its length, the length of its headers, a checksum of those two, the headers, the
payload, and a checksum of everything.

In memory every body is text. A binary stream is held as server-sent events under a first line that
says so, and is then read, masked and shortened like any other stream. Each event's data is what
boto3 would give. A comment before it keeps the rest of the frame, so that the bytes come out equal.
"""

import json
import re
import struct
from base64 import b64decode, b64encode
from collections.abc import Iterator
from typing import NamedTuple
from zlib import crc32

from replay.model import JSON
from replay.wire import shapes, sse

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


CONTENT_TYPE = "application/vnd.amazon.eventstream"
EVENTS = ": AWS event stream\n\n"
"""Opens a stream whose frames are named events, as ConverseStream sends them."""
CHUNKS = ": AWS event stream of chunks\n\n"
"""Opens a stream whose frames hold the model's own events in base64, as InvokeModel sends them."""
_DAMAGE = {"type": "error", "error": "a frame of the event stream is damaged"}
_PADDING = re.compile(r',\s*"p":\s*"\w*"(?=\}\Z)')
_ENVELOPE = re.compile(r'(?s)(.*?"bytes"\s*:\s*")([^"]*)(".*)')
_NAMED = re.compile(r'(?s)\{"((?:[^"\\]|\\.)*)":(.*)\}')


def opening(text: str) -> str:
    """Return the line by which `text` stands for a binary stream, or "" if it does not."""
    return next((each for each in (EVENTS, CHUNKS) if text.startswith(each)), "")


def as_text(content: bytes, errors: str = "replace") -> str:
    """Return the text of any body. That of a binary stream ends in an error if it is damaged."""
    if not starts_with_frame(content):
        return content.decode(errors=errors)
    first, events = EVENTS, []
    try:
        for frame in decoded(content):
            first = CHUNKS if frame.headers.get(":event-type") == "chunk" else first
            events.append(_event(frame))
    except Damaged:
        events.append(sse.event(_DAMAGE))
    return first + "".join(events)


def as_bytes(text: str, errors: str = "replace") -> bytes:
    """Return any body as it goes over the wire."""
    return b"".join(frames(text)) if opening(text) else text.encode(errors=errors)


def frames(text: str) -> Iterator[bytes]:
    """Yield the frames that a text with an `opening` stands for."""
    chunks = opening(text) == CHUNKS
    for block in text.split("\n\n"):
        comment, found, data = f"\n{block}".partition("\ndata: ")
        if not found or data == "[DONE]":
            continue
        try:
            frame = encoded(_frame(data, json.loads(comment[3:]), chunks))
        except (AttributeError, RecursionError, TypeError, ValueError):  # it has no such comment
            frame = encoded(_frame(data, {}, chunks))
        damaged = shapes.unpacked(data) == _DAMAGE
        yield frame[:-1] + bytes([frame[-1] ^ 1]) if damaged else frame


def _event(frame: Frame) -> str:
    headers, payload = frame.headers, frame.payload.decode(errors="replace").strip()
    if headers.get(":message-type", "event") != "event":
        name = headers.get(":exception-type") or headers.get(":error-code")
        error = shapes.unpacked(payload) or {"message": headers.get(":error-message") or name}
        return sse.event({"type": "error", "code": name, "error": error})
    rest: JSON = {"headers": headers}
    if (name := headers.get(":event-type", "")) == "chunk":
        if not (envelope := _ENVELOPE.fullmatch(payload)):
            raise Damaged
        try:
            data = b64decode(json.loads(f'"{envelope[2]}"')).decode(errors="replace")
        except ValueError:
            raise Damaged from None
        rest["envelope"] = envelope[1], envelope[3]
    else:
        if padding := _PADDING.search(payload):
            rest["padding"], payload = padding[0], payload[: padding.start()] + "}"
        data = f"{{{json.dumps(name)}:{payload or '{}'}}}"
    one_line = data.replace("\r", " ").replace("\n", " ")
    return f": {json.dumps(rest)}\ndata: {one_line}\n\n"


def _frame(data: str, rest: JSON, chunks: bool) -> Frame:
    document = shapes.unpacked(data)
    if not rest and shapes.at(document, "type") == "error":
        name = str(document.get("code") or "modelStreamErrorException")
        payload = json.dumps(document.get("error"), separators=(",", ":"))
        return Frame(_usual_headers("exception", name), payload.encode())
    named = _NAMED.fullmatch(data)
    if named and not ("envelope" in rest if rest else chunks):
        name, payload = named[1], named[2][:-1] + rest.get("padding", "") + named[2][-1:]
    else:
        before, after = rest.get("envelope") or ('{"bytes":"', '"}')
        name, payload = "chunk", before + b64encode(data.encode(errors="replace")).decode() + after
    headers = rest.get("headers") or _usual_headers("event", name)
    return Frame(headers, payload.encode(errors="replace"))


def _usual_headers(kind: str, name: str) -> dict[str, str]:
    return {f":{kind}-type": name, ":content-type": "application/json", ":message-type": kind}
