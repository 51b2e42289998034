"""Finds the rules that a request breaks, for the scripted model and for the analysis."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import dropwhile, pairwise

from replay.contracts import state
from replay.contracts.case import Case, Hit, Hits, Issues, Violation, assistant_messages
from replay.contracts.contract import Check, Contract, Pairing, Rule, fits
from replay.contracts.faults import FAULTS
from replay.dialects import ALL_KEYS, DIALECTS, PLAIN_REASONING
from replay.model import JSON, Message, Request
from replay.wire import shapes


def _empty_calls(case: Case) -> Hits:
    for message in case.turns:
        for key in ALL_KEYS.call_lists:
            if message.raw.get(key) == []:
                yield Hit(message.index, key)


def _empty_message(case: Case) -> Hits:
    for message in case.turns:
        is_empty = message.text is None and not message.calls
        if is_empty and not any(map(message.raw.get, ALL_KEYS.in_place_of_text)):
            yield Hit(message.index, "content")


def _empty_text(case: Case) -> Hits:
    """Find empty text blocks. The last message may have one, for the model to continue."""
    for message in case.turns:
        blocks = message.raw.get("content")
        if message is case.request.messages[-1] or not isinstance(blocks, list):
            continue
        for block in blocks:
            if (block.get("type") == "text" or block.keys() == {"text"}) and not block.get("text"):
                yield Hit(message.index, "text")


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
        if message.role == "assistant":
            for name in case.contract.reads:
                if name in PLAIN_REASONING and not isinstance(message.raw.get(name), str | None):
                    yield Hit(message.index, name)
        elif message.text is None:
            yield Hit(message.index, "content")
        for key in ALL_KEYS.call_lists:
            for call in message.raw.get(key) or ():
                if not isinstance((call.get("function") or {}).get("arguments"), str):
                    yield Hit(message.index, key)


def _parameter(case: Case) -> Hits:
    """Find a parameter that has one of the rule's `values`. `object` stands for any object."""
    value = shapes.at(case.request.parameters, case.rule.field or "")
    if ("object" if isinstance(value, dict) else value) in case.rule.values:
        yield Hit(None, case.rule.field)


def _interleaved(case: Case) -> Hits:
    for message in case.turns:
        kinds = (item.get("type", "message") for item in message.raw.get("items", ()))
        if "message" in dropwhile(lambda kind: kind not in ALL_KEYS.call_types, kinds):
            yield Hit(message.index, DIALECTS[case.request.dialect].history, id=message.calls[0].id)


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


def pairing(messages: Sequence[Message], way: Pairing) -> Iterator[Violation]:
    """Yield a violation unless each call is answered once.

    By position, the results must be directly after their calls. By id, they may come anywhere
    later. Either way, a call that is left open needs no result yet, and may get one at any time.
    """
    called = {call.id or call.name: at for at, each in enumerate(messages) for call in each.calls}
    end = Message(None, "user")
    callers: list[Message] = []
    waiting: list[str] = []
    running: set[str] = set()
    for at, message in enumerate([*messages, end]):
        if message is end or (way == "position" and message.role != "tool"):
            if waiting:
                yield Violation(
                    "missing_result", _index_of(waiting[0], callers), "tool_calls", waiting[0]
                )
            callers, waiting = [], []
        if ids := [call.id for call in message.calls]:
            callers.append(message)
            waiting += (each for each in ids if each not in message.left_open)
            if twice := [each for each in ids if each and ids.count(each) > 1]:
                yield Violation("duplicate_id", message.index, "tool_calls", twice[0])
        for answer in message.answers:
            check: Check
            if answer in waiting:
                waiting.remove(answer)
            elif answer in running:
                running.remove(answer)
            elif way == "position" or answer or not message.ids_optional:
                if waiting:
                    repeated = any(call.id == answer for call in callers[-1].calls)
                    check = "duplicate_id" if repeated else "unknown_result"
                else:
                    check = "early_result" if called.get(answer, -1) > at else "stray_result"
                yield Violation(check, message.index, "tool_call_id", answer)
        running.update(message.left_open)


def _index_of(id_: str, callers: Sequence[Message]) -> int | None:
    """Return the index of the last of these messages that makes a call with this id."""
    return next(e.index for e in reversed(callers) if any(call.id == id_ for call in e.calls))


def _of_the_request(case: Case) -> Hits:
    return FAULTS[case.rule.check](case.request)


_CHECKS = dict.fromkeys(FAULTS, _of_the_request) | CHECKS | state.CHECKS
_MOST_KEPT = 1024
_fitting: dict[object, tuple[Contract, list[Rule]]] = {}


def violations(
    request: Request, contract: Contract, issues: Issues | None = None
) -> list[Violation]:
    """Return broken pairing, which is a fault anywhere, and then what the contract refuses."""
    rules = rules_for(request, contract)
    found = [
        replace(each, rule=next((rule for rule in rules if rule.check == each.check), None))
        for each in pairing(request.messages, contract.pairing)
        if not (request.on_server and each.check in ("stray_result", "unknown_result"))
    ]
    # Where two rules meet the same fault, the first speaks.
    hits: dict[object, Violation] = {}
    turns, current = assistant_messages(request, contract)
    for rule in rules:
        if check := _CHECKS.get(rule.check):
            case = Case(request, rule, contract, issues or {}, turns, current)
            for at, field, note, id_ in check(case):
                silent = any(_is_set(request, *each) for each in rule.silent_with.items())
                violation = Violation(rule.check, at, field, id_, rule, note, silent)
                hits.setdefault((rule.check, at, field), violation)
    return [*found, *hits.values()]


def rules_for(request: Request, contract: Contract) -> list[Rule]:
    """Return the contract's rules that hold for this request."""
    facts = request.model, contract.thinks(request), request.offers_tools, request.stream
    return [
        rule
        for rule in _rules(contract, *facts)
        if not rule.only_with or all(_is_set(request, *each) for each in rule.only_with.items())
    ]


def _is_set(request: Request, parameter: str, value: JSON) -> bool:
    return bool(shapes.at(request.parameters, parameter) == value)


def _rules(contract: Contract, model: str, thinking: bool, tools: bool, stream: bool) -> list[Rule]:
    """Return the rules whose `models` and `when` fit. The cache holds the contract, for its id."""
    if (known := _fitting.get(key := (id(contract), model, thinking, tools, stream))) is None:
        if len(_fitting) >= _MOST_KEPT:
            _fitting.clear()
        holds = {"thinking": thinking, "tools": tools, "unstreamed": not stream}
        rules = (rule for rule in contract.rules if all(holds[word] for word in rule.when))
        known = _fitting[key] = contract, [rule for rule in rules if fits(rule.models, model)]
    return known[1]
