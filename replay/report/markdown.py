"""Markdown for a pull request or a job summary: each entry, what did not pass, and why."""

import re
from collections.abc import Iterable, Sequence

from replay.model import Result
from replay.report import coverage, terminal, wording
from replay.report.text import inert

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
    if notable or total.unjudged:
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
        text = f"{text[:_MOST_ACCOUNT]}\n… The rest is in the output of `hopreplay run`."
    fence = _ticks(text, 3)
    return f"{fence}text\n{text}\n{fence}"


def _ticks(text: str, least: int) -> str:
    return "`" * max(least, 1 + max(map(len, re.findall("`+", text)), default=0))
