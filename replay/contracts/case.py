"""What a check is given, and what it gives back."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from replay.contracts.contract import Contract, Rule
from replay.dialects import shapes
from replay.model import Message, Request


class Issue(NamedTuple):
    """A message that the endpoint issued, and the request that it answered."""

    message: Message
    request: Request


Issues = Mapping[str | None, Issue]
"""By each opaque value in the message."""


class Case(NamedTuple):
    request: Request
    rule: Rule
    contract: Contract
    issues: Issues

    def turns(self, *, current: bool = False) -> list[Message]:
        messages = self.request.messages[self.request.turn_start if current else 0 :]
        if current and self.contract.as_user:
            opening = (at + 1 for at, each in enumerate(messages) if self._is_as_user(each))
            messages = messages[max(opening, default=0) :]
        return [message for message in messages if message.role == "assistant"]

    def _is_as_user(self, message: Message) -> bool:
        role = shapes.at(message.raw, "items.0.role") or message.role
        blocks = message.fields if role == "tool" else ()
        return any(name in self.contract.as_user for name in (role, *blocks))

    def issue_of(self, message: Message) -> Issue | None:
        return next((self.issues[v.text] for v in message.state if v.text in self.issues), None)


class Hit(NamedTuple):
    at: int | None
    field: str | None
    note: str = ""
    id: str = ""
    """Of the call or item, for a refusal that names it."""


Hits = Iterator[Hit]


def issues_of(message: Message, request: Request) -> dict[str | None, Issue]:
    texts = (text for value in message.state if value.opaque for text in value.texts if text)
    return dict.fromkeys(texts, Issue(message, request))
