"""Finds the rules that a request breaks, for the scripted model and for the analysis."""

from dataclasses import replace

from replay.contracts import form, state
from replay.contracts.case import Case, Issues, assistant_messages
from replay.contracts.contract import Contract, Rule
from replay.contracts.pairing import pairing
from replay.contracts.patterns import fits
from replay.contracts.violation import Violation
from replay.dialects import shapes
from replay.model import JSON, Request

_CHECKS = form.CHECKS | state.CHECKS
_MOST_KEPT = 1024
_fitting: dict[object, tuple[Contract, list[Rule]]] = {}


def violations(
    request: Request, contract: Contract, issues: Issues | None = None
) -> list[Violation]:
    """Return broken pairing, which is a fault anywhere, and then what the contract refuses."""
    rules = rules_for(request, contract)
    found = [
        replace(each, rule=next((rule for rule in rules if rule.check == each.check), None))
        for each in pairing(request.messages)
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
