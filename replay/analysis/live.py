"""Judging traffic as it passes one tap, at the cost of one request and not of all before it."""

from copy import copy
from dataclasses import replace
from typing import NamedTuple

from replay.analysis.session import Chooser, Session
from replay.analysis.verdict import judge
from replay.model import Exchange, Finding, Recording


class Judged(NamedTuple):
    exchange: Exchange
    number: int
    """Among the requests to a model, from 1."""
    findings: tuple[Finding, ...]
    continues: bool
    """Whether it holds a turn that was issued, so that something could have been lost."""


class LiveSession(Session):
    def __init__(self, contract: Chooser) -> None:
        super().__init__(Recording("live", {}), contract)
        self._contract = contract

    def add(self, exchange: Exchange) -> Judged | None:
        """None if it is no request to a model."""
        self.recording = replace(self.recording, exchanges=(exchange,))
        for path in self._link(self._contract):
            self.paths.append(path)
            self._enter(path)
            alone = copy(self)
            alone.paths, alone.issued_turns = [path], copy(self.issued_turns)
            alone.issued_turns.turns = list(path.last.returned)
            findings = judge(alone).findings
            return Judged(exchange, len(self.paths), findings, bool(path.last.returned))
        return None
