"""Traffic that anyone recorded: cassettes, HAR, logs, a raw stream, a single body."""

import json
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from replay.config.yamlfile import SUFFIXES, YamlFile, read_bytes
from replay.dialects import MALFORMED, shapes, sse
from replay.errors import InputError
from replay.model import JSON, Exchange, Recording
from replay.store.cassettes import read_cassette
from replay.store.interactions import read_interaction, read_stream

_SUFFIXES = (*SUFFIXES, ".json", ".jsonl", ".ndjson", ".har", ".sse")
_LISTS = ("interactions", "http_interactions", "log.entries")
_FOREIGN = ("node_modules", "site-packages")


def files_in(folder: Path) -> Iterator[Path]:
    for path in sorted(folder.iterdir()):
        if path.name.startswith(".") or path.name in _FOREIGN:
            continue
        if path.is_dir() and not path.is_symlink():
            yield from files_in(path)
        elif path.suffix.lower() in _SUFFIXES and path.is_file():
            yield path


def read_traffic(path: Path) -> Recording:
    content = read_bytes(path)
    text = content.decode("utf-8-sig", "replace")
    if sse.is_stream(text) and path.suffix.lower() not in SUFFIXES:
        return _recording([read_stream(text)])
    if text.lstrip()[:1] in ("{", "[") and path.suffix.lower() not in SUFFIXES:
        documents = list(_json_documents(path, text))
    else:
        file = YamlFile(path, content, foreign=True)
        if shapes.at(file.data, "metadata.hopreplay"):
            return read_cassette(file)
        documents = [file.data]
    try:
        return _recording([read_interaction(each) for doc in documents for each in _records(doc)])
    except MALFORMED as error:
        raise InputError(f"{path}: a recorded body can't be decoded: {error}") from None


def _json_documents(path: Path, text: str) -> Iterator[JSON]:
    """One document, or one on each line."""
    decoder, at = json.JSONDecoder(), 0
    while (at := json.decoder.WHITESPACE.match(text, at).end()) < len(text):  # type: ignore[attr-defined]
        try:
            document, at = decoder.raw_decode(text, at)
        except json.JSONDecodeError as error:
            raise InputError(f"{path}:{error.lineno}: this is not JSON: {error.msg}") from None
        yield document


def _records(document: JSON) -> list[JSON]:
    lists = (document, *(shapes.at(document, key) for key in _LISTS))
    return next((each for each in lists if isinstance(each, list)), [document])


def _recording(found: list[Exchange | None]) -> Recording:
    """A response that is logged by itself belongs to the unanswered request before it."""
    exchanges: list[Exchange] = []
    for each in filter(None, found):
        if exchanges and not each.method and not (exchanges[-1].status or exchanges[-1].response):
            exchanges[-1] = replace(exchanges[-1], status=each.status, response=each.response)
        else:
            exchanges.append(replace(each, started=len(exchanges), ended=len(exchanges)))
    return Recording("cassette", {}, tuple(exchanges))
