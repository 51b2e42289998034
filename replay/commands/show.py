"""Opening one stored file of any kind, to be read."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from replay.analysis import Outline, Session, judge
from replay.commands.check import check_file
from replay.config.targets import JOINER
from replay.config.yamlfile import YamlFile
from replay.contracts import Contract
from replay.errors import Inconclusive, InputError
from replay.files.baselines import read_baseline
from replay.files.cassettes import read_cassette
from replay.files.last_run import StoredResult
from replay.files.last_try import read_latest
from replay.files.writing import as_yaml
from replay.model import Result
from replay.readers.sessions import session_of


class Reading(NamedTuple):
    """A result, with what it was drawn from."""

    result: Result
    session: Session | None = None
    outline: Outline | None = None


def read_file(path: Path, contracts: Sequence[Contract] = ()) -> Reading:
    result, session = check_file(path, contracts)
    if session is None:
        raise InputError(str(result.reason))
    if session.paths:
        return Reading(result, session)
    file = None
    with suppress(InputError):
        file = YamlFile.read(path)
    if not (file and isinstance(file.data, dict) and "scenario_digest" in file.data):
        raise Inconclusive(f"{path}: found no model traffic that hopreplay reads, and no baseline")
    baseline = read_baseline(file)
    return Reading(result_of(baseline, str(path)), outline=baseline)


def read_last(root: Path, entry: str | None, scenario: str | None) -> list[Reading]:
    """Return the results of the last `run` or `try` in `root`, or those that are named."""
    stored = [each for each in read_latest(root) if not each.obsolete]
    chosen = [
        each
        for each in stored
        if entry in (None, each.entry, each.entry.rpartition(JOINER)[0])
        if scenario in (None, each.stem, each.stem.removesuffix(".stream"))
    ]
    if not chosen:
        had = ", ".join(f"{each.stem} × {each.entry}" for each in stored[:20]) or "none"
        raise InputError(f"the last run has no such result. It has {had}")
    return [*map(_reading_of, chosen)]


def _reading_of(stored: StoredResult) -> Reading:
    """The verdict is the stored one, since a cassette does not show that the app crashed."""
    result, session = Result(stored.stem, stored.entry, stored.verdict), None
    if stored.cassette:
        file = YamlFile(Path("the last run"), as_yaml(stored.cassette).encode())
        session = session_of(read_cassette(file))
        result = judge(session)
    return Reading(
        replace(result, verdict=stored.verdict, reason=stored.reason, command=stored.command),
        session,
    )


def result_of(outline: Outline, file: str | None = None) -> Result:
    return Result(
        outline["scenario"],
        outline["entry"],
        outline["verdict"],
        stream=outline["stream"],
        exchanges=len(outline["requests"]),
        provenance=outline["provenance"],
        file=file,
    )
