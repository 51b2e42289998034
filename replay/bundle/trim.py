"""Removes from a request the messages and tools that a finding does not need."""

from collections.abc import Collection, Sequence

from replay.dialects.shortening import short_request
from replay.model import Call, Exchange, Message, Request


def trimmed(
    exchange: Exchange, request: Request, wanted: Collection[int | None], calls: Sequence[Call]
) -> str:
    """Return the body with only the assistant turns at the `wanted` indexes, which make `calls`."""
    if not exchange.method:
        return exchange.request
    return short_request(exchange.request, request, _needed(request.messages, wanted), calls)


def _needed(messages: Sequence[Message], wanted: Collection[int | None]) -> list[bool]:
    """Return which messages to keep: the wanted turns, their results and their questions."""
    keep: list[bool] = []
    for message in messages:
        if message.role == "tool" and keep and message.index not in wanted:
            keep.append(keep[-1])
        else:
            keep.append(message.role != "assistant" or message.index in wanted)
    unasked = True
    for at in reversed(range(len(messages))):
        if messages[at].role == "user":
            keep[at], unasked = unasked, False
        elif keep[at] and messages[at].role != "system":
            unasked = True
    return keep
