"""What is wrong with one request. The scripted model refuses by this, and the analysis blames."""

from dataclasses import replace

from replay.contracts import form, state
from replay.contracts.case import Case, Issues
from replay.contracts.contract import Contract
from replay.contracts.pairing import pairing
from replay.contracts.patterns import fits
from replay.contracts.violation import Violation
from replay.dialects import shapes
from replay.model import JSON, Request

_CHECKS = form.CHECKS | state.CHECKS


def violations(
    request: Request, contract: Contract, issues: Issues | None = None
) -> list[Violation]:
    """Broken pairing, which is a fault anywhere, then whatever else the contract refuses."""

    def is_set(parameter: tuple[str, JSON]) -> bool:
        return bool(shapes.at(request.parameters, parameter[0]) == parameter[1])

    holds = {
        "thinking": contract.thinks(request),
        "tools": request.offers_tools,
        "unstreamed": not request.stream,
    }
    rules = [
        rule
        for rule in contract.rules
        if all(holds[word] for word in rule.when) and fits(rule.models, request.model)
        if all(map(is_set, rule.only_with.items()))
    ]
    by_check = {rule.check: rule for rule in reversed(rules)}
    found = [
        replace(each, rule=by_check.get(each.check))
        for each in pairing(request.messages)
        if not (request.on_server and each.check in ("stray_result", "unknown_result"))
    ]
    # Where two rules meet the same fault, the first speaks.
    hits: dict[object, Violation] = {}
    for rule in rules:
        if check := _CHECKS.get(rule.check):
            silent = any(map(is_set, rule.silent_with.items()))
            for at, field, note, id_ in check(Case(request, rule, contract, issues or {})):
                violation = Violation(rule.check, at, field, id_, rule, note, silent)
                hits.setdefault((rule.check, at, field), violation)
    return [*found, *hits.values()]
