"""The findings of checked traffic, grouped by model and cause: how many, how often, and when."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import NamedTuple

from rich.text import Text

from replay.model import Finding, Result
from replay.report.wording import columns, fault_name, styled

_ROWS = 20


class Group(NamedTuple):
    model: str | None
    kind: str
    field: str | None
    severity: str
    turns: int
    returned: int
    """How many of the model's turns came back, in all the traffic."""
    rate: float | None
    first: str | None
    last: str | None


def groups(results: Sequence[Result]) -> list[Group]:
    """Return errors before warnings, and among each the most frequent first."""
    returned, alike = Counter[str](), defaultdict[tuple[object, ...], list[Finding]](list)
    for result in results:
        returned.update(result.returned)
        for each in result.findings:
            alike[each.model, each.kind, each.field, each.severity].append(each)
    found = (_group(each, returned[each[0].model or ""]) for each in alike.values())
    return sorted(found, key=lambda each: (each.severity != "error", -each.turns))


def _group(findings: Sequence[Finding], returned: int) -> Group:
    one, turns = findings[0], sum(each.count for each in findings)
    rated = turns <= returned and all(each.rate is not None for each in findings)
    timelines = [each.timeline for each in findings if each.timeline]
    first = min((each.first for each in timelines), key=datetime.fromisoformat, default=None)
    last = max((each.last for each in timelines), key=datetime.fromisoformat, default=None)
    rate = turns / returned if rated else None
    return Group(one.model, one.kind, one.field, one.severity, turns, returned, rate, first, last)


def summary_lines(results: Sequence[Result], indent: str = "") -> Iterator[Text]:
    """Yield a table, if some loss repeats within a file."""
    if not any(each.count > 1 for result in results for each in result.findings):
        return
    found = groups(results)
    titles = ["model", "cause", "turns", "rate", "first", "last"]
    width = len(titles) if any(each.first for each in found) else titles.index("first")
    rows = [[styled(cell) for cell in cells(each)[:width]] for each in found[:_ROWS]]
    yield Text()
    yield from columns([[styled(each, "bold") for each in titles[:width]], *rows], indent)
    if more := len(found) - len(rows):
        yield styled(f"{indent}and {more} more: --json lists them all", "dim")


def cells(group: Group) -> list[str]:
    """Return the model, the cause, the turns, the rate, and the first and last times."""
    cause = fault_name(group.field, group.kind)
    cause += " (warning)" * (group.severity == "warning")
    share = "" if group.rate is None else "<0.1%" if group.rate < 0.001 else f"{group.rate:.1%}"
    rate = share and f"{share} of {group.returned:,}"
    times = (f"{each[:19]}Z" if each else "" for each in (group.first, group.last))
    return [group.model or "", cause, f"{group.turns:,}", rate, *times]
