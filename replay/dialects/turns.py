"""What the dialects have in common when they put a turn in plain form, or restore its state."""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import groupby

from replay.dialects import parts
from replay.dialects.dialect import Layout, Loss
from replay.model import JSON
from replay.wire import shapes

_TAG = r"(?:think|thinking|thought|reasoning)"


def is_text(block: JSON) -> bool:
    return isinstance(block, dict) and isinstance(block.get("text"), str)


def joined_texts(blocks: list[JSON], markers: Sequence[str] = ()) -> list[JSON]:
    """Return the blocks with each run of plain, non-empty texts as one. `markers` don't count."""

    def is_plain(block: JSON) -> bool:
        if not is_text(block):
            return False
        return {key for key in block if block[key] and key not in markers} == {"type", "text"}

    runs = shapes.runs(blocks, is_plain)
    return [r[0] | {"text": "".join(b["text"] for b in r)} if r[1:] else r[0] for r in runs]


def since_compaction(blocks: list[JSON]) -> list[JSON]:
    """A compaction stands for all that comes before it."""
    starts = (at for at, block in enumerate(blocks) if block.get("type") == "compaction")
    return blocks[max(starts, default=0) :]


def as_blocks(content: JSON) -> list[JSON]:
    if isinstance(content, list) or not content:
        return content or []
    return [{"type": "text", "text": content} if isinstance(content, str) else content]


def kind_of(block: JSON) -> str:
    """Return a block's type. One that has none is known by its first key."""
    if "type" in block or "role" in block:
        return str(block.get("type") or "message")
    return next((str(key) for key in block if block[key] is not None), "text")


def readable_texts(loss: Loss) -> list[str]:
    """Return the lost texts that the app may have written into the content."""
    blocks = {value.block for value in loss.values}
    texts = [v.text for v in loss.issued.state if v.block in blocks and not v.opaque]
    texts += (value.text for value in loss.values if value.field == "content")
    said = parts.without_tags(loss.issued.text or "")
    return [text for text in texts if text and text.strip() and text.strip() not in said]


def _without_copy(text: str, reasonings: Iterable[str]) -> str:
    """Return a text without the reasoning that was written into it, and the tags around that."""
    for reasoning in map(str.strip, reasonings):
        before, found, after = text.partition(reasoning)
        if found:
            opened = re.sub(rf"(?i)\s*[<\[]{_TAG}[>\]]\s*\Z", "", before)
            text = opened + re.sub(rf"(?i)\A\s*(?:[<\[]/{_TAG}[>\]])?\s*", "", after)
    return text


def cleaned(block: JSON, reasonings: Sequence[str], layout: Layout) -> JSON:
    """Return a block of text without the reasoning in it, or None if nothing else is in it."""
    if not (reasonings and isinstance(block, dict)):
        return block
    is_message = block.get("type") in (None, "message", *layout.said)
    key = "content" if is_message and "content" in block else "text"
    held = block.get(key)
    if isinstance(held, str):
        left: JSON = _without_copy(held, reasonings)
    elif isinstance(held, list):
        inner = (cleaned(each, reasonings, layout) for each in held)
        left = [each for each in inner if each is not None]
    else:
        return block
    if left == held:
        return block
    return block | {key: left} if left else None


def interleaved(
    own: list[tuple[int, JSON]],
    issued: Sequence[JSON],
    lost: set[int],
    put: Callable[[JSON, JSON], JSON] | None = None,
    kind_of: Callable[[JSON], str] = kind_of,
) -> list[tuple[int, JSON]]:
    """Put the `lost` blocks among the app's `own`, each of which comes with its item's number.

    A block goes behind the app's copy of the block that it followed. With `put`, a lost block that
    the app has a copy of is merged into that.
    """
    at = 0
    for number, block in enumerate(issued):
        kind = kind_of(block)
        copy = next((n for n in range(at, len(own)) if kind_of(own[n][1]) == kind), None)
        if number not in lost:
            at = at if copy is None else copy + 1
        elif put and copy is not None:
            own[copy], at = (own[copy][0], put(own[copy][1], block)), copy + 1
        else:
            own.insert(at, (own[min(at, len(own) - 1)][0] if own else 0, block))
            at += 1
    return own


def _with_blocks(
    own: list[tuple[int, JSON]], issued: Sequence[JSON], loss: Loss, layout: Layout
) -> list[tuple[int, JSON]]:
    """For dialects in which state is a block of its own."""
    lost = {value.block for value in loss.values}
    whole = {v.text for v in loss.issued.state if v.block not in lost and v.text}
    kept = {value.block for value in loss.returned.state if value.text in whole}
    kinds = {kind_of(issued[number]) for number in lost}
    damaged = {value.block for value in loss.returned.state} - kept
    ids = {value.text for value in loss.issued.state if value.kind == "reference"}
    named = {value.block for value in loss.returned.state if value.text in ids}
    readable = readable_texts(loss)
    left = (
        (item, cleaned(block, readable, layout))
        for number, (item, block) in enumerate(own)
        if number in kept
        or not (
            kind_of(block) in kinds
            or number in named
            or (number in damaged and parts.is_thinking(block))
        )
    )
    return interleaved([each for each in left if each[1] is not None], issued, lost)


def regrouped(items: list[JSON], key: str, blocks: list[tuple[int, JSON]]) -> list[JSON]:
    groups = groupby(blocks, lambda each: each[0])
    return [items[item] | {key: [block for _, block in group]} for item, group in groups]


def in_content(items: list[JSON], issued: list[JSON], loss: Loss, layout: Layout) -> list[JSON]:
    """Restore a turn whose items each hold blocks as their content."""
    own = [(at, block) for at, item in enumerate(items) for block in as_blocks(item.get("content"))]
    return regrouped(items, "content", _with_blocks(own, issued, loss, layout))


def in_items(items: list[JSON], issued: list[JSON], loss: Loss, layout: Layout) -> list[JSON]:
    """Restore a turn whose items are its blocks."""
    issued = [{k: v for k, v in e.items() if (k, v) != ("status", None)} for e in issued]
    return [block for _, block in _with_blocks(list(enumerate(items)), issued, loss, layout)]
