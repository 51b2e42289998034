"""Checks on a request's form and parameters."""

from collections.abc import Callable
from itertools import pairwise

from replay.contracts.case import Case, Hit, Hits
from replay.contracts.contract import Check
from replay.dialects import flaws, shapes


def _empty_calls(case: Case) -> Hits:
    for message in case.turns:
        yield from (Hit(message.index, key) for key in flaws.empty_calls(message))


def _empty_message(case: Case) -> Hits:
    for message in case.turns:
        yield from (Hit(message.index, key) for key in flaws.empty_message(message))


def _empty_text(case: Case) -> Hits:
    """Find empty text blocks. The last message may have one, for the model to continue."""
    for message in case.turns:
        if message is not case.request.messages[-1]:
            yield from (Hit(message.index, key) for key in flaws.empty_text(message))


def _split_results(case: Case) -> Hits:
    for first, second in pairwise(case.request.messages):
        if first.answers and second.answers:
            yield Hit(second.index, "tool_calls")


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
    for message in case.request.messages:
        for key in flaws.wrong_types(message, case.contract.reads):
            yield Hit(message.index, key)


def _parameter(case: Case) -> Hits:
    """Find a parameter that has one of the rule's `values`. `object` stands for any object."""
    value = shapes.at(case.request.parameters, case.rule.field or "")
    if ("object" if isinstance(value, dict) else value) in case.rule.values:
        yield Hit(None, case.rule.field)


def _interleaved(case: Case) -> Hits:
    for message in case.turns:
        for key in flaws.text_after_call(message):
            yield Hit(message.index, key, id=message.calls[0].id)


CHECKS: dict[Check, Callable[[Case], Hits]] = {
    "empty_calls": _empty_calls,
    "empty_message": _empty_message,
    "empty_text": _empty_text,
    "split_results": _split_results,
    "no_messages": _no_messages,
    "successive_roles": _successive_roles,
    "role": _role,
    "wrong_type": _wrong_type,
    "parameter": _parameter,
    "interleaved": _interleaved,
}
