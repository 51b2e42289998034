"""The dialect of a body that was recorded without its URL."""

import json
from contextlib import suppress

from replay.dialects import DEFAULT_DIALECT, DIALECTS, MALFORMED, Dialect, sse
from replay.model import JSON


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
        body = list(sse.documents(text)) if sse.is_stream(text) else json.loads(text)
    except MALFORMED:
        return None
    dialect = dialect_of_reply(body)
    return None if dialect is DIALECTS["messages"] and "stop_reason" not in text else dialect
