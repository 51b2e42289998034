"""One scenario's observations, from taps and probes, on one clock."""

import json
import os
import tempfile
import time
from pathlib import Path
from typing import Self

from replay.model import Exchange, Snapshot


class Watch:
    def __init__(self) -> None:
        handle, name = tempfile.mkstemp(prefix="hopreplay-", suffix=".jsonl")
        self._path, self._probes = Path(name), os.fdopen(handle, "rb")
        self._start = time.monotonic()
        self._unread = b""
        self._lines = 0
        self._exchanges: list[Exchange] = []
        self._snapshots: list[Snapshot] = []
        self.env = {"HOPREPLAY_PROBE": name}
        self.trouble: str | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._probes.close()
        self._path.unlink(missing_ok=True)

    def opened(self) -> float:
        """Probe lines carry no time. Those in the file by now came before this request."""
        now = time.monotonic() - self._start
        *lines, self._unread = (self._unread + self._probes.read()).split(b"\n")
        for line in lines:
            self._take(line, now)
        return now

    def closed(self, exchange: Exchange) -> None:
        self._exchanges.append(exchange)

    def finish(self) -> tuple[tuple[Exchange, ...], tuple[Snapshot, ...]]:
        now = self.opened()
        self._take(self._unread, now)
        return tuple(sorted(self._exchanges, key=lambda each: each.started)), tuple(self._snapshots)

    def _take(self, line: bytes, at: float) -> None:
        self._lines += 1
        if not line.strip():
            return
        try:
            probe = json.loads(line)
            self._snapshots.append(Snapshot(str(probe["hop"]), probe["messages"], at))
        except (LookupError, RecursionError, TypeError, ValueError):
            form = '{"hop": ..., "messages": ...}'
            self.trouble = (
                self.trouble or f"probe line {self._lines} is not one line of JSON: {form}"
            )
