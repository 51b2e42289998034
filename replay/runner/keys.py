"""The keys of entries: the one to send, and all that must be kept out of the output."""

import os
import re
from contextlib import suppress
from itertools import pairwise

from replay.config.endpoints import Entry
from replay.config.project import Project, Target
from replay.errors import InfrastructureError
from replay.model import JSON
from replay.redaction.credentials import (
    ambient_secrets,
    data_secrets,
    named_secrets,
    text_secrets,
    url_secrets,
)
from replay.redaction.output import Output
from replay.wire import shapes


def key_of(target: Target) -> str | None:
    name = target.entry.key_env
    if name is None or target.entry.engine:  # a scripted server asks for no key
        return None
    key = os.environ.get(name, "").strip()
    if not key:
        raise InfrastructureError(f"{name} is not set, and {target.name} needs it for --live")
    if not re.fullmatch(r"[!-~]+", key):
        raise InfrastructureError(f"{name} holds a space or a character that no key has")
    return key


def output_for(configured: Project | Entry, *data: JSON) -> Output:
    """Return the redactor of a command that runs a project or one entry, and is given `data`."""
    own = secrets_of(configured) if isinstance(configured, Project) else _entry_secrets(configured)
    return Output(own.union(*map(data_secrets, data)))


def secrets_of(project: Project) -> set[str]:
    found = ambient_secrets()
    for target in project.targets.values():
        found.add(os.environ.get(target.entry.key_env or "", "").strip())
        found |= _entry_secrets(target.entry)
    return found


def _entry_secrets(entry: Entry) -> set[str]:
    """Return the credentials in an entry: under a key's name, after a flag, or in a URL."""
    written = entry.model_dump(mode="json", exclude_defaults=True)
    pairs = [(path[-1], text) for path, text in shapes.leaves(written) if text]
    pairs += entry.container.environment().items() if entry.container else ()
    texts = [text for _, text in pairs]  # one of them may be a whole script, for `sh -c`
    words = [part.strip("'\"") for word in " ".join(texts).split() for part in word.split("=", 1)]
    flags = [(name, value) for name, value in pairwise(words) if name[:1] == "-" != value[:1]]
    # A log hop's `key` is a path.
    found = named_secrets(pair for pair in (*pairs, *flags) if pair[0] != "key")
    found |= data_secrets(entry.params)
    if entry.standalone:  # its command is one that the user typed, such as `env MY_KEY=… my-app`
        found |= text_secrets(" ".join(texts))
    for url in (text for text in texts if "://" in text):
        with suppress(ValueError):
            found |= url_secrets(url)
    return found
