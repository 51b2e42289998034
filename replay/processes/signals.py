"""Finishing a step that Ctrl-C must not cut in half."""

import signal
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager


@contextmanager
def uninterrupted() -> Iterator[None]:
    """SIGINT and SIGTERM take effect once the block is over."""
    held: list[int] = []
    try:
        with ExitStack() as restore:
            if threading.current_thread() is threading.main_thread():  # no other gets signals
                for number in (signal.SIGINT, signal.SIGTERM):
                    before = signal.signal(number, lambda received, _: held.append(received))
                    restore.callback(signal.signal, number, before)
            yield
    finally:
        if held:
            signal.raise_signal(held[0])
