"""A scenario as it is played: one step for each request."""

import base64
import hashlib
import json
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple, Self

from replay.model.messages import JSON, Call, Usage

THOUGHT_MARK = "This is thought "
"""Improvised reasoning opens with this and 8 hex digits, which a stream keeps in one piece."""
SIGNATURE_MARK = "+/+/"
"""A scripted signature starts so, as a real one may, to show a wrong re-encoding."""


class Place(NamedTuple):
    """Where a request stands in a conversation: its user turn, and its round within that turn."""

    turn: int
    round: int

    def __str__(self) -> str:
        return f"{self.turn}.{self.round}"


@dataclass(frozen=True, slots=True)
class Tool:
    name: str
    description: str
    parameters: JSON
    read_only: bool | None = None
    """What the tool's annotations say, if it has any."""


@dataclass(frozen=True, slots=True)
class ToolResult:
    name: str
    result: str


@dataclass(frozen=True, slots=True)
class Native:
    """A turn as one provider's model issued it, signatures and all. It is never converted."""

    contract: str
    model: str
    reply: JSON

    @property
    def issuer(self) -> tuple[str, str]:
        return self.contract, self.model


@dataclass(frozen=True, slots=True)
class Answer:
    """An assistant turn as the scenario writes it. Its calls get their ids when it is played."""

    reasoning: str | None = None
    content: str | None = ""
    calls: tuple[Call, ...] = ()
    native: Native | None = None
    signature: str = ""
    """What the scripted model issues as a signature or as encrypted content."""
    usage: Usage = field(default_factory=Usage)
    """The token counts that the scripted model reports in place of its estimates."""
    long_signature: bool = False
    """Whether the signature grows with the reasoning, as a real one that encrypts it does."""
    several_blocks: bool = False
    """Whether more blocks of reasoning follow the first. For Claude, one of them is redacted."""

    @property
    def next_block(self) -> Self:
        """The block that follows. Its text and its signature are its own."""
        mark = THOUGHT_MARK + hashlib.sha256(self.signature.encode()).hexdigest()[:8]
        return replace(self.issued(self.signature), reasoning=f"{mark}. And one thing more.")

    def issued(self, seed: str) -> Self:
        """Return the answer with call ids and a signature that follow from `seed`."""
        tail = hashlib.sha256(seed.encode()).hexdigest()[:24]
        calls = tuple(
            Call(f"call_{number:02}_{tail}", call.name, call.arguments)
            for number, call in enumerate(self.calls)
        )
        held = len((self.reasoning or "").encode()) if self.long_signature else 0
        size = 88 + held - held % 3  # so that it ends in padding
        signature = base64.b64encode(hashlib.shake_256(seed.encode()).digest(size)).decode()
        return replace(self, calls=calls, signature=SIGNATURE_MARK + signature)


@dataclass(frozen=True, slots=True)
class Expectation:
    status: int = 200
    error: str | None = None
    preserves: tuple[str, ...] = ()
    without: tuple[str, ...] = ()
    tool_call_id: str | None = None
    order: str | None = None

    @property
    def breaks(self) -> bool:
        """Whether the request is to be damaged on purpose."""
        return bool(self.without or self.tool_call_id or self.order)


@dataclass(frozen=True, slots=True)
class Step:
    """One request: what is new in it, what should become of it, and the written answer."""

    place: Place
    user: str | None = None
    results: tuple[ToolResult, ...] = ()
    expect: Expectation = field(default_factory=Expectation)
    answer: Answer | None = None
    params: dict[str, JSON] = field(default_factory=dict)
    """Parameters for this request alone."""


@dataclass(frozen=True)
class Scenario:
    name: str
    steps: tuple[Step, ...]
    stream: bool = False
    tools: tuple[Tool, ...] = ()
    system: str | None = None
    params: dict[str, JSON] = field(default_factory=dict)
    frozen: bool = False
    entries: tuple[str, ...] = ()
    twin: bool = False
    """Whether this is the streamed half of `stream: both`."""
    document: JSON = None
    """The file's content, which a cassette keeps so that it can be judged on its own."""
    budget: dict[str, int] = field(default_factory=dict)
    """The most tokens of each kind that one play may take."""
    params_for: str | None = None
    """The one dialect in which `params` are sent."""
    improvises: bool = False
    """Whether its calls go to a tool that the app offers, whichever that is."""
    wanted_calls: tuple[Call, ...] = ()
    """The tools that it then prefers. Empty arguments are made from the tool's schema."""
    restarts: tuple[int, ...] = ()
    """The user turns before which the app is started again."""

    def in_dialect(self, dialect: str) -> Self:
        if self.params_for in (None, dialect):
            return self
        return replace(self, params={}, steps=tuple(replace(e, params={}) for e in self.steps))

    @property
    def digest(self) -> str:
        """Changes when the file's meaning does, and not with its comments or layout."""
        return hashlib.sha256(json.dumps(self.document, sort_keys=True).encode()).hexdigest()[:12]

    @property
    def stem(self) -> str:
        """The name of its cassette and baseline."""
        return f"{self.name}.stream" if self.twin else self.name

    @cached_property
    def by_place(self) -> dict[Place, Step]:
        return {step.place: step for step in self.steps}

    def expectation(self, place: Place | None) -> Expectation:
        step = self.by_place.get(place) if place else None
        return step.expect if step else Expectation()

    def params_at(self, place: Place) -> dict[str, JSON]:
        return self.by_place[place].params if place in self.by_place else {}

    def written(self, place: Place, seed: str = "") -> Answer | None:
        """Return the answer written for `place`. Its ids and signature are the same each time."""
        step = self.by_place.get(place)
        return step.answer.issued(f"{seed} {self.name} {place}") if step and step.answer else None
