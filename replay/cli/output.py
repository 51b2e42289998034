"""Printing: the report on standard output, progress on standard error, then the exit code."""

import threading
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, suppress
from typing import TypeVar

import click
from rich.console import Console
from rich.text import Text

from replay.model import Result
from replay.report.wording import inert, styled


def show_on_stderr(lines: Iterable[Text]) -> None:
    if listed := list(lines):
        Console(stderr=True, soft_wrap=True).print(Text("\n").join(listed))


def say(sentence: str) -> None:
    with suppress(OSError):
        show_on_stderr([styled(f"hopreplay: {sentence}")])


_T = TypeVar("_T")
_QUIET_SECONDS = 15


def show(lines: Iterable[Text]) -> None:
    Console(soft_wrap=True).print(Text("\n").join(lines))


def warn(notes: Iterable[str]) -> None:
    for note in notes:
        click.echo(f"hopreplay: {inert(note)}", err=True)


class Progress(ExitStack):
    """On a terminal, a bar that leaves no trace. Elsewhere, a line now and then in a long run."""

    def __init__(self, total: int | None = None) -> None:
        super().__init__()
        console = Console(stderr=True)
        self._bar, self._doing = None, ""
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
        else:
            over = threading.Event()
            teller = threading.Thread(target=self._tell, args=(over,), daemon=True)
            teller.start()
            self.callback(teller.join)
            self.callback(over.set)

    def _tell(self, over: threading.Event) -> None:
        start = time.monotonic()
        while not over.wait(_QUIET_SECONDS):
            if self._doing:
                line = f"hopreplay: after {time.monotonic() - start:.0f} s: {inert(self._doing)}"
                click.echo(line, err=True)

    def say(self, doing: str) -> None:
        self._doing = doing
        if self._bar:
            self._bar.update(self._task, description=inert(doing))

    def count(self, items: Iterable[_T]) -> Iterator[_T]:
        for item in items:
            if self._bar:
                self._bar.advance(self._task)
            yield item


def exit_code(results: Sequence[Result], *, strict: bool = False, fail_on: str = "error") -> int:
    """Return 1 for a failure or drift, else 3 for an error, else 4 if a result is undecided."""
    if any(result.fails(fail_on) for result in results):
        return 1
    verdicts = {"pass" if result.expected else result.verdict for result in results}
    if "error" in verdicts:
        return 3
    unjudged = "inconclusive" in verdicts or (strict and "skipped" in verdicts)
    return 4 if unjudged or "pass" not in verdicts else 0
