"""Answers that come in several parts, each asked for with a token from the part before it."""

from collections import OrderedDict
from dataclasses import dataclass

from replay.dialects import DIALECTS
from replay.model import Message, Reply
from replay.tracking.exchanges import HopExchange, RequestPath
from replay.tracking.fingerprint import Digest
from replay.tracking.turns import IssuedTurn

_REMEMBERED = 4096
_NO_BEGINNING = "it is the rest of an answer whose beginning was not seen"


@dataclass(slots=True)
class _Beginning:
    turn: Message
    path: RequestPath | None
    """The request that got it. None once more of the answer has come, to save memory."""
    held_by_server: Digest | None = None
    """That request, if a request for more leaves it out."""


class Continuations:
    """Makes a request for more look like a retry of the first, answered with all parts so far."""

    def __init__(self) -> None:
        self._beginnings: OrderedDict[tuple[str, str], _Beginning] = OrderedDict()

    def join(self, path: RequestPath) -> IssuedTurn | None:
        """Put the earlier parts before each reply. Return the turn that they were issued as."""
        superseded = None
        for tap in path.taps:
            if token := tap.request.continuation:
                superseded = self._join(tap, token)
            if unfinished := tap.reply.unfinished:
                beginning = _Beginning(unfinished.turn, path)
                self._beginnings[tap.exchange.hop, unfinished.token] = beginning
                if len(self._beginnings) > _REMEMBERED:
                    self._beginnings.popitem(last=False)
        return superseded if path.arrived else None

    def _join(self, tap: HopExchange, token: str) -> IssuedTurn | None:
        beginning = self._beginnings.get((tap.exchange.hop, token))
        answered = tap.reply.message or tap.reply.unfinished
        if beginning is None:
            if answered:
                tap.reply = Reply(error=_NO_BEGINNING, usage=tap.reply.usage)
            return None
        tap.reply = DIALECTS[tap.request.dialect].continued(beginning.turn, tap.reply)
        earlier = beginning.path
        first = earlier.at(tap.exchange.hop) if earlier else None
        if first and not tap.request.messages:
            beginning.held_by_server = first.digest
        tap.digest = beginning.held_by_server or tap.digest
        if not (earlier and answered):
            return None
        beginning.path = None
        return earlier.issued
