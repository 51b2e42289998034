"""The reports of `template`, for the terminal and as JSON."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict

from rich.text import Text

from replay.model import JSON
from replay.model.template import TemplateResult
from replay.report.wording import columns, side_by_side, styled
from replay.templates.verdict import Comparison, flat

ALIASES = (
    "Each key was tried alone on the bare template, with thinking on. "
    "A server or transformers may alias one key to another first."
)
_LABELS = {
    "verdict": "verdict",
    "reads": "reads",
    "also_reads": "also reads",
    "within_turn": "reasoning kept within a tool turn",
    "after_turn": "reasoning kept after it",
    "stable_within_turn": "earlier messages unchanged within it",
    "stable_after_turn": "earlier messages unchanged after it",
    "null_content": "content: null",
    "missing_content": "no content key",
    "empty_content": 'content: ""',
    "text_content": "text beside a call",
    "string_arguments": "arguments as a string",
    "object_arguments": "arguments as an object",
    "no_reasoning": "a call with no reasoning",
}
_STYLES = {"fail": "bold red", "error": "bold red", "inconclusive": "yellow", "pass": "green"}
_DIFF_STYLES = {"+": "green", "-": "red"}
_DIFF_LINES, _DIFF_WIDTH = 80, 2000


def as_json(results: Sequence[TemplateResult], comparison: Comparison | None) -> str:
    compared = comparison and {
        "before": comparison.before,
        "after": comparison.after,
        "facts": [
            {"fact": name, "before": before, "after": after}
            for name, (before, after) in comparison.facts.items()
        ],
        "prompt": comparison.prompt,
    }
    listed = [*map(_of_result, results)]
    report = {"version": 1, "results": listed, "comparison": compared, "note": ALIASES}
    return json.dumps(report, indent=2)


def _of_result(result: TemplateResult) -> JSON:
    return {
        "file": result.file,
        "origin": result.template and result.template.origin,
        "name": result.template and result.template.name,
        "verdict": result.verdict,
        "reason": result.reason,
        "findings": [asdict(each) | {"fix": "endpoint"} for each in result.findings],
    } | flat(result.facts)


def template_report(
    results: Sequence[TemplateResult], comparison: Comparison | None
) -> Iterator[Text]:
    """Yield one or two templates in full, and more than that as a table."""
    if len(results) <= 2:
        for result in results:
            yield from (*_in_full(result), Text())
    else:
        yield from (*_table(results), Text())
    if comparison:
        yield from (*_compared(comparison), Text())
    if any(each.verdict != "error" for each in results):
        yield styled(ALIASES, "dim")
    if len(results) > 2:
        yield styled("`hopreplay template PATH` shows one in full, with what to do.", "dim")
    counts = Counter[str](each.verdict for each in results)
    yield Text(", ").join(styled(f"{counts[v]} {v}", _STYLES[v]) for v in _STYLES if counts[v])


def _verdict(result: TemplateResult) -> Text:
    loud = result.verdict in ("fail", "error")
    cell = styled(result.verdict.upper() if loud else result.verdict, _STYLES[result.verdict])
    return cell + styled(", warning", "yellow") if result.findings and not loud else cell


def _said(value: JSON) -> str:
    if isinstance(value, list):
        return ", ".join(value) or "nothing"
    return {True: "yes", False: "no", None: "not known"}.get(value) or str(value)


def _in_full(result: TemplateResult) -> Iterator[Text]:
    parts = [styled(result.file, "bold"), _verdict(result)]
    if template := result.template:
        about = (template.origin != result.file and template.origin, template.name)
        parts.append(styled(", ".join(each for each in about if each), "dim"))
    yield side_by_side(*parts)
    if result.facts.forms:
        facts = flat(result.facts).items()
        shown = [(name, value) for name, value in facts if name != "also_reads" or value]
        rows = [[styled(_LABELS[name]), styled(_said(value))] for name, value in shown]
        yield from (Text(), *columns(rows, "  "))
    for finding in result.findings:
        mark, style = ("✗", "bold red") if finding.severity == "error" else ("!", "yellow")
        yield from (Text(), styled(f"  {mark} {finding.kind}: {finding.detail}", style))
        yield from (styled(f"    {line}") for line in (finding.error, finding.advice) if line)
    if result.reason:
        yield from (Text(), styled(f"  {result.reason}"))


def _table(results: Sequence[TemplateResult]) -> Iterator[Text]:
    rows = [[styled(name, "bold") for name in ("result", "file", "reads", "why")]]
    for result in sorted(results, key=lambda each: list(_STYLES).index(each.verdict)):
        reason = result.reason or ""
        if result.verdict == "inconclusive":
            reason = reason.partition(". ")[0] + "."
        why = " ".join(filter(None, (reason, *(each.detail for each in result.findings))))
        reads = ", ".join(result.facts.reads)
        rows.append([_verdict(result), styled(result.file), styled(reads), styled(why)])
    return columns(rows)


def _compared(comparison: Comparison) -> Iterator[Text]:
    yield styled(f"From {comparison.before} to {comparison.after}", "bold")
    rows = [
        [styled(_LABELS[name]), styled(_said(before)), styled(f"→ {_said(after)}")]
        for name, (before, after) in comparison.facts.items()
    ]
    yield from columns(rows, "  ") if rows else [styled("  No fact differs.")]
    yield Text()
    yield styled("  The prompt differs:" if comparison.prompt else "  The prompt is the same.")
    for line in comparison.prompt[:_DIFF_LINES]:
        cut = line if len(line) <= _DIFF_WIDTH else f"{line[:_DIFF_WIDTH]}…"
        yield styled(f"  {cut}", _DIFF_STYLES.get(line[0], "dim"))
    if (more := len(comparison.prompt) - _DIFF_LINES) > 0:
        yield styled(f"  and {more} more lines: --json lists them all", "dim")
