"""Agents' stored conversations, with a reader for each agent.

A reader `recognises` a line or a document of its agent's, and can `read` the lines from there on.
It turns them into `steps`, of which `agent` makes the requests that would be sent.
"""

from collections.abc import Iterator
from contextlib import suppress

import msgspec

from replay.dialects import request_around
from replay.model import JSON, Exchange, Where
from replay.model.recording import Logged, StoredAt
from replay.readers.records import LOGGED, Record
from replay.readers.stored import claude_code, codex, gemini_cli, opencode, pi
from replay.wire.shapes import objects

_AGENTS = (claude_code, codex, pi, opencode, gemini_cli)
_LISTS = ("clientHistory", "history", "messages")
"""The keys under which a document may list its messages."""


def is_stored(data: JSON) -> bool:
    """Return whether a line or a document is one of an agent's."""
    return isinstance(data, dict) and any(each.recognises(data) for each in _AGENTS)


def with_stored_requests(records: list[Record]) -> list[Record | Exchange]:
    """Return the records, with an agent's requests in place of its stored conversation."""
    for at, record in enumerate(records):
        for reader in _AGENTS if isinstance(record.data, dict) else ():
            if reader.recognises(record.data):
                lines = [each for each in records[at:] if isinstance(each.data, dict)]
                return [*records[:at], *reader.read(lines)]
    return [*records]


def stored_records(document: Record, text: str) -> list[Record]:
    """Return the records of a conversation that is one document, and none for any other document.

    An agent's is followed by its messages, as if each had a line. A bare list of messages, such as
    Cline's, becomes a request. `text` is what the document was parsed from.
    """
    data = document.data
    if gemini_cli.is_bare_checkpoint(data):
        return [document._replace(data={"history": data}), *_listed(document, text)]
    if body := _bare_request(data):
        places = (Where(each.file, each.line) for each in _listed(document, text))
        logged = Logged(items=tuple(map(StoredAt, places)))
        return [document._replace(data={"request": body, "response": None, LOGGED: logged})]
    keys = [key for key in _LISTS if isinstance(data, dict) and objects(data.get(key))]
    return [document, *_listed(document, text, keys[0])] if keys and is_stored(data) else []


def _bare_request(document: JSON) -> JSON:
    """Return a request body for a conversation that was saved without one."""
    items = document if isinstance(document, list) else []
    if not all(isinstance(each, dict) and each.keys() & {"role", "type"} for each in items):
        return None
    asks = any(each.get("role") == "user" and each.keys() & {"parts", "content"} for each in items)
    return request_around(items) if asks else None


def _listed(document: Record, text: str, key: str | None = None) -> list[Record]:
    """Return the items of a document's list, or of the list that it is, each with its own line."""
    items = document.data[key] if key else document.data
    lines = [document.line] * len(items)
    with suppress(ValueError, RecursionError):  # it was not parsed from JSON
        lines = list(_first_lines(text.encode(errors="replace"), key, document.line or 1))
    return [Record(item, document.file, line) for item, line in zip(items, lines, strict=True)]


def _first_lines(text: bytes, key: str | None, line: int) -> Iterator[int]:
    listed = bytes(msgspec.json.decode(text, type=dict[str, msgspec.Raw])[key]) if key else text
    end = text.index(listed)
    line += text.count(b"\n", 0, end)
    for item in map(bytes, msgspec.json.decode(listed, type=list[msgspec.Raw])):
        start = text.index(item, end)
        line += text.count(b"\n", end, start)
        yield line
        line, end = line + item.count(b"\n"), start + len(item)
