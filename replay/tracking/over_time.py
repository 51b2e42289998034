"""When things happened in a log, in bounded memory: counts by interval, and where a loss jumped."""

from bisect import bisect_right
from collections import Counter
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import pairwise
from math import inf, log
from operator import attrgetter

from replay.model import Where
from replay.model.result import Jump, Timeline

MOST_INTERVALS = 60
_FACTORS = {1: 10, 10: 6, 60: 5, 300: 3, 900: 4, 3600: 6, 21_600: 4, 86_400: 7}
"""How many intervals of each length make one of the next. Beyond a week, two do."""


class TimelineCounter:
    def __init__(self) -> None:
        self._seconds, self._counts = 1, Counter[int]()
        self._first = self._last = ""
        self._latest, self._since, self._until = 0, "", ""
        """The latest interval, and the times at which it starts and ends."""

    def add(self, time: str) -> None:
        """Count one repeat at a time in ISO 8601, in UTC. Times may come in any order."""
        if self._since < time < self._until and time >= self._first:  # most need no parsing
            self._last = max(self._last, time)
            self._counts[self._latest] += 1
            return
        self._first = min(self._first or time, time, key=datetime.fromisoformat)
        self._last = max(self._last or time, time, key=datetime.fromisoformat)
        self._counts[int(datetime.fromisoformat(time).timestamp() // self._seconds)] += 1
        while max(self._counts) - min(self._counts) >= MOST_INTERVALS:
            factor, finer, self._counts = _FACTORS.get(self._seconds, 2), self._counts, Counter()
            self._seconds *= factor
            for interval, count in finer.items():
                self._counts[interval // factor] += count
        self._latest = max(self._counts)
        self._since, self._until = self._start(self._latest), self._start(self._latest + 1)

    @property
    def timeline(self) -> Timeline | None:
        if not self._counts:
            return None
        intervals = range(min(self._counts), max(self._counts) + 1)
        start, counts = self._start(intervals[0]), tuple(self._counts[each] for each in intervals)
        return Timeline(self._first, self._last, f"{start}Z", self._seconds, counts)

    def _start(self, interval: int) -> str:
        return f"{datetime.fromtimestamp(interval * self._seconds, UTC):%FT%T}"


_MOST_STRETCHES = 128
_LEAST_RISE = 2
"""How many times its earlier rate a loss must reach."""
_LEAST_CONTRAST = 6
"""How far a jump's `_contrast` must exceed the log of the number of turns, which chance reaches."""


@dataclass(slots=True)
class _Stretch:
    """A model's returned turns from one loss to a later one, by their numbers from 1."""

    first: int
    last: int
    lost: int
    where: Where


_FIRST = attrgetter("first")


class JumpFinder:
    """Finds the loss from which on a model's turns were lost much more often than before.

    It counts in turns and not in time, so a busy hour is no jump, and a log needs no times.
    """

    def __init__(self) -> None:
        self._stretches: list[_Stretch] = []

    def add(self, number: int, where: Where, lost: int = 1, turns: int = 1) -> None:
        """Count `lost` of the `turns` from the returned turn `number` on, in any order."""
        stretches, last = self._stretches, number + turns - 1
        at = bisect_right(stretches, number, key=_FIRST)
        if at:
            before = stretches[at - 1]
            unbroken = lost == turns and number <= before.first + before.lost
            if unbroken or number <= before.last:
                before.last = max(before.last, last)
                before.lost += lost
                return
        stretches.insert(at, _Stretch(number, last, lost, where))
        if len(stretches) > _MOST_STRETCHES:
            self._halve()

    @property
    def jump(self) -> Jump | None:
        """The start of the turns whose rate stands out most from the rate of all before them."""
        stretches, jump, lost_before = self._stretches, None, 0
        best = _LEAST_CONTRAST + log(stretches[-1].last + 1) if stretches else inf
        for at, start in enumerate(stretches):
            before, lost = start.first - 1, 0
            for end in stretches[at:] if before > 0 else ():
                lost, turns = lost + end.lost, end.last - before
                if min(lost, turns) * before >= _LEAST_RISE * lost_before * turns:
                    contrast = _contrast(lost_before, before, lost, turns)
                    if contrast > best:
                        best = contrast
                        jump = Jump(start.where, lost_before / before, min(lost / turns, 1))
            lost_before += start.lost
        return jump

    def _halve(self) -> None:
        """Join the neighbours whose rates are most alike, so that a jump keeps its exact place."""
        stretches = self._stretches
        starts = [*map(_FIRST, stretches), stretches[-1].last + 1]
        rates = [(each.lost, starts[at + 1] - each.first) for at, each in enumerate(stretches)]
        contrasts = [inf, *(_contrast(*one, *other) for one, other in pairwise(rates))]
        ranked = sorted(range(len(stretches)), key=contrasts.__getitem__)
        kept, self._stretches = set(ranked[len(ranked) // 2 :]), []
        for at, each in enumerate(stretches):
            if at in kept:
                self._stretches.append(each)
            else:
                self._stretches[-1].last = each.last
                self._stretches[-1].lost += each.lost


def _contrast(lost: int, turns: int, other_lost: int, other_turns: int) -> float:
    """Return the log of how much likelier two counts are with a rate each than with one rate."""
    apart = _log_likelihood(lost, turns) + _log_likelihood(other_lost, other_turns)
    return apart - _log_likelihood(lost + other_lost, turns + other_turns)


def _log_likelihood(lost: int, turns: int) -> float:
    if not 0 < lost < turns:
        return 0
    return lost * log(lost / turns) + (turns - lost) * log(1 - lost / turns)
