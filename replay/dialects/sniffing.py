"""The dialect of a body that was recorded without its URL."""

import json
import re
from collections.abc import Callable
from contextlib import suppress
from urllib.parse import urlsplit

from replay.dialects import DEFAULT_DIALECT, DIALECTS, MALFORMED, Dialect, dialect_of
from replay.model import JSON, Exchange
from replay.wire import framing, shapes

_NO_CONVERSATION = re.compile(r"(?i)count|tokens?$|tokenize|embed|moderation|rerank|batch|compact")
_MODEL_WORDS = re.compile(r"(?i)assistant|(stop|finish|done)_?reason|usage")
_EVENT_TYPES = re.compile(r"(message|content_block)[_-](start|delta|stop|end)$|response\.\w")
_OF_EVENTS = {"candidates", "usageMetadata", "event_type", "delta", "done", "index"}
_ANSWERS = ("choices", "candidates", "content", "output", "message")


def dialect_of_request(body: JSON) -> Dialect | None:
    """Return the dialect that recognises `body`. The default, which others imitate, is last."""
    if not isinstance(body, dict):
        return None
    ordered = sorted(DIALECTS.values(), key=lambda dialect: dialect.NAME == DEFAULT_DIALECT)
    return next((dialect for dialect in ordered if dialect.recognises(body)), None)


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
    """For text that may be anything. Much has Anthropic's `content`, such as a tool's result."""
    try:
        body = framing.parsed(text) if framing.is_stream(text) else json.loads(text)
    except MALFORMED:
        return None
    dialect = dialect_of_reply(body)
    return None if dialect is DIALECTS["messages"] and "stop_reason" not in text else dialect


def is_model_traffic(exchange: Exchange) -> bool:
    """Return whether an exchange that no dialect could read still looks like a conversation."""
    if exchange.method != "POST" or _NO_CONVERSATION.search(urlsplit(exchange.url).path):
        return False
    asks = dialect_of_request(shapes.unpacked(exchange.request))
    return bool(dialect_of(exchange) or (asks and _MODEL_WORDS.search(exchange.response)))


def is_event(value: dict[str, JSON], *, streamed: bool = False) -> bool:
    """Return whether a value is an event of a model's stream. `streamed` says it is of some."""
    typed = _EVENT_TYPES.match(str(value.get("type")))
    delta = shapes.at(value, "choices.0.delta") is not None
    chunk = delta or value.get("object") == "chat.completion.chunk"
    first = shapes.at(value, "candidates.0")
    ended = shapes.at(first, "finishReason") or shapes.at(first, "finish_reason")
    unfinished = shapes.at(first, "content") and not ended
    going_on = unfinished or (value.get("done") is False and "message" in value)
    return bool(typed or chunk or going_on or (streamed and value.keys() & _OF_EVENTS))


def is_response(value: dict[str, JSON]) -> bool:
    """Return whether a value is a model's whole answer, and not just one message of a history."""
    dialect = dialect_of_reply(value)
    marks = value.keys() & {"stop_reason", "usage", "model"}
    return bool(dialect and (marks or dialect is not DIALECTS["messages"]))


def is_cut_request(value: dict[str, JSON], gap: str) -> bool:
    """Return whether a value would be a request, but `gap` stands for all of its messages."""
    histories = (value.get(each.HISTORY) for each in DIALECTS.values())
    return any(each == gap or (isinstance(each, list) and gap in each) for each in histories)


def is_cut_response(value: dict[str, JSON], has_gap: Callable[[JSON], bool]) -> bool:
    """Return whether a part of the model's turn is left out of a response."""
    return any(has_gap(value.get(key)) for key in _ANSWERS)
