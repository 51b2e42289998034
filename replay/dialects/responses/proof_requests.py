"""Variations of a request that show what reaches the prompt, and the forms that `probe` tries."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from replay.dialects import parts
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
from replay.dialects.responses.items import Reader, is_reasoning
from replay.model import JSON, Call

_GENERATING = ("stream", "stream_options", "background", "min_tokens")
_LEAST_LIMIT = 16
"""OpenAI takes no smaller `max_output_tokens`."""
_OPAQUE = ("encrypted_content", "id")
_PARTS = {"summary": "summary_text", "content": "reasoning_text"}


def _for_one_token(body: JSON) -> JSON:
    kept = {key: body[key] for key in body if key not in _GENERATING}
    return kept | {"max_output_tokens": _LEAST_LIMIT}


def _with_longer_prompt(body: JSON) -> JSON:
    return body | {"instructions": f"{SENTENCE} {body.get('instructions') or ''}".strip()}


def _turn(body: JSON, index: int) -> list[tuple[int, JSON]]:
    """Return the items of the model's turn at `index`, each with its own index."""
    items, reader = body["input"], Reader(body["input"], body.get("tools"))
    own = takewhile(lambda item: reader.role(item) == "assistant", items[index:])
    return list(enumerate(own, index))


def _with_text(body: JSON, index: int, text: str, other: str) -> JSON:
    for at, item in _turn(body, index):
        if is_reasoning(item):
            fields: JSON = {
                key: [{"type": kind, "text": other}]
                for key, kind in _PARTS.items()
                if item.get(key) and parts.text_of(item[key]) == text
            }
            if text:
                fields |= {key: other for key in _OPAQUE if item.get(key) == text}
            body = with_item(body, "input", at, fields)
    return body


def _without_state(body: JSON, index: int) -> JSON:
    """The ids of the other items go too, since OpenAI ties them to the reasoning."""
    turn, items = _turn(body, index), body["input"]
    kept = [parts.without(item, "id") for _, item in turn if not is_reasoning(item)]
    return body | {"input": [*items[:index], *kept, *items[index + len(turn) :]]}


def _with_longer_call(index: int, number: int, body: JSON, words: str) -> JSON:
    """The call of a built-in tool has no place for words, and stays as it is."""
    reader = Reader(body["input"], body.get("tools"))
    calls = [each for each in _turn(body, index) if reader.message(0, "assistant", [each[1]]).calls]
    at, call = calls[number]
    keys = call.keys() & {"arguments", "input"}
    return with_item(body, "input", at, {key: longer(call[key] or "{}", words) for key in keys})


def _with_longer_result(index: int, number: int, body: JSON, words: str) -> JSON:
    result = body["input"][index]
    if result.get("type") not in ("function_call_output", "custom_tool_call_output"):
        return body
    output = longer_content(result.get("output"), words, "input_text")
    return with_item(body, "input", index, {"output": output})


def _forms(issued: State) -> Iterator[Form]:
    yield Form("reasoning_text", "reasoning_text", {"reasoning_text": THOUGHT})
    yield Form("summary", "summary", {"summary": THOUGHT})
    yield Form("both", "both names", dict.fromkeys(("reasoning_text", "summary"), THOUGHT))
    encrypted: State = {"encrypted_content": THOUGHT}
    if issued.get("encrypted_content"):
        encrypted = {key: issued.get(key) for key in ("encrypted_content", "reasoning_id")}
    yield Form("encrypted_content", "encrypted_content", encrypted)


def _write_turn(state: State, text: str, calls: Sequence[Call]) -> list[JSON]:
    items: list[JSON] = []
    if state:
        item: JSON = {"type": "reasoning", "id": state.get("reasoning_id") or "rs_probe0001"}
        item["summary"] = []
        for name, key in (("summary", "summary"), ("reasoning_text", "content")):
            if name in state:
                item[key] = [{"type": _PARTS[key], "text": state[name]}]
        items.append(item | {key: state[key] for key in state if key == "encrypted_content"})
    if text:
        said = [{"type": "output_text", "text": text, "annotations": []}]
        head = {"type": "message", "id": "msg_probe0001", "status": "completed"}
        items.append(head | {"role": "assistant", "content": said})
    for call in calls:
        named = {"call_id": call.id, "name": call.name, "arguments": call.arguments}
        items.append({"type": "function_call", **named})
    return items


PROVING = Proving(
    "Responses",
    _for_one_token,
    _with_longer_prompt,
    _with_text,
    _with_longer_call,
    _with_longer_result,
    without_state=_without_state,
    probing=Probing(
        ("reasoning_text", "summary", "encrypted_content"), ("reasoning_id",), _forms, _write_turn
    ),
)
