"""Finding the records in a parsed document, each with the line that it stands on."""

import json
import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from replay import limits
from replay.model import JSON
from replay.wire import shapes

CASSETTE_LISTS = ("interactions", "http_interactions")
LISTS = (*CASSETTE_LISTS, "log.entries")
TOP_KEYS = {*CASSETTE_LISTS, "log", "requests"}
_EXPORTS = {"observations": "traceId", "data": "traceId", "events": "ingestionTime"}
"""Lists with a common name, each with a key that Langfuse or CloudWatch gives every entry."""
_WORD = re.compile(r"\S")
LOGGED = "\0logged"
"""The key under which a reader of ours gives a record's `Logged`. No file can hold one."""


class Record(NamedTuple):
    """A line of a log, or an entry of a cassette or of a HAR file."""

    data: JSON
    file: str | None = None
    line: int | None = None


def documents(
    name: str | None, text: str, faults: list[tuple[int, str]], first: int = 1
) -> Iterator[tuple[Record, str]]:
    """Yield each JSON document of a log with its text. Add each line that is none to `faults`."""
    decoder = json.JSONDecoder()
    for piece in re.split(r"(?m)^(?=\{)", text):
        rest, line, begin, end = piece.rstrip(), first, 0, 0
        try:
            while word := _WORD.search(rest, end):
                line += rest.count("\n", begin, begin := word.start())
                document, end = decoder.raw_decode(rest, begin)
                yield Record(document, name, line), rest[begin:end]
        except ValueError as error:
            fault = getattr(error, "msg", "").removesuffix(" at")
            column = getattr(error, "colno", 1)
            faults.append((first + getattr(error, "lineno", 1) - 1, f"{fault} at column {column}"))
        except RecursionError:
            faults.append((line, limits.TOO_DEEP))
        first += piece.count("\n")


def not_json(name: str, line: int, fault: str, count: int) -> str:
    """Return the error for a log's lines that can't be read, given the first of them."""
    more = f" ({count} such places in all)" if count > 1 else ""
    problem = fault if fault == limits.TOO_DEEP else f"this is not JSON: {fault}"
    return f"{name}:{line}: {problem}{more}"


def records_in(document: Record, text: str = "") -> Iterator[Record]:
    """Yield the entries of a document that lists some, or else the document itself.

    `text` is what the document was parsed from.
    """
    data = _exported(document.data) or document.data
    if isinstance(data, dict) and TOP_KEYS.isdisjoint(data):
        yield document
        return
    halves = [shapes.at(data, key) for key in ("requests", "responses")]
    if all(isinstance(each, list) for each in halves):  # vcrpy's own two lists
        data = [{"request": one, "response": other} for one, other in zip(*halves, strict=False)]
    lists = (data, *(shapes.at(data, key) for key in LISTS))
    entries = next((each for each in lists if isinstance(each, list)), None)
    if entries is None:
        yield document
        return
    for entry, line in zip(entries, lines_of(entries, text, document.line or 1), strict=True):
        yield Record(entry, document.file, line)


def _exported(document: JSON) -> list[JSON]:
    for key, mark in _EXPORTS.items() if isinstance(document, dict) else ():
        entries = document.get(key)
        if type(entries) is list and all(type(each) is dict and mark in each for each in entries):
            return entries
    return []


def lines_of(entries: Sequence[JSON], text: str, first: int = 1) -> Sequence[int | None]:
    """Return the line of each entry in a JSON or YAML text that begins on line `first`.

    Parsers don't tell it. But a key that every entry has, and that the text has just as often,
    marks each entry.
    """
    if text and "\n" not in text.strip():
        return [first] * len(entries)
    mappings = [each for each in entries if isinstance(each, dict)]
    keys = sorted(mappings[0], key=lambda key: key != "request")[:5] if mappings else []
    for key in keys:
        if len(entries) == sum(key in each for each in mappings):
            name = re.escape(str(key))
            starts = [m.start() for m in re.finditer(rf'{name}(?<=[ "]{name})"?:\s?', text)]
            if len(starts) == len(entries):
                gaps = (text.count("\n", *span) for span in pairwise([0, *starts]))
                return [first + lines for lines in accumulate(gaps)]
    return [None] * len(entries)
