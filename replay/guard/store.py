"""What a store of encrypted turns must do, the store in SQLite, and going on when one is slow.

A turn that expires or is pushed out leaves its key and its fingerprint in the table `dropped`.
The statements need nothing that is newer than SQLite 3.7.
"""

import sqlite3
import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple, Protocol, TypeVar

from replay.errors import InputError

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
_TRIES = 10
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
        tries = _TRIES
        while self._unwritten and tries and not self._stalled:
            try:
                self._in_time(self._write_some)
            except Exception:  # another process may hold the lock for a moment
                tries -= 1
                time.sleep(_RETRY_SECONDS)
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


_APPLICATION = int.from_bytes(b"hopg")
_VERSION = 1
_SCHEMA = f"""
BEGIN IMMEDIATE;
PRAGMA application_id = {_APPLICATION};
PRAGMA user_version = {_VERSION};
CREATE TABLE IF NOT EXISTS turns (key TEXT UNIQUE, expires REAL, fingerprint BLOB, content BLOB);
CREATE INDEX IF NOT EXISTS by_expiry ON turns (expires);
CREATE TABLE IF NOT EXISTS dropped (key TEXT UNIQUE, fingerprint BLOB);
CREATE TRIGGER IF NOT EXISTS on_drop AFTER DELETE ON turns BEGIN
    INSERT OR REPLACE INTO dropped
    VALUES (old.key, CASE WHEN old.content = x'' THEN x'' ELSE old.fingerprint END);
END;
COMMIT;
"""
_GET = "SELECT key, content FROM turns WHERE expires > ? AND key IN ({})"
_PUT = """
INSERT OR REPLACE INTO turns VALUES (:key, :expires, :fingerprint, CASE
    WHEN EXISTS (
        SELECT 1 FROM turns WHERE key = :key AND (fingerprint != :fingerprint OR content = x'')
        UNION ALL SELECT 1 FROM dropped WHERE key = :key AND fingerprint != :fingerprint
    ) THEN x'' ELSE :content END)
"""
_DROP = """
DELETE FROM turns WHERE rowid IN
    (SELECT rowid FROM turns WHERE expires <= ? ORDER BY expires LIMIT 64)
"""
_FORGET = "DELETE FROM dropped WHERE rowid <= (SELECT max(rowid) FROM dropped) - ?"
_BYTES_PER_DROPPED = 256
"""Twice what a row of `dropped` takes, so that those rows fill half of the store at most."""
_KEYS_AT_ONCE = 500
_LOCK_MILLISECONDS = 30


class SqliteStore:
    def __init__(self, path: Path | None, expiry: float = EXPIRY, most_bytes: int = MOST_BYTES):
        """Without a `path` it is in memory. A file that is not a guard's store is never changed."""
        self._expiry, self._most_bytes, self._lock = expiry, most_bytes, threading.Lock()
        if path:
            path.parent.mkdir(parents=True, exist_ok=True)
            # Closing a file drops this process's locks on it, so one that exists is not opened.
            with suppress(FileExistsError):
                path.touch(0o600, exist_ok=False)
        self._db = sqlite3.connect(path or ":memory:", timeout=5, check_same_thread=False)
        self._has_tables, self._lock_milliseconds = False, _LOCK_MILLISECONDS
        try:
            self._set_up(path)
        except BaseException:
            self._db.close()
            raise

    def _set_up(self, path: Path | None) -> None:
        try:
            is_new = not self._setting("schema_version")
        except sqlite3.OperationalError:
            raise
        except sqlite3.DatabaseError:
            raise InputError(f"{path} is not a guard's store: choose another file") from None
        if not is_new and self._setting("application_id") != _APPLICATION:
            raise InputError(f"{path} is another program's database: choose another file")
        if self._setting("user_version") > _VERSION:
            raise InputError(f"{path} was written by a later hopreplay: upgrade, or delete it")
        if path:
            path.chmod(0o600)
        for tries_left in reversed(range(_TRIES)):
            try:
                self._db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL")
                break
            except sqlite3.OperationalError:  # SQLite changes the mode without waiting for a lock
                if not tries_left:
                    raise
                time.sleep(_RETRY_SECONDS)
        if is_new:  # any other gets its tables at the first write, so that it opens while locked
            self._db.executescript(_SCHEMA)
        self._db.execute(f"PRAGMA busy_timeout = {_LOCK_MILLISECONDS}")
        self._page = self._setting("page_size")

    def get(self, keys: Sequence[bytes]) -> list[bytes | None]:
        names = [each.hex() for each in keys]
        found: dict[str, bytes] = {}
        with self._lock:
            for at in range(0, len(names), _KEYS_AT_ONCE):
                some = names[at : at + _KEYS_AT_ONCE]
                query = _GET.format(",".join("?" * len(some)))
                found.update(self._db.execute(query, [time.time(), *some]))
        return [found.get(name) for name in names]

    def put(self, rows: Sequence[Row]) -> None:
        """It waits a moment for another process's lock, unless the last write failed too."""
        with self._lock:
            self._db.execute(f"PRAGMA busy_timeout = {self._lock_milliseconds}")
            self._lock_milliseconds = 0
            with self._db:
                self._write(rows, time.time())
            self._lock_milliseconds = _LOCK_MILLISECONDS

    def _write(self, rows: Sequence[Row], now: float) -> None:
        if not self._has_tables:
            self._db.executescript(_SCHEMA)
            self._has_tables = True
        values = (r._asdict() | {"key": r.key.hex(), "expires": now + self._expiry} for r in rows)
        self._db.executemany(_PUT, values)
        self._db.execute(_DROP, [now])
        while self._size() > self._most_bytes:
            if not self._db.execute(_DROP, [float("inf")]).rowcount:
                break
        self._db.execute(_FORGET, [self._most_bytes // _BYTES_PER_DROPPED])

    def close(self) -> None:
        with self._lock:
            self._db.close()

    def _size(self) -> int:
        return (self._setting("page_count") - self._setting("freelist_count")) * self._page

    def _setting(self, name: str) -> int:
        return int(self._db.execute(f"PRAGMA {name}").fetchone()[0])
