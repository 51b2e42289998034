"""What direct entries and chains have in common: a driver, a key and a provenance."""

import os
import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import IO, NamedTuple

from replay.config.endpoints import Entry
from replay.config.project import Project, Target
from replay.dialects import shapes
from replay.errors import InfrastructureError, InputError
from replay.model import Recording, Scenario
from replay.redaction.credentials import ambient_secrets, named_secrets, text_secrets, url_secrets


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


class Observed(NamedTuple):
    recording: Recording
    failure: str | None = None
    """How the chain crashed or hung."""
    secrets: frozenset[str] = frozenset()
    """What a replayed cassette has masks for, which this environment may not know as secrets."""
    misses: tuple[str, ...] = ()
    """Each reason for which the entry's guard left a tool turn without state."""


Driver = Callable[[Scenario], Observed]


def require_versions(targets: Iterable[Target], options: Options) -> None:
    if options.version and (fixed := [each.name for each in targets if not each.has_versions]):
        raise InputError(
            f"{fixed[0]} has no version to change: that needs a `container`, or a `process` "
            "with {version}. Choose entries with --entry"
        )


def key_of(target: Target) -> str | None:
    name = target.entry.key_env
    if name is None:
        return None
    key = os.environ.get(name, "").strip()
    if not key:
        raise InfrastructureError(f"{name} is not set, and {target.name} needs it for --live")
    if not re.fullmatch(r"[!-~]+", key):
        raise InfrastructureError(f"{name} holds a space or a character that no key has")
    return key


def secrets_of(project: Project) -> set[str]:
    found = ambient_secrets()
    for target in project.targets.values():
        found.add(os.environ.get(target.entry.key_env or "", "").strip())
        found |= entry_secrets(target.entry)
    return found


def entry_secrets(entry: Entry) -> set[str]:
    """Credentials written anywhere in an entry: under a telling key, after a flag, or in a URL."""
    written = entry.model_dump(mode="json", exclude_defaults=True)
    pairs = [(path[-1], text) for path, text in shapes.leaves(written) if text]
    pairs += entry.container.environment().items() if entry.container else ()
    texts = [text for _, text in pairs]  # one of them may be a whole script, for `sh -c`
    words = [part.strip("'\"") for word in " ".join(texts).split() for part in word.split("=", 1)]
    flags = [(name, value) for name, value in pairwise(words) if name[:1] == "-" != value[:1]]
    # A log hop's `key` is a path.
    found = named_secrets(pair for pair in (*pairs, *flags) if pair[0] != "key")
    if entry.standalone:  # its command is one that the user typed, such as `env MY_KEY=… my-app`
        found |= text_secrets(" ".join(texts))
    for url in (text for text in texts if "://" in text):
        with suppress(ValueError):
            found |= url_secrets(url)
    return found
