"""What `record` and `serve` share: standard error, and the signals that end them."""

import signal
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from queue import SimpleQueue

from rich.console import Console
from rich.text import Text

from replay.report.text import styled


def show(lines: Iterable[Text]) -> None:
    if listed := list(lines):
        Console(stderr=True, soft_wrap=True).print(Text("\n").join(listed))


def say(sentence: str) -> None:
    with suppress(OSError):
        show([styled(f"hopreplay: {sentence}")])


@contextmanager
def signals() -> Iterator[SimpleQueue[int]]:
    """Within the block, Ctrl-C and SIGTERM only join a queue."""
    received: SimpleQueue[int] = SimpleQueue()
    with ExitStack() as restore:
        for number in (signal.SIGINT, signal.SIGTERM):
            before = signal.signal(number, lambda each, _: received.put(each))
            restore.callback(signal.signal, number, before)
        yield received
