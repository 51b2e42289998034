"""Taking turns between runs in one folder, such as pytest-xdist's workers."""

from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

from filelock import FileLock, Timeout

from replay.store.last_run import state_folder


def hold(stack: ExitStack, root: Path, entry: str, notify: Callable[[str], None]) -> None:
    """Have `entry` to ourselves until `stack` closes. The system frees the lock of a killed run."""
    lock = FileLock(state_folder(root) / f"{entry}.lock", thread_local=False)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        notify(f"waiting for another run of {entry}")
        lock.acquire()
    stack.callback(lock.release)
