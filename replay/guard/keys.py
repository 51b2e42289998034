"""The keys under which the guard keeps a turn. They are made of the tracker's hashes.

The tracker takes the likeliest turn, since it only reports. The guard changes a request, so a turn
fits only if its calls are the same, and either all before it is too, or its id looks random and it
answers the same question.
"""

import json
import re
from collections.abc import Iterator
from functools import lru_cache

import msgspec
from xxhash import xxh3_64_intdigest

from replay.dialects import inline_state, prompt_form
from replay.model import JSON, Message, Request
from replay.tracking.fingerprint import hash_of, said

_UUID = re.compile(r"(?i)([0-9a-f]{8})-([0-9a-f]{4})-([0-9a-f]{4})-([0-9a-f]{4})-([0-9a-f]{12})")
_PREDICTABLE = re.compile(r"(?![3-9]\d{17})([a-z]*([A-Z][a-z]{2,})*|[A-Z]+)\d*|\d{8}T\d+Z?")
"""Words, a counter or a time. GLM's ids are numbers that are too large to be either."""
_LEAST_RANDOM, _LEAST_VARIETY = 10, 6
"""How many characters of an id must be none of those, and how many of them must be distinct."""
_sorted_json = msgspec.json.Encoder(order="sorted").encode


def histories(request: Request) -> Iterator[int]:
    """Yield a hash of all that is before each message apart from state, and last of the whole."""
    history = _hash([request.model, request.continues, prompt_form.of_parameters(request)], 0)
    ids: list[str] = []
    shown: list[object]
    for message in request.messages:
        yield history
        if message.role == "assistant":
            ids = [call.id for call in message.calls]
            calls = [call.meaning for call in message.calls]
            shown = [_words(message), calls, message.server_calls]
            shown += [message.raw] if message.compacts else prompt_form.beside_words(message)
        else:  # a client may rewrite ids, so a result is known by the place of its call
            places = [ids.index(each) for each in message.answers if each in ids]
            shown = [prompt_form.of_message(message), places]
        history = _hash(shown, history)
    yield history


def questions(request: Request) -> Iterator[int]:
    """Yield a hash of the last user message before each message, and last of the whole."""
    question = 0
    for message in request.messages:
        yield question
        if message.role == "user":
            question = _hash(prompt_form.of_message(message), 0)
    yield question


def turn_keys(message: Message, history: int) -> list[str]:
    """Return the keys of an assistant message, the surest first."""
    if not message.calls:
        text = _words(message)
        return [f"text {history} {hash_of([text])}"] if text else []
    calls, ids = said(message), [call.id for call in message.calls]
    keys = [f"{history} {calls} {ids}"] if any(ids) else []
    if has_random_id(message):
        keys.append(f"id {calls} {ids}")
    if message.ids_optional or not keys:  # a client may add ids, or leave the issued ones out
        keys.append(f"calls {history} {calls}")
    return keys


def unread_key(history: int) -> str:
    """Return the key which says that an answer to this history passed, and could not be read."""
    return f"unread {history}"


def has_random_id(message: Message) -> bool:
    return any(is_random(call.id, call.name) for call in message.calls)


@lru_cache(1024)
def is_random(id_: str, name: str) -> bool:
    """Return whether the id of a call to the tool `name` is long and random."""
    own = _UUID.sub(r"\1\2\3\4\5", id_.replace(name, "_") if len(name) > 2 else id_)
    drawn = "".join(each for each in re.split(r"[\W_]+", own) if not _PREDICTABLE.fullmatch(each))
    return len(drawn) >= _LEAST_RANDOM and len(set(drawn)) >= _LEAST_VARIETY


def _words(message: Message) -> str:
    """Return the text of an assistant message, without the reasoning between tags."""
    return inline_state.without_tags(message.text).strip() if message.text else ""


def _hash(value: JSON, seed: int) -> int:
    try:
        return xxh3_64_intdigest(_sorted_json(value), seed)
    except UnicodeEncodeError:  # half of an emoji
        return hash_of([json.dumps(value, sort_keys=True)], seed)
