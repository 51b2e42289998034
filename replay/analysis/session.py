"""A whole recording, given to the tracker and kept in memory to be shown, cut or compared."""

import math
from collections.abc import Iterator
from dataclasses import replace

from replay.contracts import Contract
from replay.model import Recording
from replay.tracking.exchanges import Chooser, HopExchange, RequestPath, read_exchange
from replay.tracking.store import TurnStore
from replay.tracking.tracker import Tracker
from replay.tracking.trips import Trip
from replay.tracking.turns import IssuedTurn


class Session:
    def __init__(self, recording: Recording, contract: Contract | Chooser) -> None:
        self.recording, self.scenario = recording, recording.scenario
        self._contract = contract
        self.tracker = tracker = Tracker(recording, TurnStore(math.inf))
        self.hops, self.shown = tracker.chain.hops, tracker.chain.snapshots
        self.paths = sorted(self._link(contract), key=lambda each: each.moment)
        if self.scenario:
            _mark_asides(self.paths)
        self.origin: dict[IssuedTurn, RequestPath] = {}
        """The request that each turn answered, in the order in which the turns were issued."""
        self.trips: list[Trip] = []
        for path in self.paths:
            step = tracker.add(path)
            self.origin |= dict.fromkeys(step.issued, path)
            self.trips += step.trips
        self.trips += tracker.finish()

    @property
    def turns(self) -> list[IssuedTurn]:
        return list(self.origin)

    def twin(self) -> "Session | None":
        """Return the unstreamed play of the same scenario, which a bundle holds as controls."""
        sent = {path.last.exchange.request for path in self.paths}
        controls = (each for each in self.recording.exchanges if each.purpose == "control")
        plain = tuple(replace(e, purpose="turn") for e in controls if e.request not in sent)
        recording = replace(self.recording, exchanges=plain, snapshots=())
        return Session(recording, self._contract) if plain else None

    def _link(self, contract: Contract | Chooser) -> Iterator[RequestPath]:
        """Gateways drop headers, so exchanges are tied by time: an inner starts within an outer."""
        seen: dict[str, list[HopExchange]] = {hop.name: [] for hop in self.hops if hop.tap}
        for number, exchange in enumerate(self.recording.exchanges, 1):
            if exchange.purpose in ("proof", "control"):
                continue
            if read := read_exchange(exchange):
                seen[exchange.hop].append(read)
            else:
                self.tracker.tally.skip(exchange, number)
        taps = list(seen.values())
        linked: set[HopExchange] = set()
        for depth in reversed(range(len(taps))):
            for innermost in taps[depth]:
                if innermost in linked:
                    continue
                path = [innermost]
                for candidates in reversed(taps[:depth]):
                    if outer := _around(path[0], candidates):
                        path.insert(0, outer)
                linked.update(path)
                yield RequestPath(path, depth == len(taps) - 1, innermost.contract(contract))


def _mark_asides(paths: list[RequestPath]) -> None:
    """A request without tools only quotes a round if a later one with tools sends its results."""
    sent_later: set[tuple[str, ...]] = set()
    for path in reversed(paths):
        request = path.last.request
        results = [each.answers for each in request.messages if each.answers][-1:]
        if request.offers_tools:
            sent_later.update(results)
        elif results and request.messages[-1].role == "user" and not request.compacts:
            path.aside = results[0] in sent_later


def _around(inner: HopExchange, candidates: list[HopExchange]) -> HopExchange | None:
    """Return the exchange at an outer tap that led to `inner`.

    A gateway may go on after its client has hung up, so one that had ended counts too, if its
    request ends with the same message.
    """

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
