"""What the entries of one endpoint share during a run."""

from contextlib import ExitStack
from functools import cached_property
from typing import TYPE_CHECKING

from replay.config.project import Project, Target
from replay.errors import InfrastructureError
from replay.runner.entry import Options

if TYPE_CHECKING:
    from replay.runner.endpoint import Endpoint


class Site(ExitStack):
    """A direct entry's endpoint, opened when it is first needed."""

    def __init__(self, project: Project, target: Target, options: Options) -> None:
        super().__init__()
        self.project, self.target, self.options = project, target, options

    def endpoint(self) -> "Endpoint":
        if isinstance(self._opened, InfrastructureError):
            raise self._opened
        return self._opened

    @cached_property
    def _opened(self) -> "Endpoint | InfrastructureError":
        from replay.runner.endpoint import open_endpoint

        try:
            return open_endpoint(self, self.target, self.project.root, self.options)
        except InfrastructureError as error:
            return error
