"""A child process that leaves nothing behind, however it or hopreplay ends."""

import os
import subprocess
import tempfile
import uuid
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Self

import psutil

from replay.errors import InfrastructureError

_MARK = "HOPREPLAY_PROCESS"
_GRACE_SECONDS = 5
_GUARD = 'read -r _ || kill -KILL "-$1"'
"""Reads a pipe that only hopreplay holds. If that closes without a line, hopreplay was killed."""


class Process:
    def __init__(
        self, command: Sequence[str], folder: Path, env: Mapping[str, str], stdin: bytes = b""
    ) -> None:
        self.name = command[0]
        self._mark = uuid.uuid4().hex
        # Files, not pipes: nobody has to drain them, and a grandchild can't hold them open.
        self._output = tempfile.TemporaryFile()  # noqa: SIM115
        with tempfile.TemporaryFile() as source:
            source.write(stdin)
            source.seek(0)
            try:
                self._child = subprocess.Popen(
                    command,
                    cwd=folder,
                    env={**os.environ, **env, _MARK: self._mark},
                    stdin=source,
                    stdout=self._output,
                    stderr=subprocess.STDOUT,
                    start_new_session=True,
                )
            except OSError as error:
                self._output.close()
                raise InfrastructureError(f"can't start {self.name}: {error.strerror}") from None
        self._guard = None
        if os.name == "posix":
            self._guard = subprocess.Popen(
                ["/bin/sh", "-c", _GUARD, "hopreplay-guard", str(self._child.pid)],
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
            )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        try:
            self._stop()
        finally:
            self._output.close()

    def wait(self, seconds: float) -> int | None:
        """The exit status, or None if it is still running."""
        with suppress(subprocess.TimeoutExpired):
            return self._child.wait(seconds)
        return None

    def last_lines(self, count: int) -> str:
        self._output.seek(max(0, self._output.seek(0, os.SEEK_END) - 16384))
        lines = self._output.read().decode(errors="replace").strip().splitlines()
        return "\n".join(lines[-count:])

    def _stop(self) -> None:
        family = [each for each in psutil.process_iter() if self._owns(each)]
        for each in family:
            with suppress(psutil.Error):
                each.terminate()
        self.wait(_GRACE_SECONDS)
        for each in family:
            with suppress(psutil.Error):
                each.kill()
        self._child.wait()
        if self._guard:
            self._guard.communicate(b"\n")

    def _owns(self, process: psutil.Process) -> bool:
        """By session, or by the inherited mark for a daemon that has left the session."""
        with suppress(psutil.Error, OSError):
            if os.name == "posix" and os.getsid(process.pid) == self._child.pid:
                return True
            return process.environ().get(_MARK) == self._mark
        return False
