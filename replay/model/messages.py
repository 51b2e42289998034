"""Requests and replies, with the dialect taken out."""

import json
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, TypeAlias

JSON: TypeAlias = Any


@dataclass(frozen=True, slots=True)
class Value:
    """A piece of reasoning state in its field. `text` is None where the field is null."""

    field: str
    text: str | None
    kind: Literal["reasoning"] = "reasoning"


@dataclass(frozen=True)
class Call:
    id: str
    name: str
    arguments: str

    @cached_property
    def meaning(self) -> tuple[str, str]:
        """What the call asks for, however its arguments are spaced, ordered or escaped."""
        try:
            parsed = json.loads(self.arguments or "{}", parse_int=float)
        except ValueError:
            return self.name, self.arguments
        return self.name, json.dumps(parsed, sort_keys=True)


@dataclass(frozen=True, slots=True)
class Message:
    index: int | None
    """Its position on the wire or in a history. None for a message that was shown alone."""
    role: str
    """`system`, `user`, `assistant` or `tool`. Tool results are `tool` in every dialect."""
    fields: tuple[str, ...] = ()
    text: str | None = None
    state: tuple[Value, ...] = ()
    calls: tuple[Call, ...] = ()
    answers: tuple[str, ...] = ()
    """The ids of the calls whose results it holds."""
    raw: JSON = None


@dataclass(frozen=True)
class Request:
    dialect: str
    model: str
    stream: bool
    messages: tuple[Message, ...]
    offers_tools: bool = False
    parameters: JSON = None
    """The body without its messages."""

    @cached_property
    def turn_start(self) -> int:
        """Where the current turn begins in `messages`: just after the last user message."""
        users = [at for at, message in enumerate(self.messages) if message.role == "user"]
        return users[-1] + 1 if users else 0


@dataclass(frozen=True, slots=True)
class Reply:
    message: Message | None = None
    error: str | None = None
    """What the endpoint said went wrong, or why its answer can't be read."""
    finish: str | None = None
    model: str | None = None
    body: JSON = None
    """The answer in its unstreamed form."""
