"""A streamed body, whether it is server-sent events or one JSON object a line."""

from replay.model import JSON
from replay.wire import aws_events, json_lines, json_text, sse


def is_stream(text: str) -> bool:
    return sse.is_stream(text) or json_lines.is_stream(text)


def parsed(text: str) -> JSON:
    """Return a body's JSON. For a stream, that is the list of its events."""
    if sse.is_stream(text):
        return list(sse.documents(text))
    return list(json_lines.documents(text)) if json_lines.is_stream(text) else json_text.loads(text)


def content_type(text: str, otherwise: str = "application/json") -> str:
    if aws_events.opening(text):
        return aws_events.CONTENT_TYPE
    if sse.is_stream(text):
        return "text/event-stream"
    return json_lines.CONTENT_TYPE if json_lines.is_stream(text) else otherwise


def content_header(text: str, otherwise: str = "application/json") -> str:
    """Return the content type, with the character set unless the body is binary on the wire."""
    return content_type(text, otherwise) + ("" if aws_events.opening(text) else "; charset=utf-8")
