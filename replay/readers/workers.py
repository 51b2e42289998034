"""Where a log's blocks are read: in this process, in a pool of processes, or on a Dask cluster."""

import atexit
import gc
import multiprocessing
import os
import re
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from contextlib import ExitStack
from importlib import import_module
from typing import TypeVar

from replay.errors import InfrastructureError, InputError
from replay.readers.sources import Block
from replay.redaction.credentials import is_secret_name, text_secrets

_T = TypeVar("_T")
_R = TypeVar("_R")
_MOST_IN_FLIGHT = 32
_NAME = re.compile(r"""["']([\w-]{3,60})(?=\\*["'])""")


class Workers(ExitStack):
    """Runs a function on `jobs` processes, this one included."""

    def __init__(self, jobs: int = 1, dask: str | None = None) -> None:
        super().__init__()
        self.local = dask is None
        """Whether the workers can read this machine's files."""
        self._count = jobs - 1
        self._executor: Executor | None = None
        if dask is not None:
            self._connect(dask)

    def map(
        self, step: Callable[[_T], _R], items: Iterable[_T], private: Callable[[_T], bool]
    ) -> Iterator[tuple[_T, _R]]:
        """Yield each item with its result, in order, with only a few items in flight.

        An item that is `private` is never sent to a cluster.
        """
        if not self._count:
            yield from ((each, step(each)) for each in items)
            return
        executor, flying = self._executor or self.start(), deque[tuple[_T, Future[_R]]]()
        try:
            for each in items:
                has_room = sum(not future.done() for _, future in flying) < 2 * self._count + 2
                if has_room and (self.local or not private(each)):
                    flying.append((each, executor.submit(step, each)))
                else:  # waiting for workers that are behind or still starting would only lose time
                    flying.append((each, Future()))
                    flying[-1][1].set_result(step(each))
                if flying[0][1].done() or len(flying) > _MOST_IN_FLIGHT:
                    yield flying[0][0], flying.popleft()[1].result()
            while flying:
                yield flying[0][0], flying.popleft()[1].result()
        except BrokenExecutor:
            raise InfrastructureError("a worker was killed, perhaps for lack of memory") from None
        finally:
            for _, future in flying:
                future.cancel()

    def started(self) -> "Workers":
        """Start the pool now, if there is to be one. Otherwise it starts when first needed."""
        if self._count and not self._executor:
            self.start()
        return self

    def start(self, prepare: Callable[[], object] = int) -> Executor:
        """Start a pool that ignores Ctrl-C. It starts soonest before this process has threads."""
        # A fork has nothing to import, but is safe only on Linux, and with a single thread.
        forks = sys.platform == "linux" and threading.active_count() == 1
        context = multiprocessing.get_context("fork" if forks else "spawn")
        self._executor = ProcessPoolExecutor(self._count, context, _set_up, (gc.get_threshold(),))
        self.callback(self._executor.shutdown, cancel_futures=True)
        # They inherit the mask. Otherwise, Ctrl-C during their imports would print a traceback.
        before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        try:
            for _ in range(self._count):
                self._executor.submit(prepare)
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)
        return self._executor

    def _connect(self, address: str) -> None:
        try:
            distributed = import_module("distributed")
        except ImportError:
            raise InputError("--dask needs an extra: pip install 'hopreplay[dask]'") from None
        try:
            client = self.enter_context(distributed.Client(address, timeout=10))
        except (OSError, ValueError) as error:
            raise InfrastructureError(f"can't reach Dask's scheduler: {error}") from None
        self._count = sum(client.nthreads().values())
        if not self._count:
            raise InfrastructureError("the Dask cluster has no workers")
        self._executor = client.get_executor(pure=False)


def _set_up(thresholds: tuple[int, int, int]) -> None:
    """Make a worker ignore Ctrl-C, and collect garbage as seldom as the command does."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    gc.set_threshold(*thresholds)
    atexit.register(gc.freeze)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    """After a `kill -9`, a worker would wait for ever, and keep the command's output open."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def may_hold_a_key(block: Block) -> bool:
    """Return whether a block names a credential, in any layout, or has what looks like one."""
    text = block.read().decode(errors="replace")
    return any(map(is_secret_name, set(_NAME.findall(text)))) or any(text_secrets(text))
