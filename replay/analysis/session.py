"""A recording, read: each request followed through the taps, and tied to the turns it carries."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from replay.analysis.tracking.history import History
from replay.analysis.tracking.issued_turns import IssuedTurn, IssuedTurns, ReturnedTurn
from replay.analysis.tracking.snapshots import HopSnapshots
from replay.contracts import Contract
from replay.contracts.case import Issue, issues_of
from replay.dialects import DIALECTS, read_reply, read_request, written_reply
from replay.model import Exchange, Expectation, Hop, Place, Recording, Reply, Request


@dataclass(eq=False, slots=True)
class HopExchange:
    """One request at one tap."""

    exchange: Exchange
    request: Request
    reply: Reply
    history: History
    returned: dict[IssuedTurn, ReturnedTurn] = field(default_factory=dict)


@dataclass(eq=False, slots=True)
class RequestPath:
    """One request at each tap that it reached, first tap first."""

    taps: list[HopExchange]
    arrived: bool
    contract: Contract
    place: Place | None = None
    expect: Expectation = field(default_factory=Expectation)
    issued: IssuedTurn | None = None

    @property
    def last(self) -> HopExchange:
        return self.taps[-1]

    @property
    def moment(self) -> float:
        return self.last.exchange.started

    @property
    def broken(self) -> bool:
        return self.last.exchange.purpose == "break"

    @property
    def refused(self) -> bool:
        return self.last.exchange.status >= 400 and not self.last.exchange.transient

    @property
    def refused_for_state(self) -> bool:
        words = r"(?i)signature|encrypted|reasoning.? item|thinking.? block|not persisted"
        return self.refused and bool(re.search(words, self.last.reply.error or ""))

    @property
    def failed(self) -> HopExchange | None:
        """The leg nearest the endpoint that brought back no answer."""
        return next((tap for tap in reversed(self.taps) if tap.reply.error), None)

    def at(self, hop: str) -> HopExchange | None:
        return next((tap for tap in self.taps if tap.exchange.hop == hop), None)


Chooser = Callable[[Exchange, Request, Reply], Contract]


class Session:
    def __init__(self, recording: Recording, contract: Contract | Chooser) -> None:
        self.recording = recording
        self.scenario = recording.scenario
        self.hops = _in_travel_order(recording.hops)
        self.shown = {
            hop.name: HopSnapshots([each for each in recording.snapshots if each.hop == hop.name])
            for hop in self.hops
            if not hop.tap
        }
        self.issued_turns = IssuedTurns(self.scenario)
        self.origin: dict[IssuedTurn, RequestPath] = {}
        self.issues: dict[str, dict[str | None, Issue]] = {hop.name: {} for hop in self.hops}
        """By tap, since each saw its own form of the request."""
        self.paths = sorted(self._link(contract), key=lambda each: each.moment)
        for path in self.paths:
            self._enter(path)

    def _link(self, contract: Contract | Chooser) -> Iterator[RequestPath]:
        """Gateways drop headers, so legs are tied by time: an inner starts within its outer."""
        taps = [hop.name for hop in self.hops if hop.tap]
        seen: dict[str, list[HopExchange]] = {tap: [] for tap in taps}
        for exchange in self.recording.exchanges:
            if exchange.purpose != "proof" and (request := read_request(exchange)):
                reply = read_reply(exchange, DIALECTS[request.dialect])
                seen[exchange.hop].append(
                    HopExchange(exchange, request, reply, History(request.messages))
                )
        linked: set[HopExchange] = set()
        for depth in reversed(range(len(taps))):
            for at_tap in seen[taps[depth]]:
                if at_tap in linked:
                    continue
                path = [at_tap]
                for tap in reversed(taps[:depth]):
                    if outer := _around(path[0], seen[tap]):
                        path.insert(0, outer)
                linked.update(path)
                yield RequestPath(path, depth == len(taps) - 1, _contract_of(at_tap, contract))

    def _enter(self, path: RequestPath) -> None:
        for tap in path.taps:
            tap.returned = self.issued_turns.returned(tap.request)
        last = path.last
        path.place = place = self.issued_turns.place(last.request)
        message = last.reply.message
        if self.scenario and place:
            expect = self.scenario.expectation(place)
            intact = Expectation(preserves=expect.preserves)
            path.expect = expect if path.broken or not expect.breaks else intact
            if message and self._sends_written_turns and (turn := self.scenario.written(place)):
                message = written_reply(turn, last.request, path.contract.emits).message
        if place and message and path.arrived and not path.broken:
            path.issued = self.issued_turns.issue(last.request, place, message)
            self.origin[path.issued] = path
            for other in last.reply.others:
                self.origin[self.issued_turns.issue(last.request, place, other)] = path
            for tap in path.taps:
                self.issues[tap.exchange.hop] |= issues_of(message, tap.request)

    @property
    def _sends_written_turns(self) -> bool:
        return bool(self.scenario and self.scenario.frozen and self.recording.direct)


def _contract_of(tap: HopExchange, contract: Contract | Chooser) -> Contract:
    if isinstance(contract, Contract):
        return contract.in_dialect(tap.request.dialect)
    return contract(tap.exchange, tap.request, tap.reply)


def _around(inner: HopExchange, candidates: list[HopExchange]) -> HopExchange | None:
    """A gateway may go on after its client has hung up, so a closed leg counts if it ends alike."""

    def ending(tap: HopExchange) -> object:
        return [(each.text, each.answers) for each in tap.request.messages[-1:]]

    def likeness(outer: HopExchange) -> tuple[bool, bool, float]:
        tools = inner.request.offers_tools == outer.request.offers_tools
        return ending(outer) == ending(inner), tools, outer.exchange.started

    moment = inner.exchange.started
    earlier = [tap for tap in candidates if tap.exchange.started <= moment]
    open_then = [tap for tap in earlier if moment <= tap.exchange.ended]
    alike = (tap for tap in earlier if ending(tap) == ending(inner))
    return max(open_then or alike, key=likeness, default=None)


def _in_travel_order(hops: tuple[Hop, ...]) -> list[Hop]:
    """Only the endpoint is behind the last tap, so hops listed after it belong to the app."""
    taps = [at for at, hop in enumerate(hops) if hop.tap]
    first, end = taps[0], taps[-1] + 1
    return [*hops[:first], *hops[end:], *hops[first:end]]
