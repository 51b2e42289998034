"""Server-sent events."""

import json
import re
from collections.abc import Iterator
from itertools import cycle

import msgspec

from replay import limits
from replay.errors import OverLimit
from replay.model import JSON
from replay.wire.shapes import unpacked

DONE = "data: [DONE]\n\n"
_START = re.compile(r"\ufeff?\s*(data|event|id|retry|):")
_NAME = re.compile(r"(?m)^event: ?(.*)$")
_NAME_LINE = re.compile(r"event: ?(?!error\n|ping\n)[\w.-]+\n")
_ONE_OBJECT = re.compile(rf"(?:{_NAME_LINE.pattern})?data: ?(?=\{{)")
_decode = msgspec.json.Decoder().decode
_NO_CONTENT = ("", "[DONE]", "ping", "keep-alive", "keepalive", "null")


def is_stream(text: str) -> bool:
    return _START.match(text) is not None


def is_done(text: str) -> bool:
    return re.search(r"(?m)^data: ?\[DONE\]", text[-2000:]) is not None


def documents(text: str) -> Iterator[JSON]:
    """Yield the JSON in each event."""
    for block in _blocks(text):
        yield from _in_any_event(block)


def unchecked_documents(text: str) -> list[JSON]:
    """Return `documents` at once, and faster. The caller limits the depth of what it keeps."""
    found = []
    plain_heads = {""}
    for block in _blocks(text):
        # Nearly every event is one line with an object, after a line with its name at most.
        head, _, data = block.partition("data:")
        if head not in plain_heads and _NAME_LINE.fullmatch(head):
            plain_heads.add(head)
        if head in plain_heads and "\n" not in data:
            try:
                if type(document := _decode(data)) is dict:
                    found.append(document)
                    continue
            except (ValueError, RecursionError):
                pass
        found += _in_any_event(block)
    return found


def _blocks(text: str) -> list[str]:
    """Only CR and LF end a line: models emit U+2028 inside strings."""
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    blocks = text.removeprefix("\ufeff").split("\n\n")
    if len(text) > limits.EVENT and max(map(len, blocks)) > limits.EVENT:
        raise OverLimit(limits.too_large("an event of a stream", limits.EVENT))
    return blocks


def _in_any_event(block: str) -> list[JSON]:
    if (line := _ONE_OBJECT.match(block)) and block.find("\n", line.end()) < 0:
        return [limits.loads(block[line.end() :])]
    data = "\n".join(line[5:] for line in block.split("\n") if line.startswith("data:"))
    names = _NAME.findall(block)
    if "error" in names:
        limits.require_shallow(data)
        return [{"error": unpacked(data.strip()) or "the stream ended in an error event"}]
    return [] if "ping" in names or data.strip(": \n\t") in _NO_CONTENT else [limits.loads(data)]


def event(document: JSON) -> str:
    return f"data: {json.dumps(document, ensure_ascii=False, separators=(',', ':'))}\n\n"


def typed_event(kind: str, **fields: JSON) -> str:
    return f"event: {kind}\n{event({'type': kind, **fields})}"


def fragments(text: str) -> Iterator[str]:
    """`text` in pieces the size of tokens."""
    at, sizes = 0, cycle((3, 5, 2, 7, 4, 1, 6))
    while at < len(text):
        yield text[at : (at := at + next(sizes))]
