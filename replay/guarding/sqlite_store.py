"""A store in one SQLite file, which several processes of one machine may share."""

import json
import sqlite3
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from replay.errors import InputError
from replay.guarding.store import EXPIRY, MOST_BYTES, Row

_APPLICATION = int.from_bytes(b"hopg")
_VERSION = 1
_SCHEMA = f"""
BEGIN IMMEDIATE;
PRAGMA application_id = {_APPLICATION};
PRAGMA user_version = {_VERSION};
CREATE TABLE IF NOT EXISTS turns (key TEXT UNIQUE, expires REAL, fingerprint BLOB, content BLOB);
CREATE INDEX IF NOT EXISTS by_expiry ON turns (expires);
COMMIT;
"""
_GET = (
    "SELECT key, content FROM turns WHERE key IN (SELECT value FROM json_each(?)) AND expires > ?"
)
_PUT = """
INSERT INTO turns VALUES (?1, ?2, ?3, ?4) ON CONFLICT (key) DO UPDATE SET
    content = iif(expires <= ?5 OR (fingerprint = ?3 AND content != x''), ?4, x''),
    fingerprint = ?3,
    expires = ?2
"""
_DROP = """
DELETE FROM turns WHERE rowid IN
    (SELECT rowid FROM turns WHERE expires <= ? ORDER BY expires LIMIT 64)
"""
_LOCK_SECONDS = 0.2


class SqliteStore:
    remote = False

    def __init__(self, path: Path | None, expiry: float = EXPIRY, most_bytes: int = MOST_BYTES):
        """Without a `path` it is in memory. A file that is not a guard's store is never changed."""
        self._expiry, self._most_bytes, self._lock = expiry, most_bytes, threading.Lock()
        if path:
            path.parent.mkdir(parents=True, exist_ok=True)
            # Closing a file drops this process's locks on it, so one that exists is not opened.
            with suppress(FileExistsError):
                path.touch(0o600, exist_ok=False)
        self._db = sqlite3.connect(path or ":memory:", timeout=5, check_same_thread=False)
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
        self._db.executescript(f"PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; {_SCHEMA}")
        self._db.execute(f"PRAGMA busy_timeout = {_LOCK_SECONDS * 1000:.0f}")
        self._page = self._setting("page_size")

    def get(self, keys: Sequence[bytes]) -> list[bytes | None]:
        names = [each.hex() for each in keys]
        with self._lock:
            found = dict(self._db.execute(_GET, (json.dumps(names), time.time())))
        return [found.get(name) for name in names]

    def put(self, rows: Sequence[Row]) -> None:
        now = time.time()
        values = [(key.hex(), now + self._expiry, *rest, now) for key, *rest in rows]
        with self._lock, self._db:
            self._db.executemany(_PUT, values)
            self._db.execute(_DROP, [now])
            while self._size() > self._most_bytes:
                if not self._db.execute(_DROP, [float("inf")]).rowcount:
                    break

    def close(self) -> None:
        with self._lock:
            self._db.close()

    def _size(self) -> int:
        return (self._setting("page_count") - self._setting("freelist_count")) * self._page

    def _setting(self, name: str) -> int:
        return int(self._db.execute(f"PRAGMA {name}").fetchone()[0])
