"""What the tracker keeps of a turn that a model issued, and what it notes when one comes back."""

import re
from collections.abc import Hashable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal, NamedTuple

from replay.contracts import Contract
from replay.contracts.case import Issue
from replay.model import HopObservation, Message, Place, Value, Where
from replay.tracking.fingerprint import Context

_REGIONS = re.compile(r"^(us|us-gov|eu|apac|jp|au|ca|global)\.")
"""What Bedrock puts before a model's name to say where it may run."""


class Party(NamedTuple):
    """The model at the far end of one exchange."""

    asked: str
    """The name in the request, which may be an alias."""
    answered: str
    """The name in the response. It is empty if there was none."""
    host: str
    contract: Contract

    @property
    def model(self) -> str:
        return self.answered or self.asked

    def distance_to(self, other: "Party") -> Literal["model", "family"] | None:
        """Return how the two differ, or None. The same model on another host is another model."""
        same = self[:3] == other[:3] and self.contract is other.contract
        if same or not (self.model and other.model):
            return None
        related = _family(self.model) == _family(other.model)
        if self.answered and other.answered and not related:
            return "family"  # one alias may stand for several models
        if self._names & other._names:
            return None if self._providers & other._providers else "model"
        return "model" if related else "family"

    @property
    def _names(self) -> set[str]:
        names = (name.lower().rpartition("/")[2] for name in (self.asked, self.answered) if name)
        return {_REGIONS.sub("", name) for name in names}

    @property
    def _providers(self) -> set[str]:
        """A contract may span several hosts, and a refusal may reveal the contract behind one."""
        contract = self.contract
        return {f"{self.host} {contract.dialect}", *([contract.name] if contract.hosts else ())}


@lru_cache(1024)
def _family(model: str) -> str:
    name = re.sub(r"^o\d|^codex", "gpt", model.lower().rpartition("/")[2])
    return re.split(r"[^a-z]", re.sub(r"^([a-z]+\.)+(?=[a-z])", "", name))[0]


class Origin(NamedTuple):
    """The facts about the exchange that issued a turn which are needed to judge its return."""

    issuer: Party
    dialect: str
    stored: bool = True
    """Whether the server keeps the turn, so that a request may name it by id."""
    moment: float = 0.0
    where: Where = Where()
    relayed: tuple[tuple[str, str, Message], ...] = ()
    """The hop, dialect and message at each tap that the answer passed, from the endpoint on."""
    issues: tuple[tuple[str, Issue], ...] = ()
    """For each tap, what the turn's signatures are bound to as that tap saw it."""


@dataclass(eq=False, slots=True)
class IssuedTurn:
    """One assistant message as the model issued it. It does not hold the request."""

    message: Message
    origin: Origin
    context: Context
    place: Place
    index: int
    """The position that it will have in a history without a system prompt."""
    number: int
    """Turns are numbered from 1, in the order in which they were issued."""
    parent: int = 0
    """The number of the turn that it follows, or 0 if that is not known for certain."""
    follows: int = 0
    """The number of the turn that it was taken to follow, even if that was a guess."""
    previous: "IssuedTurn | None" = None
    """The round before it in the same tool turn."""
    resumes: "IssuedTurn | None" = None
    """The paused answer that it goes on from. The two come back as one message."""

    returned: bool = False
    continued: bool = False
    """Whether a request that held it as its latest turn got an answer."""
    confirmed: bool = False
    """Whether a message that was only guessed to be this turn has proved to be of this log."""
    identified: bool = False
    """Whether it has come back with a unique id or with its own state, which leaves no doubt."""
    finished: bool = False
    """Whether the model has since given the final answer of its tool turn."""
    counted: dict[Hashable, bool] = field(default_factory=dict)
    """The findings and values that have been counted for it, so that no repeat counts twice."""
    first_seen: dict[Value | None, tuple[HopObservation, ...]] = field(default_factory=dict)
    """For each value, how the trips to later requests begin."""


@dataclass(frozen=True, slots=True)
class ReturnedTurn:
    """An issued turn within a later request."""

    message: Message | None
    """None where only its results are left, or the server holds it."""
    current: bool
    """Whether it belongs to the tool turn that the model is still working on."""
    answered: bool
    """Whether the request has results for its calls."""
    certain: bool = True
    """False if the message could also be a look-alike from before the recording."""
    look_alikes: tuple[IssuedTurn, ...] = ()
    """The other issued turns that the message fits equally well."""
    as_text: bool = False
    """Whether the request only tells of its calls, in text."""
