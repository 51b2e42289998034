"""Streams of one JSON object a line (NDJSON)."""

import json
from collections.abc import Iterator

from replay import limits
from replay.errors import OverLimit
from replay.model import JSON
from replay.wire import json_text

CONTENT_TYPE = "application/x-ndjson"


def is_stream(text: str) -> bool:
    """Return whether a second object follows the first line. One line reads as a whole body."""
    if "\n" not in text:
        return False
    first, _, rest = text.lstrip("\ufeff \r\n").partition("\n")
    return rest.lstrip()[:1] == first[:1] == "{" and first.rstrip().endswith("}")


def documents(text: str) -> Iterator[JSON]:
    for line in text.removeprefix("\ufeff").split("\n"):
        if len(line) > limits.EVENT:
            raise OverLimit(limits.too_large("an event of a stream", limits.EVENT))
        if line.strip():
            yield json_text.loads(line)


def event(document: JSON) -> str:
    """In ASCII, since clients also end a line at characters such as U+2028."""
    return json.dumps(document, separators=(",", ":")) + "\n"
