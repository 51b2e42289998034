"""The memory hop: a message in the app's own shape, which belongs to no provider."""

from client import REASONING_NAMES, Message
from faults import PLANTED

from replay import probe

STANDARD_FIELDS = ("role", "content", "tool_calls", "tool_call_id")


def remember(message: Message) -> Message:
    record = {name: message[name] for name in STANDARD_FIELDS if name in message}
    # vLLM answers with an empty list where there is no call, and DeepSeek refuses to take one.
    if not record.get("tool_calls"):
        record.pop("tool_calls", None)
    # Absent, null and "" are three different things to an endpoint, so truthiness won't do.
    issued = [message[name] for name in REASONING_NAMES if name in message]
    if issued and "memory-rebuild" not in PLANTED:
        record["reasoning_text"] = next((text for text in issued if text is not None), None)
    probe("memory", record)
    return record
