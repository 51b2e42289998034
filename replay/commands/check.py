"""Judging files of traffic, each by itself."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from replay import limits
from replay.analysis import Session, judge
from replay.analysis.checks.gaps import NO_ANSWER
from replay.config.yamlfile import SUFFIXES, YamlFile
from replay.contracts import Contract
from replay.contracts.contract import UNKNOWN
from replay.errors import InputError
from replay.model import Result
from replay.readers.sessions import session_of
from replay.readers.traffic import PartlyRead, files_in, read_traffic
from replay.runner.endpoints.provenance import observed

_OURS = {
    "scenario_digest": "a baseline, which holds no traffic: check the cassette beside it, or read "
    "it with `hopreplay show`",
    "steps": "a scenario, which holds no traffic: `hopreplay run` plays it",
    "entries": "a list of entries, which holds no traffic: `hopreplay run` uses it",
}
"""Our other files, each by a key that it has."""
_NEED_THE_ANSWER = {
    "state_forged",
    "state_edited",
    "state_incomplete",
    "orphan_call",
    "context_changed",
}


class Checked(NamedTuple):
    result: Result
    session: Session | None = None


def check_paths(paths: Sequence[Path], contracts: Sequence[Contract] = ()) -> Iterator[Checked]:
    """In a folder, a recording with nothing to judge is skipped, and any other file is left out."""
    for path in dict.fromkeys(paths):
        if not path.is_dir():
            yield _named(path, contracts)
            continue
        for result, session in (check_file(each, contracts) for each in files_in(path)):
            if result.verdict != "inconclusive":
                yield Checked(result, session)
            elif session and session.recording.exchanges:
                yield Checked(replace(result, verdict="skipped"), session)


def _named(path: Path, contracts: Sequence[Contract]) -> Checked:
    result, session = check_file(path, contracts)
    empty = session and not session.recording.exchanges
    if empty and path.suffix.lower() in SUFFIXES and path.is_file():
        with suppress(InputError):
            data = YamlFile.read(path).data
            if isinstance(data, dict) and "version" in data:
                kinds = (f"this is {kind}" for key, kind in _OURS.items() if key in data)
                result = replace(result, reason=next(kinds, result.reason))
    return Checked(result, session)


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
    if result.reason == NO_ANSWER:
        silent = "Only a recording that has the earlier answer too can show a silent loss."
        return replace(result, reason=f"{_rules_kept(session, result)}\n{silent}")
    return result


def _rules_kept(session: Session, result: Result) -> str:
    """What can be said of requests that come without their answers."""
    contracts = {each.contract.name: each.contract for each in session.paths}
    if UNKNOWN in contracts:
        which = "it" if len(contracts) == 1 else "some requests"
        return f"no contract is known for {which}, so no rules were applied: add --contract NAME"
    if result.findings:
        return NO_ANSWER
    kept = f"it keeps every rule of contract {' and '.join(contracts)}"
    if not all(each.last.request.model for each in session.paths):
        return f"{kept} that can be checked without the model's name and the parameters"
    checks = {rule.check for each in contracts.values() for rule in each.rules}
    return f"{kept} that a request alone can show" if checks & _NEED_THE_ANSWER else kept


def _gap(session: Session) -> str | None:
    """What the recorder was refused or left out, where that keeps a loss from being seen."""
    exchanges = [path.last.exchange for path in session.paths]
    if exchanges and not session.scenario and all(each.status >= 400 for each in exchanges):
        return f"the endpoint answered {exchanges[-1].status}, so there is nothing to judge"
    if any(not each.method for each in exchanges[1:]):
        return "a later request's body was not recorded, so what it returned can't be judged"
    return None
