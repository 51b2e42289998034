"""A child process that leaves nothing behind, and waiting until it is ready."""

import os
import signal
import socket
import subprocess
import sys
import tempfile
import threading
import time
import uuid
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from http.client import HTTPConnection, HTTPException
from itertools import count
from pathlib import Path
from queue import SimpleQueue
from typing import IO, Protocol, Self

import psutil

from replay.errors import InfrastructureError
from replay.net.attempt import within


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


@contextmanager
def queued_signals() -> Iterator[SimpleQueue[int]]:
    """Within the block, SIGINT and SIGTERM are put in the queue, and have no other effect."""
    received: SimpleQueue[int] = SimpleQueue()
    with ExitStack() as restore:
        if threading.current_thread() is threading.main_thread():  # no other gets signals
            for number in (signal.SIGINT, signal.SIGTERM):
                before = signal.signal(number, lambda each, _: received.put(each))
                restore.callback(signal.signal, number, before)
        yield received


@contextmanager
def uninterrupted() -> Iterator[None]:
    """SIGINT and SIGTERM take effect once the block is over."""
    received: SimpleQueue[int] = SimpleQueue()
    try:
        with queued_signals() as received:
            yield
    finally:
        if not received.empty():
            signal.raise_signal(received.get())


def command_for(module: str) -> tuple[str, ...]:
    """Return the command for a module's `__name__`, which under pytest may begin with an alias.

    -P keeps the current folder, which may be a stranger's model, out of the child's import path.
    """
    return sys.executable, "-P", "-m", "_hopreplay", f"replay.{module.partition('.')[2]}"


_MARK = "HOPREPLAY_PROCESS"
_GRACE_SECONDS = 5
_REAPER = ("/bin/sh", "-c", 'read -r pid; read -r _ || exec "$@" "$pid"', "hopreplay-guard")
"""A shell that reads a pid and then a release line from a pipe that only hopreplay holds.

If the pipe closes before the release, hopreplay was killed, and the shell runs this module to clean
up.
"""


class ChildReaper:
    """Kills a child and its descendants if hopreplay dies. It is started before the child."""

    def __init__(self) -> None:
        self.mark = uuid.uuid4().hex
        self.env = {_MARK: self.mark}
        """The variables to give the child, which mark it and its descendants."""
        self._shell = None
        if os.name == "posix":
            self._shell = subprocess.Popen(
                [*_REAPER, *command_for(__name__), self.mark],
                bufsize=0,
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
            )

    def track(self, session: int) -> None:
        if self._shell and self._shell.stdin:
            self._shell.stdin.write(b"%d\n" % session)

    def close(self) -> None:
        if self._shell:
            self._shell.communicate(b"\n\n")


