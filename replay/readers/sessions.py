"""Analysing a recording under the contracts that fit its hosts and models."""

from collections.abc import Iterable, Sequence

from replay.analysis import Session
from replay.config.contracts import CHOSEN_BY, recorded_contract, scripted_contracts, shipped
from replay.contracts import Contract
from replay.contracts.choice import chooser
from replay.contracts.contract import UNKNOWN
from replay.model import Recording
from replay.redaction.session_pair import SessionPair
from replay.tracking.exchanges import Chooser


def session_pair(
    recording: Recording, contracts: Sequence[Contract] = (), secrets: Iterable[str] = ()
) -> SessionPair:
    return SessionPair(recording, _chooser(recording, contracts), secrets)


def session_of(recording: Recording, contracts: Sequence[Contract] = ()) -> Session:
    """Return the session without its credentials, to be shown or stored."""
    return session_pair(recording, contracts).safe


def _chooser(recording: Recording, own: Sequence[Contract]) -> Chooser:
    recorded = recorded_contract(recording)
    if recording.source == "scripted" and not own:
        if CHOSEN_BY not in recording.provenance:
            return scripted_contracts(recorded)
        return scripted_contracts(improvised=recording.provenance.get("contract") == UNKNOWN)
    return chooser(shipped(), [recorded] if recorded and not own else own, recording.exchanges)
