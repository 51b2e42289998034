"""Where in an app's code a value is lost, as `try --locate` finds it."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Code:
    """A function. Its `package` and `version` are None in the user's own code."""

    file: str
    line: int
    function: str
    package: str | None = None
    version: str | None = None


@dataclass(frozen=True, slots=True)
class Located:
    code: Code | None = None
    """None unless it is certain."""
    suspects: tuple[Code, ...] = ()
    why: str | None = None
    """Why there is no `code`."""
