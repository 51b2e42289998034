"""Printing: the report on standard output, progress on standard error, then the exit code."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from typing import TypeVar

from rich.console import Console
from rich.text import Text

from replay.model import Result
from replay.report.text import inert

_T = TypeVar("_T")


def show(lines: Iterable[Text]) -> None:
    Console(soft_wrap=True).print(Text("\n").join(lines))


class Progress(ExitStack):
    """A bar that appears only on a terminal, and leaves no trace."""

    def __init__(self, total: int | None = None) -> None:
        super().__init__()
        console = Console(stderr=True)
        self._bar = None
        if console.is_terminal:
            from rich import progress

            parts = (
                progress.BarColumn(),
                progress.MofNCompleteColumn(),
                progress.TimeElapsedColumn(),
            )
            doing = progress.TextColumn("{task.description}", markup=False)
            bar = progress.Progress(*parts, doing, console=console, transient=True)
            self._task = bar.add_task("", total=total)
            self._bar = self.enter_context(bar)

    def say(self, doing: str) -> None:
        if self._bar:
            self._bar.update(self._task, description=inert(doing))

    def count(self, items: Iterable[_T]) -> Iterator[_T]:
        for item in items:
            if self._bar:
                self._bar.advance(self._task)
            yield item


def exit_code(results: Sequence[Result], *, strict: bool = False) -> int:
    verdicts = {result.verdict for result in results}
    if "fail" in verdicts or any(result.drift for result in results):
        return 1
    if "error" in verdicts:
        return 3
    unjudged = "inconclusive" in verdicts or (strict and "skipped" in verdicts)
    return 4 if unjudged or "pass" not in verdicts else 0
