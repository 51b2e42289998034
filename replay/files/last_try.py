"""The last `try` in each folder. It is kept in the user's cache, where `accept` never looks."""

import hashlib
import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from replay.errors import InfrastructureError, InputError
from replay.files.last_run import (
    LAST_RUN,
    StoredResult,
    read_finished_run,
    read_last_run,
    read_results,
    write_results,
)

_MOST_FOLDERS = 20


def write_last_try(folder: Path, results: Iterable[StoredResult]) -> None:
    """Store the results, and forget those of the folders that were tried longest ago."""
    path = _path(folder)
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)  # it holds conversations
    except OSError as error:
        raise InfrastructureError(f"can't write {path}: {error.strerror}") from None
    write_results(path, results)
    for old in sorted(path.parent.glob("*.json"), key=_written)[:-_MOST_FOLDERS]:
        with suppress(OSError):
            old.unlink()


def read_latest(folder: Path, *, finished: bool = True) -> list[StoredResult]:
    """Return the results of the folder's last `try` or last `run`, whichever is newer.

    With `finished`, a `run` counts only if no later one ended without results.
    """
    tried, ran = _written(_path(folder)), _written(folder / LAST_RUN)
    if not (tried or ran):
        raise InputError("nothing has run here yet: start with `hopreplay run` or `hopreplay try`")
    if tried > ran:
        return read_results(_path(folder), "try")
    return read_finished_run(folder) if finished else read_last_run(folder)


def _path(folder: Path) -> Path:
    named = Path(os.environ.get("XDG_CACHE_HOME", ""))
    cache = named if named.is_absolute() else Path.home() / ".cache"
    name = hashlib.sha256(os.fsencode(folder.resolve())).hexdigest()[:32]
    return cache / "hopreplay" / "last-try" / f"{name}.json"


def _written(path: Path) -> int:
    """Return when the file was written, or 0 if it is not there."""
    with suppress(OSError):
        return path.stat().st_mtime_ns
    return 0
