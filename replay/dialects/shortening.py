"""Shorter requests and responses, for a bundle. What is not known to be spare is kept."""

import json
from collections.abc import Sequence
from itertools import pairwise

from replay.dialects import DIALECTS, fragments, portable
from replay.dialects.rewriting import compact, rewritten
from replay.model import JSON, Call, Request
from replay.wire import shapes

_USAGE = "usage usageMetadata "
_ENVELOPES = {
    "choices": _USAGE + "id object created model choices error",
    "candidates": _USAGE + "modelVersion candidates error",
    "output": _USAGE + "id object created_at status model output store error incomplete_details "
    "stopReason trace",
}
"""The keys to keep in a body, by a key that only that dialect's bodies have."""
_MEMBERS = {
    "choices": "index delta message finish_reason",
    "candidates": "index content finishReason",
    "usage": "prompt_tokens completion_tokens total_tokens input_tokens output_tokens "
    "reasoning_tokens completion_tokens_details output_tokens_details "
    "tokens total_input_tokens total_output_tokens total_thought_tokens "
    "inputTokens outputTokens totalTokens cacheReadInputTokens cacheWriteInputTokens",
    "completion_tokens_details": "reasoning_tokens",
    "output_tokens_details": "reasoning_tokens",
    "usageMetadata": "promptTokenCount candidatesTokenCount thoughtsTokenCount totalTokenCount",
}
_PADDING = ("obfuscation", "logprobs")
_REPEATS = (
    "ping",
    "response.in_progress",
    "response.content_part.done",
    "response.output_text.done",
    "response.reasoning_text.done",
    "response.reasoning_summary_text.done",
)
"""Events that add nothing to their neighbours."""


def short_request(
    text: str, request: Request, needed: Sequence[bool], calls: Sequence[Call]
) -> str:
    """Return the body with only the messages that are `needed`, and the tools that `calls` use."""
    body, key = json.loads(text), DIALECTS[request.dialect].HISTORY
    if isinstance(body.get(key), list):
        spans = pairwise([*(message.index for message in request.messages), len(body[key])])
        kept = (span for span, keep in zip(spans, needed, strict=True) if keep)
        body[key] = [_in_two_parts(item) for start, end in kept for item in body[key][start:end]]
    for holder in (body, body.get("toolConfig")):
        if isinstance(holder, dict) and isinstance(holder.get("tools"), list):
            holder["tools"] = _tools(holder["tools"], calls) or holder["tools"][:1]
    return compact(body)


def _tools(tools: JSON, calls: Sequence[Call]) -> list[JSON]:
    kept = []
    for tool in tools if isinstance(tools, list) else ():
        inner = tool.get("function", tool.get("toolSpec", tool)) if isinstance(tool, dict) else None
        if not isinstance(inner, dict):
            continue
        if declared := _tools(inner.get("functionDeclarations"), calls):
            kept.append({"functionDeclarations": declared})
        elif made := [call for call in calls if call.name == inner.get("name")]:
            for key in (*portable.SCHEMA, "inputSchema.json"):
                _narrow(shapes.at(inner, key), made)
            kept.append(tool)
    return kept


def _narrow(schema: JSON, calls: Sequence[Call]) -> None:
    """Remove from a tool's schema the arguments that no call passes."""
    passed = [each for call in calls if isinstance(each := shapes.unpacked(call.arguments), dict)]
    if isinstance(schema, dict) and isinstance(listed := schema.get("properties"), dict):
        unused = [name for name in listed if not any(name in each for each in passed)]
        schema["properties"] = {name: listed[name] for name in listed if name not in unused}
        if isinstance(schema.get("required"), list):
            schema["required"] = [name for name in schema["required"] if name not in unused]


def short_reply(response: str, *, last: bool) -> str:
    """Return the response without padding and repeated events.

    The `last` answer also loses its summary's events, since no request sends it back.
    """
    redundant = (*_REPEATS, "response.reasoning_summary") if last else _REPEATS
    short = rewritten(response, _bare, lambda events: _short_stream(events, redundant))
    return response if short is None else short


def _short_stream(events: list[JSON], redundant: tuple[str, ...]) -> list[JSON]:
    """Merge a stream's events.

    A text's first fragment stays apart, since clients tend to lose that one.
    """
    kept = [_bare(event) for event in events if not _repeats(event, redundant)]
    for event in kept:
        if _summary_part(event):
            event["summary_index"] = 1
    return fragments.renumbered(fragments.merged(kept, kept_apart=1))


def _repeats(event: JSON, redundant: tuple[str, ...]) -> bool:
    """Whether an event is redundant, or only separates summary parts that are being joined."""
    kind, part = str(shapes.at(event, "type")), _summary_part(event)
    border = kind.endswith("part.done") or (kind.endswith("part.added") and part > 1)
    return kind.startswith(redundant) or (border and part > 0)


def _summary_part(event: JSON) -> int:
    part = event.get("summary_index") if isinstance(event, dict) else 0
    return part if isinstance(part, int) else 0


def _in_two_parts(item: JSON) -> JSON:
    """Join the later parts of a reasoning item's summary, since each part costs four events."""
    summary = item.get("summary") if isinstance(item, dict) else None
    if not (isinstance(summary, list) and summary[2:]):
        return item
    rest = [str(shapes.at(part, "text") or "") for part in summary[1:]]
    return item | {"summary": [summary[0], {"type": "summary_text", "text": "".join(rest)}]}


def _bare(value: JSON, key: str = "") -> JSON:
    if isinstance(value, list):
        return [_bare(each, key) for each in value]
    if not isinstance(value, dict):
        return value
    if key in ("output", "item"):
        return _in_two_parts(value)
    envelope = next((keys for sign, keys in _ENVELOPES.items() if sign in value), "")
    wanted = _MEMBERS.get(key, envelope).split() or value.keys() - _PADDING
    return {
        name: _bare(each, name)
        if name in (*_MEMBERS, "response", "output", "item") or (name == "message" and not key)
        else each
        for name, each in value.items()
        if name in wanted and (each is not None or name not in ("usage", "error"))
    }
