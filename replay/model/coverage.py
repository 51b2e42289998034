"""How much of the traffic a result accounts for, and where in the evidence each part is."""

from dataclasses import dataclass
from typing import Literal, get_args

from replay.model.messages import frozen

_Blocking = Literal["unmatched", "unread", "withheld", "forgotten", "broken", "unexplained"]
Why = Literal[_Blocking, "earlier", "unreturned", "refused", "unscripted", "other"]
BLOCKING: tuple[Why, ...] = get_args(_Blocking)
"""The reasons that could hide a loss, and so stand in the way of a pass."""
Unseen = Literal[
    "later_turn",
    "restart",
    "services_restart",
    "streamed",
    "unstreamed",
    "parallel_calls",
    "text_beside_call",
    "long_reasoning",
    "later_rounds",
]
MOST_PLACES = 5
"""How many requests a finding, or a reason for not judging, points to."""


@frozen
class Where:
    """Where a request is in the evidence. What the evidence does not tell is None."""

    file: str | None = None
    line: int | None = None
    request_id: str | None = None
    time: str | None = None
    """ISO 8601, in UTC."""


@dataclass(frozen=True, slots=True)
class Unjudged:
    """Turns or exchanges that were not judged, all for one reason."""

    why: Why
    count: int
    where: tuple[Where, ...] = ()
    detail: str = ""
    """What was the matter with the first of them, in a sentence with no conversation text."""


@dataclass(frozen=True, slots=True)
class Coverage:
    exchanges: int = 0
    conversations: int = 0
    values: int = 0
    """The issued values that were due back. A turn without state counts as one."""
    intact: int = 0
    unjudged: tuple[Unjudged, ...] = ()
    unseen: tuple[Unseen, ...] = ()
    """The cases in which an improvised run saw no turn come back."""

    @property
    def blocking(self) -> tuple[Unjudged, ...]:
        return tuple(each for each in self.unjudged if each.why in BLOCKING)
