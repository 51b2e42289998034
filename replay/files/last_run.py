"""The last run, in one file under `.hopreplay/`, so that two runs at once can't mix."""

import json
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from pydantic import ValidationError

from replay.analysis import Outline
from replay.config.schema import Schema, Versioned
from replay.config.yamlfile import YamlFile
from replay.errors import InputError
from replay.files.cassettes import read_cassette
from replay.files.state_folder import STATE_FOLDER, state_folder
from replay.files.writing import as_yaml, write_atomically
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
