"""The forms that evidence comes in. Each has a reader, and `READERS` lists them."""

import codecs
import json
import re
import tomllib
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from io import BytesIO
from typing import NamedTuple, Protocol

import msgspec

from replay import limits
from replay.config.yamlfile import SUFFIXES, YamlFile
from replay.dialects import is_stream_as_array
from replay.errors import InputError, OverLimit
from replay.files.cassettes import CUT_SHORT, INCOMPLETE, read_cassette
from replay.model import JSON, Exchange, Recording, Where
from replay.readers import bedrock_logs, langfuse
from replay.readers.folders import JSON_SUFFIXES, NO_LOGS
from replay.readers.records import CASSETTE_LISTS, LISTS, Record, documents, lines_of, records_in
from replay.readers.sources import STDIN, Source
from replay.readers.stored import is_stored, opencode, stored_records, with_stored_requests
from replay.readers.text import HEAD, is_text, text_records
from replay.wire import json_text, shapes, sse

_SAMPLE = 50
_OUR_CASSETTE = re.compile(rb"(\xef\xbb\xbf)?(#.*\n|version: .*\n)*metadata:\s+hopreplay:")
_AS_LINES = (
    "`hopreplay check` reads a log of any size that has one record on each line. To make one, use "
    "`jq -c '.log.entries[]'` for HAR, or `jq -c '.[]'` for a list"
)
_TRAFFIC = re.compile(
    r'(interactions|request|response)"?:|"(messages|contents|input|choices)":|"role": ?"assistant"'
)
_CONFIGURATION = re.compile(r"\{\{[ .-]|\{%|\n---\s|(^|\s)/[/*]|,\s*\}")
"""Templates, several documents, comments: what makes other tools' files no plain YAML or JSON."""


@dataclass(slots=True)
class Evidence:
    """What a reader makes of a file."""

    records: Iterable[Record | Exchange] = ()
    """A list, or an iterator if they may be too many to hold."""
    by_lines: bool = False
    """Whether it has a record on each line instead, so that any process can read any stretch."""
    cassette: Recording | None = None
    """A cassette of our own, which may have several hops and a scenario."""
    in_order: bool = False
    """Whether it is a cassette, whose order is right and whose dates may be made up."""
    is_recording: bool = False
    """Whether it lists exchanges, even if none is of HTTP."""
    faults: list[tuple[int, str]] = field(default_factory=list)
    """The lines that are no JSON, each with what is wrong."""
    last_word: int = 0
    """The number of its last line that is not blank."""


class Reader(Protocol):
    @property
    def recognises(self) -> Callable[[Source], bool]:
        """Says from a file's name and beginning whether it is of this form."""

    @property
    def read(self) -> Callable[[Source], Evidence]:
        """Raises `InputError` if none of the file can be read."""


def read_evidence(source: Source) -> Evidence:
    """Give a file to the first reader that knows it. Another tool's file gives no records."""
    try:
        return next(each for each in READERS if each.recognises(source)).read(source)
    except InputError as error:
        if type(error) is InputError and source.small and is_foreign(source):
            return Evidence()
        raise


def is_foreign(source: Source) -> bool:
    """Return whether a file that can't be parsed was never meant to hold traffic."""
    text = source.beginning
    if source.damage or _TRAFFIC.search(text):
        return False
    # A single line may be all that is left of a log.
    free_form = source.suffix not in (*NO_LOGS, *JSON_SUFFIXES) and "\n" in text.strip()
    return free_form or bool(_CONFIGURATION.search(text))


def evidence_of(parsed: Iterable[tuple[Record, str]]) -> Evidence:
    """Gather parsed documents, each of which comes with the text that it was parsed from."""
    records, evidence = list[Record](), Evidence()
    for document, text in parsed:
        if stored := stored_records(document, text):
            records += stored
            continue
        records += langfuse.without_inner_calls([*records_in(document, text)])
        evidence.in_order |= any(shapes.at(document.data, key) for key in CASSETTE_LISTS)
        evidence.is_recording |= any(shapes.at(document.data, key) for key in LISTS)
    return replace(evidence, records=with_stored_requests(records))


def _content(source: Source) -> bytes:
    """Return all of a file. Our own cassettes have no limit, since `record` may run for days."""
    content = BytesIO()
    for piece in source.content():
        if content.tell() + len(piece) > limits.FILE and not _OUR_CASSETTE.match(source.head):
            what = "standard input" if source.path == STDIN else f"{source.name}: this file"
            if source.compressed:
                what = f"{source.name}: decompressed, this file"
            raise _TooLarge(f"{limits.too_large(what, limits.FILE)}. {_AS_LINES}")
        content.write(piece)
    if source.damage:
        raise InputError(source.damage)
    return content.getvalue()


class _TooLarge(InputError):
    """A file that is over the limit is refused, whatever it looks like."""


def _text(source: Source) -> str:
    return _content(source).decode(source.encoding, "replace")


def _is_json_log(source: Source) -> bool:
    """An agent's stored conversation is none, since its reader needs all of it."""
    if source.suffix in NO_LOGS:
        return False
    start, *pieces = source.beginning.split("\n{")
    if start.startswith("{"):
        pieces.insert(0, start[1:])
    if len(pieces) < 2 or not any(map(_line, pieces[:_SAMPLE])):
        return False
    heads = (pieces[0], *filter(_is_typed, pieces))
    return not any(is_stored(_line(each)) for each in heads)


