"""Requests and replies, with the dialect taken out."""

import json
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, TypeAlias

JSON: TypeAlias = Any
ValueKind = Literal["reasoning", "encrypted", "signature", "reference", "summary"]
"""The weightiest first. A reference is an id under which the server keeps the reasoning."""


@dataclass(frozen=True, slots=True)
class Value:
    """A piece of reasoning state in its field. `text` is None where the field is null."""

    field: str
    text: str | None
    kind: ValueKind = "reasoning"
    block: int = 0
    """Values of one block, item or part share a number."""
    after_calls: int = 0
    """How many of the message's calls come before it."""
    twin: str | None = None
    """A second text that was issued for the same value. Either may come back."""

    @property
    def texts(self) -> tuple[str | None, ...]:
        return (self.text, self.twin) if self.twin else (self.text,)

    @property
    def opaque(self) -> bool:
        """Whether only its issuer can make sense of it."""
        return self.kind not in ("reasoning", "summary")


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
    results: tuple[str, ...] = ()
    """The text of each result, in the order of `answers`."""
    server_calls: tuple[str, ...] = ()
    """The ids of the calls that the server runs itself."""


@dataclass(frozen=True)
class Request:
    dialect: str
    model: str
    stream: bool
    messages: tuple[Message, ...]
    offers_tools: bool = False
    parameters: JSON = None
    """The body without its messages."""
    on_server: Literal["history", "items"] | None = None
    """What the request leaves out because the server holds it: the past, or single items."""

    @cached_property
    def turn_start(self) -> int:
        """Where the current turn begins in `messages`: just after the last user message."""
        users = [at for at, message in enumerate(self.messages) if message.role == "user"]
        return users[-1] + 1 if users else 0


@dataclass(frozen=True, slots=True)
class Usage:
    """Token counts as the endpoint gave them. One that it did not give is None."""

    prompt: int | None = None
    completion: int | None = None
    """With the reasoning, in every dialect."""
    reasoning: int | None = None


@dataclass(frozen=True, slots=True)
class Reply:
    message: Message | None = None
    error: str | None = None
    """What the endpoint said went wrong, or why its answer can't be read."""
    finish: str | None = None
    model: str | None = None
    body: JSON = None
    """The answer in its unstreamed form."""
    usage: Usage = Usage()
    discarded: tuple[int, ...] = ()
    """The messages whose reasoning the endpoint says that it left out of the prompt."""
    others: tuple[Message, ...] = ()
    """The choices after the first. A client may go on from any."""
