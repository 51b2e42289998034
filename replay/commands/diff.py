"""Comparing what is stored: the last run with its baselines, or any two files."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from replay import limits
from replay.analysis import Outline, Session, judge, outline
from replay.analysis.baselines.drift import drift
from replay.commands.show import Reading, result_of
from replay.config.contracts import recorded_contract
from replay.config.yamlfile import YamlFile
from replay.files.baselines import baseline_path, read_baseline, stored_baseline
from replay.files.cassettes import read_cassette
from replay.files.last_run import read_finished_run
from replay.files.writing import as_yaml
from replay.model import JSON, Result
from replay.readers.sessions import session_of
from replay.runner.missing import missing_result


class Compared(NamedTuple):
    result: Result
    after: Outline | None = None
    traffic: Callable[[], Session] | None = None
    """Reads what `after` was drawn from, if that was kept."""

    def reading(self) -> Reading:
        """Return the result with the later side's traffic and findings, for the page."""
        if self.traffic is None:
            return Reading(self.result, outline=self.after)
        session = self.traffic()
        own = self.result
        judged = replace(
            judge(session), verdict=own.verdict, drift=own.drift, expected=own.expected
        )
        return Reading(judged, session, self.after)


def compare_last_run(root: Path) -> Iterator[Compared]:
    """Compare each result that has a baseline. One that could not be judged counts as changed."""
    for kept in read_finished_run(root):
        if kept.outline and (baseline := stored_baseline(root, kept.entry, kept.stem)):
            traffic = kept.cassette and partial(_kept, kept.cassette)
            compared = _compared(baseline, kept.outline, traffic)
            result = replace(compared.result, verdict=kept.verdict, expected=kept.expected)
            yield compared._replace(result=result)
        elif kept.verdict != "skipped" and baseline_path(root, kept.entry, kept.stem).exists():
            yield Compared(missing_result(root, kept))


def compare_files(before: Path, after: Path) -> Compared:
    earlier, _ = _outline_in(before)
    return _compared(earlier, *_outline_in(after))


def _compared(before: Outline, after: Outline, traffic: Callable[[], Session] | None) -> Compared:
    return Compared(replace(result_of(after), drift=drift(before, after)), after, traffic)


def _outline_in(path: Path) -> tuple[Outline, Callable[[], Session] | None]:
    file = YamlFile.read(path)
    if not (isinstance(file.data, dict) and "interactions" in file.data):
        return read_baseline(file), None
    with limits.naming(path):
        session = _session(file)
        return outline(session, judge(session)), lambda: session


def _kept(cassette: JSON) -> Session:
    return _session(YamlFile(Path("the last run"), as_yaml(cassette).encode()))


def _session(file: YamlFile) -> Session:
    recording = read_cassette(file)
    contract = recorded_contract(recording)
    as_named = contract and recording.source != "scripted"
    return Session(recording, contract) if contract and as_named else session_of(recording)
