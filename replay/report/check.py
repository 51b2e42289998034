"""The terminal report of `check`. Its length does not grow with the number of files."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from rich.text import Text

from replay.model import Finding, Result
from replay.model.result import Jump
from replay.report import coverage, terminal, wording
from replay.report.wording import columns, fault_name, side_by_side, styled
from replay.tracking.over_time import JumpFinder

_MOST_GROUPS = 20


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
    name: str | None
    """What a report calls the field."""


def groups(results: Sequence[Result]) -> list[Group]:
    """Return errors before warnings, and among each the most frequent first."""
    returned, alike = Counter[str](), defaultdict[tuple[object, ...], list[Finding]](list)
    for result in results:
        returned.update(result.returned)
        for each in result.findings:
            alike[_cause(each)].append(each)
    found = (_group(each, returned[each[0].model or ""]) for each in alike.values())
    return sorted(found, key=lambda each: (each.severity != "error", -each.turns))


def _group(findings: Sequence[Finding], returned: int) -> Group:
    one, turns = findings[0], sum(each.count for each in findings)
    rated = turns <= returned and all(each.rate is not None for each in findings)
    timelines = [each.timeline for each in findings if each.timeline]
    first = min((each.first for each in timelines), key=datetime.fromisoformat, default=None)
    last = max((each.last for each in timelines), key=datetime.fromisoformat, default=None)
    rate = turns / returned if rated else None
    return Group(*_cause(one), turns, returned, rate, first, last, one.name)


def _cause(finding: Finding) -> tuple[str | None, str, str | None, str]:
    """Return what the findings of one group share, as a `Group` begins."""
    return finding.model, finding.kind, finding.field, finding.severity


def findings_of(group: Group, results: Sequence[Result]) -> list[Finding]:
    return [each for result in results for each in result.findings if _cause(each) == group[:4]]


def jump_of(group: Group, results: Sequence[Result]) -> Jump | None:
    """Return the group's earliest jump, within a file or from one file to the next."""
    jumps = [each.jump for each in findings_of(group, results) if each.jump]
    between = _jump_between_files(group, results)
    if between and all(each.where.file != between.where.file for each in jumps):
        jumps.append(between)
    return min(jumps, key=lambda each: each.where.time or "", default=None)


def _jump_between_files(group: Group, results: Sequence[Result]) -> Jump | None:
    """Only files that follow each other in time can show one."""
    model, finder, number = group.model or "", JumpFinder(), 1
    timed = [each for each in results if model in each.returned_when]
    timed.sort(key=lambda each: each.returned_when[model].first)
    spans = [each.returned_when[model] for each in timed]
    if not group.rate or any(one.last > later.first for one, later in pairwise(spans)):
        return None
    for result in timed:
        if own := findings_of(group, [result]):
            lost = sum(each.count for each in own)
            finder.add(number, own[0].where[0], lost, result.returned[model])
        number += result.returned[model]
    return finder.jump


def summary_lines(results: Sequence[Result], indent: str = "") -> Iterator[Text]:
    """Yield a table, if some loss repeats within a file."""
    if not any(each.count > 1 for result in results for each in result.findings):
        return
    found = groups(results)
    titles = ["model", "cause", "turns", "rate", "first", "last"]
    width = len(titles) if any(each.first for each in found) else titles.index("first")
    rows = [[styled(cell) for cell in cells(each)[:width]] for each in found[:_MOST_GROUPS]]
    yield Text()
    yield from columns([[styled(each, "bold") for each in titles[:width]], *rows], indent)
    if more := len(found) - len(rows):
        yield styled(f"{indent}and {more} more: --json lists them all", "dim")
    for group in found[:_MOST_GROUPS] if len(results) > 1 else ():  # one file's findings tell it
        if jump := jump_of(group, results):
            yield styled(
                f"{indent}{', '.join(filter(None, cells(group)[:2]))}. {coverage.jump(jump)}"
            )


def cells(group: Group) -> list[str]:
    """Return the model, the cause, the turns, the rate, and the first and last times."""
    cause = fault_name(group.name, group.kind)
    if group.severity == "warning":
        cause += " (warning)"
    rate = "" if group.rate is None else f"{wording.percent(group.rate)} of {group.returned:,}"
    times = (f"{each[:19]}Z" if each else "" for each in (group.first, group.last))
    return [group.model or "", cause, f"{group.turns:,}", rate, *times]


_FAULTS, _NAMED, _ROWS = 3, 3, 20
_WORST_FIRST = ("fail", "error", "inconclusive", "pass", "skipped")


