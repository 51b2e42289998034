"""Opening one stored file of any kind, to be read."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from replay.analysis import judge
from replay.baselines.files import read_baseline
from replay.baselines.last_run import StoredResult, read_latest
from replay.commands.check import check_file
from replay.commands.reading import Reading, result_of
from replay.config.project import JOINER
from replay.config.yamlfile import YamlFile
from replay.contracts import Contract
from replay.errors import Inconclusive, InputError
from replay.model import Result
from replay.readers import logged_calls
from replay.readers.traffic import session_of


def read_file(path: Path, contracts: Sequence[Contract] = ()) -> Reading:
    result, session = check_file(path, contracts)
    if session is None or logged_calls.first_error(session.recording.exchanges):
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
        if scenario in (None, each.stem, each.scenario)
    ]
    if not chosen:
        had = ", ".join(f"{each.stem} × {each.entry}" for each in stored[:20]) or "none"
        raise InputError(f"the last run has no such result. It has {had}")
    return [*map(_reading_of, chosen)]


def _reading_of(stored: StoredResult) -> Reading:
    """Judge a stored cassette again, but keep its verdict: a cassette does not show a crash."""
    result, session = Result(stored.stem, stored.entry, stored.verdict), None
    if stored.cassette:
        session = session_of(stored.recording())
        result = judge(session)
    return Reading(
        replace(result, verdict=stored.verdict, reason=stored.reason, command=stored.command),
        session,
    )
