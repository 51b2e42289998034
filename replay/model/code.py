"""Where in an app's code a value is lost, as `try --locate` finds it."""

from dataclasses import dataclass

LOST_IN = "lost_in_library"
"""The key of a last try's provenance that names the libraries' functions, for a bundle."""


@dataclass(frozen=True, slots=True)
class Code:
    """A function. Its `package` and `version` are None in the user's own code."""

    file: str
    line: int
    function: str
    package: str | None = None
    version: str | None = None

    @property
    def in_library(self) -> str:
        """The function with its library and version, and no path. Empty for the user's own."""
        return f"{self.function} of {self.package} {self.version}" if self.package else ""


@dataclass(frozen=True, slots=True)
class Located:
    code: Code | None = None
    """None unless it is certain."""
    suspects: tuple[Code, ...] = ()
    why: str | None = None
    """Why there is no `code`."""
