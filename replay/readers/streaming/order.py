"""A log's exchanges in the order of their requests, without holding the log in memory.

`through_window` reads it once, and puts slightly late lines in their place. Where that is not
enough, `through_index` reads it twice.
"""

import heapq
import pickle
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from datetime import UTC, datetime
from itertools import groupby

from replay.errors import InfrastructureError
from replay.model import Exchange
from replay.readers import interactions
from replay.readers.ordering import Trend, by_conversation, prefixes_of, time_of
from replay.readers.pairing import TooLate, paired
from replay.readers.streaming.blocks import Line
from replay.readers.streaming.log import Log, Pair

WINDOW = 16 << 20
"""How many bytes of requests wait for their responses, and how many for lines that are late."""
_WINDOW_OF_INDEX = 150 << 20
"""Lines without their bodies are much smaller than they count for, so this is 100,000 of them."""
_NEVER = datetime.min.replace(tzinfo=UTC)


def through_window(log: Log) -> Iterator[Pair]:
    """Yield the pairs of a log of one file. Raise `TooLate` if it needs an index."""
    stamps, times, held, given = Trend(), Trend(), 0, _NEVER
    waiting: list[tuple[datetime, int, int, Pair]] = []

    def lines() -> Iterator[Line]:
        for line in log.lines(0):
            stamps.see(line.stamp)
            yield line

    for at, pair in enumerate(paired(_halves(lines()), WINDOW, strict=True)):
        times.see(_time(pair))
        if (time := times.last or _NEVER) < given:
            raise TooLate
        held += (size := sum(each.size for each in pair if each) >> (pair[0] is pair[1]))
        heapq.heappush(waiting, (time, at, size, pair))
        while held > WINDOW:
            given, _, size, oldest = heapq.heappop(waiting)
            held -= size
            yield oldest
    if stamps.newest_first or times.newest_first:
        raise TooLate
    yield from (each[-1] for each in sorted(waiting))


def through_index(log: Log, others: Sequence[Exchange] = ()) -> Iterator[Pair | Exchange]:
    """Yield the pairs of all the log's files, and `others`, which are from files of other kinds."""
    try:
        with closing(sqlite3.connect("")) as index:  # on disk once it outgrows SQLite's cache
            pairs = paired(_halves(_indexed_lines(log, index)), _WINDOW_OF_INDEX)
            yield from _sorted(log, index, (each for kind in (pairs, others) for each in kind))
    except sqlite3.OperationalError as error:
        raise InfrastructureError(f"can't keep an index in the temporary folder: {error}") from None


def _indexed_lines(log: Log, index: sqlite3.Connection) -> Iterator[Line]:
    """Yield each file's lines oldest first. Where files overlap, a line comes only once."""
    index.execute("CREATE TABLE lines (line)")
    index.execute("CREATE TABLE seen (digest PRIMARY KEY) WITHOUT ROWID")
    files, count = [], 0
    for number in range(len(log.sources)):
        stamps, before = Trend(), count
        for line in log.lines(number, indexing=True):
            stamps.see(line.stamp)
            count += index.execute("INSERT INTO lines VALUES (?)", [pickle.dumps(line)]).rowcount
        files.append((stamps, before, count))
    if all(stamps.earliest for stamps, _, _ in files):
        files.sort(key=lambda each: each[0].earliest or _NEVER)
    for stamps, *rows in files:
        query = "SELECT line FROM lines WHERE rowid > ? AND rowid <= ? ORDER BY rowid"
        for (row,) in index.execute(query + " DESC" * (stamps.newest_first), rows):
            line = pickle.loads(row)
            add = "INSERT OR IGNORE INTO seen VALUES (?)"
            if not (log.joins and line.digest) or index.execute(add, [line.digest]).rowcount:
                yield line


def _sorted(
    log: Log, index: sqlite3.Connection, entries: Iterable[Pair | Exchange]
) -> Iterator[Pair | Exchange]:
    """Yield the entries by time. One with no time follows its older neighbour in the log."""
    index.execute("CREATE TABLE pairs (time, above, pair)")
    times, kept, count = Trend(), list[Exchange](), 0
    for each in entries:
        times.see(time := time_of(each) if isinstance(each, Exchange) else _time(each))
        if isinstance(each, Exchange):  # it may hold a key, so it stays in memory
            kept.append(each)
        stored = pickle.dumps(len(kept) - 1 if isinstance(each, Exchange) else each)
        row = time and time.timestamp(), times.last and times.last.timestamp(), stored
        count += index.execute("INSERT INTO pairs VALUES (?, ?, ?)", row).rowcount

    def entry(row: int) -> Pair | Exchange:
        (stored,) = index.execute("SELECT pair FROM pairs WHERE rowid = ?", [row]).fetchone()
        found: Pair | int = pickle.loads(stored)
        return kept[found] if isinstance(found, int) else found

    def prefixes(row: int) -> list[int]:
        each = entry(row)
        exchange = each if isinstance(each, Exchange) else log.exchange(each)
        return prefixes_of(interactions.at_usual_route(exchange, {}))[-4:]

    below = "(SELECT time FROM pairs o WHERE o.rowid >= pairs.rowid AND time NOT NULL LIMIT 1)"
    key, order = (f"coalesce(time, {below}, :last)", "DESC")
    if not times.newest_first:
        key, order = "coalesce(above, :first)", "ASC"
    ends = {"first": times.first, "last": times.last}
    query = f"SELECT {key} AS key, rowid FROM pairs ORDER BY key, rowid {order}"
    rows = index.execute(query, {name: at and at.timestamp() for name, at in ends.items()})
    done = 0
    for _, group in groupby(rows, key=lambda each: each[0]):
        tied = [row for _, row in group]
        for at in by_conversation([*map(prefixes, tied)], count) if tied[1:] else [0]:
            if not (done := done + 1) % 500:
                log.say(f"judging in order of time: {done:,} of {count:,} requests")
            yield entry(tied[at])


def _halves(lines: Iterable[Line]) -> Iterator[Pair]:
    return ((each if each.asks else None, each if each.answers else None) for each in lines)


def _time(pair: Pair) -> datetime | None:
    request, response = pair
    return (request and request.time) or (response and response.time) or None
