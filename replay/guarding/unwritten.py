"""The keys that the store failed to take. What it still has under them may be another turn."""

import threading
from collections import OrderedDict
from collections.abc import Iterable

from replay.guarding.store import Row

_MOST = 10_000
_SEVERAL = b""


class Unwritten:
    def __init__(self) -> None:
        self._fingerprints: OrderedDict[bytes, bytes] = OrderedDict()
        self._lock = threading.Lock()

    def __contains__(self, key: bytes) -> bool:
        return key in self._fingerprints

    def add(self, rows: Iterable[Row]) -> None:
        with self._lock:
            for key, fingerprint, _ in rows:
                if self._fingerprints.setdefault(key, fingerprint) != fingerprint:
                    self._fingerprints[key] = _SEVERAL
            while len(self._fingerprints) > _MOST:
                self._fingerprints.popitem(last=False)

    def discard(self, written: Iterable[Row]) -> None:
        """Forget each key whose very turn the store has now taken."""
        with self._lock:
            for key, fingerprint, _ in written:
                if self._fingerprints.get(key) == fingerprint:
                    del self._fingerprints[key]
