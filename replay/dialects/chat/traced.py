"""Replies that a tracer has written in a form of its own."""

from contextlib import suppress

from replay.dialects.chat import state
from replay.dialects.dialect import MALFORMED
from replay.model import JSON


def reply_around(output: dict[str, JSON]) -> dict[str, JSON]:
    """Return a reply for a message that was logged alone. Any other output is left as it is."""
    is_message = output.get("role") == "assistant" and not isinstance(output.get("content"), list)
    return {"choices": [{"message": output}]} if is_message else output


def with_pieces_joined(reply: dict[str, JSON]) -> dict[str, JSON]:
    """Join the pieces of a streamed reply, where a tracer has only put them in a list."""
    with suppress(*MALFORMED):
        if reply.get("object") == "chat.completion.chunk":
            return reply | {"choices": [*map(_joined, reply["choices"])]}
    return reply


def _joined(choice: JSON) -> JSON:
    message = choice["message"]
    lists = {key: state.joined(key, [each]) for key, each in message.items() if type(each) is list}
    return choice | {"message": message | lists}
