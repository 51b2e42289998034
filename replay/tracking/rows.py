"""An exchange as a row of hashes, by which `settle` knows it without reading its history.

Making a row is pure, and a row is small, so worker processes make them.
"""

from functools import lru_cache
from typing import NamedTuple
from urllib.parse import urlsplit

import msgspec

from replay.contracts.case import Binding, first_binding
from replay.dialects import (
    ALL_KEYS,
    DIALECTS,
    INERT,
    MALFORMED,
    Dialect,
    dialect_of,
    item_hashes,
    last_turn,
    read_reply,
    split_request,
    standard_base64,
)
from replay.model import JSON, Exchange, Message, Reply, Request
from replay.tracking import thresholds
from replay.tracking.checks.answer_faults import AnswerCheck
from replay.tracking.fingerprint import (
    Context,
    Fingerprint,
    Link,
    fingerprint_of,
    first_context,
    hash_of_text,
    link_of,
)
from replay.tracking.required_values import is_billed_only
from replay.tracking.turns import packed
from replay.wire import json_text

_LABELS = ("type", "role")
"""The keys whose values belong to a message's shape."""


class Turn(msgspec.Struct, frozen=True, gc=False):
    """An assistant message, with its shape apart from its texts."""

    fingerprint: Fingerprint
    shape: int
    """A hash of its keys, and of which values are blank, long or equal to each other."""
    texts: tuple[int, ...]
    """A hash of each of its texts, in order. A call's arguments are in the fingerprint."""


class News(msgspec.Struct, frozen=True, gc=False):
    """What an exchange adds to its conversation: the model's last turn, and all after it."""

    shape: int
    """A hash of all that the checks read in it, apart from the texts."""
    start: Context
    returned: Turn | None
    """None if the request opens a conversation."""
    links: list[Link]
    """Each message after that turn."""
    answer: Turn | None
    """None if the request failed for a passing reason."""
    packed_answer: bytes
    answer_ids: tuple[str, ...]
    signed: tuple[Binding, list[bytes]] | None
    """What a signature may be bound to: the parameters, and the new messages."""


class Row(msgspec.Struct, frozen=True, gc=False):
    history: int
    """A hash of the bytes of the whole history."""
    before: int
    """The same for the history before the model's last turn, or 0 if it has none."""
    settings: int
    """A hash of the address and the parameters, less those that may differ in each request."""
    news: News | None
    """None if only the tracker can judge it."""


class _Settings(NamedTuple):
    body: JSON
    path: str
    whole: int
    shape: int
    """The hash without the system prompt's text."""
    start: Context
    binding: Binding
    check: AnswerCheck


def row_of(exchange: Exchange) -> Row | None:
    """Return None if the request has no history that can be split off unread."""
    dialect = None if exchange.logged else dialect_of(exchange)
    if not (dialect and (body := split_request(exchange.request, dialect))):
        return None
    items, hashes = body.items, item_hashes(body.items, dialect)
    start = last_turn(items)
    before = 0 if start is None else hash(hashes[:start])
    try:
        settings = _settings(body.rest, exchange.url, dialect.name)
        new = json_text.loads(f'{{"{dialect.history}":[{b",".join(items[start:]).decode()}]}}')
        request = dialect.read_request(settings.path, settings.body | new)
        news = _news(exchange, dialect, settings, request, opens=start is None)
    except MALFORMED:
        return None
    return Row(hash(hashes), before, settings.whole, news)


def turn_of(message: Message, dialect: str) -> Turn | None:
    """Return None for a message whose grading may depend on more than its shape."""
    if message.server_calls or message.compacts:
        return None
    shape: list[object] = []
    texts: list[int] = []
    if _walk(message.raw, DIALECTS[dialect].harmless.arguments, shape, texts) != len(message.calls):
        return None
    fingerprint = fingerprint_of(message)
    for value in message.state:
        in_content = value.text and value.text.strip() in (message.text or "")
        shape += value.slot, bool(value.twin), in_content
    texts += fingerprint.state
    shape += map(texts.index, texts)
    return Turn(fingerprint, _hash(tuple(shape)), tuple(texts))


def is_loose(value: JSON) -> bool:
    """Return whether a parameter is a number such as a token limit, which may vary freely."""
    return type(value) is int and value > 1


