"""Hashes of what comes before each message of a request, by which a turn is recognised.

They leave out state and ids, since those are what gets lost or rewritten. They are the same in
every process, so a request can be read in one and tracked in another.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from xxhash import xxh3_64_intdigest

from replay.dialects.end_user import end_user
from replay.model import Message, Request

QUESTION_END = 300
"""How many characters of each end of the user's text are kept, to compare it with another."""


class Context(NamedTuple):
    """What comes before one message."""

    model: str = ""
    system: int = 0
    """The hash of the system prompt, or 0 if there is none."""
    dialogue: int = 0
    """The hash of all other messages."""
    question: str = ""
    """The last thing that the user said, with the middle of a long text left out."""
    rounds: int = 0
    """How many turns have called tools since then."""
    user: int = 0
    """The hash of the end user's name, or 0 if the request gives none."""

    @property
    def history(self) -> tuple[str, int, int]:
        """What is equal for two messages that have exactly the same request before them."""
        return self.model, self.system, self.dialogue


@dataclass(frozen=True, slots=True)
class Digest:
    request: Request
    contexts: tuple[Context, ...]
    """The context of each message, and last that of the answer to come."""


def digest_of(request: Request, start: Context | None = None) -> Digest:
    """`start` is the context after the messages that the request omits."""
    context = start or Context(request.model, hash_of([request.system]) if request.system else 0)
    if user := end_user(request.parameters or {}):
        context = context._replace(user=hash_of([user]))
    contexts = [context]
    for message in request.messages:
        contexts.append(context := _after(context, message))
    return Digest(request, tuple(contexts))


def said(message: Message) -> int:
    """Return a hash of the calls that a message makes or, if it makes none, of its text."""
    calls = [part for call in message.calls for part in call.meaning]
    return hash_of(calls or [(message.text or "").strip()])


def hash_of(texts: Iterable[str], seed: int = 0) -> int:
    return xxh3_64_intdigest("\0".join(texts).encode(errors="surrogatepass"), seed)


def _after(context: Context, message: Message) -> Context:
    model, system, dialogue, question, rounds, user = context
    text = message.text or ""
    if message.role == "system":
        return Context(model, hash_of([text], system), dialogue, question, rounds, user)
    if message.role == "user":
        long = len(text) > 2 * QUESTION_END
        question, rounds = text[:QUESTION_END] + text[-QUESTION_END:] if long else text, 0
    dialogue = hash_of([message.role], dialogue ^ said(message))
    return Context(model, system, dialogue, question, rounds + bool(message.calls), user)
