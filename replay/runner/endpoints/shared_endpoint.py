"""What the entries of one endpoint share during a run."""

import threading
from contextlib import ExitStack
from functools import cached_property
from typing import TYPE_CHECKING

from replay.config.project import Project, Target
from replay.errors import InfrastructureError
from replay.runner.options import Options

if TYPE_CHECKING:
    from replay.runner.endpoints.endpoint import Endpoint


class SharedEndpoint(ExitStack):
    """A direct entry's endpoint, opened when it is first needed."""

    def __init__(self, project: Project, target: Target, options: Options) -> None:
        super().__init__()
        self._opening = threading.Lock()
        self.project, self.target, self.options = project, target, options

    def endpoint(self) -> "Endpoint":
        with self._opening:
            opened = self._opened
        if isinstance(opened, InfrastructureError):
            raise opened
        return opened

    @cached_property
    def _opened(self) -> "Endpoint | InfrastructureError":
        from replay.files.locks import hold
        from replay.runner.endpoints.endpoint import open_endpoint

        if (
            self.target.entry.container or self.target.entry.process
        ):  # two would compete for the GPU
            hold(self, self.project.root, self.target.entry_name, self.options.notify)
        try:
            return open_endpoint(self, self.target, self.project.root, self.options)
        except InfrastructureError as error:
            return error