def _news(
    exchange: Exchange, dialect: Dialect, settings: _Settings, request: Request, *, opens: bool
) -> News | None:
    reply = read_reply(exchange, dialect)
    if (
        request.on_server
        or request.compacts
        or request.continuation
        or not _is_usual(exchange, request, reply, settings.check)
    ):
        return None
    others = request.messages if opens else request.messages[1:]
    returned = None if opens else turn_of(request.messages[0], request.dialect)
    answer = turn_of(reply.message, request.dialect) if reply.message else None
    if not others or not (opens or returned) or (reply.message and not answer):
        return None
    ids = returned.fingerprint.ids if returned else ()
    shape: list[object] = [settings.shape, exchange.status, reply.error, reply.model, reply.stored]
    shape += returned and returned.shape, answer and answer.shape, is_billed_only(reply)
    shape += _day(exchange, reply), request.offers_tools, repr(reply.in_force)
    shape.append(reply.streamed or exchange.response_headers.get("content-type"))
    for each in others:
        if each.role == "assistant" or each.state or each.calls or each.compacts:
            return None
        shape += (
            each.role,
            each.raw.get("role"),
            each.fields,
            len(each.left_open),
            each.ids_optional,
        )
        shape += map(type, each.raw.values())
        if each.answers:
            if not set(each.answers).issubset(ids):
                return None
            shape += map(ids.index, each.answers)
    signed = None
    if reply.message and any(value.kind == "signature" for value in reply.message.state):
        signed = settings.binding, [*map(packed, request.messages)]
    content = packed(reply.message) if reply.message else b""
    links = [*map(link_of, others)]
    return News(
        _hash(tuple(shape)), settings.start, returned, links, answer, content, reply.ids, signed
    )


def _is_usual(exchange: Exchange, request: Request, reply: Reply, check: AnswerCheck) -> bool:
    """Return whether the answer is one whole turn with nothing to explain, or a passing failure."""
    if reply.unknown or reply.unfinished:
        return False
    if reply.message is None:
        return exchange.transient and bool(exchange.status)
    return not (reply.error or reply.others or reply.discarded or any(check.faults(request, reply)))


def _day(exchange: Exchange, reply: Reply) -> object:
    """Return what differs between two days, since a contract may hold only until some day."""
    created = reply.body.get("created") if reply.body else None
    if created and isinstance(created, int | float):
        return created // 86_400
    return exchange.response_headers.get("date", "")[:16]


@lru_cache(256)
def _settings(rest: bytes, url: str, name: str) -> _Settings:
    """Read a request without its history. Most repeat their tools and their system prompt."""
    dialect, path, body = DIALECTS[name], urlsplit(url).path, json_text.loads(rest.decode())
    if body.get(dialect.history) != []:  # a parameter repeats an item
        raise ValueError("the history is not where its first item is")
    request = dialect.read_request(path, body)
    kept = {
        key: "any" if is_loose(each) else each for key, each in body.items() if key not in INERT
    }
    prompts = [kept.pop(key) for key in ALL_KEYS.system if key in kept]
    shape = hash_of_text(repr((url, kept, len(prompts))))
    whole = hash_of_text(repr((shape, prompts)))
    start, binding = first_context(request), first_binding(request)
    return _Settings(body, path, whole, shape, start, binding, AnswerCheck(request))


def _walk(value: JSON, arguments: tuple[str, ...], shape: list[object], texts: list[int]) -> int:
    """Add a value's shape and its texts to the lists. Return how many calls' arguments it has."""
    calls, keys = 0, value if type(value) is dict else range(len(value))
    shape += keys
    for key in keys:
        kind = type(each := value[key])
        if key in arguments:
            shape.append(kind)
            calls += 1
        elif kind is str and key not in _LABELS and (text := each.strip()):
            if " " in text or len(text) < thresholds.SHORTEST_OPAQUE:
                shape.append(str)
            else:
                shape.append(bytes)
                text = standard_base64(text)
            texts.append(hash_of_text(text))
        elif kind is dict or kind is list:
            shape += kind, len(each)
            calls += _walk(each, arguments, shape, texts)
        else:
            shape.append(each)
    return calls


@lru_cache(4096)
def _hash(shape: tuple[object, ...]) -> int:
    """Return a hash that is the same in every process, as Python's own is not."""
    return hash_of_text(repr(shape))
