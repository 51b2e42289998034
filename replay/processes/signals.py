"""Holding back Ctrl-C and SIGTERM, to act on them at a moment of our choice."""

import signal
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from queue import SimpleQueue


@contextmanager
def queued_signals() -> Iterator[SimpleQueue[int]]:
    """Within the block, SIGINT and SIGTERM are put in the queue, and have no other effect."""
    received: SimpleQueue[int] = SimpleQueue()
    with ExitStack() as restore:
        if threading.current_thread() is threading.main_thread():  # no other gets signals
            for number in (signal.SIGINT, signal.SIGTERM):
                before = signal.signal(number, lambda each, _: received.put(each))
                restore.callback(signal.signal, number, before)
        yield received


@contextmanager
def uninterrupted() -> Iterator[None]:
    """SIGINT and SIGTERM take effect once the block is over."""
    received: SimpleQueue[int] = SimpleQueue()
    try:
        with queued_signals() as received:
            yield
    finally:
        if not received.empty():
            signal.raise_signal(received.get())
