"""Judging recorded traffic: each file by itself, several as one log, or records in memory."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from replay.analysis import Session, judge
from replay.analysis.checks.gaps import NO_ANSWER
from replay.commands.faults import as_input_error
from replay.config.yamlfile import SUFFIXES, YamlFile
from replay.contracts import Contract
from replay.contracts.contract import UNKNOWN
from replay.errors import InputError
from replay.model import JSON, Recording, Result
from replay.readers.evidence import Evidence, joined, recording_of
from replay.readers.records import Record
from replay.readers.sessions import session_pair
from replay.readers.traffic import distinct_files, files_in, read_evidence
from replay.runner.endpoints.provenance import observed

NO_TRAFFIC = "nothing to judge: no recorded traffic is there"
_IN_MEMORY = "<exchanges>"
_IN_DOUBT = ("unmatched", "forgotten")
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
            in_doubt = any(each.why in _IN_DOUBT for each in result.coverage.blocking)
            hides_loss = in_doubt or (result.coverage.blocking and result.coverage.values)
            if result.verdict != "inconclusive" or hides_loss:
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
    def read() -> tuple[Recording, str | None]:
        evidence = read_evidence(path)
        return recording_of(evidence), evidence.damage

    return _checked(str(path), read, contracts)


def check_joined(paths: Sequence[Path], contracts: Sequence[Contract] = ()) -> Checked:
    """Judge all the files as one log. A file that can't be read is like a bad line in it."""
    files, damage = [], list[str | None]()
    for path in distinct_files(paths, logs=True):
        try:
            with as_input_error(path):
                files.append(read_evidence(path))
            damage.append(files[-1].damage)
        except InputError as error:
            damage.append(str(error))
    names = [str(each) for each in dict.fromkeys(paths)]
    label = " + ".join(names if len(names) <= 3 else [names[0], f"{len(names) - 1} more"])
    reason = "\n".join(filter(None, damage))
    result, session = _checked(label, lambda: (joined(files), reason), contracts)
    return Checked(replace(result, provenance=result.provenance | {"joined": names}), session)


def check_records(records: Iterable[JSON], contracts: Sequence[Contract] = ()) -> Checked:
    """Judge the lines of a log that are in memory. Each one's position stands for its line."""
    lines = [(Record(each, _IN_MEMORY, at), "") for at, each in enumerate(records, 1)]
    return _checked(_IN_MEMORY, lambda: (recording_of(Evidence.of(lines)), None), contracts)


def _checked(
    name: str, read: Callable[[], tuple[Recording, str | None]], contracts: Sequence[Contract]
) -> Checked:
    """Judge what `read` returns: a recording, and the error for any part that was left out."""
    try:
        with as_input_error(name):
            recording, damage = read()
            sessions = session_pair(recording, contracts)
            result = replace(sessions.redacted(judge_recorded(sessions.real)), file=name)
    except InputError as error:
        return Checked(Result("", "", "error", reason=str(error), file=name))
    if damage:
        failed = result.verdict == "fail"
        result = replace(result, verdict="fail" if failed else "error", reason=damage)
    return Checked(result, sessions.safe)


def judge_recorded(session: Session) -> Result:
    result = replace(judge(session), provenance=observed(session))
    if result.source == "live":  # it was, when it was recorded
        result = replace(result, source="cassette")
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
