"""What a store of encrypted turns must do."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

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
