"""Judging recorded traffic: each file by itself, several as one log, or records in memory."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from replay.analysis import Session, judge
from replay.analysis.gaps import NO_ANSWER, log_caveats
from replay.commands.check_stream import check_log
from replay.commands.file_errors import as_input_error
from replay.commands.seen_endpoints import SeenEndpoints, observed
from replay.config.yamlfile import SUFFIXES, YamlFile
from replay.contracts import Contract
from replay.errors import InputError
from replay.guard.prediction import with_prediction
from replay.model import JSON, Coverage, Recording, Result
from replay.readers import over_limit
from replay.readers.evidence import Evidence, joined, recording_of
from replay.readers.folders import distinct_files, logs_among
from replay.readers.records import Record
from replay.readers.sessions import session_pair
from replay.readers.streaming import sources
from replay.readers.streaming.log import Log, record_start
from replay.readers.streaming.sources import Source
from replay.readers.streaming.workers import Workers
from replay.readers.traffic import read_evidence

NO_TRAFFIC = "nothing to judge: no recorded traffic is there"
_IN_MEMORY = "<exchanges>"
_OUR_OTHER_FILES = {
    "scenario_digest": "a baseline, which holds no traffic: check the cassette beside it, or read "
    "it with `hopreplay show`",
    "steps": "a scenario, which holds no traffic: `hopreplay run` plays it",
    "entries": "a list of entries, which holds no traffic: `hopreplay run` uses it",
}
"""What each kind of file is, by a key that only it has."""
_MOST_FOR_A_PAGE = 64 << 20


class Checked(NamedTuple):
    result: Result
    session: Session | None = None
    """None for a file that can't be read, and for a log that was read as a stream."""


@dataclass(frozen=True, slots=True)
class StreamOptions:
    """How large logs are read, and who is told of the reading."""

    workers: Workers = field(default_factory=Workers)
    say: Callable[[str], None] = lambda _: None
    """Called with the progress of the reading."""
    see: Callable[[SeenEndpoints], None] = lambda _: None
    """Called with the contracts that applied, since a stream leaves no session to ask."""
    leave_out: Callable[[Path], None] = lambda _: None
    """Called with each thing in a folder that gives no result."""
    for_page: bool = False
    """Whether sessions are wanted, so that a log of moderate size is still read whole."""


def check_paths(
    paths: Sequence[Path], contracts: Sequence[Contract] = (), how: StreamOptions | None = None
) -> Iterator[Checked]:
    """Yield a result for each file, and one for all the rotated parts of a log.

    In a folder, a recording with nothing to judge is skipped, unless a part of it that was not
    judged may hide a loss. A file that is no recording gives no result.
    """
    how, named = how or StreamOptions(), set(map(os.path.realpath, paths))
    for parts in logs_among(distinct_files(paths, how.leave_out)):
        if len(parts) > 1:
            checked = check_joined(parts, contracts, how)
        else:
            checked = _check_any(parts[0], contracts, how)
        result, session = checked
        if not named.isdisjoint(map(os.path.realpath, parts)):
            yield _with_kind_of_file(parts[0], checked)
        elif result.verdict != "inconclusive" or _may_hide_a_loss(checked):
            yield checked
        elif session.recording.exchanges if session else result.coverage != Coverage():
            yield Checked(replace(result, verdict="skipped"), session)
        else:
            for each in parts:
                how.leave_out(each)


def _may_hide_a_loss(checked: Checked) -> bool:
    """Any program's log may mention an HTTP error, so errors alone don't count as traffic."""
    result, session = checked
    exchanges = session.recording.exchanges if session else ()
    only_errors = exchanges and all(each.status >= 400 and not each.request for each in exchanges)
    return bool(result.coverage.blocking) and not only_errors


def _with_kind_of_file(path: Path, checked: Checked) -> Checked:
    """If the user named one of our files that holds no traffic, say which kind it is."""
    result, session = checked
    empty = session and not session.recording.exchanges
    if empty and path.suffix.lower() in SUFFIXES and path.is_file():
        with suppress(InputError):
            data = YamlFile.read(path).data
            if isinstance(data, dict) and "version" in data:
                kinds = (f"this is {kind}" for key, kind in _OUR_OTHER_FILES.items() if key in data)
                result = replace(result, reason=next(kinds, result.reason))
    return Checked(result, session)


