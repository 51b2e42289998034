"""What a check is given and gives back, and what a signature is bound to."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

from xxhash import xxh3_64_intdigest

from replay.contracts.contract import Check, Contract, Rule
from replay.dialects import signed_parameters
from replay.model import Kind, Message, Request
from replay.wire import shapes


@dataclass(frozen=True, slots=True)
class Violation:
    check: Check
    index: int | None = None
    field: str | None = None
    call_id: str = ""
    rule: Rule | None = None
    """None where this endpoint lets it through."""
    note: str = ""
    silent: bool = False
    """Whether the request tells the endpoint to drop the state, and not to refuse it."""

    @property
    def kind(self) -> Kind:
        return MEANINGS[self.check][0]

    @property
    def meaning(self) -> str:
        return self.note or MEANINGS[self.check][1].format(field=self.field)

    @property
    def refusal(self) -> Rule | None:
        """The rule, if it is sure enough to predict a status from."""
        return self.rule if self.rule and self.rule.grade != "C" and not self.silent else None


MEANINGS: dict[Check, tuple[Kind, str]] = {
    "unknown_result": ("pairing", "a result answers an id that was not called"),
    "missing_result": ("pairing", "a call has no result"),
    "stray_result": ("pairing", "a result has no call"),
    "early_result": ("order", "a result comes before its call"),
    "duplicate_id": ("pairing", "a call id is used twice"),
    "empty_calls": ("pairing", "tool_calls is an empty list"),
    "empty_message": ("nulled", "an assistant message has neither content nor calls"),
    "empty_text": ("added", "a message has an empty text block"),
    "split_results": ("pairing", "the results of parallel calls are in several messages"),
    "no_messages": ("order", "there are no messages"),
    "successive_roles": ("order", "two messages of one role follow each other"),
    "role": ("parameter", "the endpoint does not know this role"),
    "wrong_type": ("altered", "{field} has the wrong type"),
    "state_missing": ("dropped", "an assistant message has no {field}"),
    "turn_without_state": ("dropped", "the tool turn does not begin with {field}"),
    "call_without_state": ("dropped", "a tool call has no {field}"),
    "orphan_call": ("dropped", "an item comes back by its id, without its reasoning item"),
    "lone_state": ("pairing", "a reasoning item comes back without the item that followed it"),
    "unsigned": ("dropped", "a thinking block has no {field}"),
    "state_forged": ("altered", "{field} is not as the endpoint issued it"),
    "state_edited": ("altered", "the text of a signed block is not as it was issued"),
    "state_incomplete": ("altered", "the blocks are not those that were issued, in their order"),
    "unstored_reference": ("parameter", "an item is sent by its id, but `store` is false"),
    "context_changed": ("context", "what comes before a signed block has changed"),
    "interleaved": ("order", "a message stands between a call and its result"),
    "state_present": ("forbidden", "the endpoint does not take {field} back"),
    "parameter": ("parameter", "the endpoint does not take this {field}"),
    "duplicate_item": ("duplicated", "an item is sent twice"),
    "broken_arguments": ("malformed", "a call's arguments are not one JSON object"),
    "string_arguments": (
        "forbidden",
        "the server's chat template can't take arguments as a string",
    ),
    "late_system": ("order", "a system message is not the first message"),
    "no_user": ("order", "the history has no message from the user"),
    "opens_with_call": ("order", "the history opens with the model's turn or a result"),
    "thinking_alone": ("nulled", "an assistant message has reasoning and nothing else"),
    "no_tools": ("parameter", "the history has tool calls, but the request offers no tools"),
    "unknown_response": ("parameter", "the endpoint does not have the previous response"),
    "foreign_id": ("forbidden", "an id is not of the form that the endpoint takes"),
    "empty_id": ("emptied", "an id is empty"),
    "extra_key": ("added", "a message has a key that the endpoint does not take"),
    "template_error": ("status", "the server's chat template raised an error"),
    "parser_error": ("malformed", "the server's parser could not read the model's output"),
    "prefill": ("order", "the history ends with the model's turn"),
    "missing_key": ("dropped", "a message lacks a key that the endpoint needs"),
    "bad_name": ("malformed", "a call's name is empty, or not of the form that the endpoint takes"),
}


PAIRING: tuple[Check, ...] = (
    "unknown_result",
    "missing_result",
    "stray_result",
    "early_result",
    "duplicate_id",
)
MISSING: tuple[Check, ...] = (
    "state_missing",
    "turn_without_state",
    "call_without_state",
    "orphan_call",
)


class Bound(NamedTuple):
    """What later signatures are bound to in one message."""

    said: str
    opaque: list[tuple[str | None, int]]
    compacts: bool


def bound_in(message: Message) -> Bound:
    calls = [part for call in message.calls for part in call.meaning]
    said = "\0".join((message.role, message.text or "", *calls))
    return Bound(said, opaque_values(message), message.compacts)


class Binding(NamedTuple):
    """Hashes of what comes before one message. The guard stores them, so they may not change."""

    parameters: dict[str, int]
    messages: int = 0
    signatures: int = 0
    """How many opaque values the messages hold."""
    last_signature: tuple[str | None, int] | None = None

    def after(self, message: Bound) -> "Binding":
        """Return the binding of the message that follows this one."""
        # The endpoint reads nothing before a compaction, so a client may leave that out.
        now = Binding(self.parameters) if message.compacts else self
        said = _hash(message.said, now.messages)
        last = message.opaque[-1] if message.opaque else now.last_signature
        return Binding(now.parameters, said, now.signatures + len(message.opaque), last)

    def change_since(self, then: "Binding") -> str | None:
        """Return the name of what has changed since the turn was signed, or None."""
        changed = (key for key, each in then.parameters.items() if self.parameters.get(key) != each)
        # The oldest blocks may be left out, but none between two that are kept.
        same_end = self.last_signature in (None, then.last_signature)
        kept = same_end and self.signatures <= then.signatures and self.messages == then.messages
        return next(changed, None if kept else "messages")


def bindings(request: Request) -> Iterator[Binding]:
    """Return the binding of each message, and last that of the answer to come."""
    messages = map(bound_in, request.messages)
    return accumulate(messages, Binding.after, initial=first_binding(request))


def bindings_under(contract: Contract, request: Request) -> list[Binding] | None:
    """Return the request's `bindings`, or None if the contract binds no signature."""
    binds = any(rule.check == "context_changed" for rule in contract.rules)
    return list(bindings(request)) if binds else None


