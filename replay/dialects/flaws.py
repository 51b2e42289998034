"""Flaws in the wire form of a message. Each function yields the keys that are at fault."""

from collections.abc import Collection, Iterator

from replay.dialects import chat_state
from replay.model import Message


def empty_calls(message: Message) -> Iterator[str]:
    if message.raw.get("tool_calls") == []:
        yield "tool_calls"


def empty_message(message: Message) -> Iterator[str]:
    spoken = message.raw.get("audio") or message.raw.get("refusal")
    if message.text is None and not (message.calls or spoken):
        yield "content"


def wrong_types(message: Message, state_fields: Collection[str]) -> Iterator[str]:
    if message.role == "assistant":
        plain = (name for name in state_fields if name in chat_state.PLAIN)
        yield from (name for name in plain if not isinstance(message.raw.get(name), str | None))
    elif message.text is None:
        yield "content"
    for call in message.raw.get("tool_calls") or ():
        if not isinstance((call.get("function") or {}).get("arguments"), str):
            yield "tool_calls"


def text_after_call(message: Message) -> Iterator[str]:
    kinds = [item.get("type", "message") for item in message.raw.get("items", ())]
    if "function_call" in kinds and "message" in kinds[kinds.index("function_call") :]:
        yield "input"
