"""A recording, read: each request followed through the taps, and tied to the turns it carries."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from replay.analysis.history import History
from replay.analysis.ledger import Carried, Ledger, Turn
from replay.analysis.shown import Shown
from replay.contracts import Contract
from replay.contracts.case import Issue, issues_of
from replay.dialects import DIALECTS, read_reply, read_request, written_reply
from replay.model import Exchange, Expectation, Hop, Place, Recording, Reply, Request


@dataclass(eq=False, slots=True)
class Leg:
    """One request at one tap."""

    exchange: Exchange
    request: Request
    reply: Reply
    history: History
    carried: dict[Turn, Carried] = field(default_factory=dict)


@dataclass(eq=False, slots=True)
class Journey:
    """One request at each tap that it reached, first tap first."""

    legs: list[Leg]
    arrived: bool
    contract: Contract
    place: Place | None = None
    expect: Expectation = field(default_factory=Expectation)
    issued: Turn | None = None

    @property
    def last(self) -> Leg:
        return self.legs[-1]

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
    def failed(self) -> Leg | None:
        """The leg nearest the endpoint that brought back no answer."""
        return next((leg for leg in reversed(self.legs) if leg.reply.error), None)

    def at(self, hop: str) -> Leg | None:
        return next((leg for leg in self.legs if leg.exchange.hop == hop), None)


Chooser = Callable[[Exchange, Request, Reply], Contract]


class Session:
    def __init__(self, recording: Recording, contract: Contract | Chooser) -> None:
        self.recording = recording
        self.scenario = recording.scenario
        self.hops = _in_travel_order(recording.hops)
        self.shown = {
            hop.name: Shown([each for each in recording.snapshots if each.hop == hop.name])
            for hop in self.hops
            if not hop.tap
        }
        self.ledger = Ledger(self.scenario)
        self.origin: dict[Turn, Journey] = {}
        self.issues: dict[str, dict[str | None, Issue]] = {hop.name: {} for hop in self.hops}
        """By tap, since each saw its own form of the request."""
        self.journeys = sorted(self._link(contract), key=lambda each: each.moment)
        for journey in self.journeys:
            self._enter(journey)

    def _link(self, contract: Contract | Chooser) -> Iterator[Journey]:
        """Gateways drop headers, so legs are tied by time: an inner starts within its outer."""
        taps = [hop.name for hop in self.hops if hop.tap]
        legs: dict[str, list[Leg]] = {tap: [] for tap in taps}
        for exchange in self.recording.exchanges:
            if exchange.purpose != "proof" and (request := read_request(exchange)):
                reply = read_reply(exchange, DIALECTS[request.dialect])
                legs[exchange.hop].append(Leg(exchange, request, reply, History(request.messages)))
        linked: set[Leg] = set()
        for depth in reversed(range(len(taps))):
            for leg in legs[taps[depth]]:
                if leg in linked:
                    continue
                path = [leg]
                for tap in reversed(taps[:depth]):
                    if outer := _around(path[0], legs[tap]):
                        path.insert(0, outer)
                linked.update(path)
                yield Journey(path, depth == len(taps) - 1, _contract_of(leg, contract))

    def _enter(self, journey: Journey) -> None:
        for leg in journey.legs:
            leg.carried = self.ledger.carried(leg.request)
        last = journey.last
        journey.place = place = self.ledger.place(last.request)
        message = last.reply.message
        if self.scenario and place:
            expect = self.scenario.expectation(place)
            intact = Expectation(preserves=expect.preserves)
            journey.expect = expect if journey.broken or not expect.breaks else intact
            if message and self._sends_written_turns and (turn := self.scenario.written(place)):
                message = written_reply(turn, last.request, journey.contract.emits).message
        if place and message and journey.arrived and not journey.broken:
            journey.issued = self.ledger.issue(last.request, place, message)
            self.origin[journey.issued] = journey
            for other in last.reply.others:
                self.origin[self.ledger.issue(last.request, place, other)] = journey
            for leg in journey.legs:
                self.issues[leg.exchange.hop] |= issues_of(message, leg.request)

    @property
    def _sends_written_turns(self) -> bool:
        return bool(self.scenario and self.scenario.frozen and self.recording.direct)


def _contract_of(leg: Leg, contract: Contract | Chooser) -> Contract:
    if isinstance(contract, Contract):
        return contract.in_dialect(leg.request.dialect)
    return contract(leg.exchange, leg.request, leg.reply)


def _around(inner: Leg, candidates: list[Leg]) -> Leg | None:
    """A gateway may go on after its client has hung up, so a closed leg counts if it ends alike."""

    def ending(leg: Leg) -> object:
        return [(each.text, each.answers) for each in leg.request.messages[-1:]]

    def likeness(outer: Leg) -> tuple[bool, bool, float]:
        tools = inner.request.offers_tools == outer.request.offers_tools
        return ending(outer) == ending(inner), tools, outer.exchange.started

    moment = inner.exchange.started
    earlier = [leg for leg in candidates if leg.exchange.started <= moment]
    open_then = [leg for leg in earlier if moment <= leg.exchange.ended]
    alike = (leg for leg in earlier if ending(leg) == ending(inner))
    return max(open_then or alike, key=likeness, default=None)


def _in_travel_order(hops: tuple[Hop, ...]) -> list[Hop]:
    """Only the endpoint is behind the last tap, so hops listed after it belong to the app."""
    taps = [at for at, hop in enumerate(hops) if hop.tap]
    first, end = taps[0], taps[-1] + 1
    return [*hops[:first], *hops[end:], *hops[first:end]]
