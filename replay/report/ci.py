"""Report files for CI: JUnit XML, Markdown for a pull request or a job summary, and the page."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Literal
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

from replay.commands.reading import Reading
from replay.files.writing import write_atomically
from replay.model import Result
from replay.report import coverage, terminal, wording
from replay.report.commands import without_conversation
from replay.report.wording import inert

_COUNTED = {"tests": "testcase", "failures": "failure", "errors": "error", "skipped": "skipped"}


def as_junit(results: Sequence[Result], *, strict: bool = False, fail_on: str = "error") -> str:
    root = Element("testsuites", name="hopreplay")
    for entry in dict.fromkeys(each.entry for each in results):
        suite = SubElement(root, "testsuite", name=inert(entry))
        suite.extend([_case(each, strict, fail_on) for each in results if each.entry == entry])
    for group in (root, *root):
        for name, tag in _COUNTED.items():
            group.set(name, str(len(group.findall(f".//{tag}"))))
    ElementTree.indent(root)
    return f'<?xml version="1.0" encoding="utf-8"?>\n{ElementTree.tostring(root, "unicode")}\n'


def _case(result: Result, strict: bool, fail_on: str) -> Element:
    name, entry = inert(wording.label(result)), inert(result.entry)
    case = Element("testcase", name=name, classname=f"hopreplay.{entry}")
    account = terminal.account([result])
    if tag := _tag(result, strict, fail_on):
        passes = result.verdict == "pass" or result.expected
        states = wording.states(result)
        kind = "known" if passes and tag == "skipped" else states[-1 if passes else 0]
        SubElement(case, tag, type=kind, message=inert(wording.headline(result))).text = account
    if result.verdict == "pass":  # a warning's account already says where the answers came from
        origin = "" if wording.headline(result) else inert(wording.origin(result))
        SubElement(case, "system-out").text = "\n".join(filter(None, (origin, account)))
    return case


def _tag(result: Result, strict: bool, fail_on: str) -> str | None:
    if result.fails(fail_on):
        return "failure"
    if result.expected or (result.verdict == "skipped" and not strict):
        return "skipped"
    return None if result.verdict == "pass" else "error"


# A comment on a GitHub pull request holds 65,536 characters.
_MOST_ROWS, _MOST_CELL, _MOST_ACCOUNT = 30, 200, 20_000


def as_markdown(results: Sequence[Result]) -> str:
    blocks = [f"### hopreplay: {_tally(results) or 'nothing ran'}"]
    if results:
        entries = dict.fromkeys(each.entry for each in results)
        rows = (_entry([each for each in results if each.entry == name]) for name in entries)
        blocks.append(table(("entry", "results", "answers from"), rows))
    total = coverage.total([each.coverage for each in results])
    if intact := coverage.intact(total):
        blocks.append(f"{intact}.")
    if notable := sorted((each for each in results if wording.headline(each)), key=_rank):
        blocks.append(table(("scenario", "result", "why"), map(_row, notable[:_MOST_ROWS])))
        if more := len(notable[_MOST_ROWS:]):
            blocks.append(f"And {more} more.")
    if notable or total.unjudged or any(map(coverage.not_seen, results)):
        blocks.append(fenced(terminal.account(sorted(results, key=_rank))))
    return "\n\n".join(blocks) + "\n"


def _rank(result: Result) -> tuple[bool, bool]:
    mild = result.expected or result.verdict in ("pass", "skipped")
    return mild and not result.drift, result.verdict == "skipped"


def _tally(results: Sequence[Result]) -> str:
    return ", ".join(f"{count} {state}" for state, count in wording.tally(results).items())


def _entry(results: Sequence[Result]) -> Sequence[str]:
    origins = dict.fromkeys(wording.origin(each) for each in results if each.exchanges)
    origins |= dict.fromkeys(words for each in results for words in wording.caveats(each))
    return literal(results[0].entry), _tally(results), "<br>".join(map(literal, origins))


def _row(result: Result) -> Sequence[str]:
    states = ", ".join([*wording.states(result), *wording.qualifiers(result)])
    return literal(wording.title(result)), states, literal(wording.headline(result))


def table(heads: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (heads, ["---"] * len(heads), *rows))


def literal(text: str) -> str:
    """Return a code span. In escaped text, GitHub would still link a URL or notify a @team."""
    short = inert(text if len(text) <= _MOST_CELL else f"{text[:_MOST_CELL]}…")
    cell, ticks = short.replace("\n", " ").replace("|", "\\|"), _ticks(short, 1)
    return f"{ticks} {cell} {ticks}"


def fenced(text: str) -> str:
    if len(text) > _MOST_ACCOUNT:
        text = f"{text[:_MOST_ACCOUNT]}\n… The rest is in the command's own output."
    fence = _ticks(text, 3)
    return f"{fence}text\n{text}\n{fence}"


def _ticks(text: str, least: int) -> str:
    return "`" * max(least, 1 + max(map(len, re.findall("`+", text)), default=0))


def write_reports(
    readings: Sequence[Reading],
    junit: Path | None,
    markdown: Path | None,
    html: Path | None,
    *,
    text: bool,
    fail_on: str,
    strict: bool = False,
) -> None:
    results = [without_conversation(each).result for each in readings]
    if junit:
        write_atomically(junit, as_junit(results, strict=strict, fail_on=fail_on))
    if markdown:
        write_atomically(markdown, as_markdown(results))
    if html:
        from replay.report.html import as_html

        write_atomically(html, as_html(_command_of(results), readings, text=text))


def _command_of(results: Sequence[Result]) -> Literal["run", "try", "parsers"]:
    """Return the command that gave the results. Only those of `run` have no line of their own."""
    line = next((each.command for each in results if each.command), "")
    if line.startswith("hopreplay try "):
        return "try"
    return "parsers" if line.startswith("hopreplay parsers ") else "run"