class Process:
    def __init__(
        self,
        command: Sequence[str],
        folder: Path,
        env: Mapping[str, str | None],
        stdin: bytes | IO[bytes] | None = b"",
        stdout: IO[bytes] | None = None,
    ) -> None:
        """Standard output goes to `stdout`, or else into the log with standard error.

        With `stdin` None, the child reads hopreplay's own standard input. A variable that is None
        in `env` is not inherited.
        """
        self._stopping = threading.Lock()
        self.name = command[0]
        # Files, not pipes: nobody has to drain them, and a grandchild can't hold them open.
        self._output = tempfile.TemporaryFile("a+b")  # noqa: SIM115
        with tempfile.TemporaryFile() as source:
            source.write(stdin if isinstance(stdin, bytes) else b"")
            source.seek(0)
            self._reaper = ChildReaper()
            whole = {**os.environ, **env, **self._reaper.env}
            try:
                self._child = subprocess.Popen(
                    command,
                    cwd=folder,
                    env={name: value for name, value in whole.items() if value is not None},
                    stdin=source if isinstance(stdin, bytes) else stdin,
                    stdout=stdout or self._output,
                    stderr=self._output,
                    start_new_session=True,
                )
            except OSError as error:
                self._output.close()
                self._reaper.close()
                raise InfrastructureError(f"can't start {self.name}: {error.strerror}") from None
        self._reaper.track(self._child.pid)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self._stopping, ExitStack() as stack:  # Ctrl-C stops it from another thread
            if not self._output.closed:
                stack.enter_context(self._output)
                self._stop()

    def wait(self, seconds: float) -> int | None:
        """Return the exit status, or None if it is still running after `seconds`."""
        with suppress(subprocess.TimeoutExpired):
            return self._child.wait(seconds)
        return None

    def output_from(self, offset: int) -> bytes:
        """Return what has been logged after the first `offset` bytes, up to a megabyte of it."""
        return os.pread(self._output.fileno(), 1 << 20, offset)  # the child shares the position

    def last_lines(self, count: int) -> str:
        self._output.seek(max(0, self._output.seek(0, os.SEEK_END) - 16384))
        lines = self._output.read().decode(errors="replace").strip().splitlines()
        return "\n".join(lines[-count:])

    def ports(self) -> list[int]:
        """Return the TCP ports on which it and its descendants listen."""
        found = set()
        for each in _process_tree(self._child.pid, self._reaper.mark):
            with suppress(psutil.Error):
                sockets = each.net_connections("tcp")
                found |= {one.laddr.port for one in sockets if one.status == psutil.CONN_LISTEN}
        return sorted(found)

    def _stop(self) -> None:
        running = _process_tree(self._child.pid, self._reaper.mark)
        for each in running:
            with suppress(psutil.Error):
                each.terminate()
        if running:
            self.wait(_GRACE_SECONDS)
            _kill_tree(self._child.pid, self._reaper.mark)
        self._child.kill()
        self._child.wait()
        self._reaper.close()


def _process_tree(session: int, mark: str) -> list[psutil.Process]:
    """Return the processes in `session`, and the daemons that left it but inherited `mark`."""

    def belongs(process: psutil.Process) -> bool:
        with suppress(psutil.Error, OSError):
            if os.name == "posix" and os.getsid(process.pid) == session:
                return True
            return process.environ().get(_MARK) == mark
        return False

    return list(filter(belongs, psutil.process_iter()))


def _kill_tree(session: int, mark: str) -> None:
    for each in _process_tree(session, mark):
        with suppress(psutil.Error):
            each.kill()


if __name__ == "__main__":
    _kill_tree(int(sys.argv[2] or -1), sys.argv[1])


_LOG_LINES = 15
_ANSWER_SECONDS = 5


class Started(Protocol):
    def wait(self, seconds: float) -> int | None:
        """The exit status, or None if it is still running after `seconds`."""

    def last_lines(self, count: int) -> str: ...


def require_free(port: int, name: str) -> None:
    """Raise if the port is in use, since the run would then test some other server."""
    if answers(port):
        raise InfrastructureError(f"port {port} is already in use, so {name} was not started")


def wait_until(ready: Callable[[], bool], name: str, started: Started, seconds: float) -> None:
    deadline, pause = time.monotonic() + seconds, 0.02
    while not ready():
        if (status := started.wait(pause)) is not None:
            outcome = f"exited with status {status} before it was ready"
        elif time.monotonic() > deadline:
            outcome = f"was not ready within {seconds:g} s (`start_timeout`)"
        else:
            pause = min(pause * 1.5, 0.5)
            continue
        log = started.last_lines(_LOG_LINES)
        raise InfrastructureError(f"{name} {outcome}" + (f". Its log ends:\n{log}" if log else ""))


def answers(port: int, health: str | None = None, host: str = "127.0.0.1") -> bool:
    """Whether the path `health` answers 2xx or, if there is no path, whether the port is open."""
    try:
        with socket.create_connection((host, port), timeout=_ANSWER_SECONDS) as opened:
            if health is None:
                return True
            connection = HTTPConnection("127.0.0.1", port)
            connection.sock = opened
            connection.request("GET", f"/{health.lstrip('/')}")
            try:
                return 200 <= within(_ANSWER_SECONDS, connection.getresponse).status < 300
            except TimeoutError:
                opened.shutdown(socket.SHUT_RDWR)  # closing alone would not end the read
                return False
    except (OSError, HTTPException):
        return False
