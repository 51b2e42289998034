"""What `probe` measured at one endpoint."""

from dataclasses import dataclass
from typing import Literal

from replay.model.messages import JSON, Request

Reception = Literal["reached", "ignored", "accepted", "refused", "error"]
"""`accepted` claims nothing about the prompt, and `error` nothing about the request."""


@dataclass(frozen=True, slots=True)
class Trial:
    """One request that puts one question to an endpoint."""

    name: str
    label: str
    body: JSON
    request: Request
    """The body, as its dialect reads it."""
    holders: tuple[str, ...] = ()
    """The fields that hold the reasoning to look for in the prompt."""
    parameter: str | None = None
    """The parameter of the request whose value is being tried."""


@dataclass(frozen=True, slots=True)
class Measurement:
    trial: Trial
    outcome: Reception
    status: int
    error: str | None = None
    prompt_tokens: int | None = None
    used: tuple[str, ...] = ()
    """Of several holders, those that the prompt takes its text from."""


@dataclass(frozen=True, slots=True)
class Emission:
    """The names under which one answer held reasoning."""

    trial: Trial
    names: tuple[str, ...]
    error: str | None = None


@dataclass(frozen=True, slots=True)
class Departure:
    trial: str
    detail: str
    broken: bool
    """False where the endpoint only takes or gives more than its contract says."""


@dataclass(frozen=True, slots=True)
class Survey:
    entry: str
    version: str | None
    """The one that was asked for, in place of the pinned one."""
    provenance: dict[str, JSON]
    requests: int = 0
    proof: str | None = None
    emissions: tuple[Emission, ...] = ()
    measurements: tuple[Measurement, ...] = ()
    departures: tuple[Departure, ...] = ()
    reason: str | None = None
    """Why nothing could be measured."""

    @property
    def complete(self) -> bool:
        return not self.reason and all(each.outcome != "error" for each in self.measurements)
