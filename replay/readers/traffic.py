"""Traffic that anyone recorded: cassettes, HAR, logs, a raw stream, a single body."""

import gzip
import json
import os
import re
import sys
import tomllib
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from io import BufferedIOBase, BytesIO
from pathlib import Path
from typing import cast

from replay import limits
from replay.config.yamlfile import SUFFIXES, YamlFile, read_bytes, read_within_limit
from replay.dialects import shapes, sse
from replay.errors import InputError
from replay.files.cassettes import CUT_SHORT, INCOMPLETE, read_cassette
from replay.model import JSON, Recording, Where
from replay.readers.evidence import Evidence, recording_of
from replay.readers.records import Record, lines_of

STDIN = Path("-")
_JSON = (".json", ".jsonl", ".ndjson", ".har")
_SUFFIXES = (*SUFFIXES, *_JSON, ".toml", ".sse")
_WORD = re.compile(r"\S")
_FOREIGN = ("node_modules", "site-packages")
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


def distinct_files(paths: Iterable[Path], *, logs: bool = False) -> list[Path]:
    """Return the named files and those in the named folders, each once."""
    found = (f for path in paths for f in (files_in(path, logs=logs) if path.is_dir() else [path]))
    return list({os.path.realpath(each): each for each in found}.values())


def files_in(folder: Path, *, logs: bool = False) -> Iterator[Path]:
    """Yield the files at any depth that may hold traffic. With `logs`, `.log` files may too."""
    try:
        paths = sorted(folder.iterdir())
    except OSError:
        yield folder  # reading it gives the reason
        return
    for path in paths:
        if path.name.startswith(".") or path.name in _FOREIGN:
            continue
        if path.is_dir() and not path.is_symlink():
            yield from files_in(path, logs=logs)
        elif _suffix(path) in (*_SUFFIXES, *[".log"] * logs) and path.is_file():
            yield path


def read_traffic(path: Path) -> Recording:
    """Return the traffic in a file. A file that is no recording at all gives no exchanges."""
    with limits.naming(path):
        evidence = read_evidence(path)
        recording = recording_of(evidence)
    if evidence.damage:
        raise PartlyRead(evidence.damage, recording)
    return recording


def read_evidence(path: Path) -> Evidence:
    """Parse a file, whatever its format. Raise `InputError` if none of it can be read."""
    with limits.naming(path):
        content = _content(path)
        text = content.decode(json.detect_encoding(content), "replace")
        try:
            return _read(path, content, text)
        except InputError as error:
            plain = type(error) is InputError
            if plain and _CONFIGURATION.search(text) and not _TRAFFIC.search(text):
                return Evidence()
            raise


def _piped() -> bytes:
    if sys.stdin is None:
        raise InputError("standard input is closed")
    return read_within_limit(cast(BufferedIOBase, sys.stdin.buffer), "standard input")


def _content(path: Path) -> bytes:
    content = _piped() if path == STDIN else read_bytes(path)
    if not content.startswith(b"\x1f\x8b"):
        return content
    try:
        return read_within_limit(gzip.open(BytesIO(content)), f"{path}: decompressed, this file")
    except (OSError, EOFError, zlib.error):
        raise InputError(f"{path}: this gzip file is damaged or cut short") from None


def _suffix(path: Path) -> str:
    """Return the file's suffix, without what rotation and gzip put behind it."""
    return Path(re.sub(r"[._-]\d[\d._t-]*$", "", path.name.lower().removesuffix(".gz"))).suffix


def _read(path: Path, content: bytes, text: str) -> Evidence:
    suffix, name = _suffix(path), str(path)
    if suffix == ".toml":
        try:
            return Evidence.of([(Record(tomllib.loads(text), name), "")])
        except tomllib.TOMLDecodeError as error:
            raise InputError(f"{path}: this is not TOML: {error}") from None
    if suffix not in SUFFIXES:
        if sse.is_stream(text):
            return Evidence.of([(Record({"response": text}, name, 1), "")])
        if suffix in _JSON or re.search(r"\A\s*[\[{]|\n\{", text):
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
    with suppress(ValueError):
        document = json.loads(text)
        document = {"response": text} if _is_gemini_stream(document) else document
        body = text.lstrip()
        line = 1 + text.count("\n", 0, len(text) - len(body))
        return Evidence.of([(Record(document, name, line), body)])
    faults: list[tuple[int, str]] = []
    evidence = Evidence.of(_documents(name, text, faults))
    if not faults:
        return evidence
    line, fault = faults[0]
    more = f" ({len(faults)} such places in all)" if len(faults) > 1 else ""
    message = f"{name}:{line}: this is not JSON: {fault}{more}"
    if not recording_of(evidence).exchanges:
        raise InputError(message)
    if line > text.count("\n", 0, len(text.rstrip())):
        return replace(evidence, cut_short_at_line=line)
    return replace(evidence, damage=message)


def _documents(name: str, text: str, faults: list[tuple[int, str]]) -> Iterator[tuple[Record, str]]:
    """Yield each JSON document of a log with its text. Add each line that is none to `faults`."""
    decoder, first = json.JSONDecoder(), 1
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
        first += piece.count("\n")


def _is_gemini_stream(document: JSON) -> bool:
    """Only its last chunk ends the answer. In a list of whole responses each does."""
    chunks = document if isinstance(document, list) else []
    fit = all(shapes.at(each, "candidates") or shapes.at(each, "usageMetadata") for each in chunks)
    endings = sum(bool(shapes.at(each, "candidates.0.finishReason")) for each in chunks)
    return bool(chunks) and fit and endings <= 1
