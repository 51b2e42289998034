"""An answer on its way to the client, and the moments at which to try to keep it."""

from collections.abc import Iterable

from replay import limits
from replay.compression import recorded_text
from replay.dialects import aws_events
from replay.dialects.endings import LAST_EVENT, LONGEST_MARK
from replay.guarding.guard import GuardedRequest

_MOST_READINGS = 8
_FREE_BYTES = 1 << 18
"""Each try reads the whole answer. All tries together read it 8 times, and this much more."""


class PassingAnswer:
    def __init__(
        self, request: GuardedRequest, status: int, headers: Iterable[tuple[str, str]]
    ) -> None:
        self._request, self._status = request, status
        self._headers = {name.lower(): value for name, value in headers}
        self._binary = self._headers.get("content-type") == aws_events.CONTENT_TYPE
        self._pieces: list[bytes] = []
        self._size = self._read = 0
        self._tail, self._ending = b"", False
        self.settled = not 200 <= status < 300
        """Whether it has been kept, or never will be."""

    def add(self, piece: bytes) -> bool:
        """Take the next piece, and return whether the client may take it for the last."""
        self._size += len(piece)
        if self.settled or self._size > limits.BODY:
            self._settle()
            return False
        self._pieces.append(piece)
        window = self._tail + piece
        self._tail = window[-LONGEST_MARK:]
        self._ending = self._ending or bool(LAST_EVENT.search(window))
        if str(self._size) == self._headers.get("content-length"):
            return True
        ends_event = self._binary or piece.endswith((b"\n", b"\r", b"]"))
        return (
            self._ending and ends_event and self._read < _MOST_READINGS * self._size + _FREE_BYTES
        )

    def keep(self) -> None:
        """Keep its turns, if what has come so far is a whole answer."""
        failures = len(self._request.failures)
        self._read += self._size
        text = recorded_text(self._pieces, self._headers.get("content-encoding", ""))
        if self._request.remember(self._status, text) or len(self._request.failures) > failures:
            self._settle()

    def _settle(self) -> None:
        self.settled, self._pieces = True, []
