"""Putting a log's exchanges in the order in which their requests were sent.

Time stamps decide. Where they are equal or missing, the lines keep their order, except that a
request comes after the one whose conversation it continues.

`Index` does that for any log. Most long logs are nearly in order already, and `Window`
gives the same order for those while they are read.
"""

import heapq
import math
import pickle
import sqlite3
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, starmap
from operator import itemgetter
from typing import NamedTuple

from replay.dialects import read_request
from replay.model import Exchange
from replay.readers import logged_calls
from replay.readers.entries import Entry
from replay.readers.pairing import TooLate
from replay.readers.sources import Copy

_RECENT = 50_000
_LAST_TURNS = 3


class _Link(NamedTuple):
    """An exchange's position, with hashes of its history and of the one that it continues."""

    at: int
    history: int | None
    continues: int | None


@dataclass(slots=True)
class Trend:
    """The direction of a log's time stamps, which are given to `see` one at a time."""

    first: float | None = None
    last: float | None = None
    earliest: float = math.inf
    back: int = 0

    def see(self, time: float | None) -> None:
        if time is None:
            return
        if self.last is None:
            self.first = self.earliest = time
        elif time < self.last:
            self.back += 1
            self.earliest = min(self.earliest, time)
        elif time > self.last:
            self.back -= 1
        self.last = time

    @property
    def newest_first(self) -> bool:
        """Whether time steps back more often than forward, from one line to the next."""
        return self.back > 0


class _Histories:
    """The histories of the latest requests: at least `_RECENT`, and at most twice as many."""

    def __init__(self) -> None:
        self._new, self._old = {0}, set[int]()

    def follows(self, entry: Entry) -> bool:
        """Note a request. Return whether it begins a conversation, or continues one seen here."""
        if not entry.history:
            return False
        known = entry.before in self._new or entry.before in self._old
        self._new.add(entry.history)
        if len(self._new) > _RECENT:
            self._new, self._old = {0}, self._new
        return known


class Window:
    """Sorts entries while they are read, as long as none has to move past `room` bytes of them."""

    def __init__(self, room: int) -> None:
        self._room = room
        self.has_ties = False

    def in_order(self, entries: Iterable[Entry]) -> Iterator[Entry]:
        """Yield the entries by time. Raise `TooLate` if they need the index."""
        histories, missing, given = _Histories(), set[int](), -math.inf
        for time, _, entry in self._nearly_sorted(entries):
            if time < given:
                raise TooLate
            if time == given:
                self.has_ties = True
            else:
                given = time
                missing.clear()
            if entry.history in missing:
                raise TooLate
            if not histories.follows(entry) and entry.before:
                missing.add(entry.before)
            yield entry

    def _nearly_sorted(self, entries: Iterable[Entry]) -> Iterator[tuple[float, int, Entry]]:
        waiting: list[tuple[float, int, Entry]] = []
        times, free = Trend(), self._room
        for at, entry in enumerate(entries):
            times.see(entry.seconds)
            heapq.heappush(waiting, (times.last or 0, at, entry))
            free -= entry.weight
            while free < 0:
                oldest = heapq.heappop(waiting)
                free += oldest[2].weight
                yield oldest
        if times.newest_first:
            raise TooLate
        yield from sorted(waiting)


class Index:
    """Sorts entries in a temporary database, which goes to disk once it outgrows its cache."""

    def __init__(self) -> None:
        self._database = sqlite3.connect("")
        self._database.executescript(
            "CREATE TABLE lines (at, size); CREATE TABLE pairs (time, above, at, size);"
            "CREATE TABLE seen (digest PRIMARY KEY) WITHOUT ROWID"
        )
        self._entries = Copy()
        """The entries themselves, whose rows may hold a key."""
        self.count = 0
        """How many exchanges `in_order` gives."""

    def close(self) -> None:
        self._database.close()
        self._entries.close()

    def oldest_first(self, files: Iterable[Iterable[Entry]]) -> Iterator[Entry]:
        """Yield each file's lines oldest first. Where files overlap, a line comes only once."""
        run, spans, count = self._database.execute, [], 0
        for entries in files:
            stamps, before = Trend(), count
            for entry in entries:
                stamps.see(entry.stamp)
                count += run("INSERT INTO lines VALUES (?, ?)", self._put(entry)).rowcount
            if count > before:
                spans.append((stamps, before, count))
        if all(stamps.first for stamps, _, _ in spans):
            spans.sort(key=lambda each: each[0].earliest)
        for stamps, *rows in spans:
            order = "DESC" if stamps.newest_first else "ASC"
            query = f"SELECT * FROM lines WHERE rowid > ? AND rowid <= ? ORDER BY rowid {order}"
            add = "INSERT OR IGNORE INTO seen VALUES (?)"
            for entry in starmap(self._get, run(query, rows)):
                if not entry.digest or run(add, [entry.digest]).rowcount:
                    yield entry

    def in_order(
        self, entries: Iterable[Entry], load: Callable[[Entry], Exchange]
    ) -> Iterator[Entry]:
        """Yield the entries by time. One with no time follows its older neighbour in the log."""
        run, times = self._database.execute, Trend()
        for entry in entries:
            times.see(entry.seconds)
            row = entry.seconds, times.last, *self._put(entry)
            self.count += run("INSERT INTO pairs VALUES (?, ?, ?, ?)", row).rowcount
        key, order = "coalesce(above, :first)", "ASC"
        if times.newest_first:
            below = (
                "SELECT time FROM pairs o WHERE o.rowid >= pairs.rowid AND time NOT NULL LIMIT 1"
            )
            key, order = f"coalesce(time, ({below}), :last)", "DESC"
        query = f"SELECT {key} AS key, at, size FROM pairs ORDER BY key, rowid {order}"
        rows, histories = run(query, {"first": times.first, "last": times.last}), _Histories()
        for _, group in groupby(rows, key=itemgetter(0)):
            tied = [each[1:] for each in group]
            if len(tied) == 1:
                histories.follows(entry := self._get(*tied[0]))
                yield entry
                continue
            if sum(not histories.follows(each) for each in starmap(self._get, tied)):
                prefixes = [_prefixes_of(load(each)) for each in starmap(self._get, tied)]
                tied = [tied[at] for at in _by_conversation(prefixes, self.count)]
            yield from starmap(self._get, tied)

    def _put(self, entry: Entry) -> tuple[int, int]:
        at = self._entries.size
        self._entries.append(pickle.dumps(entry))
        return at, self._entries.size - at

    def _get(self, at: int, size: int) -> Entry:
        entry: Entry = pickle.loads(self._entries.read(at, size))
        return entry


def _by_conversation(prefixes: Sequence[Sequence[int]], logged: int) -> Iterator[int]:
    """Yield the positions of exchanges that no time stamp tells apart, given `_prefixes_of` each.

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


def _prefixes_of(exchange: Exchange) -> list[int]:
    """Hash the dialogue before each of the model's last turns, and then the whole of it.

    Unlike the tracker's `Context`, this takes in the results' ids, which tell alike users apart.
    """
    try:
        request = read_request(exchange)
    except logged_calls.ERRORS:
        return []
    hashes, running = [], 0
    for message in request.messages if request else ():
        if message.role == "assistant":
            hashes.append(running)
        running = hash((running, message.role, message.text, message.answers))
    return [*hashes[-_LAST_TURNS:], running] if running else []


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
