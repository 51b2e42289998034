"""The events of ConverseStream, merged into a reply and made from one."""

import json
from base64 import b64decode, b64encode
from collections import defaultdict
from collections.abc import Iterable, Iterator

from replay.model import JSON, Request
from replay.wire import shapes, sse

_OF_METADATA = ("usage", "metrics")
_OF_THE_STOP = ("stopReason", "additionalModelResponseFields")


def merge(events: Iterable[JSON]) -> JSON:
    """Only a call or a result has a `contentBlockStart`. Any other block begins with a delta."""
    body: JSON = {}
    pieces: dict[int, list[JSON]] = defaultdict(list)
    for event in events:
        if inner := event.get("contentBlockStart") or event.get("contentBlockDelta"):
            piece = inner.get("start") or inner.get("delta") or {}
            pieces[inner.get("contentBlockIndex") or 0].append(piece)
        body |= (event.get("messageStop") or {}) | (event.get("metadata") or {})
    content = [block for each in pieces.values() for block in _blocks(each)]
    return body | {"output": {"message": {"role": "assistant", "content": content}}}


def event_types(event: JSON) -> list[str]:
    """The key of an event is its type, and so is that of a delta."""
    delta = (event.get("contentBlockDelta") or {}).get("delta") or {}
    return [key for each in (event, delta) for key in each if each[key] is not None]


def _blocks(pieces: list[JSON]) -> Iterator[JSON]:
    """Yield the blocks at one index. Some models give reasoning and text the same index."""
    kinds = _by_key(pieces)
    citations = kinds.pop("citation", None)
    for kind, values in kinds.items():
        if kind == "text":
            text = {"text": "".join(values)}
            cited = {"content": [text], "citations": citations}
            yield {"citationsContent": cited} if citations else text
        elif kind == "reasoningContent":
            yield from ({kind: each} for each in _reasoning(_by_key(values)))
        elif kind == "toolUse":
            arguments = "".join(each.get("input") or "" for each in values)
            yield {kind: _united(values) | {"input": shapes.unpacked(arguments or "{}")}}
        elif kind == "toolResult":
            content = [part for each in values if isinstance(each, list) for part in each]
            yield {kind: _united(values) | {"content": content}}
        else:
            yield {kind: _united(values) or values[-1]}


def _reasoning(deltas: dict[str, list[JSON]]) -> Iterator[JSON]:
    """A delta lacks the `reasoningText` level, and each piece of a blob is encoded alone."""
    blobs = deltas.pop("redactedContent", [])
    if deltas:
        texts = {key: "".join(each) for key, each in deltas.items()}
        yield {"reasoningText": {"text": ""} | texts}
    if blobs:
        whole = b64encode(b"".join(map(b64decode, blobs))).decode() if blobs[1:] else blobs[0]
        yield {"redactedContent": whole}


def _by_key(objects: list[JSON]) -> dict[str, list[JSON]]:
    found = defaultdict(list)
    for each in objects:
        for key, value in each.items():
            if value is not None:
                found[key].append(value)
    return found


def _united(values: list[JSON]) -> JSON:
    return {key: each[key] for each in values if isinstance(each, dict) for key in each}


def split(body: JSON, request: Request) -> list[str]:
    events: list[JSON] = [{"messageStart": {"role": "assistant"}}]
    for index, block in enumerate(body["output"]["message"]["content"]):
        at = {"contentBlockIndex": index}
        if call := block.get("toolUse"):
            start = {"toolUse": {key: call[key] for key in call if key != "input"}}
            events.append({"contentBlockStart": at | {"start": start}})
        events += ({"contentBlockDelta": at | {"delta": each}} for each in _deltas(block))
        events.append({"contentBlockStop": at})
    for name, keys in (("messageStop", _OF_THE_STOP), ("metadata", _OF_METADATA)):
        events.append({name: {key: body[key] for key in keys if key in body}})
    return [*map(sse.event, events)]


def _deltas(block: JSON) -> Iterator[JSON]:
    if call := block.get("toolUse"):
        arguments = json.dumps(call["input"], ensure_ascii=False)
        yield from ({"toolUse": {"input": piece}} for piece in sse.fragments(arguments))
    elif readable := shapes.at(block, "reasoningContent.reasoningText"):
        pieces = [*sse.fragments(readable["text"])] or [""]
        yield from ({"reasoningContent": {"text": piece}} for piece in pieces)
        if "signature" in readable:
            yield {"reasoningContent": {"signature": readable["signature"]}}
    elif "reasoningContent" in block:
        yield block
    else:
        yield from ({"text": piece} for piece in sse.fragments(block["text"]))
