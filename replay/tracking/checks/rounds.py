"""Whole rounds of a tool turn that a request leaves out."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from replay.dialects import allows_calls
from replay.model import Finding, Message
from replay.tracking.exchanges import RequestPath
from replay.tracking.fingerprint import Digest
from replay.tracking.turns import IssuedTurn

_MOST_RETRIES = 2
"""SDKs send a request twice more, so three answers that never come back may be one retry."""


def skipped_rounds(path: RequestPath) -> Iterator[Finding]:
    """Yield a warning for older rounds of the current tool turn that no summary stands for."""
    request = path.last.request
    if request.on_server == "history" or any(each.compacts for each in request.messages):
        return
    for turn, held in path.last.returned.items():
        gone = turn.previous
        if (
            held.current
            and held.message
            and gone
            and all(gone not in tap.returned for tap in path.taps)
            and not _is_summarised(gone, held.message, path.last.digest)
        ):
            hop = path.taps[0].exchange.hop
            detail = f"Round {gone.place} of the current tool turn is left out whole."
            if gone.message.state:
                field = gone.message.state[0].field
                yield Finding("dropped", "warning", "messages", detail, field, gone.index, hop)


def _is_summarised(gone: IssuedTurn, kept: Message, digest: Digest) -> bool:
    """Return whether the next round follows a text that was not there when the tool turn began."""
    first = gone
    while first.previous:
        first = first.previous
    messages = digest.request.messages
    at = next(at for at, each in enumerate(messages) if each is kept)
    now, then = digest.contexts[at], first.context
    by_assistant = at > 0 and messages[at - 1].role == "assistant"
    return by_assistant or now.system != then.system or now.question not in ("", then.question)


def late_rounds(path: RequestPath) -> Iterator[tuple[IssuedTurn, Finding]]:
    """Yield each round that is here now, but was missing when the model issued the next one."""
    for (turn, held), (later, also) in pairwise(path.last.returned.items()):
        apart = held.message and also.message and held.message is not also.message
        rounds = turn.message.calls and later.message.calls and turn.number < later.number
        same_request = turn.context == later.context and turn.follows == later.follows
        if apart and rounds and same_request and turn.identified and later.identified:
            yield turn, _missing(turn, path)


def unsent_round(path: RequestPath, answers: Sequence[IssuedTurn]) -> Finding | None:
    """Return the finding for a request that was sent again in place of the round that answered it.

    `answers` has every answer to that request, oldest first. A retry looks the same at first, but
    the round that answers a retry comes back.
    """
    request, (*earlier, latest) = path.last.request, answers
    continues_a_round = request.turn_start < len(request.messages) and allows_calls(request)
    if not (earlier and continues_a_round) or any(each.returned for each in earlier):
        return None
    if latest.origin.moment == earlier[0].origin.moment or _is_marked_as_retry(path):
        return None  # the choices of one answer have one moment
    if not all(each.message.calls for each in earlier):
        return None
    if latest.message.calls and len(earlier) <= _MOST_RETRIES:
        return None
    return _missing(earlier[0], path)


def _is_marked_as_retry(path: RequestPath) -> bool:
    headers = path.taps[0].exchange.request_headers
    return headers.get("x-stainless-retry-count", "0") != "0"


def _missing(turn: IssuedTurn, path: RequestPath) -> Finding:
    detail = (
        f"Round {turn.place} was the newest, and the next request had neither its calls nor "
        "their results. The model answered as if it had never made them."
    )
    hop, model = path.taps[0].exchange.hop, turn.origin.issuer.model or None
    return Finding(
        "dropped",
        "error",
        "messages",
        detail,
        "tool_calls",
        turn.index,
        hop,
        status=path.last.exchange.status,
        moments=(turn.origin.moment, path.moment),
        model=model,
    )
