"""A recording in memory, and its analysis under the contracts that fit it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path

from replay import limits
from replay.analysis import Session
from replay.config.contracts import CHOSEN_BY, recorded_contract, scripted_contracts, shipped
from replay.contracts import Contract
from replay.contracts.choice import applying, chooser
from replay.contracts.contract import UNKNOWN
from replay.errors import InputError
from replay.model import Exchange, Recording, Reply, Request
from replay.readers import logged_calls
from replay.readers.log import Log
from replay.redaction.session_pair import SessionPair
from replay.tracking.exchanges import Chooser


class PartlyRead(InputError):
    """A log with lines that can't be read. `recording` holds the others."""

    def __init__(self, message: str, recording: Recording) -> None:
        super().__init__(message)
        self.recording = recording


def read_traffic(path: Path) -> Recording:
    """Return the traffic in a file. A file that is no recording at all gives no exchanges."""
    with Log() as log:
        log.open(path)
        with limits.naming(path):
            recording = log.recording()
    if error := logged_calls.first_error(recording.exchanges):
        raise InputError(error)
    for error in log.damage:
        if recording.exchanges or log.cassette:
            raise PartlyRead(error, recording)
        raise InputError(error)
    return recording


def session_pair(
    recording: Recording,
    contracts: Sequence[Contract] = (),
    secrets: Iterable[str] = (),
    by_file: Mapping[str | None, Chooser] | None = None,
) -> SessionPair:
    """For a log of several files, `by_file` is what `recorded_by_file` returns."""
    as_recorded, by_file = _recorded_chooser(recording), by_file or {}
    as_named = chooser(shipped(), contracts, recording.exchanges) if contracts else as_recorded
    choose = named_first(contracts, as_named, lambda file: by_file.get(file, as_recorded))
    return SessionPair(recording, choose, secrets)


def session_of(recording: Recording, contracts: Sequence[Contract] = ()) -> Session:
    """Return the session without its credentials, to be shown or stored."""
    return session_pair(recording, contracts).safe


def named_first(
    own: Sequence[Contract], as_named: Chooser, of_file: Callable[[str | None], Chooser | None]
) -> Chooser:
    """Return a chooser that asks the one of a request's file, unless an `own` contract applies."""

    def choose(exchange: Exchange, request: Request, reply: Reply) -> Contract:
        as_recorded = of_file(exchange.where.file)
        if as_recorded and not (own and applying(shipped(), own, exchange, request)):
            return as_recorded(exchange, request, reply)
        return as_named(exchange, request, reply)

    return choose


def recorded_by_file(log: Log) -> dict[str | None, Chooser]:
    """Return a chooser for each cassette in the log that names its own contract."""
    cassettes = log.cassettes.items()
    return {name: _recorded_chooser(each) for name, each in cassettes if recorded_contract(each)}


def _recorded_chooser(recording: Recording) -> Chooser:
    """Return what chooses the contract for a recording's requests if the user names none."""
    recorded = recorded_contract(recording)
    if recording.source == "scripted":
        if CHOSEN_BY not in recording.provenance:
            return scripted_contracts(recorded)
        return scripted_contracts(improvised=recording.provenance.get("contract") == UNKNOWN)
    return chooser(shipped(), [recorded] if recorded else [], recording.exchanges)
