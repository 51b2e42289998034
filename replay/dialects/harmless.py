"""The differences between an issued turn and its returned copy that are known to be harmless.

In every dialect it is also harmless to add or leave out a key whose value is null or empty, to
change the white space around a text, and to write base64 in the other alphabet.
"""

from collections.abc import Callable
from typing import NamedTuple

from replay.dialects import converse, inline_state
from replay.model import JSON
from replay.wire import shapes

_USERS_APPROVAL = "mcp_approval_response"


class Harmless(NamedTuple):
    plain_form: Callable[[JSON], JSON]
    """Rewrites a turn so that two ways to write the same thing become equal."""
    arguments: tuple[str, ...]
    """The keys that hold a call's arguments, which are compared by their meaning."""
    output_only: tuple[str, ...] = ()
    """The keys that the endpoint does not read back, so that any change to them is harmless."""
    may_be_left_out: tuple[str, ...] = ()
    may_be_added: tuple[str, ...] = ()
    never_state: tuple[str, ...] = ()
    """The keys and block types that hold media or sources. Losing them is only a warning."""


def _is_text(block: JSON) -> bool:
    return isinstance(block, dict) and isinstance(block.get("text"), str)


def _joined(blocks: list[JSON]) -> list[JSON]:
    """Return the blocks with each run of plain, non-empty texts as one."""

    def is_plain(block: JSON) -> bool:
        held = {key for key in block if block[key]} - {"cache_control"} if _is_text(block) else ()
        return held == {"type", "text"}

    runs = shapes.runs(blocks, is_plain)
    return [r[0] | {"text": "".join(b["text"] for b in r)} if r[1:] else r[0] for r in runs]


def _since_compaction(blocks: list[JSON]) -> list[JSON]:
    """A compaction stands for all that comes before it."""
    starts = (at for at, block in enumerate(blocks) if block.get("type") == "compaction")
    return blocks[max(starts, default=0) :]


def _chat(turn: JSON) -> JSON:
    content = turn.get("content")
    if isinstance(content, str):
        text = inline_state.without_tags(content)
        content = [{"type": "text", "text": text}] if text.strip() else []
    if isinstance(content, list):
        content = _joined(content)
        if len(content) == 1 and _is_text(content[0]):
            content = content[0]["text"]
    return turn | {"content": content} if "content" in turn else turn


def _messages(turn: JSON) -> JSON:
    return {"content": _joined(_since_compaction(turn["content"]))}


def _responses(turn: JSON) -> JSON:
    def is_plain(part: JSON) -> bool:
        held = {key for key in part if part[key]} if _is_text(part) else set()
        extra = held - {"type", "text", *HARMLESS["responses"].output_only}
        return bool(held) and not extra and part.get("type") == "output_text"

    def plain(item: JSON) -> JSON:
        if "role" not in item:
            return item
        content = item.get("content")
        if isinstance(content, list) and all(map(is_plain, content)):
            content = "".join(part["text"] for part in content)
        if isinstance(content, str):
            content = [{"type": "output_text", "text": content}]
        return {"type": "message"} | item | {"content": content}

    items = _since_compaction(turn["items"])
    return {"items": [plain(each) for each in items if each.get("type") != _USERS_APPROVAL]}


def _gemini(turn: JSON) -> JSON:
    return {"parts": [part for part in turn["parts"] if any(part.values())]}


def _converse(turn: JSON) -> JSON:
    def plain(block: JSON) -> JSON:
        if cited := shapes.at(block, "citationsContent.citations"):
            return {"text": converse.text_in(block), "citations": cited}
        return {key: value for key, value in block.items() if value is not None}

    blocks = [plain(block) for block in turn["content"] if "cachePoint" not in block]
    runs = shapes.runs(blocks, lambda block: _is_text(block) and len(block) == 1)
    return {"content": [{"text": "".join(b["text"] for b in r)} if r[1:] else r[0] for r in runs]}


def _cohere(turn: JSON) -> JSON:
    """Clients write an empty text block into a turn that has only calls."""
    content = turn.get("content") or []
    blocks = content if isinstance(content, list) else [{"type": "text", "text": content}]
    said = [block for block in blocks if not _is_text(block) or block["text"].strip()]
    return turn | {"content": _joined(said)}


def _interactions(turn: JSON) -> JSON:
    def plain(step: JSON) -> JSON:
        lists = (key for key in ("content", "summary") if isinstance(step.get(key), list))
        return step | {key: _joined(step[key]) for key in lists}

    return {"steps": _joined([*map(plain, turn["items"])])}


HARMLESS = {
    "ollama": Harmless(
        _chat,
        arguments=("arguments",),
        output_only=("index",),
        may_be_left_out=("id", "type"),
        may_be_added=("id", "type"),
        never_state=("images",),
    ),
    "cohere": Harmless(
        _cohere, arguments=("arguments",), output_only=("citations",), may_be_left_out=("type",)
    ),
    "interactions": Harmless(
        _interactions,
        arguments=("arguments",),
        output_only=("annotations",),
        never_state=("image", "audio", "video", "document"),
    ),
    "converse": Harmless(
        _converse,
        arguments=("input",),
        may_be_left_out=("type",),
        never_state=("citations", "image", "toolResult"),
    ),
    "chat": Harmless(
        _chat,
        arguments=("arguments", "input"),
        output_only=(
            *("index", "annotations", "logprobs", "cache_control", "parsed_arguments"),
            "provider_metadata",  # Vercel's gateway tells of its routing there
        ),
        may_be_left_out=("type", "executed_tools", *inline_state.PLAIN),
        may_be_added=("type",),
        never_state=("audio", "images", "image_url"),
    ),
    "messages": Harmless(
        _messages,
        arguments=("input",),
        output_only=("cache_control", "parsed_output"),
        may_be_left_out=("caller",),
        never_state=("citations", "source"),
    ),
    "responses": Harmless(
        _responses,
        arguments=("arguments", "input", "action", "actions", "operation"),
        output_only=("status", "annotations", "logprobs", "parsed_arguments"),
        may_be_left_out=("id",),
        never_state=("image_generation_call", "code_interpreter_call"),
    ),
    "gemini": Harmless(
        _gemini, arguments=("args",), may_be_added=("id",), never_state=("inlineData", "fileData")
    ),
}
