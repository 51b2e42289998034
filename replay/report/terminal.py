"""The terminal report of `run` and `try`: a scenario × entry table, then each failure."""

import json
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import replace

from rich.text import Text

from replay.model import Drift, Finding, Result
from replay.report import cost, coverage, wording
from replay.report.advice import advice, effect, is_about_a_round
from replay.report.wording import columns, fault_name, indented, side_by_side, styled
from replay.tracking.tracker import Judged


class Commentary:
    """Reports each fault in full only once, since every later request would repeat it."""

    def __init__(self) -> None:
        self._told: set[object] = set()
        self.lost = False

    def news(self, findings: Iterable[Finding], where: str) -> Iterator[Text]:
        for finding in findings:
            about = finding.status if finding.kind == "status" else finding.field
            if (key := (finding.kind, finding.severity, about)) not in self._told:
                self._told.add(key)
                yield styled(
                    f"hopreplay: {where}: {fault_name(finding.name, finding.kind)}", "bold"
                )
                yield from (*finding_lines(finding, False), Text())

    def recorded(self, judged: Judged) -> Iterator[Text]:
        where = f"request {judged.number}"
        yield from self.news(judged.findings, where)
        if judged.failure and judged.exchange.status not in self._told:
            self._told.add(judged.exchange.status)
            yield styled(f"hopreplay: {where} got no whole answer. {judged.failure}")

    def served(self, judged: Judged) -> Iterator[Text]:
        where = f"request {judged.number}"
        self.lost |= any(each.severity == "error" for each in judged.findings)
        if lines := list(self.news(judged.findings, where)):
            yield from lines
        elif judged.findings:
            faults = ", ".join(fault_name(each.name, each.kind) for each in judged.findings)
            yield styled(f"hopreplay: {where}: {faults}, as before")
        elif judged.continues:
            yield styled(f"hopreplay: {where}: the client returned what was issued")
        else:
            note = "it holds no earlier answer, so there is no reasoning to check yet"
            yield styled(f"hopreplay: {where}: {note}", "dim")


_STYLES = {
    "pass": "green",
    "fail": "bold red",
    "error": "bold red",
    "inconclusive": "yellow",
    "skipped": "dim",
    "known": "yellow",
    "warning": "yellow",
    "drift": "bold magenta",
}
_MARKS = {"": ("", ""), "fault": ("✗ ", "bold red"), "mask": ("! ", "yellow")}


def run_report(results: Sequence[Result], *, text: bool = False) -> Iterator[Text]:
    yield from _grid(results)
    yield from _caveats(results)
    yield from cost.run_lines(results)
    yield from details(results, text=text)
    yield from (Text(), *coverage_lines(results), summary(results))


def account(
    results: Sequence[Result], command: Callable[[Result], str] = wording.replay_command
) -> str:
    """Return the details as plain text, for other reports to quote."""
    lines = (*details(results, command=command), Text(), *_caveats(results))
    lines += tuple(coverage_lines(results))
    return "\n".join(line.plain for line in lines).strip("\n")


def coverage_lines(results: Sequence[Result], indent: str = "") -> Iterator[Text]:
    """Say what came back in all these results together, and then what was not judged."""
    total = coverage.total([each.coverage for each in results])
    if line := coverage.intact(total):
        yield styled(indent + line)
    said = results[0].reason if len(results) == 1 else None
    for line, blocking in coverage.not_judged(total, said or ""):
        yield styled(indent + line, "yellow" if blocking else "dim")
    several = len({each.entry for each in results}) > 1
    lines = (coverage.not_seen(each, named=several) for each in results)
    yield from (styled(indent + line, "yellow") for line in dict.fromkeys(lines) if line)


