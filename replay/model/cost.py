"""What reasoning costs. A count that nobody gave is None, and an estimate has its own field."""

from dataclasses import dataclass
from typing import Literal

from replay.model.messages import Usage

Trace = Literal["raw", "summary", "hidden"]
"""The most revealing first."""
Script = Literal["scripted model", "stand-in", "scripted engine"]
NEXT_TO_NONE = 4
"""The tokens that an empty thought may be billed for: its two tags, and the space in them."""


@dataclass(frozen=True, slots=True)
class Amount:
    """Tokens that were worked out from counts or, if `estimated`, in part from text."""

    tokens: int
    estimated: bool = False


@dataclass(frozen=True, slots=True)
class TurnCost:
    """One request that the endpoint answered."""

    model: str
    place: str | None
    usage: Usage
    script: Script | None = None
    """What wrote the answer, if no model did."""
    trace: Trace | None = None
    """None where the answer shows no sign of reasoning."""
    trace_inferred: bool = False
    """Whether no contract tells a raw trace from a summary."""
    reasoning_estimate: int | None = None
    """Only where there was reasoning, and no count of it."""
    carried: Amount | None = None
    """The reasoning of earlier requests that is in this prompt."""
    carried_growth: Amount | None = None
    prompt_growth: int | None = None
    """Since the request that this one continues."""

    @property
    def blind(self) -> bool | None:
        """Whether reasoning was billed and none of it shown."""
        if self.trace != "hidden":
            return False
        return None if self.usage.reasoning is None else self.usage.reasoning > NEXT_TO_NONE


@dataclass(frozen=True, slots=True)
class Spread:
    """Over the values that are known. `counted` says how many those are."""

    counted: int = 0
    total: int | None = None
    p50: int | None = None
    p95: int | None = None
    max: int | None = None


@dataclass(frozen=True, slots=True)
class Price:
    """For a million tokens."""

    prompt: float
    completion: float


@dataclass(frozen=True, slots=True)
class Money:
    prompt: float | None
    completion: float | None
    reasoning: float | None
    """A part of `completion`."""
    total: float | None
    complete: bool
    """False where some turns gave no count, so that the bill is higher."""


@dataclass(frozen=True, slots=True)
class Context:
    window: int | None
    used: int | None
    """By the largest request and its answer."""
    carried_max: int | None
    carried_per_turn: float | None
    estimated: bool
    """Whether the figures for carried reasoning rest on an estimate."""
    turns_left: int | None
    prompt_per_turn: float | None
    turns_left_by_prompt: int | None


@dataclass(frozen=True, slots=True)
class ModelCost:
    """Its fields, and those of its parts, are the keys of the JSON report."""

    model: str
    script: Script | None
    turns: int
    trace: Trace | None
    trace_inferred: bool
    blind: bool | None
    blind_turns: int
    prompt_tokens: Spread
    completion_tokens: Spread
    reasoning_tokens: Spread
    reasoning_share: float | None
    reasoning_estimate: Spread
    context: Context
    money: Money | None


@dataclass(frozen=True, slots=True)
class FileCost:
    file: str
    turns: tuple[TurnCost, ...] = ()
    error: str | None = None
