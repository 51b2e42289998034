"""Putting a log's exchanges in the order in which their requests were sent.

Time stamps decide. Where they are equal or missing, the lines keep their order, except that a
request comes after the one whose conversation it continues.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import groupby
from typing import NamedTuple

from replay.dialects import read_request
from replay.model import Exchange
from replay.readers import over_limit


class _Link(NamedTuple):
    """An exchange's position, with hashes of its history and of the one that it continues."""

    at: int
    history: int | None
    continues: int | None


@dataclass(slots=True)
class Trend:
    """The direction of a log's time stamps, which are given to `see` one at a time."""

    first: datetime | None = None
    last: datetime | None = None
    earliest: datetime | None = None
    back: int = 0

    def see(self, time: datetime | None) -> None:
        if time:
            self.back += (time < self.last) - (time > self.last) if self.last else 0
            self.first, self.last = self.first or time, time
            self.earliest = min(self.earliest or time, time)

    @property
    def newest_first(self) -> bool:
        """Whether time steps back more often than forward, from one line to the next."""
        return self.back > 0


def numbered(exchanges: Iterable[Exchange]) -> tuple[Exchange, ...]:
    """Set `started` and `ended` to each exchange's position, which is unique and increasing."""
    return tuple(replace(each, started=at, ended=at) for at, each in enumerate(exchanges))


def is_newest_first(times: Iterable[datetime | None]) -> bool:
    trend = Trend()
    for time in times:
        trend.see(time)
    return trend.newest_first


def in_order(exchanges: Sequence[Exchange]) -> Iterator[Exchange]:
    """Yield the exchanges oldest first. One with no time stays behind the one before it."""
    if is_newest_first(map(time_of, exchanges)):
        exchanges = exchanges[::-1]
    times = [next(filter(None, map(time_of, exchanges)), datetime.min)]
    for each in exchanges:
        times.append(time_of(each) or times[-1])
    keys = times[1:]
    positions = sorted(range(len(exchanges)), key=keys.__getitem__)
    for _, tied in groupby(positions, key=keys.__getitem__):
        group = [exchanges[at] for at in tied]
        order = by_conversation([*map(prefixes_of, group)], len(exchanges)) if group[1:] else [0]
        yield from (group[at] for at in order)


def time_of(exchange: Exchange) -> datetime | None:
    return datetime.fromisoformat(exchange.where.time) if exchange.where.time else None


def by_conversation(prefixes: Sequence[Sequence[int]], logged: int) -> Iterator[int]:
    """Yield the positions of exchanges that no time stamp tells apart, given `prefixes_of` each.

    They may be newest first only if they are all that is `logged`. Else the stamps have told.
    """
    links = _links(prefixes)
    if len(links) < logged:
        return _continued_first(links)
    first = {link.history: link.at for link in reversed(links)}
    last = {link.history: link.at for link in links}
    followers = [link for link in links if link.continues is not None]
    early = sum(link.at < first[link.continues] for link in followers)
    late = sum(link.at > last[link.continues] for link in followers)
    return _continued_first(links[::-1] if early > late else links)


def _links(prefixes: Sequence[Sequence[int]]) -> list[_Link]:
    known = {each[-1] for each in prefixes if each}
    return [
        _Link(at, each[-1] if each else None, next((p for p in each[-2::-1] if p in known), None))
        for at, each in enumerate(prefixes)
    ]


def prefixes_of(exchange: Exchange) -> list[int]:
    """Hash the history before each of the model's turns, and then the whole of it."""
    try:
        request = read_request(exchange)
    except over_limit.ERRORS:
        return []
    hashes, running = [], 0
    for message in request.messages if request else ():
        if message.role == "assistant":
            hashes.append(running)
        running = hash((running, message.role, message.text, message.answers))
    return [*hashes, running] if running else []


def _continued_first(links: list[_Link]) -> Iterator[int]:
    """Hold each request back until the one that it continues has been yielded.

    If that one has another continuation behind it, then two users began alike, and the first
    user's beginning is not in the log. Nothing is moved then.
    """
    continued, awaited = set[int | None](), set[int | None]()
    for link in reversed(links):
        if link.history is None or link.history in continued:
            awaited.discard(link.history)
        else:
            awaited.add(link.history)
        continued.add(link.continues)
    held: dict[int | None, list[_Link]] = defaultdict(list)
    for link in links:
        if link.continues in awaited:
            held[link.continues].append(link)
            awaited.add(link.history)
            continue
        ready = [link]
        for each in ready:
            yield each.at
            awaited.discard(each.history)
            ready += held.pop(each.history, [])
    yield from (link.at for waiting in held.values() for link in waiting)
