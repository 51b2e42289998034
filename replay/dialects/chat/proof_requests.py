"""Variations of a request that show what reaches the prompt."""

import json
from collections.abc import Iterator

from replay.dialects.chat.probe_trials import NAMES, PROBING
from replay.dialects.proving import (
    SENTENCE,
    Proving,
    longer,
    longer_content,
)
from replay.model import JSON, Message

IN_FIRST_ANSWER = ("choices", 0)
"""Where a server may add keys of its own to an answer."""
_GENERATING = ("stream", "stream_options", "n", "min_tokens")
"""These leave the prompt as it is, and vLLM refuses a `min_tokens` above the limit of one."""


def _for_one_token(body: JSON) -> JSON:
    limit = "max_completion_tokens" if "max_completion_tokens" in body else "max_tokens"
    return {key: body[key] for key in body if key not in _GENERATING} | {limit: 1}


def _with_longer_prompt(body: JSON) -> JSON:
    sentence = {"role": "system", "content": SENTENCE}
    return body | {"messages": [sentence, *body["messages"]]}


def with_fields(body: JSON, index: int, fields: JSON, without: tuple[str, ...] = ()) -> JSON:
    """Return the request with `fields` set on message `index`, after `without` is removed."""
    messages = [*body["messages"]]
    messages[index] = {k: v for k, v in messages[index].items() if k not in without} | fields
    return body | {"messages": messages}


def _with_text(body: JSON, index: int, text: str, other: str) -> JSON:
    """Return the request with `other` in each field of message `index` that holds `text`."""
    return with_fields(body, index, dict.fromkeys(_holding(body["messages"][index], text), other))


def _with_longer_result(index: int, number: int, body: JSON, words: str) -> JSON:
    content = longer_content(body["messages"][index].get("content"), words, "text")
    return with_fields(body, index, {"content": content})


def _with_longer_call(index: int, number: int, body: JSON, words: str) -> JSON:
    calls = [*body["messages"][index]["tool_calls"]]
    function = calls[number].get("function") or {}
    given = function.get("arguments")
    arguments = longer("{}" if given in (None, "") else given, words)
    calls[number] = calls[number] | {"function": function | {"arguments": arguments}}
    return with_fields(body, index, {"tool_calls": calls})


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


PROVING = Proving(
    "Chat Completions",
    _for_one_token,
    _with_longer_prompt,
    _with_text,
    _with_longer_call,
    _with_longer_result,
    names=NAMES,
    probing=PROBING,
)
