"""What is wrong with one request. The scripted model refuses by this, and the analysis blames."""

from dataclasses import replace

from replay.contracts import form, state
from replay.contracts.case import Case, Issues
from replay.contracts.contract import Contract, fits
from replay.contracts.pairing import pairing
from replay.contracts.violation import Violation
from replay.dialects import shapes
from replay.model import Request

_CHECKS = form.CHECKS | state.CHECKS


def violations(
    request: Request, contract: Contract, issues: Issues | None = None
) -> list[Violation]:
    """Broken pairing, which is a fault anywhere, then whatever else the contract refuses."""
    holds = {
        "thinking": contract.thinks(request),
        "tools": request.offers_tools,
        "unstreamed": not request.stream,
    }
    rules = [
        rule
        for rule in contract.rules
        if all(holds[word] for word in rule.when) and fits(rule.models, request.model)
    ]
    by_check = {rule.check: rule for rule in reversed(rules)}
    found = [
        replace(each, rule=by_check.get(each.check))
        for each in pairing(request.messages)
        if not (request.on_server and each.check in ("stray_result", "unknown_result"))
    ]
    for rule in rules:
        if check := _CHECKS.get(rule.check):
            quiet = rule.silent_with.items()
            silent = any(shapes.at(request.parameters, key) == value for key, value in quiet)
            found += (
                Violation(rule.check, hit.at, hit.field, rule=rule, note=hit.note, silent=silent)
                for hit in check(Case(request, rule, contract, issues or {}))
            )
    return found
