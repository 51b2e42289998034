"""Printing: the report on standard output, progress on standard error, then the exit code."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

from rich.console import Console
from rich.text import Text

from replay.model import Result

_T = TypeVar("_T")


def show(lines: Iterable[Text]) -> None:
    Console(soft_wrap=True).print(Text("\n").join(lines))


def with_progress(items: Iterable[_T], total: int) -> Iterator[_T]:
    """A bar that appears only on a terminal, and leaves no trace."""
    console = Console(stderr=True)
    if not console.is_terminal:
        yield from items
        return
    from rich import progress

    parts = (progress.BarColumn(), progress.MofNCompleteColumn(), progress.TimeElapsedColumn())
    with progress.Progress(*parts, console=console, transient=True) as bar:
        yield from bar.track(items, total)


def exit_code(results: Sequence[Result], *, strict: bool = False) -> int:
    verdicts = {result.verdict for result in results}
    if "fail" in verdicts or any(result.drift for result in results):
        return 1
    if "error" in verdicts:
        return 3
    unjudged = "inconclusive" in verdicts or (strict and "skipped" in verdicts)
    return 4 if unjudged or "pass" not in verdicts else 0
