"""Checks on a request's form and parameters."""

from collections.abc import Callable
from itertools import pairwise

from replay.contracts.case import Case, Hit, Hits
from replay.contracts.contract import Check
from replay.dialects import chat_state, shapes


def _empty_calls(case: Case) -> Hits:
    for message in case.turns():
        if message.raw.get("tool_calls") == []:
            yield Hit(message.index, "tool_calls")


def _empty_message(case: Case) -> Hits:
    for message in case.turns():
        spoken = message.raw.get("audio") or message.raw.get("refusal")
        if message.text is None and not (message.calls or spoken):
            yield Hit(message.index, "content")


def _no_messages(case: Case) -> Hits:
    if not case.request.messages:
        yield Hit(None, "messages")


def _successive_roles(case: Case) -> Hits:
    for first, second in pairwise(case.request.messages):
        if first.role == second.role and second.role in case.rule.values:
            yield Hit(second.index, "role")


def _role(case: Case) -> Hits:
    for message in case.request.messages:
        if message.raw.get("role") in case.rule.values:
            yield Hit(message.index, "role", id=message.raw["role"])


def _wrong_type(case: Case) -> Hits:
    plain = [name for name in case.contract.reads if name in chat_state.PLAIN]
    for message in case.request.messages:
        for name in plain if message.role == "assistant" else ():
            if not isinstance(message.raw.get(name), str | None):
                yield Hit(message.index, name)
        if message.role != "assistant" and message.text is None:
            yield Hit(message.index, "content")
        for call in message.raw.get("tool_calls") or ():
            if not isinstance((call.get("function") or {}).get("arguments"), str):
                yield Hit(message.index, "tool_calls")


def _parameter(case: Case) -> Hits:
    """`values` may name a JSON type: `object` stands for every object."""
    value = shapes.at(case.request.parameters, case.rule.field or "")
    if ("object" if isinstance(value, dict) else value) in case.rule.values:
        yield Hit(None, case.rule.field)


def _interleaved(case: Case) -> Hits:
    for message in case.turns():
        kinds = [item.get("type", "message") for item in message.raw.get("items", ())]
        if "function_call" in kinds and "message" in kinds[kinds.index("function_call") :]:
            yield Hit(message.index, "input", id=message.calls[0].id)


CHECKS: dict[Check, Callable[[Case], Hits]] = {
    "empty_calls": _empty_calls,
    "empty_message": _empty_message,
    "no_messages": _no_messages,
    "successive_roles": _successive_roles,
    "role": _role,
    "wrong_type": _wrong_type,
    "parameter": _parameter,
    "interleaved": _interleaved,
}
