"""Asking a Responses server to compact a history: on a route of its own, or by a closing item."""

import hashlib
from collections.abc import Sequence
from typing import Literal

from replay.dialects.responses.items import kind_of
from replay.model import JSON, Request

ROUTE = "/responses/compact"
_OBJECT = "response.compaction"


def asked(path: str, items: Sequence[JSON]) -> Literal["history", "summary"] | None:
    if path.rstrip("/").endswith(ROUTE):
        return "history"
    return "summary" if items and kind_of(items[-1]) == "compaction_trigger" else None


def issued(body: JSON) -> list[JSON]:
    """Return the items that the model wrote. The route repeats the user's messages before them."""
    compacted = body.get("object") == _OBJECT
    return [item for item in body["output"] if not compacted or kind_of(item) == "compaction"]


def written(reply: JSON, request: Request, encrypted: str) -> JSON:
    """Return an empty `reply` as the answer to a request that asks for a compaction."""
    tail = hashlib.sha256(encrypted.encode()).hexdigest()[:48]
    item = {"id": f"cmp_{tail}", "type": "compaction", "encrypted_content": encrypted}
    if request.compacts == "summary":
        return reply | {"output": [item]}
    said = (each.text or "" for each in request.messages if each.role == "user")
    head = {"type": "message", "status": "completed", "role": "user"}
    kept = [
        {"id": f"msg_{tail}{number}", **head, "content": [{"type": "input_text", "text": text}]}
        for number, text in enumerate(said)
    ]
    same = {key: reply[key] for key in ("id", "created_at", "usage")}
    return same | {"object": _OBJECT, "output": [*kept, item]}
