"""An exchange as a row of hashes, by which `settle` knows it without reading its history.

Making a row is pure, and a row is small, so worker processes make them.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import urlsplit

import msgspec

from replay.contracts.case import Binding, Bound, bound_in, first_binding
from replay.dialects import (
    ALL_KEYS,
    DIALECTS,
    INERT,
    MALFORMED,
    dialect_of,
    item_hashes,
    last_turn,
    read_reply,
    split_request,
    standard_base64,
)
from replay.errors import OverLimit
from replay.model import JSON, Exchange, Message, Reply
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
_AT_ONCE = 64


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
    signed: tuple[Binding, list[Bound]] | None
    """What a signature may be bound to: the parameters, and the new messages."""


class Row(msgspec.Struct, gc=False):
    history: int
    """A hash of the bytes of the whole history."""
    before: int
    """The same for the history before the model's last turn, or 0 if it has none."""
    settings: int
    """A hash of the address and the parameters, less those that may differ in each request."""
    news: News | None = None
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


def rows_of(exchanges: Sequence[Exchange]) -> Iterator[Row | None]:
    """Yield each exchange's row, or None if it has no history that can be split off unread.

    Each step is taken for many exchanges before the next. That is a third faster than one row after
    another, since the code of a single step stays in the processor's caches.
    """
    for start in range(0, len(exchanges), _AT_ONCE):
        drafts = going_on = [*map(_Draft, exchanges[start : start + _AT_ONCE])]
        for step in _STEPS:
            going_on = [*_after(step, going_on)]
        yield from (draft.row for draft in drafts)


def row_of(exchange: Exchange) -> Row | None:
    return next(rows_of([exchange]))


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


class _Draft:
    """A row in the making. Each step returns whether the next can follow."""

    def __init__(self, exchange: Exchange) -> None:
        self._exchange = exchange
        self.row: Row | None = None

    def split_history(self) -> bool:
        exchange = self._exchange
        dialect = None if exchange.logged else dialect_of(exchange)
        if not (dialect and (body := split_request(exchange.request, dialect))):
            return False
        hashes, start = item_hashes(body.items, dialect), last_turn(body.items)
        self._dialect, self._new_items, self._opens = dialect, body.items[start:], start is None
        self._settings = _settings(body.rest, exchange.url, dialect.name)
        before = 0 if start is None else hash(hashes[:start])
        self.row = Row(hash(hashes), before, self._settings.whole)
        return True

    def read_new_messages(self) -> bool:
        dialect, settings, items = self._dialect, self._settings, b",".join(self._new_items)
        new = json_text.loads(f'{{"{dialect.history}":[{items.decode()}]}}')
        self._request = request = dialect.read_request(settings.path, settings.body | new)
        self._others = request.messages if self._opens else request.messages[1:]
        return not (request.on_server or request.compacts or request.continuation)

    def read_reply(self) -> bool:
        self._reply = reply = read_reply(self._exchange, self._dialect)
        return not (reply.unknown or reply.unfinished)

    def check_answer(self) -> bool:
        """It must be one whole turn with nothing to explain, or a passing failure."""
        exchange, reply = self._exchange, self._reply
        if reply.message is None:
            return exchange.transient and bool(exchange.status)
        faults = self._settings.check.faults(self._request, reply)
        return not (reply.error or reply.others or reply.discarded or any(faults))

    def hash_turns(self) -> bool:
        request, issued = self._request, self._reply.message
        self._returned = None if self._opens else turn_of(request.messages[0], request.dialect)
        self._answer = turn_of(issued, request.dialect) if issued else None
        return bool(
            self._others and (self._opens or self._returned) and (self._answer or not issued)
        )

    def hash_shape(self) -> bool:
        exchange, reply, returned, answer = (
            self._exchange,
            self._reply,
            self._returned,
            self._answer,
        )
        ids = returned.fingerprint.ids if returned else ()
        shape: list[object] = [self._settings.shape, exchange.status]
        shape += reply.error, reply.model, reply.stored
        shape += returned and returned.shape, answer and answer.shape, is_billed_only(reply)
        shape += _day(exchange, reply), self._request.offers_tools, repr(reply.in_force)
        shape.append(reply.streamed or exchange.response_headers.get("content-type"))
        for each in self._others:
            if each.role == "assistant" or each.state or each.calls or each.compacts:
                return False
            shape += each.role, each.raw.get("role"), each.fields
            shape += len(each.left_open), each.ids_optional
            shape += map(type, each.raw.values())
            if each.answers:
                if not set(each.answers).issubset(ids):
                    return False
                shape += map(ids.index, each.answers)
        self._shape = _hash(tuple(shape))
        return True

    def add_news(self) -> bool:
        assert self.row
        settings, issued, signed = self._settings, self._reply.message, None
        if issued and "signature" in [value.kind for value in issued.state]:
            signed = settings.binding, [*map(bound_in, self._request.messages)]
        self.row.news = News(
            self._shape,
            settings.start,
            self._returned,
            [*map(link_of, self._others)],
            self._answer,
            packed(issued) if issued else b"",
            self._reply.ids,
            signed,
        )
        return True


_STEPS = (
    _Draft.split_history,
    _Draft.read_new_messages,
    _Draft.read_reply,
    _Draft.check_answer,
    _Draft.hash_turns,
    _Draft.hash_shape,
    _Draft.add_news,
)


def _after(step: Callable[[_Draft], bool], drafts: list[_Draft]) -> Iterator[_Draft]:
    """Take a step with each draft, and yield those that can go on."""
    for draft in drafts:
        try:
            if step(draft):
                yield draft
        except (*MALFORMED, OverLimit):  # the tracker reads it again, and says what is wrong
            draft.row = None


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
