"""What an item of Responses is: whose it is, who runs it, and whether it is a compaction."""

import hashlib
from collections.abc import Sequence
from typing import Literal

from replay.dialects import parts
from replay.model import JSON, Message, Request
from replay.wire import shapes

COMPACT_ROUTE = "/responses/compact"
SETTINGS_ITEM = "configuration_update"
"""An item by which a client changes settings from there on."""
_COMPACTED = "response.compaction"
_CALLS = (
    "function_call",
    "custom_tool_call",
    "computer_call",
    "local_shell_call",
    "apply_patch_call",
    "shell_call",
)
"""The calls that a client answers, beside those that say so under `execution`."""
_WITH_TOOLS = ("additional_tools", "tool_search_output")
_ARGUMENTS = ("arguments", "input", "action", "actions", "operation")


def kind_of(item: JSON) -> str:
    if kind := item.get("type"):
        return str(kind)
    if "role" in item:
        return "message"
    return "item_reference" if item.keys() <= {"id", "type"} else "item"


def is_reasoning(item: JSON) -> bool:
    kind = kind_of(item)
    return (
        str(item.get("id")).startswith("rs_") if kind == "item_reference" else kind == "reasoning"
    )


class Reader:
    """For the items of one body. A shell is the server's if it or its tool names a container."""

    def __init__(self, items: Sequence[JSON], tools: JSON) -> None:
        listed = tools if isinstance(tools, list) else []
        self._hosted_shell = any(
            str(shapes.at(each, "environment.type")).startswith("container")
            for each in (*items, *listed)
            if isinstance(each, dict) and each.get("type") in ("shell", "shell_call")
        )

    def role(self, item: JSON) -> str:
        if self._is_clients(item):
            return "tool" if kind_of(item).endswith("_output") else "assistant"
        if kind_of(item) == SETTINGS_ITEM:
            return "system"
        role = str(item.get("role") or "assistant")
        return "system" if role == "developer" else role

    def message(self, index: int | None, role: str, items: list[JSON]) -> Message:
        draft = parts.Draft().read(items, self._read)
        return draft.message(index, role, {"role": role, "items": items})

    def _is_clients(self, item: JSON) -> bool:
        call = kind_of(item).removesuffix("_output")
        if call == "shell_call" and self._hosted_shell:
            return False
        return call in _CALLS or item.get("execution") == "client"

    def _read(self, draft: parts.Draft, item: JSON) -> None:
        draft.fields.append(kind := kind_of(item))
        if is_reasoning(item):
            if item.get("id"):
                draft.hold("reasoning_id", item["id"], "reference")
            if item.get("summary"):
                draft.hold("summary", parts.text_of(item["summary"]), "summary")
            if item.get("content"):
                draft.hold("reasoning_text", parts.text_of(item["content"]), "reasoning")
            if "encrypted_content" in item:
                draft.hold("encrypted_content", item["encrypted_content"], "encrypted")
        elif kind == "compaction":
            draft.compact()
            if "encrypted_content" in item:
                draft.hold(
                    "encrypted_content", item["encrypted_content"], "encrypted", lasting=True
                )
        elif kind == "message":
            draft.texts.append(parts.text_of(item.get("content")))
        elif not self._is_clients(item):
            if kind.endswith(("_call", "_request")) and item.get("id"):
                draft.server_calls.append(str(item["id"]))
        elif kind.endswith("_output"):
            # The SDK has a local shell's result name its call under `id`.
            id_ = item.get("call_id") or (item.get("id") if kind.startswith("local_") else None)
            draft.answer(id_, item.get("output"))
            draft.ids_optional = item.get("call_id") is None and bool(item.get("name"))
        else:
            named = item.get("call_id"), item.get("name")
            draft.calls.append(parts.call(*named, _arguments(item), free=kind != "function_call"))
            if item.get("async"):
                draft.left_open.append(draft.calls[-1].id)


def _arguments(call: JSON) -> JSON:
    """An SDK adds and drops the unset keys of a built-in tool's action."""

    def bare(value: JSON) -> JSON:
        if isinstance(value, dict):
            return {key: bare(each) for key, each in value.items() if each is not None}
        return [*map(bare, value)] if isinstance(value, list) else value

    return bare(next((call[key] for key in _ARGUMENTS if call.get(key) is not None), None))


def declared_tools(request: Request) -> list[JSON]:
    added = (tool for each in request.messages for tool in tools_in(each.raw.get("items")))
    return [*parts.mappings(shapes.at(request.parameters, "tools")), *added]


def tools_in(items: JSON) -> list[JSON]:
    """Return the tools that the items of a history add to the request's own."""
    holders = (item for item in parts.mappings(items) if item.get("type") in _WITH_TOOLS)
    return [tool for item in holders for tool in parts.mappings(item.get("tools"))]


def compaction_asked(path: str, items: Sequence[JSON]) -> Literal["history", "summary"] | None:
    """A client asks for a compaction on a route of its own, or by a closing item."""
    if path.rstrip("/").endswith(COMPACT_ROUTE):
        return "history"
    return "summary" if items and kind_of(items[-1]) == "compaction_trigger" else None


def issued_items(body: JSON) -> list[JSON]:
    """Return the items that the model wrote. A compaction repeats the user's before them."""
    if body.get("object") == _COMPACTED:
        return [item for item in body["output"] if kind_of(item) == "compaction"]
    return [item for item in body["output"] if kind_of(item) != SETTINGS_ITEM]


def write_compaction(reply: JSON, request: Request, encrypted: str) -> JSON:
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
    return same | {"object": _COMPACTED, "output": [*kept, item]}
