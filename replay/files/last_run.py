"""The last run, in one file under `.hopreplay/`, so that two runs at once can't mix."""

import json
from collections.abc import Iterable
from pathlib import Path

from pydantic import ValidationError

from replay.analysis import Outline
from replay.config.schema import Schema, Versioned
from replay.errors import InputError
from replay.files.writing import write_atomically
from replay.model import JSON, Verdict


class StoredResult(Schema):
    """One scenario on one entry. A skip or an error leaves no outline."""

    entry: str
    stem: str
    verdict: Verdict
    outline: Outline | None = None
    cassette: JSON = None


class _LastRun(Versioned):
    results: list[StoredResult]


def state_folder(root: Path) -> Path:
    folder = root / ".hopreplay"
    if not (folder / ".gitignore").exists():
        write_atomically(folder / ".gitignore", "*\n")
    return folder


def write_last_run(root: Path, results: Iterable[StoredResult]) -> None:
    document = {"version": 1, "results": [dict(each) for each in results]}
    write_atomically(state_folder(root) / "last-run.json", json.dumps(document))


def read_last_run(root: Path) -> list[StoredResult]:
    path = root / ".hopreplay" / "last-run.json"
    try:
        return _LastRun.model_validate(json.loads(path.read_bytes())).results
    except FileNotFoundError:
        raise InputError("nothing has run here yet: start with `hopreplay run`") from None
    except (OSError, ValueError) as error:
        first = error.errors()[0] if isinstance(error, ValidationError) else None
        why = f"{first['msg']}, or " if first and first["type"] == "hopreplay" else ""
        raise InputError(f"{path} can't be read: {why}`hopreplay run` writes it anew") from None
