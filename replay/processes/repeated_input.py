"""Giving the same standard input to several runs of a command, when it comes from a pipe."""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from typing import IO


class RepeatedInput:
    """Keeps what it has read, and reads more only on demand, so an open pipe blocks no run."""

    def __init__(self, descriptor: int) -> None:
        self._descriptor, self._reading = descriptor, threading.Lock()
        self._pieces: list[bytes] = []

    @contextmanager
    def from_the_start(self) -> Iterator[IO[bytes]]:
        """Yield a pipe that gives the whole input."""
        reading, writing = os.pipe()
        threading.Thread(target=self._feed, args=(writing,), daemon=True).start()
        with os.fdopen(reading, "rb") as pipe:
            yield pipe

    def _feed(self, descriptor: int) -> None:
        with suppress(OSError), os.fdopen(descriptor, "wb") as pipe:  # a run need not read it all
            for piece in map(self._piece, count()):
                if not piece:
                    return
                pipe.write(piece)
                pipe.flush()

    def _piece(self, number: int) -> bytes:
        if number == len(self._pieces):
            with self._reading:
                if number == len(self._pieces):
                    self._pieces.append(os.read(self._descriptor, 1 << 16))
        return self._pieces[number]
