"""Flaws in the wire form of a message."""

from collections.abc import Collection, Iterator

from replay.dialects import inline_state
from replay.model import Message
from replay.wire import shapes


def empty_calls(message: Message) -> Iterator[str]:
    if message.raw.get("tool_calls") == []:
        yield "tool_calls"


def empty_message(message: Message) -> Iterator[str]:
    spoken = message.raw.get("audio") or message.raw.get("refusal")
    if message.text is None and not (message.calls or spoken):
        yield "content"


def wrong_types(message: Message, state_fields: Collection[str]) -> Iterator[str]:
    if message.role == "assistant":
        plain = (name for name in state_fields if name in inline_state.PLAIN)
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


def empty_text(message: Message) -> Iterator[str]:
    blocks = message.raw.get("content")
    for block in blocks if isinstance(blocks, list) else ():
        if (block.get("type") == "text" or block.keys() == {"text"}) and not block.get("text"):
            yield "text"


def item_id_of_call(message: Message) -> str | None:
    """Return the id by which the server ties one of the message's calls to its reasoning item."""
    ids = (str(item.get("id")) for item in message.raw.get("items", ()))
    return next((id_ for id_ in ids if id_.startswith("fc_")), None)


def ends_with_block(message: Message, block: int) -> bool:
    return block == len(message.raw.get("items", ())) - 1


def written_role(message: Message) -> str:
    """Return the role as the request has it, where `developer` is not yet `system`."""
    return str(shapes.at(message.raw, "items.0.role") or message.role)
