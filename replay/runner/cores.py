"""The processes that share the replay of a large offline suite."""

import atexit
import gc
import os
import signal
from contextlib import ExitStack
from importlib import import_module

from replay.readers.workers import Workers

_FILES_PER_CORE = 250
"""A process takes about as long to start as 150 scenario files take to replay."""
_MOST_CORES = 8
"""More would only wait for the first, which collects every outcome."""


class Cores(ExitStack):
    """Starts the processes for the first suite that is large enough, and keeps them for the run."""

    def __init__(self, jobs: int | None = None) -> None:
        super().__init__()
        self._most = min(os.cpu_count() or 1, jobs or _MOST_CORES, _MOST_CORES)
        self._workers: Workers | None = None

    def workers_for(self, files: int) -> Workers | None:
        """Return the workers, or None if one process replays this many files as quickly."""
        count = min(self._most, files // _FILES_PER_CORE)
        if count < 2:
            return None
        self._workers = self._workers or self.enter_context(_Replayers(count))
        return self._workers


class _Replayers(Workers):
    """Workers that start at once, so that they get ready while the scenarios are read."""

    def __enter__(self) -> "_Replayers":
        executor = self._start()
        # They inherit the mask. Otherwise, Ctrl-C during their imports would print a traceback.
        before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        try:
            for _ in range(self._count):
                executor.submit(_get_ready, gc.get_threshold())
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)
        return self


def _get_ready(thresholds: tuple[int, int, int]) -> None:
    """Collect garbage as seldom as the command does, and import what a replay needs."""
    gc.set_threshold(*thresholds)
    atexit.register(gc.freeze)
    import_module("replay.runner.suite")
    import_module("replay.runner.direct")
