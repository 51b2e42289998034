"""A store in one SQLite file, which several processes of one machine may share.

A turn that expires or is pushed out leaves its key and its fingerprint in the table `dropped`.
The statements need nothing that is newer than SQLite 3.7.
"""

import sqlite3
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from replay.errors import InputError
from replay.guard.store import EXPIRY, MOST_BYTES, Row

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
        self._db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL")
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
