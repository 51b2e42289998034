"""Variations of a request that show what reaches the prompt."""

import json
from collections.abc import Iterator
from itertools import takewhile

from replay.dialects.chat.state import PLAIN
from replay.model import JSON, Message
from replay.wire import shapes

TITLE = "Chat Completions"
NAMES = tuple(sorted(PLAIN))
"""The names under which an endpoint may take reasoning back."""
IN_FIRST_ANSWER = ("choices", 0)
"""Where a server may add keys of its own to an answer."""
_GENERATING = ("stream", "stream_options", "n", "min_tokens")
"""These leave the prompt as it is, and vLLM refuses a `min_tokens` above the limit of one."""


def for_one_token(body: JSON) -> JSON:
    """Return a request with the same prompt that generates one token."""
    limit = "max_completion_tokens" if "max_completion_tokens" in body else "max_tokens"
    return {key: body[key] for key in body if key not in _GENERATING} | {limit: 1}


def with_longer_prompt(body: JSON) -> JSON:
    sentence = {"role": "system", "content": "One more sentence to count."}
    return body | {"messages": [sentence, *body["messages"]]}


def with_fields(body: JSON, index: int, fields: JSON, without: tuple[str, ...] = ()) -> JSON:
    """Return the request with `fields` set on message `index`, after `without` is removed."""
    messages = [*body["messages"]]
    messages[index] = {k: v for k, v in messages[index].items() if k not in without} | fields
    return body | {"messages": messages}


def with_text(body: JSON, index: int, text: str, other: str) -> JSON:
    """Return the request with `other` in each field of message `index` that holds `text`."""
    return with_fields(body, index, dict.fromkeys(_holding(body["messages"][index], text), other))


def results_after(body: JSON, index: int) -> list[int]:
    """Return the indexes of the results that follow the calls in message `index`."""
    later = range(index + 1, len(body["messages"]))
    return list(takewhile(lambda at: body["messages"][at].get("role") == "tool", later))


def with_longer_result(index: int, body: JSON, words: str) -> JSON:
    """Return the request with `words` in the result that message `index` holds."""
    content = body["messages"][index].get("content")
    if not isinstance(content, list):
        return with_fields(body, index, {"content": _longer(content, words)})
    text = "".join(str(shapes.at(part, "text") or "") for part in content)
    parts = [{"type": "text", "text": _longer(text, words)}]
    return with_fields(body, index, {"content": parts})


def with_longer_call(index: int, number: int, body: JSON, words: str) -> JSON:
    """Return the request with `words` in the arguments of one call of message `index`."""
    calls = [*body["messages"][index]["tool_calls"]]
    function = calls[number].get("function") or {}
    given = function.get("arguments")
    arguments = _longer("{}" if given in (None, "") else given, words)
    calls[number] = calls[number] | {"function": function | {"arguments": arguments}}
    return with_fields(body, index, {"tool_calls": calls})


def _longer(value: JSON, words: str) -> JSON:
    """Add `words` so that JSON stays JSON, since a server may parse it and write it anew."""
    if not words:
        return value
    parsed = shapes.unpacked(value) if isinstance(value, str) else value
    if isinstance(parsed, dict):
        longer: JSON = parsed | {"remark": words}
    elif isinstance(parsed, list):
        longer = [*parsed, words]
    else:
        return f"{value or ''}{words}"
    return json.dumps(longer, ensure_ascii=False) if isinstance(value, str) else longer


def fields_holding(message: Message, text: str) -> tuple[str, ...]:
    """Return the known state fields that hold `text`, or else any other fields that do."""
    known = tuple(value.field for value in message.state if value.text == text)
    return known or tuple(_holding(message.raw, text) if text.strip() else ())


def spellings(text: str) -> set[str]:
    """Return the forms in which a template may write `text`: trimmed, or escaped as JSON."""
    bare = text.strip()
    return {bare, json.dumps(bare, ensure_ascii=False)[1:-1], json.dumps(bare)[1:-1]}


def _holding(message: JSON, text: str) -> Iterator[str]:
    return (key for key, value in message.items() if value == text and key != "content")
