"""What a check is given, and what it gives back."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from replay.contracts.binding import Binding, bindings
from replay.contracts.contract import Contract, Rule
from replay.dialects import flaws
from replay.model import Message, Request


class Issue(NamedTuple):
    """A message that the endpoint issued, and what the checks need to know of its request."""

    message: Message
    stored: bool
    paused: Message | None
    """The assistant message that the request ended with, which this one goes on from."""
    binding: Binding | None
    """None unless the contract binds signatures to what came before them."""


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
        role = flaws.written_role(message)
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


def issue_of(message: Message, request: Request, contract: Contract) -> Issue:
    paused = next((each for each in request.messages[-1:] if each.role == "assistant"), None)
    binds = any(rule.check == "context_changed" for rule in contract.rules)
    binding = [*bindings(request)][-1] if binds else None
    return Issue(message, request.stored, paused, binding)


def issues_of(message: Message, request: Request, contract: Contract) -> dict[str | None, Issue]:
    texts = (text for value in message.state if value.opaque for text in value.texts if text)
    return dict.fromkeys(texts, issue_of(message, request, contract))
