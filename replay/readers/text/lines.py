"""The lines of a text, without what a terminal, a container or a logger put around them."""

import json
import re
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from replay import limits
from replay.errors import OverLimit

_COLOUR = re.compile(r"(?:\x1b|\u241b|\^\[)\[[0-9;?]{0,40}[A-Za-z]")
_TIME = r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(?:[.,]\d{1,9})?(?:Z|[+-]\d\d:?\d\d)?"
_KUBERNETES = re.compile(rf"({_TIME}) (stdout|stderr) ([PF])(?: |$)")
_PREFIX = re.compile(
    r"(?:(?P<service>[\w.-]{1,80}) {1,80}\|(?: |$)|\[(?P<pod>pod/[^\]\s]{1,200})\] )?"
    rf"(?:(?P<time>{_TIME})(?: |$))?(?:(?:>|[ ]{{0,8}}[│⎿]) ?){{0,4}}"
)
_STAMP = re.compile(_TIME)
_DOCKER = re.compile(r'\{"log": ?"')


class Line(NamedTuple):
    number: int
    text: str
    source: str = ""
    """The container that wrote it, where several share a log."""
    time: str | None = None


class Lines:
    """Lines that are read one at a time. A reader that took too many puts them back."""

    def __init__(self, lines: Iterable[Line]) -> None:
        self._lines, self._back = iter(lines), deque[Line]()

    def take(self) -> Line | None:
        return self._back.popleft() if self._back else next(self._lines, None)

    def at_end(self) -> bool:
        if line := self.take():
            self.put_back(line)
        return line is None

    def put_back(self, *lines: Line) -> None:
        self._back.extendleft(reversed(lines))


def is_docker_log(text: str) -> bool:
    """Return whether a text begins as the files of Docker's json-file driver do."""
    return bool(_DOCKER.match(text.lstrip()))


def plain_lines(lines: Iterable[str]) -> Iterator[Line]:
    """Yield each line as the program printed it, with the number of the line where it begins."""
    for line in _whole(lines):
        text = _COLOUR.sub("", line.text).rstrip("\r\n")
        prefix = _PREFIX.match(text)
        assert prefix  # every part of it is optional
        stamp = _STAMP.search(text[:120].partition("{")[0])
        source = prefix["service"] or prefix["pod"] or ""
        yield Line(line.number, text[prefix.end() :], source, stamp[0] if stamp else line.time)


def _whole(lines: Iterable[str]) -> Iterator[Line]:
    """Join the parts into which a container's runtime cuts a long line."""
    begun: dict[str, list[Line]] = {}
    size = 0
    for number, text in enumerate(lines, 1):
        part, ends = _part(number, text.rstrip("\r\n").removeprefix("\ufeff"))
        begun.setdefault(part.source, []).append(part)
        if ends:
            yield _joined(parts := begun.pop(part.source))
            size -= sum(len(each.text) for each in parts[:-1])
        elif (size := size + len(part.text)) > limits.BODY:
            raise OverLimit(limits.too_large(f"the line that reaches line {number}", limits.BODY))
    yield from map(_joined, begun.values())


def _joined(parts: list[Line]) -> Line:
    return parts[0]._replace(text="".join(each.text for each in parts))


def _part(number: int, text: str) -> tuple[Line, bool]:
    """Return a part of a line, with its stream as the source, and whether it is the last part."""
    if found := _KUBERNETES.match(text):
        return Line(number, text[found.end() :], found[2], found[1]), found[3] == "F"
    if _DOCKER.match(text):
        with suppress(ValueError, RecursionError):
            entry = json.loads(text)
            log, stream = str(entry["log"]), str(entry.get("stream"))
            return Line(number, log, stream, str(entry.get("time"))), log.endswith("\n")
    return Line(number, text), True
