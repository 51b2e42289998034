"""The dialect of a body that was recorded without its URL."""

import json
import re
from contextlib import suppress
from urllib.parse import urlsplit

from replay.dialects import (
    DEFAULT_DIALECT,
    DIALECTS,
    MALFORMED,
    Dialect,
    dialect_of,
    framing,
    shapes,
)
from replay.model import JSON, Exchange

_NO_CONVERSATION = re.compile(r"(?i)count|tokens?$|tokenize|embed|moderation|rerank|batch|compact")
_MODEL_WORDS = re.compile(r"(?i)assistant|(stop|finish|done)_?reason|usage")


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
