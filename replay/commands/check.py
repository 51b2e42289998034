"""Judging recorded traffic: each file by itself, several as one log, or records in memory."""

import math
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from replay import limits
from replay.analysis import Session, judge
from replay.analysis.gaps import NO_ANSWER, log_caveats
from replay.commands.check_stream import check_log, rare_collections
from replay.commands.seen_endpoints import SeenEndpoints, observed
from replay.config.yamlfile import SUFFIXES, YamlFile
from replay.contracts import Contract
from replay.errors import InputError
from replay.guard.prediction import with_prediction
from replay.model import JSON, Result
from replay.readers import logged_calls
from replay.readers.evidence import evidence_of
from replay.readers.folders import distinct_files, logs_among
from replay.readers.log import Log
from replay.readers.records import Record
from replay.readers.traffic import recorded_by_file, session_pair
from replay.readers.workers import Workers
from replay.redaction.session_pair import SessionPair
from replay.runner.bugs import bug_report


@contextmanager
def as_input_error(file: object) -> Iterator[None]:
    """Turn any error in reading or judging a file into an `InputError` that names the file."""
    try:
        with limits.naming(file):
            yield
    except InputError:
        raise
    except Exception as error:
        raise InputError(f"{file}: {bug_report(error)}") from error


NO_TRAFFIC = "nothing to judge: no recorded traffic is there"
_IN_MEMORY = "<exchanges>"
_OUR_OTHER_FILES = {
    "scenario_digest": "a baseline, which holds no traffic: check the cassette beside it, or read "
    "it with `hopreplay show`",
    "steps": "a scenario, which holds no traffic: `hopreplay run` plays it",
    "entries": "a list of entries, which holds no traffic: `hopreplay run` uses it",
}
"""What each kind of file is, by a key that only it has."""


class Checked(NamedTuple):
    result: Result
    session: Session | None = None
    """A cassette of our own has one, and so has any log that `keep` allows."""


class _Outcome(NamedTuple):
    checked: Checked
    any_traffic: bool = False
    only_errors: bool = False
    """Any program's log may mention an HTTP error, so errors alone can't hide a loss."""


@dataclass(frozen=True, slots=True)
class StreamOptions:
    """How logs are read, and who is told of the reading."""

    workers: Workers = field(default_factory=Workers)
    say: Callable[[str], None] = lambda _: None
    """Called with the progress of the reading."""
    see: Callable[[SeenEndpoints], None] = lambda _: None
    """Called with the contracts that applied."""
    leave_out: Callable[[Path], None] = lambda _: None
    """Called with each thing in a folder that gives no result."""
    keep: float = 0
    """A session is made of a log with fewer bytes of lines than this, to be shown."""


def check_paths(
    paths: Sequence[Path], contracts: Sequence[Contract] = (), how: StreamOptions | None = None
) -> Iterator[Checked]:
    """Yield a result for each file, and one for all the rotated parts of a log.

    In a folder, a recording with nothing to judge is skipped, unless a part of it that was not
    judged may hide a loss. A file that is no recording gives no result.
    """
    how, named = how or StreamOptions(), set(map(os.path.realpath, paths))
    for parts in logs_among(distinct_files(paths, how.leave_out)):
        checked, any_traffic, only_errors = _check(parts, contracts, how, joins=len(parts) > 1)
        result = checked.result
        if not named.isdisjoint(map(os.path.realpath, parts)):
            yield checked if any_traffic else _with_kind_of_file(parts[0], checked)
        elif result.verdict != "inconclusive" or (result.coverage.blocking and not only_errors):
            yield checked
        elif any_traffic:
            yield Checked(replace(result, verdict="skipped"), checked.session)
        else:
            for each in parts:
                how.leave_out(each)


def _with_kind_of_file(path: Path, checked: Checked) -> Checked:
    """If the user named one of our files that holds no traffic, say which kind it is."""
    result, session = checked
    if result.verdict != "error" and path.suffix.lower() in SUFFIXES and path.is_file():
        with suppress(InputError):
            data = YamlFile.read(path).data
            if isinstance(data, dict) and "version" in data:
                kinds = (f"this is {kind}" for key, kind in _OUR_OTHER_FILES.items() if key in data)
                result = replace(result, reason=next(kinds, result.reason))
    return Checked(result, session)


