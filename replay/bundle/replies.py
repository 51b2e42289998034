"""A response without what says nothing of the answer, and with its stream cut short."""

from replay.bundle import streams
from replay.bundle.bodies import rewritten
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


def short_reply(response: str) -> str:
    short = rewritten(response, _bare, _short_stream)
    return response if short is None else short


def _short_stream(events: list[JSON]) -> list[JSON]:
    """A text's first fragment stays apart, since that is the one that mergers lose."""
    telling = (e for e in events if not (isinstance(e, dict) and e.get("type") in _REPEATS))
    return streams.renumbered(streams.merged([*map(_bare, telling)], spared=1))


def _bare(value: JSON, key: str = "") -> JSON:
    if isinstance(value, list):
        return [_bare(each, key) for each in value]
    if not isinstance(value, dict):
        return value
    envelope = next((keys for sign, keys in _ENVELOPES.items() if sign in value), "")
    wanted = _MEMBERS.get(key, envelope).split() or value.keys() - _PADDING
    return {
        name: _bare(each, name)
        if name in (*_MEMBERS, "response") or (name == "message" and not key)
        else each
        for name, each in value.items()
        if name in wanted and (each is not None or name not in ("usage", "error"))
    }