def _check_any(path: Path, contracts: Sequence[Contract], how: StreamOptions) -> Checked:
    """Judge a large log as a stream, and any other file whole."""
    try:
        with as_input_error(path), Source(path) as source:
            whole = source.small or (how.for_page and 0 < (source.size or 0) <= _MOST_FOR_A_PAGE)
            if whole or (start := record_start(source)) is None:
                return check_file(path, contracts, source)
            return _streamed(
                str(path), Log([(source, start)], how.workers, how.say), contracts, how
            )
    except InputError as error:
        return _unreadable(str(path), error)


def _streamed(
    name: str,
    log: Log,
    contracts: Sequence[Contract],
    how: StreamOptions,
    others: Recording | None = None,
    damage: Sequence[str] = (),
) -> Checked:
    result, seen = check_log(name, log, contracts, others.exchanges if others else ())
    how.see(seen)
    result = replace(result, provenance=result.provenance | (others.provenance if others else {}))
    return Checked(_damaged(result, "\n".join([*damage, *log.damage])))


def check_file(
    path: Path, contracts: Sequence[Contract] = (), source: Source | None = None
) -> Checked:
    """Judge a file whole, and keep its session."""

    def read() -> tuple[Recording, str | None]:
        evidence = read_evidence(path, source)
        return recording_of(evidence), evidence.damage

    return _checked(str(path), read, contracts)


def check_joined(
    paths: Sequence[Path], contracts: Sequence[Contract] = (), how: StreamOptions | None = None
) -> Checked:
    """Judge all the files as one log. A file that can't be read is like a bad line in it."""
    names = [str(each) for each in dict.fromkeys(paths)]
    label = " + ".join(names if len(names) <= 3 else [names[0], f"{len(names) - 1} more"])
    how, damage = how or StreamOptions(), list[str]()
    files, opened, size = list[Evidence](), list[tuple[Source, bytes | None]](), 0
    with ExitStack() as stack:
        for path in distinct_files(paths, how.leave_out):
            with _noting_errors(path, damage):
                source = stack.enter_context(Source(path))
                opened.append((source, start := record_start(source)))
                size += len(source.head) * (start is not None)
                source.release()
        logs = [
            (each, start) for each, start in opened if start is not None and size > sources.HEAD
        ]
        for source, start in opened:
            if start is None or not logs:
                with _noting_errors(source.path, damage):
                    files.append(read_evidence(source.path, source))
                    damage += filter(None, [files[-1].damage])
                    if source.path not in paths and not (files[-1].records or files[-1].cassette):
                        how.leave_out(source.path)
        if logs:
            log = Log(logs, how.workers, how.say, joins=len(opened) > 1)
            result, session = Result("", "", "error", file=label), None
            with _noting_errors(label, damage):
                result, _ = _streamed(
                    label, log, contracts, how, joined(files, alone=False), damage
                )
            result = _damaged(result, None if result.reason else "\n".join(damage))
        else:
            result, session = _checked(label, lambda: (joined(files), "\n".join(damage)), contracts)
    return Checked(replace(result, provenance=result.provenance | {"joined": names}), session)


@contextmanager
def _noting_errors(file: object, damage: list[str]) -> Iterator[None]:
    try:
        with as_input_error(file):
            yield
    except InputError as error:
        damage.append(str(error))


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
            try:
                result, session = _judged(recording, contracts)
            except over_limit.ERRORS:
                exchanges = tuple(map(over_limit.readable, recording.exchanges))
                recording = replace(recording, exchanges=exchanges)
                result, session = _judged(recording, contracts)
            damage = "\n".join(filter(None, (damage, over_limit.first_error(recording.exchanges))))
    except InputError as error:
        return _unreadable(name, error)
    return Checked(_damaged(replace(result, file=name), damage), session)


def _judged(recording: Recording, contracts: Sequence[Contract]) -> Checked:
    sessions = session_pair(recording, contracts)
    result = with_prediction(judge_recorded(sessions.real), sessions.real, recording)
    return Checked(sessions.redacted(result), sessions.safe)


def _unreadable(name: str, error: InputError) -> Checked:
    return Checked(Result("", "", "error", reason=str(error), file=name))


def _damaged(result: Result, damage: str | None) -> Result:
    """Add the error for a part that was left out. The result can still fail, but can't pass."""
    if not damage:
        return result
    return replace(result, verdict="fail" if result.verdict == "fail" else "error", reason=damage)


def judge_recorded(session: Session) -> Result:
    """Judge a session that was read from a file, and add what its traffic shows of its origin."""
    result = replace(
        judge(session), provenance=observed(session) | log_caveats(session.tracker.tally)
    )
    if result.source == "live":  # it was, when it was recorded
        result = replace(result, source="cassette")
    return SeenEndpoints.of(session).explained(result) if result.reason == NO_ANSWER else result
