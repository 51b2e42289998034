"""Recognising the pieces of an issued turn in a string, from the marks that hopreplay hands over.

A mark has a few random characters of a value, and the hash of the whole. It has no text.
"""

import hashlib
import json
import os
from typing import Any, NamedTuple

ISSUED, NOTES = "issued.jsonl", "notes.jsonl"
"""The files in the tracer's folder: what hopreplay tells the tracer, and what the tracer found."""
INTACT = "intact"
_ROLES = frozenset(("assistant", "ai", "model"))
_MOST_CACHED_CHARACTERS = 1 << 24


def digest(text: str | bytes) -> str:
    data = text.encode(errors="surrogatepass") if isinstance(text, str) else text
    return hashlib.blake2b(data, digest_size=10).hexdigest()


class Sign(NamedTuple):
    """One thing that a string shows of a turn."""

    kind: str
    """A call's `id` or `name`, the turn's `text`, the model's `role`, or a `value`.

    A `string` is an id's own object, and has its identity in `value`.
    """
    turn: int = 0
    value: int = 0
    state: str = ""
    """For a value, `INTACT`, or a digest: of a string that has less or more, or of a wrong key."""


ROLE = Sign("role")


class Feed:
    """A file of JSON lines to which other processes add."""

    def __init__(self, path: str) -> None:
        self._path, self._read = path, 0

    def news(self) -> list[Any]:
        if os.stat(self._path).st_size == self._read:
            return []
        with open(self._path, "rb") as file:
            file.seek(self._read)
            lines = [line for line in file if line.endswith(b"\n")]
        self._read += sum(map(len, lines))
        return [json.loads(line) for line in lines]

    def add(self, line: object) -> None:
        with open(self._path, "ab", buffering=0) as file:
            file.write(json.dumps(line).encode() + b"\n")


class Marks:
    def __init__(self, folder: str) -> None:
        self._feed = Feed(os.path.join(folder, ISSUED))
        self.turns: dict[int, Any] = {}
        self.empty: list[tuple[str, Sign]] = []
        """The values that were issued empty, each with the field by which it is known."""
        self._cache: dict[str, tuple[Sign, ...]] = {}
        self._cached = 0

    def refresh(self) -> None:
        if news := self._feed.news():
            self.turns = self.turns | {turn["number"]: turn for turn in news}
            self.empty = [
                (value["field"], Sign("value", number, at, INTACT))
                for number, turn in self.turns.items()
                for at, value in enumerate(turn["values"])
                if not value["markers"]
            ]
            self._cache = {}

    def field_of(self, sign: Sign) -> str:
        return str(self.turns[sign.turn]["values"][sign.value]["field"])

    def signs(self, text: str) -> tuple[Sign, ...]:
        """Return what the text shows."""
        if (signs := self._cache.get(text)) is None:
            self._cached += len(text) + 64
            if self._cached > _MOST_CACHED_CHARACTERS:
                self._cache, self._cached = {}, 0
            signs = self._cache[text] = self._signs(text)
        return signs

    def _signs(self, text: str) -> tuple[Sign, ...]:
        signs = [ROLE] if len(text) < 10 and text.lower() in _ROLES else []
        for number, turn in self.turns.items():
            # Where calls have no ids, a tool's name has to do.
            if any(each in text for each in turn["ids"] or turn["names"]):
                signs.append(Sign("id", number))
            if text in turn["names"]:
                signs.append(Sign("name", number))
            if len(text) == turn["text_length"] and digest(text) == turn["text"]:
                signs.append(Sign("text", number))
            for at, value in enumerate(turn["values"]):
                if any(each in text for each in value["markers"]):
                    state = digest(text)
                    intact = state in value["digests"]
                    signs.append(Sign("value", number, at, INTACT if intact else state))
        return tuple(signs)
