"""The top of the page: its first lines, and a log's findings counted over time."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from replay.model import Result
from replay.model.result import Timeline
from replay.report import wording
from replay.report.check import Group, cells, groups
from replay.report.wording import counted
from replay.tracking.tally import TimelineCounter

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
    counts = Counter(
        cause for result in results for cause in dict.fromkeys(each.cause for each in result.drift)
    )
    causes = (f"{wording.CAUSES[cause]} ({count:,})" for cause, count in counts.most_common())
    return f"Causes of drift: {'; '.join(causes)}." if counts else ""


_MOST_ROWS = 20
_UNITS = {"day": 86_400, "hour": 3600, "minute": 60, "second": 1}


class Row(NamedTuple):
    group: Group
    cause: str
    rate: str
    counts: Sequence[int]
    """The turns that it hit in each interval. Those with no time are in none."""


class Losses(NamedTuple):
    rows: Sequence[Row]
    left_out: int
    times: Sequence[str]
    """When each interval starts, and when the last one ends. Empty if the traffic has no times."""
    interval: str


def losses_over_time(results: Sequence[Result]) -> Losses | None:
    """Return the worst causes, or None if there is only one loss to count."""
    found = groups(results)
    if sum(each.turns for each in found) < 2:
        return None
    timelines, span = defaultdict[Hashable, list[Timeline]](list), TimelineCounter()
    for each in (finding for result in results for finding in result.findings):
        if each.timeline:
            timelines[each.model, each.kind, each.name, each.severity].append(each.timeline)
            span.add(each.timeline.first)
            span.add(each.timeline.last)
    axis, rows = span.timeline, []
    for group in found[:_MOST_ROWS]:
        _, cause, _, rate, *_ = cells(group)
        own = timelines[group.model, group.kind, group.field, group.severity]
        rows.append(Row(group, cause, rate, _recounted(own, axis) if axis else ()))
    times, interval = (_times(axis), _length(axis.seconds)) if axis else ([], "")
    return Losses(rows, len(found) - len(rows), times, interval)


def _recounted(timelines: Sequence[Timeline], axis: Timeline) -> list[int]:
    """Add up the timelines on the axis. Each of their intervals lies within one of its own."""
    counts, start = [0] * len(axis.counts), datetime.fromisoformat(axis.start)
    for each in timelines:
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
