"""Where state sits in a Chat Completions message. Each vendor has chosen a place of its own."""

from collections.abc import Iterator, Sequence

from replay.dialects import parts
from replay.dialects.parts import in_tags, is_thinking, without_tags
from replay.model import JSON, Answer, Value, ValueKind
from replay.wire import shapes, sse

PLAIN = ("reasoning_content", "reasoning")
"""The two names under which servers give reasoning as a plain text beside the content."""
IN_ID = "__thought__"
"""What LiteLLM puts between a call's id and the signature that it appends."""
_LISTS = ("reasoning_details", "thinking_blocks")
"""OpenRouter's and LiteLLM's. Mistral puts a `thinking` chunk in `content`."""
SIGNED_AT = {
    "extra_content": "google.thought_signature",
    "provider_specific_fields": "thought_signature",
}
"""Gemini's signature on a call, from Google and from LiteLLM, which also puts it in the id."""
FIELDS = (*PLAIN, *_LISTS, "thinking", *SIGNED_AT, "id")

_KINDS: dict[str, ValueKind] = {
    "text": "reasoning",
    "thinking": "reasoning",
    "summary": "summary",
    "signature": "signature",
    "data": "encrypted",
}


def read(message: JSON) -> tuple[Value, ...]:
    values = []
    for name in PLAIN:
        if name in message and (message[name] is None or isinstance(message[name], str)):
            values.append(Value(name, message[name]))
    for name in _LISTS:
        if name in message:
            values += _read_blocks(name, shapes.objects(message[name]))
    if isinstance(content := message.get("content"), list):
        values += _read_blocks("thinking", [*filter(is_thinking, content)])
    values += _signatures(message, 0)
    if calls := message.get("tool_calls"):
        for number, call in enumerate(shapes.objects(calls)):
            values += _signatures(call, number)
    return tuple(values)


def _signatures(holder: JSON, number: int) -> list[Value]:
    """Return Gemini's signatures on a message, or on its call of that number."""
    in_id = str(holder["id"]).partition(IN_ID)[2] if "id" in holder else None
    if not in_id and holder.keys().isdisjoint(SIGNED_AT):
        return []
    found = {key: shapes.at(holder[key], at) for key, at in SIGNED_AT.items() if key in holder}
    return [
        Value(name, parts.standard_base64(text), "signature", -1, number)
        for name, text in (found | {"id": in_id or None}).items()
        if isinstance(text, str)
    ]


def _read_blocks(name: str, blocks: list[JSON]) -> list[Value]:
    """Unsigned text in several entries is one text. A signature stays with its own entry."""
    values: list[Value] = []
    for number, block in enumerate(blocks, 1):
        for key, kind in _KINDS.items():
            if not (text := parts.text_of(block.get(key))):
                continue
            value, last = Value(name, text, kind, number), values[-1] if values else None
            if last and last.kind == kind and not value.opaque and not block.get("signature"):
                values[-1] = Value(name, f"{last.text}{text}", kind, last.block)
            else:
                values.append(value)
    return values


def without_mirrors(state: Sequence[Value]) -> tuple[Value, ...]:
    """An endpoint that issues a list repeats its text in a plain field, for display."""
    listed = any(value.field in _LISTS and not value.opaque for value in state)
    return tuple(value for value in state if not (listed and value.field in PLAIN))


def joined(key: str, run: list[JSON]) -> JSON:
    """One field of a streamed message, from its value in each delta."""
    if set(map(type, run)) == {str}:
        return "".join(run)
    listed = (
        [{"type": "text", "text": each}] if isinstance(each, str) else each
        for each in filter(None, run)
    )
    pieces = [piece for each in listed for piece in each]
    if key not in (*_LISTS, "content"):
        return pieces
    groups: list[list[JSON]] = []
    for piece in pieces:
        if groups and _continues(groups[-1][-1], piece):
            groups[-1].append(piece)
        else:
            groups.append([piece])
    return [_merged(group) for group in groups]


def _continues(last: JSON, piece: JSON) -> bool:
    """By type, since `index` is not unique. A signature ends its entry, and `data` comes whole."""
    return last.get("type") == piece.get("type") and not (last.get("signature") or last.get("data"))


def _merged(group: list[JSON]) -> JSON:
    block = group[0] | {key: value for piece in group for key, value in piece.items() if value}
    for key in block.keys() & {"text", "summary", "thinking"}:
        text = "".join(parts.text_of(piece.get(key)) for piece in group)
        block[key] = [{"type": "text", "text": text}] if isinstance(block[key], list) else text
    return block


def returned(issued: JSON, name: str | None) -> JSON:
    """An issued message as history: plain text under `name`, all else where it was issued."""
    content, calls = issued.get("content"), issued.get("tool_calls")
    carried = {key: issued[key] for key in (*_LISTS, *SIGNED_AT) if issued.get(key)}
    plain = {key: issued[key] for key in PLAIN if isinstance(issued.get(key), str)}
    text = max(plain.values(), key=len, default=None)
    if name is None:
        carried = {}
        calls = [{k: call[k] for k in call if k not in SIGNED_AT} for call in calls or ()]
        if isinstance(content, list):
            content = [chunk for chunk in content if not is_thinking(chunk)]
        elif isinstance(content, str):
            content = without_tags(content)
    elif text is not None and name == "content":
        content = in_tags(text, content)
    elif text is not None and name not in carried:
        carried |= plain if name in _LISTS else {name: text}
    return (
        {"role": "assistant", "content": content}
        | carried
        | ({"tool_calls": calls} if calls else {})
    )


def issue(message: JSON, answer: Answer, names: Sequence[str]) -> None:
    text = answer.reasoning
    for name in names:
        if name == "extra_content":
            holder = message.get("tool_calls", [message])[0]
            holder[name] = {"google": {"thought_signature": answer.signature}}
        elif text is None:
            continue
        elif name == "reasoning_details":
            entry = {"type": "reasoning.text", "text": text, "signature": answer.signature}
            message[name] = [entry | {"format": "unknown", "index": 0}]
        elif name == "thinking":
            said = [{"type": "text", "text": answer.content}] if answer.content else []
            thought = {"type": "thinking", "thinking": [{"type": "text", "text": text}]}
            message["content"] = [thought, *said]
        elif name == "content":
            message[name] = in_tags(text, answer.content)
        else:
            message[name] = text


def block_deltas(message: JSON) -> Iterator[JSON]:
    """The deltas for what `issue` puts outside the plain fields and the calls."""
    for entry in message.get("reasoning_details", ()):
        head = {key: entry[key] for key in ("type", "format", "index")}
        for piece in [*sse.fragments(entry["text"])] or [""]:
            yield {"reasoning_details": [head | {"text": piece}]}
        yield {"reasoning_details": [head | {"signature": entry["signature"]}]}
    for chunk in filter(is_thinking, shapes.objects(message["content"])):
        for piece in sse.fragments(parts.text_of(chunk["thinking"])):
            yield {"content": [chunk | {"thinking": [{"type": "text", "text": piece}]}]}
    if "extra_content" in message:
        yield {"extra_content": message["extra_content"]}
