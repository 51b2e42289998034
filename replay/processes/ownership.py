"""Labels and folders that name their run, so that a later run can remove what a killed one left."""

import json
import os
import shutil
import socket
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

LABEL = "hopreplay.pid"
_STARTED, _PLACE = "hopreplay.started", "hopreplay.place"
_CLOCK_SLACK_SECONDS = 2


def own_labels() -> dict[str, str]:
    return {LABEL: str(os.getpid()), _STARTED: str(_started(psutil.Process())), _PLACE: _place()}


def is_orphan(labels: Mapping[str, str]) -> bool:
    """Whether the run that set these labels is known to be over. One on another host is not."""
    if labels.get(_PLACE) != _place():
        return False
    try:
        owner = psutil.Process(int(labels[LABEL]))
        pid_reused = abs(_started(owner) - float(labels[_STARTED])) > _CLOCK_SLACK_SECONDS
        return pid_reused or owner.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
    except (psutil.AccessDenied, KeyError, ValueError):
        return False


def _started(process: psutil.Process) -> float:
    """Return a process's start time.

    On Linux it counts from boot, so setting the clock is harmless.
    """
    return round(process.create_time() - (psutil.boot_time() if psutil.LINUX else 0), 2)


def _place() -> str:
    """Return the user, host and pid namespace. CI jobs often share an engine but not their pids."""
    pids = Path("/proc/self/ns/pid")
    namespace = pids.stat().st_ino if pids.exists() else 0
    return f"{psutil.Process().username()}@{socket.gethostname()}/{namespace}"


_PREFIX, _OWNER = "hopreplay-", ".hopreplay-owner"


@contextmanager
def scratch_folder() -> Iterator[Path]:
    for folder in Path(tempfile.gettempdir()).glob(f"{_PREFIX}*"):
        with suppress(OSError, TypeError, ValueError):  # another user's, or just being made
            owner = folder / _OWNER
            if owner.is_file() and is_orphan(dict(json.loads(owner.read_bytes()))):
                shutil.rmtree(folder, ignore_errors=True)
    labels = json.dumps(own_labels())
    with tempfile.TemporaryDirectory(prefix=_PREFIX, ignore_cleanup_errors=True) as name:
        Path(name, _OWNER).write_text(labels)
        yield Path(name)
