"""A cassette that grows by one exchange at a time, and is whole at every moment.

A kill can cut a write short. So an exchange is written as a comment, on one line of ASCII, and then
its `#` becomes a `-`: one byte, which is either written or not.
"""

import json
import re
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
        self._size = 0
        write_atomically(path, self._head)

    def add(self, exchange: Exchange) -> None:
        (interaction,) = to_document(replace(self._empty, exchanges=(exchange,)))["interactions"]
        text = json.dumps(interaction, ensure_ascii=False)
        # YAML does not read JSON's surrogate pairs.
        line = re.sub(r"[^ -~]", lambda match: f"\\U{ord(match[0]):08x}", text)
        if not self._size:
            whole = self._head.removesuffix(" []\n") + f"\n- {line}\n"
            write_atomically(self._path, whole)
            self._size = len(whole.encode())
            return
        try:
            with self._path.open("r+b") as file:
                file.truncate(file.seek(self._size))
                written = file.write(f"# {line}\n".encode())
                file.flush()
                file.seek(self._size)
                file.write(b"-")
        except OSError as error:
            raise InfrastructureError(f"can't write {self._path}: {error.strerror}") from None
        self._size += written
