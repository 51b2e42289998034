"""Standard output and error that never raise, so that `| head` costs a run none of its files."""

import io
import os
from typing import TextIO


class SafeStream(io.TextIOWrapper):
    failure: OSError | None = None
    """Why text was lost. A reader that has had enough is no failure."""

    def __init__(self, stream: TextIO | None, number: int) -> None:
        if stream is None:  # closed: writes go on failing, but no other file takes the number
            os.dup2(os.open(os.devnull, os.O_RDONLY), number)
        buffer = open(number, "wb", closefd=False)  # noqa: SIM115
        super().__init__(buffer, stream.encoding if stream else None, "backslashreplace")

    def write(self, text: str) -> int:
        try:
            super().write(text)
            self.flush()
        except OSError as error:
            self.failure = None if isinstance(error, BrokenPipeError) else error
            os.dup2(os.open(os.devnull, os.O_WRONLY), self.fileno())
        return len(text)
