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
        self._tail, self._ending = bytearray(), False
        self.settled = not 200 <= status < 300
        """Whether it has been kept, or never will be."""

    def add(self, piece: bytes) -> bool:
        """Take the next piece, and return whether the client may take it for the last."""
        self._size += len(piece)
        if self.settled:
            return False
        if self._size > limits.BODY:
            return True
        self._pieces.append(piece)
        self._ending = self._ending or bool(LAST_EVENT.search(self._newly_readable(piece)))
        if str(self._size) == self._headers.get("content-length"):
            return True
        ends_event = self._binary or piece.endswith((b"\n", b"\r", b"]"))
        return (
            self._ending and ends_event and self._read < _MOST_READINGS * self._size + _FREE_BYTES
        )

    def keep(self, *, over: bool) -> None:
        """Keep its turns if they are whole. If it is `over`, keep whatever has come."""
        if self.settled:
            return
        failures = len(self._request.failures)
        self._read += self._size
        if self._size > limits.BODY:
            text, over = limits.LEFT_OUT, True
        else:
            text = recorded_text(self._pieces, self._headers.get("content-encoding", ""))
        over = over or str(self._size) == self._headers.get("content-length")
        kept = self._request._remember(self._status, text, over=over)
        if over or kept or len(self._request.failures) > failures:
            self.settled, self._pieces = True, []

    def _newly_readable(self, piece: bytes) -> bytes:
        """Return the text in which the last event may have appeared. AWS's frames may encode it."""
        self._tail += piece
        if not self._binary:
            window, self._tail = self._tail, self._tail[-LONGEST_MARK:]
            return bytes(window)
        end = 0
        while end + 4 <= len(self._tail):
            size = int.from_bytes(self._tail[end : end + 4])  # a frame begins with its length
            if not 0 < size <= len(self._tail) - end:
                break
            end += size
        frames = bytes(self._tail[:end])
        del self._tail[:end]
        return aws_events.as_text(frames).encode()
