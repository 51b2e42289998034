"""Counting a loss's repeats over time, in a bounded number of intervals."""

from collections import Counter
from datetime import UTC, datetime

from replay.model.result import Timeline

MOST_INTERVALS = 60
_FACTORS = {1: 10, 10: 6, 60: 5, 300: 3, 900: 4, 3600: 6, 21_600: 4, 86_400: 7}
"""How many intervals of each length make one of the next. Beyond a week, two do."""


class TimelineCounter:
    def __init__(self) -> None:
        self._seconds, self._counts = 1, Counter[int]()
        self._first = self._last = (0.0, "")

    def add(self, time: str) -> None:
        """Count one repeat at a time in ISO 8601. Times may come in any order."""
        at = datetime.fromisoformat(time).timestamp(), time
        self._first = min(self._first, at) if self._counts else at
        self._last = max(self._last, at)
        self._counts[self._interval(at[0])] += 1
        while self._interval(self._last[0]) - self._interval(self._first[0]) >= MOST_INTERVALS:
            factor, finer, self._counts = _FACTORS.get(self._seconds, 2), self._counts, Counter()
            self._seconds *= factor
            for interval, count in finer.items():
                self._counts[interval // factor] += count

    @property
    def timeline(self) -> Timeline | None:
        if not self._counts:
            return None
        intervals = range(min(self._counts), max(self._counts) + 1)
        start = datetime.fromtimestamp(intervals[0] * self._seconds, UTC)
        counts = tuple(self._counts[each] for each in intervals)
        return Timeline(self._first[1], self._last[1], f"{start:%FT%TZ}", self._seconds, counts)

    def _interval(self, seconds: float) -> int:
        return int(seconds // self._seconds)
