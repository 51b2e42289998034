"""The dialect of a body that was recorded without its URL."""

import json
import re
from collections.abc import Callable
from contextlib import suppress
from urllib.parse import urlsplit

from replay.dialects import parts
from replay.dialects.dialect import MALFORMED, Dialect
from replay.dialects.registry import ALL_KEYS, DEFAULT_LAST, DIALECTS, dialect_of
from replay.model import JSON, Exchange
from replay.wire import framing, shapes

_NO_CONVERSATION = re.compile(r"(?i)count|tokens?$|tokenize|embed|moderation|rerank|batch|compact")
_MODEL_WORDS = re.compile(r"(?i)assistant|(stop|finish|done)_?reason|usage")


def dialect_of_request(body: JSON) -> Dialect | None:
    """Return the dialect that recognises `body`. The default, which others imitate, is last."""
    if not isinstance(body, dict):
        return None
    return next((dialect for dialect in DEFAULT_LAST if dialect.recognises(body)), None)


def dialect_of_reply(body: JSON) -> Dialect | None:
    """`body` is a response, or the list of its events."""
    for dialect in DIALECTS.values():
        with suppress(*MALFORMED):
            whole = dialect.merge(body) if isinstance(body, list) else body
            reply = dialect.read_reply(whole)
            if (message := reply.message) and (message.text or message.calls or message.state):
                return dialect
    return None


def dialect_of_response(text: str) -> Dialect | None:
    """For text that may be anything, such as a tool's result that reads as a reply."""
    try:
        body = framing.parsed(text) if framing.is_stream(text) else json.loads(text)
    except MALFORMED:
        return None
    dialect = dialect_of_reply(body)
    marks = dialect.layout.reply_marks if dialect else ()
    return None if marks and marks[0] not in text else dialect


def is_model_traffic(exchange: Exchange) -> bool:
    """Return whether an exchange that no dialect could read still looks like a conversation."""
    if exchange.method != "POST" or _NO_CONVERSATION.search(urlsplit(exchange.url).path):
        return False
    asks = dialect_of_request(shapes.unpacked(exchange.request))
    return bool(dialect_of(exchange) or (asks and _MODEL_WORDS.search(exchange.response)))


def is_event(value: dict[str, JSON], *, streamed: bool = False) -> bool:
    """Return whether a value is an event of a model's stream. `streamed` says it is of some."""
    if streamed and not value.keys().isdisjoint(ALL_KEYS.event_keys):
        return True
    return any(each.is_event and each.is_event(value) for each in DIALECTS.values())


def is_stream_as_array(document: JSON) -> bool:
    """Return whether a document is the events of one answer, as a JSON array."""
    tests = (each.is_stream for each in DIALECTS.values() if each.is_stream)
    return isinstance(document, list) and any(test(document) for test in tests)


def request_around(history: list[JSON]) -> JSON:
    """Return a request body for a bare list of messages, or None if the user says nothing in it."""
    items = parts.mappings(history)
    if not any(each.get("role") == "user" for each in items):
        return None
    fitting = (e for e in reversed(DIALECTS.values()) if e.fits_history and e.fits_history(items))
    return {next(fitting).history: history}


def is_response(value: dict[str, JSON]) -> bool:
    """Return whether a value is a model's whole answer, and not just one message of a history."""
    dialect = dialect_of_reply(value)
    if dialect is None:
        return False
    marks = dialect.layout.reply_marks
    return not marks or not value.keys().isdisjoint(marks)


def is_cut_request(value: dict[str, JSON], gap: str) -> bool:
    """Return whether a value would be a request, but `gap` stands for all of its messages."""
    histories = (value.get(each.history) for each in DIALECTS.values())
    return any(each == gap or (isinstance(each, list) and gap in each) for each in histories)


def is_cut_response(value: dict[str, JSON], has_gap: Callable[[JSON], bool]) -> bool:
    """Return whether a part of the model's turn is left out of a response."""
    return any(has_gap(value.get(key)) for key in ALL_KEYS.turn)
