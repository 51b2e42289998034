"""An exchange read into the neutral model, and one request followed through the taps."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from urllib.parse import urlsplit

from replay.contracts import Contract
from replay.dialects import DIALECTS, read_reply, read_request
from replay.model import Exchange, Expectation, Finding, Place, Reply, Request
from replay.model.recording import CALLS
from replay.tracking.fingerprint import Digest, digest_of
from replay.tracking.history import History
from replay.tracking.refusals import Refusal, diagnose
from replay.tracking.turns import IssuedTurn, Party, ReturnedTurn
from replay.wire import shapes

Chooser = Callable[[Exchange, Request, Reply], Contract]


@dataclass(eq=False)
class HopExchange:
    """One request and its reply at one tap."""

    exchange: Exchange
    digest: Digest
    reply: Reply
    returned: dict[IssuedTurn, ReturnedTurn] = field(default_factory=dict)
    """The issued turns that the request holds. The tracker fills it in."""

    @property
    def request(self) -> Request:
        return self.digest.request

    @cached_property
    def history(self) -> History:
        return History(self.request.messages)

    def contract(self, contract: Contract | Chooser) -> Contract:
        if isinstance(contract, Contract):
            return contract.in_dialect(self.request.dialect)
        return contract(self.exchange, self.request, self.reply)


def read_exchange(exchange: Exchange) -> HopExchange | None:
    """Return None if it is no request to a model. It is pure, so another process can run it."""
    if not (exchange.logged and exchange.logged.unread) and (request := read_request(exchange)):
        reply = read_reply(exchange, DIALECTS[request.dialect])
        return HopExchange(exchange, digest_of(request), reply)
    return None


@dataclass(eq=False)
class RequestPath:
    """One request at each tap that it reached, first tap first."""

    taps: list[HopExchange]
    arrived: bool
    """Whether it reached the last tap, which faces the endpoint."""
    contract: Contract
    aside: bool = False
    """Whether later traffic shows that it only quotes the conversation, as a summary does."""
    place: Place | None = None
    expect: Expectation = field(default_factory=Expectation)
    issued: IssuedTurn | None = None
    """The turn that answered it. The tracker fills in this, the place and the expectation."""

    @property
    def last(self) -> HopExchange:
        return self.taps[-1]

    @property
    def moment(self) -> float:
        return self.last.exchange.started

    def worded(self, finding: Finding) -> Finding:
        """Return the finding with the calls named as they are on the wire at its hop."""
        if finding.field not in CALLS:
            return finding
        tap = self.at(finding.hop or "") or self.last
        turns = *tap.request.messages, *(turn.message for turn in tap.returned), tap.reply.message
        name = next((shapes.name_of_calls(each) for each in turns if each and each.calls), None)
        return replace(finding, wire_field=name or "the tool call")

    @property
    def broken(self) -> bool:
        """Whether the scenario damaged it on purpose."""
        return self.last.exchange.purpose == "break"

    @property
    def failed(self) -> HopExchange | None:
        """The exchange nearest the endpoint that brought back no answer."""
        return next((tap for tap in reversed(self.taps) if tap.reply.error), None)

    @cached_property
    def recipient(self) -> Party:
        exchange, request, reply = self.last.exchange, self.last.request, self.last.reply
        host = urlsplit(exchange.url).hostname or ""
        return Party(request.model, reply.model or "", host, self.contract)

    @property
    def refused(self) -> bool:
        return self.last.exchange.status >= 400 and not self.last.exchange.transient

    @cached_property
    def refusal(self) -> Refusal | None:
        """The diagnosis of its failure, or None if it was answered."""
        if (tap := self.failed) is None:
            return None
        return diagnose(tap.exchange, tap.request, tap.reply, self.contract)

    @property
    def invalid(self) -> bool:
        """Whether it was refused, and what it returned may be the reason."""
        if self.refusal is None or not self.last.reply.error:
            return False
        return bool(self.refusal.check) or (self.refused and not self.refusal.unrelated)

    @property
    def suspects_turns(self) -> bool:
        """Whether it was refused with no cause in sight, so that any change to a turn may be it."""
        refusal = self.refusal if self.invalid else None
        return bool(refusal and not refusal.shown and refusal.check != "parser_error")

    @property
    def refused_for_state(self) -> bool:
        return bool(self.invalid and self.refusal and self.refusal.names_opaque_state)

    def at(self, hop: str) -> HopExchange | None:
        return next((tap for tap in self.taps if tap.exchange.hop == hop), None)
