"""The keys under which the guard keeps a turn. They are made of the tracker's hashes.

The tracker takes the likeliest turn, since it only reports. The guard changes a request, so a turn
fits only if its calls are the same, and either all before it is too or its id is long and random.
"""

import json
from collections.abc import Iterator

from replay.analysis.tracking.digest import hash_of, said
from replay.analysis.tracking.matching import unique_ids
from replay.dialects import inline_state, restoring
from replay.model import Message, Request

_LEAST_VARIETY = 10
"""An id with fewer distinct characters is a counter, however long it is."""


def histories(request: Request) -> Iterator[int]:
    """Yield a hash of all that is before each message apart from state, and last of the whole."""
    history = hash_of([request.model, request.system or "", *request.continues])
    for message in request.messages:
        yield history
        parts = [message.role, *(part for call in message.calls for part in call.meaning)]
        if message.role == "assistant":
            parts.append(_words(message))
        else:
            parts.append((message.text or "").strip())
            parts += (json.dumps(each, sort_keys=True) for each in restoring.attachments(message))
        history = hash_of(parts, history)
    yield history


def _words(message: Message) -> str:
    """Return the text of an assistant message, without the reasoning between tags."""
    return inline_state.without_tags(message.text or "").strip()


def turn_keys(message: Message, history: int) -> list[str]:
    """Return the keys of an assistant message, the surest first."""
    if not message.calls:
        text = _words(message)
        return [f"text {history} {hash_of([text])}"] if text else []
    calls, ids = said(message), [call.id for call in message.calls]
    random = any(len(set(each)) >= _LEAST_VARIETY for each in unique_ids(message))
    keys = [f"calls {'' if random else history} {calls} {ids}"] * any(ids)
    # Where ids are optional, a client may add its own or leave the issued ones out.
    return keys + [f"calls {history} {calls}"] * (message.ids_optional or not keys)
