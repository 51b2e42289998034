"""Judging files of traffic, each by itself."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from replay import limits
from replay.analysis import Session, judge
from replay.analysis.session import Chooser
from replay.config.contracts import recorded_contract, shipped
from replay.contracts import Contract
from replay.contracts.choice import choose
from replay.errors import InputError
from replay.model import Recording, Result
from replay.runner.provenance import observed
from replay.store.credentials import Redactor, ambient_secrets, secrets_in
from replay.store.traffic import PartlyRead, files_in, read_traffic


class Checked(NamedTuple):
    result: Result
    session: Session | None = None


def check_paths(paths: Sequence[Path], contracts: Sequence[Contract] = ()) -> Iterator[Checked]:
    """In a folder, a recording with nothing to judge is skipped, and any other file is left out."""
    for path in dict.fromkeys(paths):
        if not path.is_dir():
            yield check_file(path, contracts)
            continue
        for result, session in (check_file(each, contracts) for each in files_in(path)):
            if result.verdict != "inconclusive":
                yield Checked(result, session)
            elif session and session.recording.exchanges:
                yield Checked(replace(result, verdict="skipped"), session)


def check_file(path: Path, contracts: Sequence[Contract] = ()) -> Checked:
    try:
        with limits.naming(path):
            return _checked(path, contracts)
    except InputError as error:
        return Checked(Result("", "", "error", reason=str(error), file=str(path)))


def _checked(path: Path, contracts: Sequence[Contract]) -> Checked:
    damage = None
    try:
        recording = read_traffic(path)
    except PartlyRead as error:
        recording, damage = error.recording, str(error)
    session = session_of(recording, contracts)
    result = replace(judge_recorded(session), file=str(path))
    if damage:
        failed = result.verdict == "fail"
        result = replace(result, verdict="fail" if failed else "error", reason=damage)
    return Checked(result, session)


def judge_recorded(session: Session) -> Result:
    result = replace(judge(session), provenance=observed(session))
    if result.source == "live":  # it was, when it was recorded
        result = replace(result, source="cassette")
    if result.verdict in ("pass", "inconclusive") and (gap := _gap(session)):
        return replace(result, verdict="inconclusive", reason=gap)
    return result


def _gap(session: Session) -> str | None:
    """What the recorder was refused or left out, where that keeps a loss from being seen."""
    exchanges = [journey.last.exchange for journey in session.journeys]
    if exchanges and not session.scenario and all(each.status >= 400 for each in exchanges):
        return f"the endpoint answered {exchanges[-1].status}, so there is nothing to judge"
    if any(not each.method for each in exchanges[1:]):
        return "a later request's body was not recorded, so what it returned can't be judged"
    return None


def session_of(recording: Recording, contracts: Sequence[Contract] = ()) -> Session:
    redactor = Redactor(ambient_secrets() | secrets_in(recording.exchanges))
    return Session(redactor.recording(recording), _chooser(recording, contracts))


def _chooser(recording: Recording, own: Sequence[Contract]) -> Chooser:
    recorded = recorded_contract(recording)
    return partial(choose, shipped(), [recorded] if recorded and not own else own)
