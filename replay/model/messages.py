"""Requests and replies, with the dialect taken out."""

import json
import re
from dataclasses import dataclass
from dataclasses import field as dataclass_field
from functools import lru_cache
from typing import Any, Literal, TypeAlias, TypeVar, dataclass_transform

JSON: TypeAlias = Any
ValueKind = Literal["reasoning", "encrypted", "signature", "reference", "summary"]
"""The most important first. A reference is an id under which the server keeps the reasoning."""

_T = TypeVar("_T")


@dataclass_transform(frozen_default=True, field_specifiers=(dataclass_field,))
def frozen(cls: type[_T]) -> type[_T]:
    """Make a dataclass that only the type checker keeps frozen. Such a one is quick to create."""
    return dataclass(slots=True, unsafe_hash=True)(cls)


@frozen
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
    on_call: bool = False
    """Whether it sits on a call, and not on a block of its own."""
    lasting: bool = False
    """Whether it stands for the history before it, so that every later request needs it."""

    @property
    def texts(self) -> tuple[str | None, ...]:
        return (self.text, self.twin) if self.twin else (self.text,)

    @property
    def slot(self) -> tuple[str, str, int, int]:
        """What tells it from the other values of its turn, apart from its text."""
        return self.field, self.kind, self.block, self.after_calls

    @property
    def opaque(self) -> bool:
        """Whether only its issuer can make sense of it."""
        return self.kind not in ("reasoning", "summary")


@frozen
class Call:
    id: str
    name: str
    arguments: str
    form: Literal["text", "value", "free"] = dataclass_field(default="text", compare=False)
    """How the arguments came: as JSON in a text, as a JSON value, or in the tool's own form."""

    @property
    def meaning(self) -> tuple[str, str]:
        """What the call asks for, however its arguments are spaced, ordered or escaped."""
        return self.name, _canonical(self.arguments)


def _number(text: str) -> float:
    """Read `1.0` as `1`, since JavaScript and protobuf don't keep the two apart."""
    return int(value) if (value := float(text)).is_integer() else value


_decode = json.JSONDecoder(parse_float=_number).decode
_encode = json.JSONEncoder(sort_keys=True).encode


@lru_cache(1024)
def _canonical(arguments: str) -> str:
    try:
        return _encode(_decode(arguments or "{}"))
    except ValueError:
        return arguments


@frozen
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
    compacts: bool = False
    """Whether it holds a summary that replaces the history before it."""
    ids_optional: bool = False
    """Whether the endpoint takes its calls, or its results, without their ids."""
    left_open: tuple[str, ...] = ()
    """The ids of the calls that still run after it, and whose results may come at any time."""

    @property
    def only_compacts(self) -> bool:
        """Whether it is a compaction and nothing else, so that the model has yet to answer."""
        return self.compacts and not (self.calls or self.text)


@frozen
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
    system: str = ""
    """The system prompt, where it is no message."""
    continues: tuple[str, ...] = ()
    """The ids by which it names what the server holds: an answer, items or a conversation."""
    conversation: str | None = None
    """The id of the conversation to which the server adds the answer."""
    stored: bool = True
    """False if it asks the server not to keep the answer."""
    resumes: bool = True
    """Whether an answer to a closing assistant message becomes a part of that message."""
    compacts: Literal["history", "summary"] | None = None
    """What it asks for in place of an answer: a shorter history, or only the summary for one."""
    continuation: str | None = None
    """The token by which it asks for more of an unfinished answer."""

    @property
    def turn_start(self) -> int:
        """Where the current turn begins in `messages`: just after the last user message."""
        last = self.messages[-1] if self.compacts and self.messages else None
        if last and last.role == "assistant" and not last.calls:
            return len(self.messages)  # the turn is over, and the next has not begun
        at = len(self.messages)
        while at and self.messages[at - 1].role != "user":
            at -= 1
        return at


@frozen
class Usage:
    """Token counts as the endpoint gave them. One that it did not give is None."""

    prompt: int | None = None
    completion: int | None = None
    """With the reasoning, in every dialect."""
    reasoning: int | None = None


@frozen
class Unfinished:
    """An answer so far, and the token by which a client may ask for more of it."""

    token: str
    turn: Message


@frozen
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
    ids: tuple[str, ...] = ()
    """The ids by which a later request may name this answer or its items."""
    stored: bool = True
    """False if the server says that it did not keep the answer."""
    parameter: str | None = None
    """The parameter that a refusal names, unless that is the conversation."""
    streamed: bool = False
    shared_index: bool = False
    """Whether its stream gave two calls one index, so that the vendor's SDK makes one of them."""
    unknown: str | None = None
    """A finish reason or a stream event in it that hopreplay does not know, as a phrase."""
    unfinished: Unfinished | None = None
    """Set if the answer can be continued. A stream that broke off may have it beside an error."""
    in_force: JSON = None
    """The parameters that it says it was made under, where a request may leave them open."""
    raw_output: str | None = None
    """What the model generated, before any parser read it, where the server tells."""


def letters(text: str) -> str:
    """Return a text without case, spaces and punctuation, which SDKs and terminals change."""
    return re.sub(r"[\W_]+", "", text.lower())