def details(
    results: Sequence[Result],
    *,
    text: bool = False,
    command: Callable[[Result], str] = wording.replay_command,
) -> Iterator[Text]:
    def signature(result: Result) -> Hashable:
        found = (
            (f.kind, f.severity, f.hop, f.fix, f.field, f.known, f.trigger) for f in result.findings
        )
        told = result.reason, wording.intermittent(result), result.guard
        return result.entry, result.verdict, *told, *found

    for first, *rest in _grouped((each for each in results if each.findings), signature):
        word = next(each for each in wording.states(first) if each != "pass")
        yield from (Text(), _heading(first, word))
        if first.reason:
            yield indented(first.reason)
        for finding in first.findings:
            yield from finding_lines(finding, text)
        yield from guard_lines(first)
        yield from _also(rest)
        yield styled(f"  Replay it: {command(first)}", "dim")
    unjudged = (each for each in results if each.reason and not (each.findings or each.drift))
    for first, *rest in _grouped(unjudged, lambda each: (each.entry, each.reason)):
        yield from (Text(), _heading(first, first.verdict))
        yield indented(first.reason or "")
        yield from _also(rest)
    yield from drift_report(results, limit=6)


def drift_report(results: Sequence[Result], limit: int | None = None) -> Iterator[Text]:
    def signature(result: Result) -> Hashable:
        return result.entry, result.reason, repr(result.drift[:limit])

    for entry in dict.fromkeys(each.entry for each in results if each.intended):
        asked = {repr(one): one for each in results if each.entry == entry for one in each.intended}
        note = styled("changed by --at or --set, which is no drift", "dim")
        yield from (Text(), side_by_side(styled(entry, "bold"), note), Text())
        yield from columns([*map(_change_row, asked.values())], "  ")
    drifted = (each for each in results if each.drift)
    for first, *rest in _grouped(drifted, signature):
        causes = (f"{words} (cause {cause})" for cause, words in wording.causes(first).items())
        yield from (Text(), _heading(first, "drift", "; ".join(causes)), Text())
        if first.reason and not first.findings:
            yield indented(first.reason)
        rows = [*map(_change_row, first.drift[:limit])]
        yield from columns(rows, "  ")
        if more := len(first.drift) - len(rows):
            yield styled(f"  and {more} more: `hopreplay diff` shows them all", "dim")
        yield from _also(rest)


def _change_row(change: Drift) -> list[Text]:
    before, after = wording.shown(change.before), wording.shown(change.after)
    values = styled(before, "red") + " → " + styled(after, "green")
    return [styled(change.hop or "", "bold"), styled(change.path), values]


def _grid(results: Sequence[Result]) -> Iterator[Text]:
    entries = list(dict.fromkeys(each.entry for each in results))
    cells: dict[str, dict[str, Text]] = defaultdict(dict)
    for result in results:
        cells[wording.label(result)][result.entry] = verdict_cell(result)
    rows = [[styled(name, "bold") for name in ("scenario", *entries)]]
    for name, row in cells.items():
        rows.append([styled(name), *(row.get(entry, styled("·", "dim")) for entry in entries)])
    yield from columns(rows)
    yield Text()
    origins = ((entry, each) for entry, own in wording.origins(results).items() for each in own)
    yield from columns([[styled(word, "dim") for word in pair] for pair in origins])


def _caveats(results: Sequence[Result]) -> Iterator[Text]:
    said = dict.fromkeys((each.entry, words) for each in results for words in wording.caveats(each))
    yield from columns([[styled(entry, "dim"), styled(words, "yellow")] for entry, words in said])


def verdict_cell(result: Result) -> Text:
    first, *others = (each for each in wording.states(result) if each != "drift")
    loud = first in ("fail", "error")
    cell = styled(first.upper() if loud else first, _STYLES[first])
    for state in others:
        if state == "known" or not loud:
            cell += styled(f", {state}", _STYLES[state])
    for words in wording.qualifiers(result):
        cell += styled(f", {words}", "yellow")
    return cell + styled(", drift", _STYLES["drift"]) if result.drift else cell


def _heading(result: Result, word: str, about: str | None = None) -> Text:
    share = wording.intermittent(result) if word != "drift" or result.verdict == "pass" else None
    return side_by_side(
        styled(wording.title(result), "bold"),
        styled(word.upper() + (f" in {share} samples" if share else ""), _STYLES[word]),
        styled(about or wording.origin(result), "dim"),
    )


