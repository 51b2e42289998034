"""What the dialects have in common when they answer a request that is no conversation."""

import re

from replay.model import Exchange

CONTEXT, OUTPUT = 200_000, 64_000
"""The limits, in tokens, that the scripted model claims."""
CREATED = "1970-01-01T00:00:00Z"


def models_asked(incoming: Exchange, path: str) -> re.Match[str] | None:
    """Match a request for the models. Group 1 is the name, if it asks for only one.

    Every vendor has this route, so the client's headers say whose form it expects.
    """
    return re.search(r"/models(?:/(.+))?$", path) if incoming.method in ("GET", "HEAD") else None