def check_file(path: Path, contracts: Sequence[Contract] = ()) -> Checked:
    """Judge one file, and keep its session."""
    return _check([path], contracts, StreamOptions(keep=math.inf), joins=False).checked


def check_joined(
    paths: Sequence[Path], contracts: Sequence[Contract] = (), how: StreamOptions | None = None
) -> Checked:
    """Judge all the files as one log. A file that can't be read is like a bad line in it."""
    return _check(paths, contracts, how or StreamOptions(), joins=True).checked


def check_records(records: Iterable[JSON], contracts: Sequence[Contract] = ()) -> Checked:
    """Judge the lines of a log that are in memory. Each one's position stands for its line."""
    lines = [(Record(each, _IN_MEMORY, at), "") for at, each in enumerate(records, 1)]
    with Log() as log:
        log.add(_IN_MEMORY, evidence_of(lines))
        return _judged(_IN_MEMORY, log, contracts, StreamOptions(), []).checked


def _check(
    paths: Sequence[Path], contracts: Sequence[Contract], how: StreamOptions, *, joins: bool
) -> _Outcome:
    names, damage = [str(each) for each in dict.fromkeys(paths)], list[str]()
    label = " + ".join(names if len(names) <= 3 else [names[0], f"{len(names) - 1} more"])
    with Log(how.workers, how.say, joins=joins) as log:
        for path in distinct_files(paths, how.leave_out) if joins else paths:
            try:
                with as_input_error(path):
                    log.open(path)
            except InputError as error:
                if not joins:
                    return _unreadable(label, str(error))
                damage.append(str(error))
        outcome = _judged(label, log, contracts, how, damage)
    if not joins:
        return outcome
    for name in log.without_traffic:
        if name not in names:
            how.leave_out(Path(name))
    result, session = outcome.checked
    result = replace(result, provenance=result.provenance | {"joined": names})
    return outcome._replace(checked=Checked(result, session))


@rare_collections()
def _judged(
    name: str, log: Log, contracts: Sequence[Contract], how: StreamOptions, damage: list[str]
) -> _Outcome:
    """Judge a log. `damage` has the errors for the files that could not be added to it."""
    try:
        with as_input_error(name):
            session: Session | None
            if cassette := log.cassette:
                sessions = _sessions(log, contracts)
                result = with_prediction(judge_recorded(sessions.real), sessions.real, cassette)
                result, session = sessions.redacted(result), sessions.safe
                seen, any_traffic = SeenEndpoints.of(session), bool(cassette.exchanges)
                limit, only_errors = logged_calls.first_error(session.recording.exchanges), False
            else:
                done = check_log(name, log, contracts)
                if log.damage and not (done.count or log.joins):
                    return _unreadable(name, log.damage[0])
                result, seen, any_traffic = done.result(), done.seen, done.count > 0
                limit, only_errors = done.over_limit, done.only_errors
                session = _sessions(log, contracts).safe if done.size < how.keep else None
    except InputError as error:
        return _unreadable(name, str(error))
    how.see(seen)
    result = _damaged(
        replace(result, file=name), "\n".join(filter(None, (*damage, *log.damage, limit)))
    )
    return _Outcome(Checked(result, session), any_traffic or log.is_recording, only_errors)


def _sessions(log: Log, contracts: Sequence[Contract]) -> SessionPair:
    recording, by_file = log.recording(), recorded_by_file(log)
    try:
        return session_pair(recording, contracts, by_file=by_file)
    except logged_calls.ERRORS:
        exchanges = tuple(map(logged_calls.readable, recording.exchanges))
        return session_pair(replace(recording, exchanges=exchanges), contracts, by_file=by_file)


def _unreadable(name: str, error: str) -> _Outcome:
    return _Outcome(Checked(Result("", "", "error", reason=error, file=name)))


def _damaged(result: Result, damage: str | None) -> Result:
    """Add the error for a part that was left out. The result can still fail, but can't pass."""
    if not damage:
        return result
    return replace(result, verdict="fail" if result.verdict == "fail" else "error", reason=damage)


def judge_recorded(session: Session) -> Result:
    """Judge a session that was read from a file, and add what its traffic shows of its origin."""
    result = replace(
        judge(session, plain=session.twin()),
        provenance=observed(session) | log_caveats(session.tracker.tally),
    )
    if result.source == "live":  # it was, when it was recorded
        result = replace(result, source="cassette")
    return SeenEndpoints.of(session).explained(result) if result.reason == NO_ANSWER else result
