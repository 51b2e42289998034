"""Putting state back into a message of Chat Completions, or of a dialect that imitates it."""

from replay.dialects import parts, turns
from replay.dialects.chat.state import PLAIN, SIGNED_AT
from replay.dialects.dialect import Layout, Loss
from replay.model import JSON, Value


def in_fields(items: list[JSON], loss: Loss, layout: Layout) -> list[JSON]:
    (message,), issued = map(dict, items), loss.issued.raw
    texts = {value.text for value in loss.values if value.text}
    for key in [
        key for key in message if (key != "content" and key not in loss.reads) or key in PLAIN
    ]:
        if key not in issued and isinstance(message[key], str) and message[key] in texts:
            del message[key]  # it was renamed
    content, readable = message.get("content"), turns.readable_texts(loss)
    if readable and content:
        cleaned = turns.cleaned({"content": content}, readable, layout)
        message["content"] = cleaned["content"] if cleaned else _blank_like(issued.get("content"))
    for value in loss.values:
        if value.field == "content":
            tags = issued["content"].removesuffix(parts.without_tags(issued["content"]))
            left = parts.without_tags(message.get("content") or "")
            same = left.strip() == parts.without_tags(issued["content"]).strip()
            message["content"] = issued["content"] if same else tags + left
        elif value.field in SIGNED_AT:
            _onto_call(message, issued, value)
        elif value.field in issued:
            plain = value.field in PLAIN and value.field not in loss.reads
            names = (name for name in loss.reads if plain and name in PLAIN)
            message[name := next(names, value.field)] = issued[value.field]
            if name != value.field and message.get(value.field) == value.text:
                del message[value.field]
        elif value.field == "thinking":
            said = (
                each
                for each in turns.as_blocks(message.get("content"))
                if not parts.is_thinking(each)
            )
            message["content"] = [*filter(parts.is_thinking, issued["content"]), *said]
    return [message]


def _blank_like(content: JSON) -> JSON:
    return None if content is None else ""


def _onto_call(message: JSON, issued: JSON, value: Value) -> None:
    at, key = value.after_calls, value.field
    if at < len(calls := issued.get("tool_calls") or ()) and key in calls[at]:
        message["tool_calls"] = own = list(message["tool_calls"])
        own[at] = own[at] | {key: _merged(own[at].get(key), calls[at][key])}
    if key in issued:
        message[key] = _merged(message.get(key), issued[key])


def _merged(own: JSON, issued: JSON) -> JSON:
    if isinstance(own, dict) and isinstance(issued, dict):
        return own | {key: _merged(own.get(key), each) for key, each in issued.items()}
    return issued
