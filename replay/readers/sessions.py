"""Analysing a recording under the contracts that fit its hosts and models."""

from collections.abc import Sequence

from replay.analysis import Session
from replay.analysis.session import Chooser
from replay.config.contracts import recorded_contract, shipped
from replay.contracts import Contract
from replay.contracts.choice import chooser
from replay.model import Recording
from replay.redaction.credentials import redacted


def session_of(recording: Recording, contracts: Sequence[Contract] = ()) -> Session:
    return Session(redacted(recording), _chooser(recording, contracts))


def _chooser(recording: Recording, own: Sequence[Contract]) -> Chooser:
    recorded = recorded_contract(recording)
    return chooser(shipped(), [recorded] if recorded and not own else own, recording.exchanges)
