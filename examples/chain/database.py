"""The storage hop: the conversation, a row for each message."""

import json
import sqlite3
from pathlib import Path

from client import Message
from faults import PLANTED

from replay import probe


class Database:
    def __init__(self) -> None:
        schema = Path(__file__).with_name("schema.sql").read_text("utf-8")
        if "schema" in PLANTED:
            schema = schema.replace("reasoning_text TEXT,", "")
        self._connection = sqlite3.connect(":memory:")
        self._connection.executescript(schema)
        self._columns = [row[1] for row in self._connection.execute("PRAGMA table_info(messages)")]

    def append(self, record: Message) -> None:
        if "column-width" in PLANTED and record.get("reasoning_text"):
            record = record | {"reasoning_text": record["reasoning_text"][:16]}
        # As with an ORM, the table decides what is written: a field with no column raises nothing.
        row = [json.dumps(record[name]) if name in record else None for name in self._columns]
        self._connection.execute(f"INSERT INTO messages VALUES ({', '.join('?' * len(row))})", row)

    def history(self) -> list[Message]:
        rows = self._connection.execute("SELECT * FROM messages ORDER BY rowid")
        records = [self._record(row) for row in rows]
        probe("database", records)
        return records

    def _record(self, row: tuple[str | None, ...]) -> Message:
        cells = zip(self._columns, row, strict=True)
        return {name: json.loads(cell) for name, cell in cells if cell is not None}
