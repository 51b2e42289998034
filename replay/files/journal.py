"""A cassette that grows by one exchange at a time, and is whole at every moment.

A kill can cut a write short. So an exchange is written as a comment, on one line of ASCII, and then
its `#` becomes a `-`: one byte, which is either written or not.

A full disk has no room for a note that exchanges are missing. So the file has `incomplete: 0` from
the start, and a failed write turns that one byte into a `1`.
"""

import json
import os
import re
from base64 import b64encode
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO

from replay.errors import InfrastructureError
from replay.files.cassettes import INCOMPLETE, to_document, to_stored
from replay.files.writing import as_yaml, write_atomically
from replay.model import JSON, Exchange, Recording

_SURROGATE_PAIR = re.compile(r"\\ud[89ab]..\\ud[c-f]..")


class Journal:
    def __init__(self, path: Path, empty: Recording) -> None:
        self._path, self._empty = path, empty
        self._size, self._last = 0, b""
        self.incomplete = False
        write_atomically(path, self._head())

    def _head(self) -> str:
        document = to_document(self._empty)
        document["metadata"]["hopreplay"][INCOMPLETE] = int(self.incomplete)
        return as_yaml(document)

    def add(self, exchange: Exchange) -> None:
        try:
            self._append(exchange)
        except InfrastructureError:
            self._mark_incomplete()
            raise

    def _mark_incomplete(self) -> None:
        before = self._head().removesuffix(" []\n").encode()
        self.incomplete = True
        with suppress(OSError), self._path.open("r+b") as file:
            if file.read(len(before)) == before and self._ends_as_written(file):
                file.seek(before.rindex(f"{INCOMPLETE}: ".encode()) + len(INCOMPLETE) + 2)
                file.write(b"1")

    def _ends_as_written(self, file: BinaryIO) -> bool:
        file.seek(self._size - len(self._last))
        return file.read(len(self._last)) == self._last

    def _append(self, exchange: Exchange) -> None:
        (interaction,) = to_stored(replace(self._empty, exchanges=(exchange,)))["interactions"]
        line = _on_one_line(interaction)
        last = line[-4096:] + b"\n"
        if not self._size:
            whole = self._head().removesuffix(" []\n") + f"\n- {line.decode()}\n"
            write_atomically(self._path, whole)
            self._size, self._last = len(whole.encode()), last
            return
        try:
            with self._path.open("r+b") as file:
                if not self._ends_as_written(file):
                    raise InfrastructureError(f"something else has written to {self._path}")
                if file.seek(0, os.SEEK_END) != self._size:  # an earlier write failed midway
                    file.truncate(file.seek(self._size))
                written = sum(map(file.write, (b"# ", line, b"\n")))
                file.flush()
                file.seek(self._size)
                file.write(b"-")
        except OSError as error:
            raise InfrastructureError(f"can't write {self._path}: {error.strerror}") from None
        self._size, self._last = self._size + written, last


def _on_one_line(interaction: JSON) -> bytes:
    """Return its JSON, which is YAML too once a binary body and surrogate pairs are respelled."""
    line = json.dumps(interaction, default=lambda _: None)
    if isinstance(body := interaction["response"]["body"]["string"], bytes):
        line = line.replace('"string": null', f'"string": !!binary "{b64encode(body).decode()}"')
    return _SURROGATE_PAIR.sub(_as_one_escape, line).encode()


def _as_one_escape(pair: re.Match[str]) -> str:
    character = json.loads(f'"{pair[0]}"')
    return f"\\U{ord(character):08x}"
