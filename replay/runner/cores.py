"""The processes that share the replay of a large offline suite."""

import os
from contextlib import ExitStack
from importlib import import_module

from replay.readers.workers import Workers

_FILES_PER_CORE = 250
"""A spawned process takes about as long to start as 150 scenario files take to replay."""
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
        if self._workers is None:  # they get ready while the scenarios are read
            self._workers = self.enter_context(Workers(count))
            _import_replay()
            self._workers.start(_import_replay)
        return self._workers


def _import_replay() -> None:
    """Import what a replay needs. Done before a fork, it serves every process."""
    import_module("replay.runner.suite")
    import_module("replay.runner.direct")
