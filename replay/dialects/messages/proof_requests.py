"""Variations of a request that show what reaches the prompt, and the forms that `probe` tries."""

import json
from collections.abc import Callable, Iterator, Sequence
from itertools import count, takewhile

from replay.dialects.proving import (
    SENTENCE,
    THOUGHT,
    Form,
    Probing,
    Proving,
    State,
    longer,
    longer_content,
    with_item,
)
from replay.model import JSON, Call
from replay.wire import shapes

_STATE = ("thinking", "redacted_thinking")
_LEAST_BUDGET = 1024
"""The API takes no smaller budget for thinking, and no limit that is not above the budget."""


def _for_one_token(body: JSON) -> JSON:
    body = {key: body[key] for key in body if key != "stream"} | {"max_tokens": 1}
    if isinstance(budget := shapes.at(body, "thinking.budget_tokens"), int):
        budget = min(budget, _LEAST_BUDGET)
        body |= {"thinking": body["thinking"] | {"budget_tokens": budget}, "max_tokens": budget + 1}
    return body


def _with_longer_prompt(body: JSON) -> JSON:
    system = body.get("system") or ""
    if isinstance(system, list):
        return body | {"system": [*system, {"type": "text", "text": SENTENCE}]}
    return body | {"system": f"{SENTENCE} {system}".strip()}


def _with_blocks(body: JSON, index: int, rewrite: Callable[[JSON], JSON]) -> JSON:
    """Rewrite each block of the turn at `index`, and leave out those that become None.

    The model's messages in a row are one turn.
    """
    messages = body["messages"]
    own = takewhile(lambda each: each.get("role") == "assistant", messages[index:])
    for at, message in enumerate([*own] or [messages[index]], index):
        if isinstance(message.get("content"), list):
            blocks = [*filter(None, map(rewrite, message["content"]))]
            body = with_item(body, "messages", at, {"content": blocks})
    return body


def _with_text(body: JSON, index: int, text: str, other: str) -> JSON:
    def rewritten(block: JSON) -> JSON:
        if block.get("type") not in _STATE:
            return block
        # A blank text is the reasoning, though the signature may be blank too.
        keys = ("thinking", "signature", "data") if text.strip() else ("thinking",)
        return block | {key: other for key in keys if block.get(key) == text}

    return _with_blocks(body, index, rewritten)


def _without_state(body: JSON, index: int) -> JSON:
    return _with_blocks(body, index, lambda block: None if block.get("type") in _STATE else block)


def _with_longer_call(index: int, number: int, body: JSON, words: str) -> JSON:
    numbers = count()

    def rewritten(block: JSON) -> JSON:
        if block.get("type") == "tool_use" and next(numbers) == number:
            return block | {"input": longer(block.get("input") or {}, words)}
        return block

    return _with_blocks(body, index, rewritten)


def _with_longer_result(index: int, number: int, body: JSON, words: str) -> JSON:
    numbers = count()

    def rewritten(block: JSON) -> JSON:
        if block.get("type") == "tool_result" and next(numbers) == number:
            return block | {"content": longer_content(block.get("content"), words, "text")}
        return block

    return _with_blocks(body, index, rewritten)


def _forms(issued: State) -> Iterator[Form]:
    signature = issued.get("signature") or ""
    text = (issued.get("thinking") or "") if signature else THOUGHT
    yield Form("thinking_empty", 'thinking: ""', {"thinking": "", "signature": ""})
    yield Form("unsigned", "thinking, no signature", {"thinking": THOUGHT})
    yield Form("thinking", "thinking", {"thinking": text, "signature": signature})


def _write_turn(state: State, text: str, calls: Sequence[Call]) -> list[JSON]:
    blocks: list[JSON] = [{"type": "thinking", **state}] if state else []
    if text:
        blocks.append({"type": "text", "text": text})
    for call in calls:
        arguments = json.loads(call.arguments)
        blocks.append({"type": "tool_use", "id": call.id, "name": call.name, "input": arguments})
    return [{"role": "assistant", "content": blocks}]


PROVING = Proving(
    "Messages",
    _for_one_token,
    _with_longer_prompt,
    _with_text,
    _with_longer_call,
    _with_longer_result,
    without_state=_without_state,
    probing=Probing(
        ("thinking",), ("signature", "redacted_thinking", "compaction"), _forms, _write_turn
    ),
)
