"""A hop that is a file of JSON lines."""

import json
from collections.abc import Mapping
from pathlib import Path

from replay.dialects import MALFORMED, shapes
from replay.errors import InfrastructureError
from replay.model import JSON
from replay.processes.observers import Observer


def log_observer(path: Path, where: Mapping[str, JSON], key: str | None) -> Observer:
    """Return an observer of the lines written from now on. It skips lines that are not JSON."""
    start = path.stat().st_size if path.is_file() else 0
    old_tail = _before(path, start)

    def observe(names: Mapping[str, JSON]) -> list[JSON]:
        try:
            with path.open("rb") as file:
                file.seek(start if _before(path, start) == old_tail else 0)  # rotated, or rewritten
                lines = file.read().split(b"\n")
        except OSError as error:
            raise InfrastructureError(f"{path}: {error.strerror}") from None
        records = []
        for line in lines:
            try:
                record = json.loads(line)
            except MALFORMED:
                continue
            if all(shapes.at(record, name) == value for name, value in where.items()):
                records.append(shapes.at(record, key) if key else record)
        return [record for record in records if record is not None]

    return observe


def _before(path: Path, offset: int) -> bytes:
    if not offset:
        return b""
    with path.open("rb") as file:
        file.seek(max(0, offset - 65536))
        return file.read(min(offset, 65536))
