"""Traffic that anyone recorded: cassettes, HAR, logs, a raw stream, a single body."""

import json
import re
import tomllib
from contextlib import suppress
from dataclasses import replace
from io import BytesIO
from pathlib import Path

from replay import limits
from replay.config.yamlfile import SUFFIXES, YamlFile
from replay.errors import InputError
from replay.files.cassettes import CUT_SHORT, INCOMPLETE, read_cassette
from replay.model import JSON, Recording, Where
from replay.readers import over_limit
from replay.readers.evidence import Evidence, recording_of
from replay.readers.folders import JSON_SUFFIXES, NO_LOGS, suffix_of
from replay.readers.records import Record, documents, lines_of, not_json
from replay.readers.streaming.sources import STDIN, Source
from replay.readers.text import is_text, text_records
from replay.wire import shapes, sse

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


class PartlyRead(InputError):
    """A log with lines that can't be read. `recording` holds the others."""

    def __init__(self, message: str, recording: Recording) -> None:
        super().__init__(message)
        self.recording = recording


def read_traffic(path: Path) -> Recording:
    """Return the traffic in a file. A file that is no recording at all gives no exchanges."""
    with limits.naming(path):
        evidence = read_evidence(path)
        recording = recording_of(evidence)
    if error := over_limit.first_error(recording.exchanges):
        raise InputError(error)
    if evidence.damage:
        raise PartlyRead(evidence.damage, recording)
    return recording


def read_evidence(path: Path, source: Source | None = None) -> Evidence:
    """Parse a file, whatever its format. Raise `InputError` if none of it can be read."""
    with limits.naming(path):
        content = _content(source or Source(path))
        text = content.decode(json.detect_encoding(content), "replace")
        try:
            return _read(path, content, text)
        except InputError as error:
            # A single line may be all that is left of a log.
            free_form = suffix_of(path) not in (*NO_LOGS, *JSON_SUFFIXES) and "\n" in text.strip()
            foreign = type(error) is InputError and (free_form or _CONFIGURATION.search(text))
            if foreign and not _TRAFFIC.search(text):
                return Evidence()
            raise


def _content(source: Source) -> bytes:
    """Return all of a file. Our own cassettes have no limit, since `record` may run for days."""
    content = BytesIO()
    for piece in source.content():
        if content.tell() + len(piece) > limits.FILE and not _OUR_CASSETTE.match(source.head):
            what = "standard input" if source.path == STDIN else f"{source.name}: this file"
            if source.compressed:
                what = f"{source.name}: decompressed, this file"
            raise InputError(f"{limits.too_large(what, limits.FILE)}. {_AS_LINES}")
        content.write(piece)
    return content.getvalue()


def _read(path: Path, content: bytes, text: str) -> Evidence:
    suffix, name = suffix_of(path), str(path)
    if is_text(text, suffix):
        return Evidence.of((each, "") for each in text_records(text.split("\n"), name))
    if suffix == ".toml":
        try:
            return Evidence.of([(Record(tomllib.loads(text), name), "")])
        except tomllib.TOMLDecodeError as error:
            raise InputError(f"{path}: this is not TOML: {error}") from None
    if suffix not in SUFFIXES:
        if sse.is_stream(text):
            return Evidence.of([(Record({"response": text}, name, 1), "")])
        if suffix in JSON_SUFFIXES or re.search(r"\A\s*[\[{]|\n\{", text):
            return _read_json(name, text)
    file = YamlFile(path, content, foreign=True)
    if not shapes.at(file.data, "metadata.hopreplay"):
        return Evidence.of([(Record(file.data, name, 1), text)])
    cassette = read_cassette(file)
    placed = zip(cassette.exchanges, lines_of(file.data["interactions"], text), strict=True)
    exchanges = tuple(replace(each, where=Where(name, line)) for each, line in placed)
    damage = f"{name}: {CUT_SHORT}" if cassette.provenance.get(INCOMPLETE) else None
    return Evidence(cassette=replace(cassette, exchanges=exchanges), damage=damage)


def _read_json(name: str, text: str) -> Evidence:
    """Read one document, or a log of them. A log that is being written may end in mid-line."""
    with suppress(ValueError, RecursionError):
        document = json.loads(text)
        document = {"response": text} if _is_gemini_stream(document) else document
        body = text.lstrip()
        line = 1 + text.count("\n", 0, len(text) - len(body))
        return Evidence.of([(Record(document, name, line), body)])
    faults: list[tuple[int, str]] = []
    evidence = Evidence.of(documents(name, text, faults))
    if not faults:
        return evidence
    line, fault = faults[0]
    message = not_json(name, line, fault, len(faults))
    if not recording_of(evidence).exchanges:
        raise InputError(message)
    if fault != limits.TOO_DEEP and line > text.count("\n", 0, len(text.rstrip())):
        return replace(evidence, cut_short_at_line=line)
    return replace(evidence, damage=message)


def _is_gemini_stream(document: JSON) -> bool:
    """Return whether a list is one answer's chunks, of which at most one has a finish reason."""
    chunks = document if isinstance(document, list) else []
    fit = all(shapes.at(each, "candidates") or shapes.at(each, "usageMetadata") for each in chunks)
    endings = sum(bool(shapes.at(each, "candidates.0.finishReason")) for each in chunks)
    return bool(chunks) and fit and endings <= 1
