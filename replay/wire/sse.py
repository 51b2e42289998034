"""Server-sent events."""

import json
import re
from collections.abc import Iterator
from itertools import cycle

from replay import limits
from replay.errors import OverLimit
from replay.model import JSON
from replay.wire.shapes import unpacked

DONE = "data: [DONE]\n\n"
_ONE_OBJECT = re.compile(r"(?:event: ?(?!error\n|ping\n)[\w.-]+\n)?data: ?(?=\{)")
_NO_CONTENT = ("", "[DONE]", "ping", "keep-alive", "keepalive", "null")


def is_stream(text: str) -> bool:
    return re.match(r"\ufeff?\s*(data|event|id|retry|):", text) is not None


def is_done(text: str) -> bool:
    return re.search(r"(?m)^data: ?\[DONE\]", text[-2000:]) is not None


def documents(text: str) -> Iterator[JSON]:
    """The JSON in each event. Only CR and LF end a line: models emit U+2028 inside strings."""
    lines = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    for block in lines.split("\n\n"):
        if len(block) > limits.EVENT:
            raise OverLimit(limits.too_large("an event of a stream", limits.EVENT))
        if (plain := _ONE_OBJECT.match(block)) and block.find("\n", plain.end()) < 0:
            yield limits.loads(block[plain.end() :])  # nearly every event is one such line
            continue
        data = "\n".join(line[5:] for line in block.split("\n") if line.startswith("data:"))
        if re.search(r"(?m)^event: ?error$", block):
            limits.require_shallow(data)
            yield {"error": unpacked(data.strip()) or "the stream ended in an error event"}
        elif data.strip(": \n\t") not in _NO_CONTENT and not re.search(
            r"(?m)^event: ?ping$", block
        ):
            yield limits.loads(data)


def event(document: JSON) -> str:
    return f"data: {json.dumps(document, ensure_ascii=False, separators=(',', ':'))}\n\n"


def typed_event(kind: str, **fields: JSON) -> str:
    return f"event: {kind}\n{event({'type': kind, **fields})}"


def fragments(text: str) -> Iterator[str]:
    """`text` in pieces the size of tokens."""
    at, sizes = 0, cycle((3, 5, 2, 7, 4, 1, 6))
    while at < len(text):
        yield text[at : (at := at + next(sizes))]
