"""What a bundle may leave out of Responses, whose streams say most things several times."""

from replay.dialects.dialect import Shortening
from replay.model import JSON
from replay.wire import shapes

_REPEATS = (
    "ping",
    "response.in_progress",
    "response.content_part.done",
    "response.output_text.done",
    "response.reasoning_text.done",
    "response.reasoning_summary_text.done",
)
"""Events that add nothing to their neighbours."""


def _without_repeats(events: list[JSON], last: bool) -> list[JSON]:
    """The `last` answer also loses its summary's events, since no request sends it back."""
    redundant = (*_REPEATS, "response.reasoning_summary") if last else _REPEATS
    kept = (event for event in events if not _repeats(event, redundant))
    return [event | {"summary_index": 1} if _summary_part(event) else event for event in kept]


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


SHORTENING = Shortening(
    envelope="usage id object created_at status model output store error incomplete_details "
    "reasoning",
    members={
        "response": "",
        "reasoning": "context",
        "usage": "total_tokens input_tokens output_tokens output_tokens_details",
        "output_tokens_details": "reasoning_tokens",
    },
    padding=("obfuscation", "logprobs"),
    items=("output", "item"),
    item=_in_two_parts,
    events=_without_repeats,
)
