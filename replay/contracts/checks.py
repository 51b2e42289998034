"""What is wrong with one request. The scripted model refuses by this, and the analysis blames."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from replay.contracts.contract import Check, Contract, Rule
from replay.dialects import shapes
from replay.model import Kind, Message, Request


@dataclass(frozen=True, slots=True)
class Violation:
    check: Check
    index: int | None = None
    field: str | None = None
    call_id: str = ""
    rule: Rule | None = None
    """None where this endpoint lets it through."""

    @property
    def kind(self) -> Kind:
        return MEANINGS[self.check][0]

    @property
    def note(self) -> str:
        return MEANINGS[self.check][1].format(field=self.field)

    @property
    def refusal(self) -> Rule | None:
        """The rule, if it is sure enough to predict a status from."""
        return self.rule if self.rule and self.rule.grade != "C" else None


MEANINGS: dict[Check, tuple[Kind, str]] = {
    "unknown_result": ("pairing", "a result answers an id that was not called"),
    "missing_result": ("pairing", "a call has no result"),
    "stray_result": ("pairing", "a result has no call"),
    "early_result": ("order", "a result comes before its call"),
    "duplicate_id": ("pairing", "a call id is used twice"),
    "empty_calls": ("pairing", "tool_calls is an empty list"),
    "empty_message": ("nulled", "an assistant message has neither content nor calls"),
    "no_messages": ("order", "there are no messages"),
    "successive_roles": ("order", "two messages of one role follow each other"),
    "role": ("parameter", "the endpoint does not know this role"),
    "wrong_type": ("altered", "{field} has the wrong type"),
    "state_missing": ("dropped", "an assistant message has no {field}"),
    "state_present": ("forbidden", "the endpoint does not take {field} back"),
    "parameter": ("parameter", "the endpoint does not take this {field}"),
}


def violations(request: Request, contract: Contract) -> list[Violation]:
    """Broken pairing, which is a fault anywhere, then whatever else the contract refuses."""
    holds = {
        "thinking": contract.thinks(request),
        "tools": request.offers_tools,
        "unstreamed": not request.stream,
    }
    rules = [rule for rule in contract.rules if all(holds[word] for word in rule.when)]
    by_check = {rule.check: rule for rule in rules}
    found = [replace(each, rule=by_check.get(each.check)) for each in pairing(request.messages)]
    for rule in rules:
        if check := _CHECKS.get(rule.check):
            found += (
                Violation(rule.check, index, field, rule=rule)
                for index, field in check(request, rule, contract)
            )
    return found


def pairing(messages: Sequence[Message]) -> Iterator[Violation]:
    """Each call must be answered once, by the tool messages directly after it."""
    called = {call.id: at for at, message in enumerate(messages) for call in message.calls}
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


_Hits = Iterator[tuple[int | None, str | None]]


def _assistants(messages: Sequence[Message]) -> Iterator[Message]:
    return (message for message in messages if message.role == "assistant")


def _empty_calls(request: Request, rule: Rule, contract: Contract) -> _Hits:
    for message in _assistants(request.messages):
        if message.raw.get("tool_calls") == []:
            yield message.index, "tool_calls"


def _empty_message(request: Request, rule: Rule, contract: Contract) -> _Hits:
    for message in _assistants(request.messages):
        if message.text is None and not message.calls:
            yield message.index, "content"


def _no_messages(request: Request, rule: Rule, contract: Contract) -> _Hits:
    if not request.messages:
        yield None, "messages"


def _successive_roles(request: Request, rule: Rule, contract: Contract) -> _Hits:
    for first, second in pairwise(request.messages):
        if first.role == second.role and second.role in rule.values:
            yield second.index, "role"


def _role(request: Request, rule: Rule, contract: Contract) -> _Hits:
    for message in request.messages:
        if message.raw.get("role") in rule.values:
            yield message.index, "role"


def _wrong_type(request: Request, rule: Rule, contract: Contract) -> _Hits:
    for message in request.messages:
        for name in contract.reads if message.role == "assistant" else ():
            if not isinstance(message.raw.get(name), str | None):
                yield message.index, name
        if message.role != "assistant" and message.text is None:
            yield message.index, "content"
        for call in message.raw["tool_calls"] if message.calls else ():
            if not isinstance((call.get("function") or {}).get("arguments"), str):
                yield message.index, "tool_calls"


def _state_missing(request: Request, rule: Rule, contract: Contract) -> _Hits:
    """Only a tool turn owes state: a plain message is part of one only if tools are offered."""
    for message in _assistants(request.messages[request.turn_start :]):
        held = any(v.field in contract.reads and v.text is not None for v in message.state)
        if not held and (message.calls or request.offers_tools) and owes_state(message, contract):
            yield message.index, contract.reads[0]


def _state_present(request: Request, rule: Rule, contract: Contract) -> _Hits:
    for message in request.messages:
        for value in message.state:
            if value.field in rule.values and value.text is not None:
                yield message.index, value.field


def _parameter(request: Request, rule: Rule, contract: Contract) -> _Hits:
    """`values` may name a JSON type: `object` stands for every object."""
    value = shapes.at(request.parameters, rule.field or "")
    if ("object" if isinstance(value, dict) else value) in rule.values:
        yield None, rule.field


def owes_state(message: Message, contract: Contract) -> bool:
    pattern = contract.nothing_owed
    return not (pattern and any(re.match(pattern, call.id) for call in message.calls))


_CHECKS: dict[Check, Callable[[Request, Rule, Contract], _Hits]] = {
    "empty_calls": _empty_calls,
    "empty_message": _empty_message,
    "no_messages": _no_messages,
    "successive_roles": _successive_roles,
    "role": _role,
    "wrong_type": _wrong_type,
    "state_missing": _state_missing,
    "state_present": _state_present,
    "parameter": _parameter,
}
