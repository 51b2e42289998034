"""What direct entries and chains have in common: a driver, a key and a provenance."""

import os
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from replay.config.endpoints import Entry
from replay.config.project import Project, Target
from replay.errors import InfrastructureError
from replay.model import Recording, Scenario
from replay.store.credentials import ambient_secrets, named_secrets, url_secrets


@dataclass(frozen=True)
class Options:
    live: bool = False
    version: str | None = None
    """The version of the server to start, in place of the pinned one."""
    proof: bool | None = None
    """Overrides each entry's own setting."""
    notify: Callable[[str], None] = lambda _: None
    """Told what the run is waiting for."""


class Observed(NamedTuple):
    recording: Recording
    failure: str | None = None
    """How the chain crashed or hung."""


Driver = Callable[[Scenario], Observed]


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
        found |= named_secrets(target.entry.env.items()) | server_secrets(target.entry)
        for url in (target.entry.url, *(hop.tap.to for hop in target.entry.hops if hop.tap)):
            found |= url_secrets(url or "")
    return found


def server_secrets(entry: Entry) -> set[str]:
    """The credentials that an entry's own server is started with, and that its log may repeat."""
    if entry.container:
        env, arguments = entry.container.environment(), entry.container.args
    elif entry.process:
        env, arguments = entry.process.env, entry.process.command
    else:
        return set()
    line = " ".join(arguments)  # one argument may be a whole script, for `sh -c`
    words = [part.strip("'\"") for word in line.split() for part in word.split("=", 1)]
    flags = [(name, value) for name, value in pairwise(words) if name[:1] == "-" != value[:1]]
    found = named_secrets([*env.items(), *flags])
    for value in env.values():  # a proxy's URL may hold a password
        with suppress(ValueError):
            found |= url_secrets(value)
    return found
