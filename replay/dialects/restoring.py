"""Putting a turn's issued state back into the items of a request that has lost it."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from replay.dialects import inline_state
from replay.dialects.differences import differences
from replay.model import JSON, Message, Value

_BLOCKS = {"messages": "content", "converse": "content", "responses": "items"}
"""Where a turn has its blocks, in the dialects in which reasoning must come first."""
_ON_CALLS = ("extra_content", "provider_specific_fields")
_SIGNATURES = ("thoughtSignature", "thought_signature")
_TAG = r"(?:think|thinking|thought|reasoning)"


class Loss(NamedTuple):
    """One turn as it was issued and as it came back, and the values to put back."""

    issued: Message
    returned: Message
    values: Sequence[Value]
    reads: Sequence[str]
    """The names under which the endpoint takes state."""

    @property
    def texts(self) -> list[str]:
        """The readable texts that the app may have written into the content."""
        blocks = {value.block for value in self.values}
        readable = (v.text for v in self.issued.state if v.block in blocks and not v.opaque)
        return [
            text
            for text in (*readable, *(v.text for v in self.values if v.field == "content"))
            if text and text.strip() and text.strip() not in self._said
        ]

    @property
    def _said(self) -> str:
        return inline_state.without_tags(self.issued.text or "")


def restored(items: list[JSON], dialect: str, loss: Loss) -> list[JSON]:
    """Return the turn's items with its values back in place. Only damaged copies are removed."""
    return _RESTORERS[dialect](items, loss)


def is_displaced(issued: Message, returned: Message, dialect: str) -> bool:
    """Return whether the turn has all its blocks, but no longer opens with its state."""
    key = _BLOCKS.get(dialect)
    if not (key and returned.state and any(value.block == 0 for value in issued.state)):
        return False
    then, now = issued.raw[key], returned.raw[key]
    if len(then) != len(now) or _kind(then[0]) == _kind(now[0]):
        return False
    return Counter(map(_kind, then)) == Counter(map(_kind, now))


def unlisted_state(issued: Message, dialect: str) -> tuple[str, ...]:
    """Return the texts of a turn that look like state, in fields that its dialect does not list."""

    def blank(value: JSON) -> JSON:
        if isinstance(value, dict):
            return {key: each if key == "type" else blank(each) for key, each in value.items()}
        if isinstance(value, list):
            return [*map(blank, value)]
        return "" if isinstance(value, str) else value

    lost = differences(issued, replace(issued, raw=blank(issued.raw), state=()), dialect)
    return tuple(each.text for each in lost if each.like_state and each.text)


def _without_copy(text: str, reasonings: Iterable[str]) -> str:
    """Return a text without the reasoning that was written into it, and the tags around that."""
    for reasoning in map(str.strip, reasonings):
        before, found, after = text.partition(reasoning)
        if found:
            opened = re.sub(rf"(?i)\s*[<\[]{_TAG}[>\]]\s*\Z", "", before)
            text = opened + re.sub(rf"(?i)\A\s*(?:[<\[]/{_TAG}[>\]])?\s*", "", after)
    return text


def _without_copies(blocks: Iterable[JSON], reasonings: Sequence[str]) -> Iterator[JSON]:
    for block in blocks:
        if (left := _cleaned(block, reasonings)) is not None:
            yield left


def _cleaned(block: JSON, reasonings: Sequence[str]) -> JSON:
    """Return a block of text without the reasoning in it, or None if nothing else is in it."""
    if not (reasonings and isinstance(block, dict)) or block.get("thought"):
        return block
    is_message = block.get("type") in (None, "message", "model_output")
    key = "content" if is_message and "content" in block else "text"
    held = block.get(key)
    if isinstance(held, str):
        left: JSON = _without_copy(held, reasonings)
    elif isinstance(held, list):
        left = list(_without_copies(held, reasonings))
    else:
        return block
    return block if left == held else block | {key: left} if left else None


def _in_fields(items: list[JSON], loss: Loss) -> list[JSON]:
    """For Chat Completions and its like, where state is in a message's fields."""
    (message,), issued = map(dict, items), loss.issued.raw
    texts = {value.text for value in loss.values if value.text}
    for key in [
        key
        for key in message
        if (key != "content" and key not in loss.reads) or key in inline_state.PLAIN
    ]:
        if key not in issued and isinstance(message[key], str) and message[key] in texts:
            del message[key]  # it was renamed
    content, readable = message.get("content"), loss.texts
    if readable and content:
        cleaned = _cleaned({"content": content}, readable)
        message["content"] = cleaned["content"] if cleaned else _blank_like(issued.get("content"))
    for value in loss.values:
        if value.field == "content":
            tags = issued["content"].removesuffix(inline_state.without_tags(issued["content"]))
            left = inline_state.without_tags(message.get("content") or "")
            same = left.strip() == inline_state.without_tags(issued["content"]).strip()
            message["content"] = issued["content"] if same else tags + left
        elif value.field in _ON_CALLS:
            _onto_call(message, issued, value)
        elif value.field in issued:
            plain = value.field in inline_state.PLAIN and value.field not in loss.reads
            names = (name for name in loss.reads if plain and name in inline_state.PLAIN)
            message[name := next(names, value.field)] = issued[value.field]
            if name != value.field and message.get(value.field) == value.text:
                del message[value.field]
        elif value.field == "thinking":
            said = (each for each in _as_blocks(message.get("content")) if not _is_thinking(each))
            message["content"] = [*filter(_is_thinking, issued["content"]), *said]
    return [message]


