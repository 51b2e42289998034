"""A cassette that grows by one exchange at a time, and is whole at every moment.

A kill can cut a write short. So an exchange is written as a comment, on one line of ASCII, and then
its `#` becomes a `-`: one byte, which is either written or not.
"""

import json
import os
from dataclasses import replace
from pathlib import Path

from replay.errors import InfrastructureError
from replay.model import Exchange, Recording
from replay.store.cassettes import to_document
from replay.store.files import as_yaml, write_atomically


class Journal:
    def __init__(self, path: Path, empty: Recording) -> None:
        self._path, self._empty = path, empty
        self._head = as_yaml(to_document(empty))
        self._size, self._last = 0, b""
        write_atomically(path, self._head)

    def add(self, exchange: Exchange) -> None:
        (interaction,) = to_document(replace(self._empty, exchanges=(exchange,)))["interactions"]
        text = json.dumps(interaction, ensure_ascii=False)
        # YAML reads Python's escapes, but not JSON's surrogate pairs.
        line = text.encode("ascii", "backslashreplace").replace(b"\x7f", b"\\x7f")
        last = line[-4096:] + b"\n"
        if not self._size:
            whole = self._head.removesuffix(" []\n") + f"\n- {line.decode()}\n"
            write_atomically(self._path, whole)
            self._size, self._last = len(whole.encode()), last
            return
        try:
            with self._path.open("r+b") as file:
                file.seek(self._size - len(self._last))
                if file.read(len(self._last)) != self._last:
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
