"""Judging files of traffic, each by itself."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from replay.analysis import Session, judge
from replay.analysis.session import Chooser
from replay.config.contracts import shipped
from replay.contracts import Contract
from replay.contracts.choice import choose
from replay.errors import InputError
from replay.model import Recording, Result
from replay.runner.provenance import observed
from replay.store.credentials import Redactor, ambient_secrets, secrets_in
from replay.store.traffic import files_in, read_traffic


class Checked(NamedTuple):
    result: Result
    session: Session | None = None


def check_paths(paths: Sequence[Path], contracts: Sequence[Contract] = ()) -> Iterator[Checked]:
    """A file that was only found in a folder, and has nothing to judge, is skipped."""
    for path in paths:
        if not path.is_dir():
            yield check_file(path, contracts)
            continue
        for result, session in (check_file(each, contracts) for each in files_in(path)):
            idle = result.verdict == "inconclusive"
            yield Checked(replace(result, verdict="skipped") if idle else result, session)


def check_file(path: Path, contracts: Sequence[Contract] = ()) -> Checked:
    try:
        session = session_of(read_traffic(path), contracts)
    except InputError as error:
        return Checked(Result("", "", "error", reason=str(error), file=str(path)))
    result = replace(judge(session), file=str(path), provenance=observed(session))
    return Checked(result, session)


def session_of(recording: Recording, contracts: Sequence[Contract] = ()) -> Session:
    redactor = Redactor(ambient_secrets() | secrets_in(recording.exchanges))
    return Session(redactor.recording(recording), _chooser(recording, contracts))


def _chooser(recording: Recording, own: Sequence[Contract]) -> Chooser:
    recorded = [each for each in shipped() if each.name == recording.provenance.get("contract")]
    return partial(choose, shipped(), [*own, *recorded])
