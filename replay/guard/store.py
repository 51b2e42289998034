"""What a store of encrypted turns must do, and how the guard goes on when one is slow."""

import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import islice
from typing import NamedTuple, Protocol, TypeVar

EXPIRY = 7 * 24 * 3600
"""How many seconds a turn is kept after it was issued."""
MOST_BYTES = 1 << 30


class Row(NamedTuple):
    key: bytes
    fingerprint: bytes
    """Equal for turns whose state is the same."""
    content: bytes


class Store(Protocol):
    def get(self, keys: Sequence[bytes]) -> list[bytes | None]:
        """Return the content for each key. It is empty where two fingerprints were put.

        A fingerprint still counts after its content has expired.
        """

    def put(self, rows: Sequence[Row]) -> None:
        """Keep the rows, so that they outlast this process."""

    def close(self) -> None: ...


_LIMIT_SECONDS = 0.25
_RETRY_SECONDS = 0.1
_ROWS_AT_ONCE = 256
_MOST_ROWS, _MOST_BYTES = 200_000, 32 << 20
"""What may wait to be written. Past those bytes, a row waits without its content."""
_T = TypeVar("_T")


class TimedStore:
    """Once a call has run out of time, calls fail at once, until a thread finds the store well.

    That thread also writes the rows that could not be written. Until then their keys are ambiguous,
    since what the store has under them may be another turn.
    """

    def __init__(self, store: Store, threads: int) -> None:
        self._store, self._threads = store, ThreadPoolExecutor(threads)
        self._unwritten: OrderedDict[bytes, Row] = OrderedDict()
        self._unwritten_bytes = 0
        self._stalled = self._recovering = False
        self._lock, self._closed = threading.Lock(), threading.Event()

    def get(self, keys: Sequence[bytes]) -> list[bytes | None]:
        unwritten = [key in self._unwritten for key in keys]
        held = self._in_time(lambda: self._store.get(keys))
        return [b"" if waits else each for waits, each in zip(unwritten, held, strict=True)]

    def put(self, rows: Sequence[Row]) -> None:
        try:
            self._in_time(lambda: self._store.put(rows))
        except Exception:
            self._write_later(rows)
            raise

    def close(self) -> None:
        self._closed.set()
        with suppress(Exception):
            while self._unwritten:
                self._in_time(self._write_some)
        if not self._stalled:
            self._store.close()
        self._threads.shutdown(wait=False, cancel_futures=True)

    def _in_time(self, call: Callable[[], _T]) -> _T:
        if self._stalled:
            raise TimeoutError
        try:
            return self._threads.submit(call).result(_LIMIT_SECONDS)
        except TimeoutError:
            with self._lock:
                self._stalled = True
                self._start_recovering()
            raise

    def _write_later(self, rows: Sequence[Row]) -> None:
        with self._lock:
            for row in rows:
                if earlier := self._unwritten.get(row.key):
                    if earlier.fingerprint == row.fingerprint:
                        continue
                    self._unwritten_bytes -= len(earlier.content)
                if earlier or self._unwritten_bytes + len(row.content) > _MOST_BYTES:
                    row = row._replace(content=b"")
                self._unwritten[row.key] = row
                self._unwritten_bytes += len(row.content)
            while len(self._unwritten) > _MOST_ROWS:
                self._unwritten_bytes -= len(self._unwritten.popitem(last=False)[1].content)
            self._start_recovering()

    def _start_recovering(self) -> None:
        if not self._recovering:
            self._recovering = True
            threading.Thread(target=self._recover, daemon=True).start()

    def _recover(self) -> None:
        while not self._closed.wait(_RETRY_SECONDS):
            started = time.monotonic()
            with suppress(Exception):
                self._store.get([b"any key"])
                self._write_some()
            with self._lock:
                self._stalled = time.monotonic() - started > _LIMIT_SECONDS
                if not (self._stalled or self._unwritten):
                    self._recovering = False
                    return

    def _write_some(self) -> None:
        with self._lock:
            rows = list(islice(self._unwritten.values(), _ROWS_AT_ONCE))
        self._store.put(rows)
        with self._lock:
            for row in rows:
                if self._unwritten.get(row.key) is row:
                    self._unwritten_bytes -= len(self._unwritten.pop(row.key).content)
