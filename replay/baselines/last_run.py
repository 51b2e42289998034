"""The last run of a project, and the last `try` in each folder."""

import hashlib
import json
import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from pydantic import ValidationError

from replay.baselines.outline import Outline
from replay.config.schema import Schema, Versioned
from replay.config.yamlfile import YamlFile
from replay.errors import InfrastructureError, InputError
from replay.files.cassettes import read_cassette
from replay.files.writing import STATE_FOLDER, as_yaml, state_folder, write_atomically
from replay.model import JSON, Finding, Recording, Verdict

LAST_RUN, _UNFINISHED = f"{STATE_FOLDER}/last-run.json", f"{STATE_FOLDER}/unfinished"


class StoredResult(Schema):
    """One scenario on one entry. A skip or an error leaves no outline."""

    entry: str
    stem: str
    verdict: Verdict
    outline: Outline | None = None
    cassette: JSON = None
    reason: str | None = None
    obsolete: bool = False
    """Whether it stands for a baseline that nothing runs any more, which `accept` removes."""
    known: list[int] = []
    """The numbers of the items of `known` that selected one of its findings."""
    expected: bool = False
    """Whether it failed with known findings only."""
    stale: bool = False
    """Whether it stands for an item of `known` that no scenario shows any more."""
    command: str | None = None
    """The command that replays it, if `run` with its scenario's name would not."""
    reasons: dict[str, str] = {}
    """Why each known finding is expected, by its `finding_key`."""

    @property
    def scenario(self) -> str:
        """The scenario's name, which its plain and its streamed half share."""
        return self.stem.removesuffix(".stream")

    def recording(self) -> Recording:
        return read_cassette(YamlFile(Path("the last run"), as_yaml(self.cassette).encode()))


def finding_key(finding: Finding) -> str:
    return f"{finding.kind} {finding.field} at {finding.hop}"


class _LastRun(Versioned):
    results: list[StoredResult]


def write_last_run(root: Path, results: Iterable[StoredResult]) -> None:
    state_folder(root)
    write_results(root / LAST_RUN, results)
    (root / _UNFINISHED).unlink(missing_ok=True)


def write_results(path: Path, results: Iterable[StoredResult]) -> None:
    write_atomically(path, json.dumps({"version": 1, "results": [dict(each) for each in results]}))


def mark_unfinished(root: Path) -> None:
    """Note that a run ended without results, so that the stored run is no longer the last."""
    with suppress(OSError):  # what ended the run is the error to report
        if (root / LAST_RUN).exists():
            (root / _UNFINISHED).touch()


def read_finished_run(root: Path) -> list[StoredResult]:
    """Return the stored results, unless a later run ended without any."""
    results = read_last_run(root)
    if (root / _UNFINISHED).exists():
        raise InputError("the last run ended without results: fix what stopped it, and run again")
    return results


def read_last_run(root: Path) -> list[StoredResult]:
    return read_results(root / LAST_RUN, "run")


def read_results(path: Path, command: str) -> list[StoredResult]:
    """Return the results in a file that `command` wrote."""
    try:
        return _LastRun.model_validate(json.loads(path.read_bytes())).results
    except FileNotFoundError:
        raise InputError("nothing has run here yet: start with `hopreplay run`") from None
    except (OSError, ValueError) as error:
        first = error.errors()[0] if isinstance(error, ValidationError) else None
        why = f"{first['msg']}, or " if first and first["type"] == "hopreplay" else ""
        cure = f"`hopreplay {command}` replaces it"
        raise InputError(f"{path} can't be read: {why}{cure}") from None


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