def _blank_like(content: JSON) -> JSON:
    return None if content is None else ""


def _is_thinking(block: JSON) -> bool:
    return isinstance(block, dict) and block.get("type") in ("thinking", "redacted_thinking")


def _as_blocks(content: JSON) -> list[JSON]:
    if isinstance(content, list) or not content:
        return content or []
    return [{"type": "text", "text": content} if isinstance(content, str) else content]


def _onto_call(message: JSON, issued: JSON, value: Value) -> None:
    at, key = value.after_calls, value.field
    if at < len(calls := issued.get("tool_calls") or ()) and key in calls[at]:
        message["tool_calls"] = own = list(message["tool_calls"])
        own[at] = own[at] | {key: _merged(own[at].get(key), calls[at][key])}
    if key in issued:
        message[key] = _merged(message.get(key), issued[key])


def _merged(own: JSON, issued: JSON) -> JSON:
    if isinstance(own, dict) and isinstance(issued, dict):
        return own | {key: _merged(own.get(key), each) for key, each in issued.items()}
    return issued


def _kind(block: JSON) -> object:
    if "type" in block or "role" in block:
        return str(block.get("type") or "message")
    held = (key for key in block if block[key] is not None and key not in _SIGNATURES)
    return "thought" if block.get("thought") else next(held, "text").replace("_", "").lower()


def _interleaved(
    own: list[tuple[int, JSON]],
    issued: Sequence[JSON],
    lost: set[int],
    put: Callable[[JSON, JSON], JSON] | None = None,
) -> list[tuple[int, JSON]]:
    """Put the `lost` blocks among the app's `own`, each of which comes with its item's number.

    A block goes behind the app's copy of the block that it followed. With `put`, a lost block that
    the app has a copy of is merged into that.
    """
    at = 0
    for number, block in enumerate(issued):
        kind = _kind(block)
        copy = next((n for n in range(at, len(own)) if _kind(own[n][1]) == kind), None)
        if number not in lost:
            at = at if copy is None else copy + 1
        elif put and copy is not None:
            own[copy], at = (own[copy][0], put(own[copy][1], block)), copy + 1
        else:
            own.insert(at, (own[min(at, len(own) - 1)][0] if own else 0, block))
            at += 1
    return own


def _with_blocks(
    own: list[tuple[int, JSON]], issued: Sequence[JSON], loss: Loss
) -> list[tuple[int, JSON]]:
    """For dialects in which state is a block of its own."""
    lost = {value.block for value in loss.values}
    whole = {v.text for v in loss.issued.state if v.block not in lost and v.text}
    kept = {value.block for value in loss.returned.state if value.text in whole}
    kinds = {_kind(issued[number]) for number in lost}
    damaged = {value.block for value in loss.returned.state} - kept
    ids = {value.text for value in loss.issued.state if value.kind == "reference"}
    named = {value.block for value in loss.returned.state if value.text in ids}
    left = (
        (item, _cleaned(block, loss.texts))
        for number, (item, block) in enumerate(own)
        if number in kept
        or not (
            _kind(block) in kinds or number in named or (number in damaged and _is_thinking(block))
        )
    )
    issued = [{k: v for k, v in e.items() if (k, v) != ("status", None)} for e in issued]
    return _interleaved([each for each in left if each[1] is not None], issued, lost)


def _regrouped(items: list[JSON], key: str, blocks: list[tuple[int, JSON]]) -> list[JSON]:
    groups = groupby(blocks, lambda each: each[0])
    return [items[item] | {key: [block for _, block in group]} for item, group in groups]


def _in_content(items: list[JSON], loss: Loss) -> list[JSON]:
    own = [
        (at, block) for at, item in enumerate(items) for block in _as_blocks(item.get("content"))
    ]
    return _regrouped(items, "content", _with_blocks(own, loss.issued.raw["content"], loss))


def _in_items(items: list[JSON], loss: Loss) -> list[JSON]:
    own = list(enumerate(items))
    return [block for _, block in _with_blocks(own, loss.issued.raw["items"], loss)]


def _in_steps(items: list[JSON], loss: Loss) -> list[JSON]:
    """For Interactions, where a client may wrap the steps in a turn that has no type."""
    if all("type" in item for item in items):
        return _in_items(items, loss)
    own = [(at, block) for at, item in enumerate(items) for block in _as_blocks(item["content"])]
    return _regrouped(items, "content", _with_blocks(own, loss.issued.raw["items"], loss))


def _on_parts(items: list[JSON], loss: Loss) -> list[JSON]:
    """For Gemini, where a signature is a field of a part."""

    def signed(own: JSON, issued: JSON) -> JSON:
        name = next((key for key in _SIGNATURES if key in own), _SIGNATURES[0])
        return own | {name: issued[_SIGNATURES[0]]}

    issued, lost = loss.issued.raw["parts"], {value.block for value in loss.values}
    texts = [issued[number].get(_SIGNATURES[0]) for number in lost]
    own = [
        (at, {k: v for k, v in part.items() if not (k in _SIGNATURES and v in texts)})
        for at, item in enumerate(items)
        for part in (item["parts"] if isinstance(item["parts"], list) else [item["parts"]])
    ]
    return _regrouped(items, "parts", _interleaved(own, issued, lost, signed))


_RESTORERS: dict[str, Callable[[list[JSON], Loss], list[JSON]]] = {
    **dict.fromkeys(("chat", "ollama", "cohere"), _in_fields),
    **dict.fromkeys(("messages", "converse"), _in_content),
    "responses": _in_items,
    "interactions": _in_steps,
    "gemini": _on_parts,
}
