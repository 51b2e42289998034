"""A driver plays a scenario on one entry, direct or chain, and returns what was observed."""

from collections.abc import Callable
from typing import NamedTuple

from replay.model import Recording, Scenario


class Observed(NamedTuple):
    recording: Recording
    failure: str | None = None
    """How the chain crashed or hung."""
    secrets: frozenset[str] = frozenset()
    """What a replayed cassette has masks for, which this environment may not know as secrets."""
    misses: tuple[str, ...] = ()
    """Each reason for which the entry's guard left a tool turn without state."""


Driver = Callable[[Scenario], Observed]
