"""Printing on standard error, for the commands that listen until Ctrl-C."""

from collections.abc import Iterable
from contextlib import suppress

from rich.console import Console
from rich.text import Text

from replay.report.text import styled


def show(lines: Iterable[Text]) -> None:
    if listed := list(lines):
        Console(stderr=True, soft_wrap=True).print(Text("\n").join(listed))


def say(sentence: str) -> None:
    with suppress(OSError):
        show([styled(f"hopreplay: {sentence}")])