def finding_lines(finding: Finding, text: bool) -> Iterator[Text]:
    rows = []
    for row in wording.trip_rows(finding):
        sign, style = _MARKS[row.mark]
        held = json.dumps(row.text, ensure_ascii=False) if text and row.text is not None else ""
        cells = styled(row.message, "dim"), styled(row.hop, "bold"), styled(row.fields)
        rows.append([*cells, styled(sign + row.note, style), styled(held)])
    if rows:
        yield from (Text(), *columns(rows, "  "))
    yield Text()
    if outcome := wording.outcome(finding):
        yield styled(f"  {outcome}")
    prefix = "Warning: " if finding.severity == "warning" else ""
    if finding.causes:
        yield styled(f"  {prefix}{finding.detail}")
        yield styled("  Possible causes, the likeliest first:")
        yield from (styled(f"    {at}. {each}") for at, each in enumerate(finding.causes, 1))
        yield styled(f"  {advice(finding, with_causes=False)}", "bold")
    else:
        yield styled(f"  {prefix}{finding.detail} ") + styled(advice(finding), "bold")
    if finding.trigger:
        yield styled(f"  {wording.trigger(finding)}", "bold")
    yield from (styled(f"  {line}") for line in wording.places(finding))
    if finding.trial:
        facts = wording.trial_rows(finding.trial)
        yield from columns([[styled(name, "dim"), styled(said)] for name, said in facts], "    ")
    if finding.known:
        yield styled(f"  {wording.known(finding)}", _STYLES["known"])
    if finding.symptom:
        yield styled(f"  {finding.symptom}")
    if finding.jump:
        yield styled(f"  {coverage.jump(finding.jump)}", "bold")
    if extent := coverage.extent(finding):
        yield styled(f"  {extent}", "dim")


def guard_lines(result: Result) -> Iterator[Text]:
    if said := effect(result):
        yield styled(f"  {said}", "bold")


def _also(rest: Sequence[Result]) -> Iterator[Text]:
    if rest:
        names = ", ".join(wording.label(each) for each in rest[:4])
        more = f" and {len(rest) - 4} more" if len(rest) > 4 else ""
        yield styled(f"  The same in {names}{more}.", "dim")


def summary(results: Sequence[Result]) -> Text:
    counts = wording.tally(results)
    parts = (styled(f"{count} {word}", _STYLES[word]) for word, count in counts.items())
    return Text(", ").join(parts)


def _grouped(results: Iterable[Result], key: Callable[[Result], Hashable]) -> list[list[Result]]:
    groups: dict[Hashable, list[Result]] = defaultdict(list)
    for result in results:
        groups[key(result)].append(result)
    return list(groups.values())


def try_report(results: Sequence[Result], *, text: bool = False) -> Iterator[Text]:
    without_remedies = [
        replace(result, findings=tuple(replace(each, remedy=None) for each in result.findings))
        for result in results
    ]
    yield from run_report(without_remedies, text=text)
    found = [each for result in results for each in result.findings]
    errors = [each for each in found if each.severity == "error"]
    if changes := dict.fromkeys(map(_change, errors or found)):
        yield Text()
        yield styled("`hopreplay show --last` lists the requests that the app sent.", "dim")
        yield styled("What to change:", "bold")
        yield from (styled(f"  {each}") for each in changes)
    if command := next(filter(None, (each.locate_command for each in results)), None):
        yield styled("To name the function that loses it:", "bold")
        yield styled(f"  {command}")


def _change(finding: Finding) -> str:
    if finding.remedy:
        return finding.remedy
    if finding.located and finding.located.code:
        return advice(finding)
    lost = finding.kind in (*wording.LOSSES, "altered", "moved") and not is_about_a_round(finding)
    if finding.name and lost:
        return (
            f"Keep {finding.name} with the model's turn, also where you store it, and send it "
            "back exactly as it came."
        )
    return advice(finding)
