"""Locks that make the runs in one folder, such as pytest-xdist's workers, take turns."""

from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

from filelock import FileLock, Timeout

from replay.errors import InfrastructureError
from replay.files.writing import state_folder

_LONGEST_WAIT_SECONDS = 3600


def hold(stack: ExitStack, root: Path, entry: str, notify: Callable[[str], None]) -> None:
    """Lock `entry` until `stack` closes. The system frees the lock of a killed run."""
    lock = FileLock(state_folder(root) / f"{entry}.lock", thread_local=False)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        notify(f"waiting for another run of {entry}")
        try:
            lock.acquire(timeout=_LONGEST_WAIT_SECONDS)
        except Timeout:
            waited = f"another run in {root} has held {entry} for {_LONGEST_WAIT_SECONDS:g} s"
            raise InfrastructureError(f"{waited}. Stop it, or let it finish") from None
    stack.callback(lock.release)
