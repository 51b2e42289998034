"""Traffic that anyone recorded: cassettes, HAR, logs, a raw stream, a single body."""

import gzip
import json
import re
import sys
import tomllib
import zlib
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from io import BufferedIOBase, BytesIO
from pathlib import Path
from typing import cast

from replay import limits
from replay.config.yamlfile import SUFFIXES, YamlFile, read_bytes, read_within_limit
from replay.dialects import MALFORMED, shapes, sse
from replay.errors import InputError
from replay.files.cassettes import read_cassette
from replay.model import JSON, Exchange, Recording
from replay.readers.interactions import read_interactions

STDIN = Path("-")
_JSON = (".json", ".jsonl", ".ndjson", ".har")
_SUFFIXES = (*SUFFIXES, *_JSON, ".toml", ".sse")
_LISTS = ("interactions", "http_interactions", "log.entries")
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


def files_in(folder: Path) -> Iterator[Path]:
    try:
        paths = sorted(folder.iterdir())
    except OSError:
        yield folder  # reading it gives the reason
        return
    for path in paths:
        if path.name.startswith(".") or path.name in _FOREIGN:
            continue
        if path.is_dir() and not path.is_symlink():
            yield from files_in(path)
        elif _suffix(path) in _SUFFIXES and path.is_file():
            yield path


def read_traffic(path: Path) -> Recording:
    """A file that is no recording at all gives no exchanges."""
    with limits.naming(path):
        content = _content(path)
        text = content.decode(json.detect_encoding(content), "replace")
        try:
            return _read(path, content, text)
        except InputError as error:
            plain = type(error) is InputError
            if plain and _CONFIGURATION.search(text) and not _TRAFFIC.search(text):
                return _recording([])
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
    return Path(path.name.lower().removesuffix(".gz")).suffix


def _read(path: Path, content: bytes, text: str) -> Recording:
    suffix = _suffix(path)
    if suffix == ".toml":
        try:
            return _recording([tomllib.loads(text)])
        except tomllib.TOMLDecodeError as error:
            raise InputError(f"{path}: this is not TOML: {error}") from None
    if suffix not in SUFFIXES:
        if sse.is_stream(text):
            return _recording([{"response": text}])
        if suffix in _JSON or re.search(r"\A\s*[\[{]|\n\{", text):
            return _read_json(path, text)
    file = YamlFile(path, content, foreign=True)
    if shapes.at(file.data, "metadata.hopreplay"):
        return read_cassette(file)
    return _recording([file.data])


def _read_json(path: Path, text: str) -> Recording:
    """One document, or a log of them. A log that is still being written may end in mid-line."""
    with suppress(ValueError):
        document = json.loads(text)
        return _recording([{"response": text} if _is_gemini_stream(document) else document])
    documents: list[JSON] = []
    faults: list[tuple[int, str]] = []
    decoder, line = json.JSONDecoder(), 1
    for piece in re.split(r"(?m)^(?=\{)", text):
        rest, at = piece.rstrip(), 0
        try:
            while start := _WORD.search(rest, at):
                document, at = decoder.raw_decode(rest, start.start())
                documents.append(document)
        except ValueError as error:
            fault = getattr(error, "msg", "").removesuffix(" at")
            column = getattr(error, "colno", 1)
            faults.append((line + getattr(error, "lineno", 1) - 1, f"{fault} at column {column}"))
        line += piece.count("\n")
    recording = _recording(documents)
    if not faults:
        return recording
    line, fault = faults[0]
    if recording.exchanges and line > text.count("\n", 0, len(text.rstrip())):
        return Recording("cassette", {"cut_short_at_line": line}, recording.exchanges)
    more = f" ({len(faults)} such places in all)" if len(faults) > 1 else ""
    message = f"{path}:{line}: this is not JSON: {fault}{more}"
    raise PartlyRead(message, recording) if recording.exchanges else InputError(message)


def _is_gemini_stream(document: JSON) -> bool:
    """Only its last chunk ends the answer. In a list of whole responses each does."""
    chunks = document if isinstance(document, list) else []
    fit = all(shapes.at(each, "candidates") or shapes.at(each, "usageMetadata") for each in chunks)
    endings = sum(bool(shapes.at(each, "candidates.0.finishReason")) for each in chunks)
    return bool(chunks) and fit and endings <= 1


def _recording(documents: list[JSON]) -> Recording:
    exchanges = read_interactions(each for document in documents for each in _records(document))
    exchanges = exchanges or read_interactions(filter(None, map(_bare_request, documents)))
    if not exchanges and any(shapes.at(each, key) for each in documents for key in _LISTS):
        exchanges = [Exchange("", "")]  # a recording all the same, of gRPC perhaps
    return Recording("cassette", {}, tuple(exchanges))


def _bare_request(document: JSON) -> JSON:
    """A conversation without the body around it."""
    items = document if isinstance(document, list) else []
    if not all(isinstance(each, dict) and each.keys() & {"role", "type"} for each in items):
        return None
    asked = [each for each in items if each.get("role") == "user"]
    if any("parts" in each for each in asked):
        return {"contents": items}
    if any("content" in each for each in asked):
        return {"messages" if all("role" in each for each in items) else "input": items}
    return None


def _records(document: JSON) -> list[JSON]:
    halves = [shapes.at(document, key) for key in ("requests", "responses")]
    if all(isinstance(each, list) for each in halves):  # vcrpy's own two lists
        return [{"request": one, "response": other} for one, other in zip(*halves, strict=False)]
    lists = (document, *(shapes.at(document, key) for key in _LISTS))
    records = next((each for each in lists if isinstance(each, list)), [document])
    with suppress(*MALFORMED):  # HAR leaves the order of its entries open
        return sorted(records, key=lambda each: datetime.fromisoformat(each["startedDateTime"]))
    return records
