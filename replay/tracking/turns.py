"""What the tracker keeps of a turn that a model issued, and what it notes when one comes back."""

import marshal
import re
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from operator import attrgetter
from typing import Literal, NamedTuple

from replay.contracts import Contract
from replay.contracts.case import Issue
from replay.model import Call, HopObservation, Message, Place, Value, Where
from replay.model.messages import frozen
from replay.tracking.fingerprint import Context, Fingerprint

_REGIONS = re.compile(r"^(us|us-gov|eu|apac|jp|au|ca|global)\.")
"""What Bedrock puts before a model's name to say where it may run."""
_PLAIN_FIELDS = [name for name in Message.__match_args__ if name not in ("state", "calls")]

_of_message = attrgetter(*_PLAIN_FIELDS)
_of_value, _of_call = attrgetter(*Value.__match_args__), attrgetter(*Call.__match_args__)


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


def packed(message: Message) -> bytes:
    """Return a message in a form that is small, and quick to send to another process."""
    values, calls = [*map(_of_value, message.state)], [*map(_of_call, message.calls)]
    return marshal.dumps((_of_message(message), values, calls), 2)


def unpacked(content: bytes) -> Message:
    others, values, calls = marshal.loads(content)
    state, made = tuple(Value(*each) for each in values), tuple(Call(*each) for each in calls)
    return Message(**dict(zip(_PLAIN_FIELDS, others, strict=True)), state=state, calls=made)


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
    broken_calls: bool = False
    """Whether the calls reached the client broken, so that it is not to blame for their return."""


@dataclass(eq=False, slots=True)
class IssuedTurn:
    """One assistant message as the model issued it. It does not hold the request."""

    message: Message
    origin: Origin
    fingerprint: Fingerprint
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

    keys: Sequence[Hashable] = ()
    size: int = 0
    """About how many bytes its message takes."""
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
    sequel: object = None
    """What `settle` needs to know the request that goes on from it, or None if it can't."""
    first_seen: dict[Value | None, tuple[HopObservation, ...]] = field(default_factory=dict)
    """For each value, how the trips to later requests begin."""


@frozen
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
