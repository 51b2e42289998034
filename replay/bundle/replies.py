"""A response without what says nothing of the answer, and with its stream cut short."""

from replay.bundle import streams
from replay.bundle.bodies import rewritten
from replay.dialects import shapes
from replay.model import JSON

_USAGE = "usage usageMetadata "
_ENVELOPES = {
    "choices": _USAGE + "id object created model choices error",
    "candidates": _USAGE + "modelVersion candidates error",
    "output": _USAGE + "id object created_at status model output store error incomplete_details",
}
"""By the key that tells the dialect. The rest of a Responses body repeats the request."""
_MEMBERS = {
    "choices": "index delta message finish_reason",
    "candidates": "index content finishReason",
    "usage": "prompt_tokens completion_tokens total_tokens input_tokens output_tokens "
    "reasoning_tokens completion_tokens_details output_tokens_details",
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


def short_reply(response: str, *, last: bool) -> str:
    """No request returns the `last` answer, so its summary need not be spelled out."""
    idle = (*_REPEATS, "response.reasoning_summary") if last else _REPEATS
    short = rewritten(response, _bare, lambda events: _short_stream(events, idle))
    return response if short is None else short


def _short_stream(events: list[JSON], idle: tuple[str, ...]) -> list[JSON]:
    """A text's first fragment stays apart, since that is the one that mergers lose."""
    telling = [_bare(event) for event in events if not _repeats(event, idle)]
    for event in telling:
        if _summary_part(event):
            event["summary_index"] = 1
    return streams.renumbered(streams.merged(telling, spared=1))


def _repeats(event: JSON, idle: tuple[str, ...]) -> bool:
    """Also where it only marks a border between the parts that `in_two_parts` joins."""
    kind, part = str(shapes.at(event, "type")), _summary_part(event)
    border = kind.endswith("part.done") or (kind.endswith("part.added") and part > 1)
    return kind.startswith(idle) or (border and part > 0)


def _summary_part(event: JSON) -> int:
    part = event.get("summary_index") if isinstance(event, dict) else 0
    return part if isinstance(part, int) else 0


def in_two_parts(item: JSON) -> JSON:
    """A reasoning item with its summary's later parts joined, since each costs four events."""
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
        return in_two_parts(value)
    envelope = next((keys for sign, keys in _ENVELOPES.items() if sign in value), "")
    wanted = _MEMBERS.get(key, envelope).split() or value.keys() - _PADDING
    return {
        name: _bare(each, name)
        if name in (*_MEMBERS, "response", "output", "item") or (name == "message" and not key)
        else each
        for name, each in value.items()
        if name in wanted and (each is not None or name not in ("usage", "error"))
    }
