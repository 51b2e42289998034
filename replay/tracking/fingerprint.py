"""The hashes by which a turn is recognised: of what it says, and of the history before it.

They are the same in every process, so a request can be read in one and tracked in another. The
guard stores `said` and the exact hashes, so a change to those makes it miss its older turns.
"""

import json
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

import msgspec
from xxhash import xxh3_64_intdigest

from replay.dialects import end_user, without_tags
from replay.model import JSON, Message, Request
from replay.tracking import prompt_form, thresholds

_UUID = re.compile(r"(?i)([0-9a-f]{8})-([0-9a-f]{4})-([0-9a-f]{4})-([0-9a-f]{4})-([0-9a-f]{12})")
_PREDICTABLE = re.compile(r"(?![3-9]\d{17})([a-z]*([A-Z][a-z]{2,})*|[A-Z]+)\d*|\d{8}T\d+Z?")
"""Words, a counter or a time. GLM's ids are numbers that are too large to be either."""
_PARTS = re.compile(r"[^\W_]+")
_ROLES = {"user": 1, "assistant": 2, "tool": 3}

_sorted_json = msgspec.json.Encoder(order="sorted").encode


class Fingerprint(msgspec.Struct, frozen=True, gc=False):
    """What an assistant message says, wherever it stands."""

    said: int
    calls: tuple[int, ...]
    """A hash of what each call asks for."""
    names: tuple[str, ...]
    ids: tuple[str, ...]
    random_ids: tuple[str, ...]
    """Of its calls or, if it has none, of the calls that the server ran."""
    state: tuple[int, ...]
    """A hash of each text that it holds as state."""


class Context(msgspec.Struct, frozen=True, gc=False):
    """What comes before one message. It leaves out state and ids, which get lost or rewritten."""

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

    def after(self, role: str, said: int, calls: bool, text: str) -> "Context":
        """Return the context after a message, which is given as `link_of` gives it."""
        system, dialogue, question, rounds = self.system, self.dialogue, self.question, self.rounds
        if role == "system":
            system = hash((system, said))
        else:
            dialogue = hash((dialogue, _ROLES.get(role, 0), said))
        if role == "user":
            question, rounds = text, 0
        return Context(self.model, system, dialogue, question, rounds + calls, self.user)


Link = tuple[str, int, bool, str]
"""A message's role, its `said`, whether it has calls, and its text if it is the user's."""


class Digest(NamedTuple):
    request: Request
    contexts: tuple[Context, ...]
    """The context of each message, and last that of the answer to come."""


def hash_of(texts: Iterable[str], seed: int = 0) -> int:
    return xxh3_64_intdigest("\0".join(texts).encode("utf-8", "surrogatepass"), seed)


def hash_of_text(text: str) -> int:
    return xxh3_64_intdigest(text.encode("utf-8", "surrogatepass"))


def said(message: Message) -> int:
    """Return a hash of the calls that a message makes or, if it makes none, of its text."""
    if message.calls:
        return hash_of([part for call in message.calls for part in call.meaning])
    return hash_of_text((message.text or "").strip())


def fingerprint_of(message: Message) -> Fingerprint:
    state = tuple(
        [hash_of_text(t) for value in message.state for t in (value.text, value.twin) if t]
    )
    if not message.calls:
        random_ids = tuple([id_ for id_ in message.server_calls if is_random(id_, "")])
        return Fingerprint(said(message), (), (), (), random_ids, state)
    calls, names, ids, random = [], [], [], []
    for call in message.calls:
        calls.append(hash_of(call.meaning))
        names.append(call.name)
        ids.append(call.id)
        if is_random(call.id, call.name):
            random.append(call.id)
    whole = said(message) if calls[1:] else calls[0]
    return Fingerprint(whole, tuple(calls), tuple(names), tuple(ids), tuple(random), state)


@lru_cache(1024)
def is_random(id_: str, name: str) -> bool:
    """Return whether the id of a call to the tool `name` is long and random.

    Kimi's `functions.get_weather:0` is long, but is not.
    """
    own = id_.replace(name, "_") if len(name) > 2 else id_
    parts = _PARTS.findall(_UUID.sub(r"\1\2\3\4\5", own) if "-" in own else own)
    drawn = "".join([each for each in parts if not _PREDICTABLE.fullmatch(each)])
    long_enough = len(drawn) >= thresholds.RANDOM_ID_CHARACTERS
    return long_enough and len(set(drawn)) >= thresholds.RANDOM_ID_VARIETY


def first_context(request: Request) -> Context:
    system, user = request.system, end_user(request.parameters or {})
    return Context(
        request.model, hash_of_text(system) if system else 0, user=hash_of_text(user) if user else 0
    )


def link_of(message: Message) -> Link:
    text = (message.text or "") if message.role == "user" else ""
    if len(text) > 2 * thresholds.QUESTION_END:
        text = text[: thresholds.QUESTION_END] + text[-thresholds.QUESTION_END :]
    return message.role, said(message), bool(message.calls), text


def digest_of(request: Request) -> Digest:
    contexts = [first_context(request)]
    for message in request.messages:
        contexts.append(contexts[-1].after(*link_of(message)))
    return Digest(request, tuple(contexts))


def exact_histories(request: Request) -> Iterator[int]:
    """Yield a hash of all that is before each message apart from state, and last of the whole."""
    history = _hash([request.model, request.continues, prompt_form.of_parameters(request)], 0)
    ids: list[str] = []
    shown: list[object]
    for message in request.messages:
        yield history
        if message.role == "assistant":
            ids = [call.id for call in message.calls]
            calls = [call.meaning for call in message.calls]
            shown = [words_of(message), calls, message.server_calls]
            shown += [message.raw] if message.compacts else prompt_form.beside_words(message)
        else:  # a client may rewrite ids, so a result is known by the place of its call
            places = [ids.index(each) for each in message.answers if each in ids]
            shown = [prompt_form.of_message(message), places]
        history = _hash(shown, history)
    yield history


def exact_questions(request: Request) -> Iterator[int]:
    """Yield a hash of the last user message before each message, and last of the whole."""
    question = 0
    for message in request.messages:
        yield question
        if message.role == "user":
            question = _hash(prompt_form.of_message(message), 0)
    yield question


def words_of(message: Message) -> str:
    """Return the text of an assistant message, without the reasoning between tags."""
    return without_tags(message.text).strip() if message.text else ""


def _hash(value: JSON, seed: int) -> int:
    try:
        return xxh3_64_intdigest(_sorted_json(value), seed)
    except UnicodeEncodeError:  # half of an emoji
        return hash_of([json.dumps(value, sort_keys=True)], seed)