def _line(after_its_brace: str) -> JSON:
    with suppress(ValueError, RecursionError):
        return json_text.parse_json("{" + after_its_brace)
    return None


class _Typed(msgspec.Struct):
    type: str


def _is_typed(after_its_brace: str) -> bool:
    """Return whether a line has a `type`, which is quicker to see than to parse all of it."""
    with suppress(ValueError, RecursionError):
        return bool(msgspec.json.decode("{" + after_its_brace, type=_Typed))
    return False


def _is_text(source: Source) -> bool:
    """The lines of an export have `input` and `output`, and would be taken for pasted bodies."""
    text = source.beginning
    signs = (each.SIGN.search(text, 0, HEAD) for each in (bedrock_logs, langfuse))
    return not (re.match(r"\s*[\[{]", text) and any(signs)) and is_text(text, source.suffix)


def _read_stamped(source: Source) -> Evidence:
    """Read a log that CloudWatch exported, with a time stamp before each line."""

    def records() -> Iterator[Record]:
        for number, line in enumerate(_lines(source.text()), 1):
            if text := bedrock_logs.without_stamp(line):
                evidence.last_word = number
                yield from (e for e, _ in documents(source.name, text, evidence.faults, number))

    evidence = Evidence(records())
    return evidence


def _read_text(source: Source) -> Evidence:
    return Evidence(text_records(_lines(source.text()), source.name))


def _lines(pieces: Iterator[bytes]) -> Iterator[str]:
    begun, size = list[str](), 0
    for piece in codecs.iterdecode(pieces, "utf-8", "replace"):
        *ended, rest = piece.split("\n")
        for each in ended:
            yield "".join([*begun, each])
            begun, size = [], 0
        begun.append(rest)
        if (size := size + len(rest)) > limits.FILE:
            raise OverLimit(limits.too_large("one line", limits.FILE))
    yield "".join(begun)


def _read_toml(source: Source) -> Evidence:
    try:
        return evidence_of([(Record(tomllib.loads(_text(source)), source.name), "")])
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{source.name}: this is not TOML: {error}") from None


def _is_stream(source: Source) -> bool:
    return source.suffix not in SUFFIXES and sse.is_stream(source.beginning)


def _read_stream(source: Source) -> Evidence:
    return Evidence([Record({"response": _text(source)}, source.name, 1)])


def _is_json(source: Source) -> bool:
    if source.suffix in (*JSON_SUFFIXES, *SUFFIXES):
        return source.suffix in JSON_SUFFIXES
    return bool(re.search(r"\A\s*[\[{]|\n\{", source.beginning))


def _read_json(source: Source) -> Evidence:
    return _json_in(_text(source), source.name)


def _read_export(source: Source) -> Evidence:
    """Leave out the words that opencode prints before its export, but not their lines."""
    words, brace, rest = _text(source).partition("{")
    return _json_in("\n" * words.count("\n") + brace + rest, source.name)


def _json_in(text: str, name: str) -> Evidence:
    """Read one document, or several in a row."""
    with suppress(ValueError, RecursionError):
        document = json.loads(text)
        document = {"response": text} if is_stream_as_array(document) else document
        body = text.lstrip()
        line = 1 + text.count("\n", 0, len(text) - len(body))
        return evidence_of([(Record(document, name, line), body)])
    faults: list[tuple[int, str]] = []
    evidence = evidence_of(documents(name, text, faults))
    return replace(evidence, faults=faults, last_word=1 + text.count("\n", 0, len(text.rstrip())))


def _read_yaml(source: Source) -> Evidence:
    content, name = _content(source), source.name
    file, text = (
        YamlFile(source.path, content, foreign=True),
        content.decode(source.encoding, "replace"),
    )
    if not shapes.at(file.data, "metadata.hopreplay"):
        return evidence_of([(Record(file.data, name, 1), text)])
    cassette = read_cassette(file)
    placed = zip(cassette.exchanges, lines_of(file.data["interactions"], text), strict=True)
    exchanges = tuple(replace(each, where=Where(name, line)) for each, line in placed)
    if cassette.provenance.get(INCOMPLETE):
        source.damage = f"{name}: {CUT_SHORT}"
    # Joined with other files, it gives what a log would hold: the conversation at the last tap.
    turns = (each for each in exchanges if (each.hop, each.purpose) == (cassette.last_tap, "turn"))
    logged = [replace(each, hop="outbound") for each in turns]
    return Evidence(logged, cassette=replace(cassette, exchanges=exchanges))


class _Form(NamedTuple):
    recognises: Callable[[Source], bool]
    read: Callable[[Source], Evidence]


READERS: tuple[Reader, ...] = (
    _Form(lambda source: bool(opencode.BEGINNING.match(source.beginning)), _read_export),
    _Form(lambda source: bedrock_logs.is_stamped(source.beginning), _read_stamped),
    _Form(_is_text, _read_text),
    _Form(_is_json_log, lambda _: Evidence(by_lines=True)),
    _Form(lambda source: source.suffix == ".toml", _read_toml),
    _Form(_is_stream, _read_stream),
    _Form(_is_json, _read_json),
    _Form(lambda _: True, _read_yaml),
)
"""The first that recognises a file reads it. A module with these two functions is a reader too."""
