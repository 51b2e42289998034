"""What the dialects share when they play the model: its ids, limits and estimated token counts."""

import math
import re
import uuid
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from replay.dialects import parts
from replay.model import JSON, SIGNATURE_MARK, THOUGHT_MARK, Answer, Exchange, Request
from replay.wire import shapes

CONTEXT, OUTPUT = 200_000, 64_000
"""The limits, in tokens, that the scripted model claims."""
CREATED = "1970-01-01T00:00:00Z"
_MARK = "hopreplay"
CHARACTERS_PER_TOKEN = 4
_LONGEST_WORD = 6_000
"""A longer text without a space is encoded media, which counts as this much whatever its size."""
_LONGEST_STATE = 200
"""Improvised state counts as no more than this, or its size would set off an app's compaction."""


class Tokens(NamedTuple):
    prompt: int
    completion: int
    """With the reasoning."""
    reasoning: int

    @property
    def total(self) -> int:
        return self.prompt + self.completion


def reply_id(prefix: str = "") -> str:
    """Return a new id for a scripted reply, by which `is_estimated` knows it in any recording."""
    return f"{prefix}{_MARK}{uuid.uuid4().hex}"


def is_estimated(body: JSON) -> bool:
    holder = body.get("additionalModelResponseFields") or body  # Converse has no id of its own
    return _MARK in str(parts.mapping(holder).get("id") or body.get("responseId"))


def prompt_tokens(request: Request) -> int:
    held = [shapes.at(request.parameters, "tools"), *(m.raw for m in request.messages)]
    return max(_tokens([request.system, *(leaf.text for leaf in shapes.leaves(held))]), 1)


def tokens(answer: Answer, request: Request, names: Sequence[str]) -> Tokens:
    """Return the counts that the scenario sets, and an estimate of each other one."""
    given = answer.usage
    said = _tokens([answer.content, *(call.name + call.arguments for call in answer.calls)])
    thought = _tokens([answer.reasoning]) if names else 0
    reasoning = thought if given.reasoning is None else given.reasoning
    completion = said + reasoning if given.completion is None else given.completion
    prompt = prompt_tokens(request) if given.prompt is None else given.prompt
    return Tokens(prompt, completion, min(reasoning, completion))


def _tokens(texts: Iterable[str | None]) -> int:
    return math.ceil(sum(_counted_length(text) for text in texts if text) / CHARACTERS_PER_TOKEN)


def _counted_length(text: str) -> int:
    if THOUGHT_MARK in text[:_LONGEST_STATE] or parts.standard_base64(text[:4]) == SIGNATURE_MARK:
        return min(len(text), _LONGEST_STATE)
    return len(text) if " " in text else min(len(text), _LONGEST_WORD)


def models_asked(incoming: Exchange, path: str) -> re.Match[str] | None:
    """Match a request for the models. Group 1 is the name, if it asks for only one.

    Every vendor has this route, so the client's headers say whose form it expects.
    """
    return re.search(r"/models(?:/(.+))?$", path) if incoming.method in ("GET", "HEAD") else None
