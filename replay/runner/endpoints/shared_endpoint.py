"""What the entries of one endpoint share during a run, and the lock that makes runs take turns."""

import threading
from collections.abc import Callable
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from replay.config.project import Project, Target
from replay.errors import Inconclusive, InfrastructureError
from replay.files.writing import state_folder
from replay.model import Scenario
from replay.runner.options import Driver, Observed, Options

if TYPE_CHECKING:
    from replay.runner.endpoints.endpoint import Endpoint

_LONGEST_WAIT_SECONDS = 3600


def hold(stack: ExitStack, root: Path, entry: str, notify: Callable[[str], None]) -> None:
    """Lock `entry` until `stack` closes. The system frees the lock of a killed run."""
    from filelock import FileLock, Timeout  # it loads asyncio, which a replay does without

    lock = FileLock(state_folder(root) / f"{entry}.lock", thread_local=False)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        notify(f"waiting for another run of {entry}")
        try:
            lock.acquire(timeout=_LONGEST_WAIT_SECONDS)
        except Timeout:
            waited = f"another run in {root} has held {entry} for {_LONGEST_WAIT_SECONDS:g} s"
            raise InfrastructureError(f"{waited}. Stop it, or let it finish") from None
    stack.callback(lock.release)


class SharedEndpoint(ExitStack):
    """A direct entry's endpoint, opened when it is first needed."""

    def __init__(self, project: Project, target: Target, options: Options) -> None:
        super().__init__()
        self._opening = threading.Lock()
        self.project, self.target, self.options = project, target, options

    def endpoint(self) -> "Endpoint":
        with self._opening:
            opened = self._opened
        if isinstance(opened, Exception):
            raise opened
        return opened

    def scripting(self, driver: Driver) -> Driver:
        """Return a driver that has the scripted engine play each scenario while `driver` runs."""

        def play(scenario: Scenario) -> Observed:
            server = self.endpoint().scripted
            assert server
            with server.playing(scenario) as played:
                observed = driver(scenario)
            return observed._replace(recording=played.concluded(observed.recording))

        return play

    @cached_property
    def _opened(self) -> "Endpoint | InfrastructureError | Inconclusive":
        from replay.runner.endpoints.endpoint import open_endpoint

        entry = self.target.entry
        if entry.container or entry.process:  # two would compete for the GPU
            hold(self, self.project.root, self.target.entry_name, self.options.notify)
        try:
            return open_endpoint(self, self.target, self.project.root, self.options)
        except (InfrastructureError, Inconclusive) as error:
            return error
