"""Server-sent events."""

import json
import re
from collections.abc import Iterator
from functools import cached_property
from itertools import cycle
from operator import itemgetter
from typing import NamedTuple

import msgspec

from replay import limits
from replay.errors import OverLimit
from replay.model import JSON, THOUGHT_MARK
from replay.wire import json_text
from replay.wire.shapes import unpacked

STRING = r'"[^"\\]*(?:\\.[^"\\]*)*"'
"""A pattern for a JSON string."""
DONE = "data: [DONE]\n\n"
_MARK = re.compile(rf"{THOUGHT_MARK}\w{{8}}")
_IN_TOKENS = 100
"""So many characters of a text are streamed as tokens, whatever its length."""
_START = re.compile(r"\ufeff?\s*+(data|event|id|retry|):")
_NAME = re.compile(r"(?m)^event: ?(.*)$")
_NAME_LINE = re.compile(r"event: ?(?!error\n|ping\n)[\w.-]+\n")
_ONE_OBJECT = re.compile(rf"(?:{_NAME_LINE.pattern})?data: ?(?=\{{)")
_decode = msgspec.json.Decoder().decode
_decode_string = msgspec.json.Decoder(str).decode
_NO_CONTENT = ("", "[DONE]", "ping", "keep-alive", "keepalive", "null")


class Shortcuts(NamedTuple):
    """How to decode fewer events of a stream, and still merge them into the same answer."""

    fragment: re.Pattern[str] | None = None
    """Finds, as group 1, the string of an event that does nothing but continue one text."""
    spare: re.Pattern[str] | None = None
    """Finds what has no bearing on the answer."""


def is_stream(text: str) -> bool:
    return _START.match(text) is not None


def is_done(text: str) -> bool:
    return re.search(r"(?m)^data: ?\[DONE\]", text[-2000:]) is not None


def documents(text: str) -> Iterator[JSON]:
    """Yield the JSON in each event."""
    for block in _blocks(text):
        yield from _in_any_event(block)


class EventNames:
    """The names of a stream's events. It reads the stream once, when it is first asked."""

    def __init__(self, text: str) -> None:
        self._text = text

    def of(self, document: JSON) -> str | None:
        """Return the name of the event that holds a document, unless that is the default one."""
        return self._by_document.get(repr(document))

    @cached_property
    def _by_document(self) -> dict[str, str]:
        names: dict[str, str] = {}
        for block in _blocks(self._text) if "event:" in self._text else ():
            if (name := _NAME.search(block)) and name[1] != "message":
                for document in _in_any_event(block):
                    names.setdefault(repr(document), name[1])
        return names


def documents_to_merge(text: str, shortcuts: Shortcuts) -> list[JSON]:
    """Return events that merge as `documents` do. The caller limits the depth of the result."""
    if shortcuts.spare and len(text) <= limits.EVENT:
        text = shortcuts.spare.sub("", text)
    blocks = _blocks(text)
    found = []
    plain_heads = {""}
    for block in _joined(blocks, shortcuts.fragment) if shortcuts.fragment else blocks:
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


def _joined(blocks: list[str], fragment: re.Pattern[str]) -> Iterator[str]:
    """Yield as one event each run of events that are written alike but for their fragment."""
    start = 0
    while start < len(blocks):
        run = [blocks[start]]
        if found := fragment.search(run[0]):
            before, after = run[0][: found.start(1)], run[0][found.end(1) :]
            for at in range(start + 1, len(blocks)):
                block = blocks[at]
                if not (block.startswith(before) and block.endswith(after)):
                    break
                run.append(block)
        start += len(run)
        if len(run) > 1:
            inside = itemgetter(slice(len(before), -len(after)))
            try:
                whole = "".join(map(_decode_string, map(inside, run)))
            except ValueError:  # half of an emoji, or more than a string between the two
                pass
            else:
                run = [before + msgspec.json.encode(whole).decode() + after]
        yield from run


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
        return [json_text.loads(block[line.end() :])]
    data = "\n".join(line[5:] for line in block.split("\n") if line.startswith("data:"))
    names = _NAME.findall(block)
    if "error" in names:
        json_text.require_shallow(data)
        return [{"error": unpacked(data.strip()) or "the stream ended in an error event"}]
    return [] if "ping" in names or data.strip(": \n\t") in _NO_CONTENT else [json_text.loads(data)]


def event(document: JSON) -> str:
    return f"data: {json.dumps(document, ensure_ascii=False, separators=(',', ':'))}\n\n"


def typed_event(kind: str, **fields: JSON) -> str:
    return f"event: {kind}\n{event({'type': kind, **fields})}"


def fragments(text: str) -> Iterator[str]:
    """Yield `text` in pieces the size of tokens, and the bulk of a long text in larger ones.

    A line break is a token of its own, so a blank line gives two equal pieces in a row.
    """
    at, sizes, mark = 0, cycle((3, 5, 2, 7, 4, 1, 6)), _MARK.search(text)
    while at < len(text):
        end = at + next(sizes) * (1 if at < _IN_TOKENS else 1 + len(text) // _IN_TOKENS // 2)
        if at < _IN_TOKENS and "\n" in text[at:end]:
            end = max(text.index("\n", at), at + 1)
        if mark and at < mark.end() and end > mark.start():
            end = mark.start() if at < mark.start() else mark.end()
        yield text[at : (at := end)]
