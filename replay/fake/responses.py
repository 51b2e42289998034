"""Giving an incoming request its response, whole or streamed."""

import json
from collections.abc import Sequence
from dataclasses import replace

from replay.dialects import error_headers, refusal_at, stream_opening
from replay.model import JSON, Exchange
from replay.wire import aws_events, framing


def answered(incoming: Exchange, status: int, body: JSON) -> Exchange:
    body = refusal_at(incoming.url, body) if status >= 400 else body
    text = "" if incoming.method == "HEAD" else json.dumps(body, ensure_ascii=False)
    headers = {"content-type": "application/json"} | error_headers(incoming.url, status)
    return replace(incoming, status=status, response=text, response_headers=headers)


def streamed(incoming: Exchange, events: Sequence[str]) -> Exchange:
    opening = stream_opening(incoming.url)
    text = opening + "".join(events)
    pieces = aws_events.frames(text) if opening else map(str.encode, events)
    return replace(
        incoming,
        status=200,
        response=text,
        response_headers={"content-type": framing.content_header(text)},
        chunks=tuple((len(piece), 0) for piece in pieces),
    )
