"""Checks that tool calls and their results pair up."""

from collections.abc import Iterator, Sequence

from replay.contracts.contract import Check
from replay.contracts.violation import Violation
from replay.model import Message


def pairing(messages: Sequence[Message]) -> Iterator[Violation]:
    """Yield a violation unless each call is answered once, by the messages directly after it."""
    called = {call.id or call.name: at for at, each in enumerate(messages) for call in each.calls}
    caller = Message(None, "assistant")
    waiting: list[str] = []
    for at, message in enumerate([*messages, Message(None, "user")]):
        if message.role != "tool":
            if waiting:
                yield Violation("missing_result", caller.index, "tool_calls", waiting[0])
            caller, waiting = message, [call.id for call in message.calls]
            if twice := [each for each in waiting if each and waiting.count(each) > 1]:
                yield Violation("duplicate_id", message.index, "tool_calls", twice[0])
        for answer in message.answers:
            check: Check
            if answer in waiting:
                waiting.remove(answer)
                continue
            if waiting:
                repeated = any(call.id == answer for call in caller.calls)
                check = "duplicate_id" if repeated else "unknown_result"
            else:
                check = "early_result" if called.get(answer, -1) > at else "stray_result"
            yield Violation(check, message.index, "tool_call_id", answer)
