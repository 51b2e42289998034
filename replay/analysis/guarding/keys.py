"""The keys under which the guard keeps a turn. They are made of the tracker's hashes.

The tracker takes the likeliest turn, since it only reports. The guard changes a request, so a turn
fits only if its calls are the same, and either all before it is too or its id is long and random.
"""

import json
from collections.abc import Iterator

from replay.analysis.tracking.digest import digest_of, hash_of, said
from replay.analysis.tracking.matching import unique_ids
from replay.dialects import inline_state, restoring
from replay.model import Message, Request

_LEAST_VARIETY = 10
"""An id with fewer distinct characters is a counter, however long it is."""


def histories(request: Request) -> Iterator[int]:
    """Yield a hash of all that is before each message apart from state, and last of the whole."""
    attached = hash_of(request.continues)
    for context, message in zip(
        digest_of(request).contexts, (*request.messages, None), strict=True
    ):
        yield hash_of([str(context.history)], attached)
        if message and message.role != "assistant":
            for each in restoring.attachments(message):
                attached = hash_of([json.dumps(each, sort_keys=True)], attached)


def turn_keys(message: Message, history: int) -> list[str]:
    """Return the keys of an assistant message, the surest first."""
    if not message.calls:
        text = inline_state.without_tags(message.text or "").strip()
        return [f"text {history} {hash_of([text])}"] if text else []
    calls, ids = said(message), [call.id for call in message.calls]
    random = any(len(set(each)) >= _LEAST_VARIETY for each in unique_ids(message))
    keys = [f"calls {'' if random else history} {calls} {ids}"] * any(ids)
    # Where ids are optional, a client may add its own or leave the issued ones out.
    return keys + [f"calls {history} {calls}"] * (message.ids_optional or not keys)
