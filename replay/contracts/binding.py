"""What a signature is bound to, at an endpoint that signs the conversation before each turn."""

import json
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from xxhash import xxh3_64_intdigest

from replay.contracts.contract import Contract
from replay.dialects import portable
from replay.model import Message, Request


class Binding(NamedTuple):
    """Hashes of what comes before one message. They are the same in every process."""

    parameters: dict[str, int]
    messages: int = 0
    signatures: int = 0
    """How many opaque values the messages hold."""
    last_signature: tuple[str | None, int] | None = None

    def after(self, message: Message) -> "Binding":
        """Return the binding of the message that follows this one."""
        # The endpoint reads nothing before a compaction, so a client may leave that out.
        now = Binding(self.parameters) if message.compacts else self
        calls = (part for call in message.calls for part in call.meaning)
        said = _hash("\0".join((message.role, message.text or "", *calls)), now.messages)
        opaque = opaque_values(message)
        last = opaque[-1] if opaque else now.last_signature
        return Binding(now.parameters, said, now.signatures + len(opaque), last)

    def change_since(self, then: "Binding") -> str | None:
        """Return the name of what has changed since the turn was signed, or None."""
        changed = (key for key, each in then.parameters.items() if self.parameters.get(key) != each)
        # The oldest blocks may be left out, but none between two that are kept.
        same_end = self.last_signature in (None, then.last_signature)
        kept = same_end and self.signatures <= then.signatures and self.messages == then.messages
        return next(changed, None if kept else "messages")


def bindings(request: Request) -> Iterator[Binding]:
    """Return the binding of each message, and last that of the answer to come."""
    start = (request.omitted and request.omitted.binding) or first_binding(request)
    return accumulate(request.messages, Binding.after, initial=start)


def bindings_under(contract: Contract, request: Request) -> list[Binding] | None:
    """Return the request's `bindings`, or None if the contract binds no signature."""
    binds = any(rule.check == "context_changed" for rule in contract.rules)
    return list(bindings(request)) if binds else None


def first_binding(request: Request) -> Binding:
    signed = portable.signed_parameters(request).items()
    return Binding({key: _hash(json.dumps(each, sort_keys=True)) for key, each in signed})


def _hash(text: str, seed: int = 0) -> int:
    return xxh3_64_intdigest(text.encode(errors="surrogatepass"), seed)


def opaque_values(message: Message) -> list[tuple[str | None, int]]:
    """Return each opaque value's text, and how many calls come before it."""
    return [(value.text, value.after_calls) for value in message.state if value.opaque]
