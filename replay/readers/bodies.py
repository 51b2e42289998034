"""A recorded body as text, however its recorder wrapped, cut, encoded or compressed it."""

import base64
import json
import re
from collections.abc import Iterable
from contextlib import suppress
from typing import Self

import msgspec

from replay import limits
from replay.dialects import ALL_KEYS
from replay.errors import OverLimit
from replay.model import JSON
from replay.wire import aws_events, shapes, sse
from replay.wire.compression import Undecodable, decompressed

KEYS = (
    *("parsed_body", "body", "body_raw", "body_json", "body_content", "postData", "payload"),
    *("base64_string", "string", "content", "text", "json", "data"),
    *("args", "state"),  # an iterator and a BytesIO, as PyYAML writes them
)
_OF_A_MODEL = frozenset(ALL_KEYS.body_marks)
members_of = msgspec.json.Decoder(dict[str, msgspec.Raw]).decode


class RawBody(dict[str, JSON]):
    """A body that is kept as `text`. Only its short members are parsed, and the others are None."""

    text: str

    @classmethod
    def of(cls, text: str, members: dict[str, msgspec.Raw]) -> Self:
        short = msgspec.json.decode
        body = cls({key: short(each) if len(each) < 256 else None for key, each in members.items()})
        body.text = text
        return body

    @classmethod
    def parse(cls, text: str) -> JSON:
        """Return a `RawBody`, or the text itself unless it is an object in strict JSON."""
        try:
            return cls.of(text, members_of(text))
        except ValueError:
            return text


class Inflater:
    """Decompresses the bodies of one file, and limits their total size."""

    def __init__(self) -> None:
        self._left = limits.FILE

    def text(self, content: bytes) -> str:
        """Return a body as text. Each encoding is tried, since recorders get the header wrong."""
        for encoding in ("identity", "gzip", "zstd", "deflate", "br"):
            with suppress(Undecodable, UnicodeDecodeError):
                pieces = map(self._counted, decompressed([content], encoding))
                if aws_events.starts_with_frame(plain := b"".join(pieces)):
                    return aws_events.as_text(plain)
                if text := plain.decode("utf-8-sig"):
                    return text
        return content.decode(errors="replace")

    def _counted(self, piece: bytes) -> bytes:
        self._left -= len(piece)
        if self._left < 0:
            raise OverLimit(limits.too_large("the sum of its decompressed bodies", limits.FILE))
        return piece


def body_text(value: JSON, inflater: Inflater) -> str:
    """Return the text of a body, or of the one that `value` holds under `KEYS`, at any depth."""
    encoded = False
    while key := _wrapped_in(value):
        flags = (value.get(name) for name in ("encoding", "type", "body_type"))
        encoded |= key == "base64_string" or bool(value.get("_isBinary"))
        encoded |= any(flag in ("base64", "binary") for flag in flags)
        value = value[key]
    if isinstance(value, RawBody):
        return value.text
    if isinstance(value, dict):
        value = {key: each for key, each in value.items() if key != "headers"}
    elif isinstance(value, list) or encoded:
        value = _joined(shapes.unpacked(value), encoded)
    return inflater.text(value) if isinstance(value, bytes) else as_text(value)


def as_text(value: JSON) -> str:
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    if isinstance(value, str | None):
        return value or ""
    return json.dumps(value, default=lambda odd: as_text(odd) if type(odd) is bytes else str(odd))


def is_bare(value: Iterable[str]) -> bool:
    """Return whether this is a model's request or response itself, and no record around one."""
    return not _OF_A_MODEL.isdisjoint(value)


def _wrapped_in(value: JSON) -> str | None:
    if not isinstance(value, dict) or is_bare(value):
        return None
    key = max((key for key in KEYS if key in value), key=lambda k: bool(value[k]), default=None)
    refusal = value.get("error") or value.get("message")
    return None if key and refusal and not value[key] else key


def _joined(chunks: JSON, encoded: bool) -> JSON:
    """Join a body's pieces. Parsed events stay a list, unless only SSE can say how they ended."""
    while isinstance(chunks, list) and chunks and isinstance(chunks[0], list):
        chunks = chunks[0]
    listed = chunks if isinstance(chunks, list) else [chunks]
    pieces = [each for each in listed if isinstance(each, str | bytes)]
    events = [shapes.unpacked(each) for each in listed if each != "[DONE]"]
    if not pieces or all(isinstance(each, dict) for each in events):
        if listed[-1:] == ["[DONE]"]:
            return "".join(f"data: {as_text(each)}\n\n" for each in events) + sse.DONE
        return events if isinstance(chunks, list) else chunks
    texts = [each for each in pieces if isinstance(each, str)]
    if texts == pieces:
        if all(re.fullmatch(r"(?:[0-9a-f]{2})*+", each) for each in texts):
            return bytes.fromhex("".join(texts))
        with suppress(ValueError):  # a filter may have put a word in its place
            if encoded:
                return b"".join(map(base64.b64decode, texts))
        lines = all(re.fullmatch(r"((data|event|):[^\r\n]*)?", each) for each in texts)
        return ("\n\n" if lines else "").join(texts)
    return b"".join(e.encode(errors="replace") if isinstance(e, str) else e for e in pieces)


def mapping(value: JSON) -> dict[str, JSON]:
    """Return an object, also one that is written as JSON text. Anything else gives an empty one."""
    value = shapes.unpacked(value.text if isinstance(value, RawBody) else value)
    return value if isinstance(value, dict) else {}


def text_in(content: JSON) -> str:
    """Return the text of a content that is a string or a list of blocks."""
    if isinstance(content, str):
        return content
    return "".join(as_text(each.get("text")) for each in shapes.objects(content))
