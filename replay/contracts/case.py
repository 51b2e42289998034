"""What a check is given, and what it gives back."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from replay.contracts.binding import Binding, bindings_under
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
    turns: list[Message]
    """The request's assistant messages."""
    current: list[Message]
    """Those of them that the contract takes to be in the current tool turn."""

    def issue_of(self, message: Message) -> Issue | None:
        return next((self.issues[v.text] for v in message.state if v.text in self.issues), None)


class Hit(NamedTuple):
    at: int | None
    field: str | None
    note: str = ""
    id: str = ""
    """Of the call or item, for a refusal that names it."""


Hits = Iterator[Hit]


def assistant_messages(request: Request, contract: Contract) -> tuple[list[Message], list[Message]]:
    """Return `Case.turns` and `Case.current`."""
    current = request.messages[request.turn_start :]
    if contract.as_user:
        opening = (at + 1 for at, each in enumerate(current) if _counts_as_user(each, contract))
        current = current[max(opening, default=0) :]
    every = [each for each in request.messages if each.role == "assistant"]
    return every, [each for each in current if each.role == "assistant"]


def _counts_as_user(message: Message, contract: Contract) -> bool:
    role = flaws.written_role(message)
    blocks = message.fields if role == "tool" else ()
    return any(name in contract.as_user for name in (role, *blocks))


def issue_of(message: Message, request: Request, contract: Contract) -> Issue:
    paused = next((each for each in request.messages[-1:] if each.role == "assistant"), None)
    bindings = bindings_under(contract, request)
    return Issue(message, request.stored, paused, bindings[-1] if bindings else None)


def issues_of(message: Message, request: Request, contract: Contract) -> dict[str | None, Issue]:
    texts = (text for value in message.state if value.opaque for text in value.texts if text)
    return dict.fromkeys(texts, issue_of(message, request, contract))
