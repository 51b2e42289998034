"""The options of one run."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from replay.config.project import Target
from replay.errors import InputError


@dataclass
class Terminal:
    """The user's terminal, for a command that runs as if they had typed it."""

    folder: Path
    echo: Callable[[str], None]
    """Given the command's output as it comes, with keys masked."""
    interactive: bool = False
    """Whether somebody may be typing the command's input."""
    stdin: IO[bytes] | None = None
    """The command's input, if not hopreplay's own."""
    interruption: BaseException | None = None
    """The Ctrl-C that ended the command. What was seen until then is still judged."""


@dataclass(frozen=True)
class Options:
    live: bool = False
    version: str | None = None
    """The version of the server to start, in place of the pinned one."""
    proof: bool | None = None
    """Overrides each entry's own setting."""
    notify: Callable[[str], None] = lambda _: None
    """Told what the run is waiting for."""
    jobs: int | None = None
    """A cap on each entry's `concurrency`."""
    terminal: Terminal | None = None
    changed: bool = False
    """Whether `--set` has changed the entries."""


def require_versions(targets: Iterable[Target], options: Options) -> None:
    if options.version and (fixed := [each.name for each in targets if not each.has_versions]):
        raise InputError(
            f"{fixed[0]} has no version to change: that needs a `container`, or a `process` "
            "with {version}. Choose entries with --entry"
        )