def first_binding(request: Request) -> Binding:
    signed = signed_parameters(request).items()
    return Binding({key: _hash(json.dumps(each, sort_keys=True)) for key, each in signed})


def _hash(text: str, seed: int = 0) -> int:
    return xxh3_64_intdigest(text.encode(errors="surrogatepass"), seed)


def opaque_values(message: Message) -> list[tuple[str | None, int]]:
    """Return each opaque value's text, and how many calls come before it."""
    return [(value.text, value.after_calls) for value in message.state if value.opaque]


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
    # As the request has it, where `developer` is not yet `system`.
    role = str(shapes.at(message.raw, "items.0.role") or message.role)
    blocks = message.fields if role == "tool" else ()
    return any(name in contract.as_user for name in (role, *blocks))


def issue_of(message: Message, request: Request, contract: Contract) -> Issue:
    paused = next((each for each in request.messages[-1:] if each.role == "assistant"), None)
    # A history that the server holds is signed too, but the request does not show it.
    bindings = None if request.on_server else bindings_under(contract, request)
    return Issue(message, request.stored, paused, bindings[-1] if bindings else None)


def issues_of(message: Message, request: Request, contract: Contract) -> dict[str | None, Issue]:
    texts = (text for value in message.state if value.opaque for text in value.texts if text)
    return dict.fromkeys(texts, issue_of(message, request, contract))
