"""The top of the page: its first lines, and a log's findings counted over time."""

from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from replay.model import Result
from replay.model.result import Jump, Timeline
from replay.report import wording
from replay.report.check import Group, cells, findings_of, groups, jump_of
from replay.report.wording import counted
from replay.tracking.over_time import TimelineCounter

_ENDINGS = {
    "fail": "failed",
    "error": "ended in an error",
    "drift": "drifted",
    "inconclusive": "could not be judged",
}


def headline(command: str, results: Sequence[Result], prompts_changed: int = 0) -> str:
    if not results:
        return "Nothing to report"
    if command == "show" and len(results) == 1:
        return wording.label(results[0])
    tally = wording.tally(results)
    counts = {words: tally[state] for state, words in _ENDINGS.items() if state in tally}
    if command == "diff":
        changed = {"changed": counts.pop("drifted", 0), "had another prompt": prompts_changed}
        counts = {words: count for words, count in (changed | counts).items() if count}
        counts = counts or {"changed": 0}
    elif not counts:
        counts = {"passed": tally.get("pass", 0)}
        if expected := sum(each.expected for each in results):
            counts["failed as expected"] = expected
    (words, count), *rest = counts.items()
    total = wording.counted(len(results), "file" if command == "check" else "result")
    first = f"{count:,} of {total} {words}"
    return ", ".join([first, *(f"{count:,} {words}" for words, count in rest)])


def drift_causes(results: Sequence[Result]) -> str:
    """Return a sentence that counts the results for each cause of drift, or nothing."""
    counts = Counter(cause for result in results for cause in wording.causes(result).values())
    causes = (f"{cause} ({count:,})" for cause, count in counts.most_common())
    return f"Causes of drift: {'; '.join(causes)}." if counts else ""


_MOST_ROWS, _MOST_TICKS = 20, 4
_TICK_STEPS = (1, 2, 3, 4, 6, 12, 15)
_UNITS = {"day": 86_400, "hour": 3600, "minute": 60, "second": 1}


class Row(NamedTuple):
    group: Group
    cause: str
    rate: str
    counts: Sequence[int]
    """The turns that it hit in each interval. Those with no time are in none."""
    returned: Sequence[int]
    """All the model's turns that were sent back in each interval."""
    jump: Jump | None


class Losses(NamedTuple):
    rows: Sequence[Row]
    left_out: int
    times: Sequence[str]
    """When each interval starts, and when the last one ends. Empty if the traffic has no times."""
    interval: str

    @property
    def ticks(self) -> list[tuple[float, str]]:
        """A few of the times, each after its distance from the left in per cent."""
        intervals = len(self.times) - 1
        step = next(each for each in _TICK_STEPS if each * _MOST_TICKS >= intervals)
        one_day = self.times[0][:10] == self.times[-2][:10]
        labels = [each[11:] if one_day else each[5:16] for each in self.times]
        return [(100 * at / intervals, labels[at]) for at in range(0, intervals - step // 2, step)]


def losses_over_time(results: Sequence[Result]) -> Losses | None:
    """Return the worst causes, or None if there is only one loss to count."""
    found = groups(results)
    if sum(each.turns for each in found) < 2:
        return None
    span = TimelineCounter()
    for result in results:
        for each in (*result.returned_when.values(), *(e.timeline for e in result.findings)):
            for time in (each.first, each.last) if each else ():
                span.add(time)
    axis, rows = span.timeline, []
    for group in found[:_MOST_ROWS]:
        _, cause, _, rate, *_ = cells(group)
        lost = _recounted((each.timeline for each in findings_of(group, results)), axis)
        returned = _recounted((each.returned_when.get(group.model or "") for each in results), axis)
        rows.append(Row(group, cause, rate, lost, returned, jump_of(group, results)))
    times, interval = (_times(axis), _length(axis.seconds)) if axis else ([], "")
    return Losses(rows, len(found) - len(rows), times, interval)


def _recounted(timelines: Iterable[Timeline | None], axis: Timeline | None) -> list[int]:
    """Add up the timelines on the axis. Each of their intervals lies within one of its own."""
    if axis is None:
        return []
    counts, start = [0] * len(axis.counts), datetime.fromisoformat(axis.start)
    for each in filter(None, timelines):
        offset = int((datetime.fromisoformat(each.start) - start).total_seconds())
        for at, count in enumerate(each.counts):
            counts[(offset + at * each.seconds) // axis.seconds] += count
    return counts


def _times(axis: Timeline) -> list[str]:
    start, step = datetime.fromisoformat(axis.start), timedelta(seconds=axis.seconds)
    form = "%F %T" if axis.seconds < 60 else "%F %H:%M"
    return [f"{start + at * step:{form}}" for at in range(len(axis.counts) + 1)]


def _length(seconds: int) -> str:
    unit, size = next(each for each in _UNITS.items() if seconds % each[1] == 0)
    return counted(seconds // size, unit)
