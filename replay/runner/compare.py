"""Comparing what is stored: the last run with its baselines, or any two files."""

from collections.abc import Iterator
from pathlib import Path

from replay.analysis import Outline, Session, drift, judge, outline
from replay.config.contracts import recorded_contract
from replay.config.yamlfile import YamlFile
from replay.model import Result
from replay.runner.check import session_of
from replay.store.baselines import read_baseline, stored_baseline
from replay.store.cassettes import read_cassette
from replay.store.last_run import read_last_run


def compare_last_run(root: Path) -> Iterator[Result]:
    for kept in read_last_run(root):
        if kept.outline and (baseline := stored_baseline(root, kept.entry, kept.stem)):
            yield _compared(baseline, kept.outline)


def compare_files(before: Path, after: Path) -> Result:
    return _compared(_outline_in(before), _outline_in(after))


def _compared(before: Outline, after: Outline) -> Result:
    return Result(
        after["scenario"],
        after["entry"],
        after["verdict"],
        stream=after["stream"],
        exchanges=len(after["requests"]),
        provenance=after["provenance"],
        drift=drift(before, after),
    )


def _outline_in(path: Path) -> Outline:
    file = YamlFile.read(path)
    if not (isinstance(file.data, dict) and "interactions" in file.data):
        return read_baseline(file)
    recording = read_cassette(file)
    contract = recorded_contract(recording)
    session = Session(recording, contract) if contract else session_of(recording)
    return outline(session, judge(session))
