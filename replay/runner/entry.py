"""What direct entries and chains have in common: a driver, a key and a provenance."""

import os
import re
from collections.abc import Callable
from typing import NamedTuple

from replay.config.project import Project, Target
from replay.errors import InfrastructureError
from replay.model import JSON, Recording, Scenario
from replay.store.credentials import ambient_secrets, named_secrets, public_url, url_secrets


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
        found |= named_secrets(target.entry.env.items())
        for url in (target.entry.url, *(hop.tap.to for hop in target.entry.hops if hop.tap)):
            found |= url_secrets(url or "")
    return found


def declared_provenance(target: Target) -> dict[str, JSON]:
    return {"model": target.model, "contract": target.contract.name}


def endpoint_name(url: str) -> str:
    """A loopback port says nothing about what answered, and often differs between runs."""
    bare = public_url(url).rstrip("/").removesuffix("/v1")
    return re.sub(r"//(127\.0\.0\.1|localhost|\[::1\])(:\d+)?", "//localhost", bare)