def check_report(results: Sequence[Result], *, text: bool = False) -> Iterator[Text]:
    """Yield one file in full. For several, yield a few failures in full, and then a table."""
    if len(results) == 1:
        yield from _alone(results[0], text)
        yield from summary_lines(results, "  ")
        return
    ranked = sorted(
        results, key=lambda each: (not _notable(each), _WORST_FIRST.index(each.verdict))
    )
    faults = {gist(each): each for each in reversed(ranked) if each.verdict == "fail"}
    shown = sorted(faults.values(), key=lambda each: (not each.findings[0].trip, each.file))
    for result in shown[:_FAULTS]:
        yield from (*_alone(result, text), Text())
    listed = ranked if len(ranked) <= _ROWS else list(filter(_notable, ranked))
    yield from _table(listed)
    yield from _counted(ranked[len(listed) :])
    yield from summary_lines(results)
    yield from (Text(), *terminal.coverage_lines(results), terminal.summary(results))
    if any(each.findings for each in results):
        yield styled("`hopreplay check FILE` shows one file in full.", "dim")


def left_out_line(paths: Sequence[Path]) -> Text:
    """Count what was in the folders and gave no result, and name a few."""
    count = "1 file or folder" if len(paths) == 1 else f"{len(paths):,} files or folders"
    names = ", ".join(map(str, paths[:_NAMED])) + (" and others" if paths[_NAMED:] else "")
    return styled(f"Left out {count}, as hidden or not traffic: {names}", "dim")


def _alone(result: Result, text: bool) -> Iterator[Text]:
    parts = styled(wording.label(result), "bold"), terminal.verdict_cell(result)
    yield side_by_side(*parts, styled(wording.origin(result), "dim"))
    for finding in result.findings:
        yield from terminal.finding_lines(finding, text)
    yield from terminal.guard_lines(result)
    for sentence in filter(None, (result.reason, *wording.caveats(result))):
        yield from (styled(f"  {line}") for line in sentence.splitlines())
    if accounted := list(terminal.coverage_lines([result], "  ")):
        if result.findings:
            yield Text()
        yield from accounted


def _table(results: Sequence[Result]) -> Iterator[Text]:
    """Yield a limited number of rows for each verdict, so that none crowds out another."""
    rows, counts = [], Counter[str]()
    for result in results:
        counts[result.verdict] += 1
        if counts[result.verdict] <= _ROWS:
            cells = styled(wording.label(result)), styled(_contract(result), "dim")
            rows.append([terminal.verdict_cell(result), *cells, styled(gist(result))])
    if rows:
        yield from columns(
            [[styled(n, "bold") for n in ("result", "file", "contract", "why")], *rows]
        )
    for verdict, count in counts.items():
        if count > _ROWS:
            yield styled(f"and {count - _ROWS} more ({verdict}): --json lists them all", "dim")


def _counted(results: Sequence[Result]) -> Iterator[Text]:
    passed = Counter(_contract(each) for each in results if each.verdict == "pass")
    skipped = Counter(wording.headline(each) for each in results if each.verdict != "pass")
    if results:
        yield Text()
    if passed:
        contracts = ", ".join(f"{name} ({count})" for name, count in passed.most_common())
        yield styled(f"{passed.total()} passed with no finding. By contract: {contracts}")
    for reason, count in skipped.most_common():
        yield styled(f"{count} skipped, {reason}", "dim")


def _notable(result: Result) -> bool:
    noted = result.findings or wording.caveats(result)
    return bool(noted) or result.verdict not in ("pass", "skipped")


def _contract(result: Result) -> str:
    return (
        str(result.provenance.get("contract", "")).replace("unknown", "none").replace(", ", " + ")
    )


def gist(result: Result) -> str:
    """Return what is wrong with a file, short enough for a table."""
    said = result.findings and result.verdict in ("inconclusive", "skipped")
    notes = ["" if said else (result.reason or "").partition("\n")[0]]
    if result.verdict == "pass":
        notes += (each.partition(". ")[0] for each in wording.caveats(result))
    for finding in result.findings[:1]:
        what = next((seen.note for seen in reversed(finding.trip) if seen.note), finding.detail)
        what = what.removeprefix("No issued value was lost. ").partition(". ")[0].rstrip(".")
        if finding.kind == "parameter" and finding.field and finding.field not in what:
            what += f" ({finding.field})"
        mixed = len(finding.statuses) > 1
        if mixed:
            what += f", answered {wording.statuses(finding)}"
        elif finding.count > 1:
            what += f", in {finding.count:,} turns"
        refused = not mixed and (finding.status or 0) >= 400
        notes.insert(0, f"{finding.status}: {what}" if refused else what)
    return "; ".join(filter(None, notes))
