"""Builds a contract from what `probe` measured."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import get_args

from replay.contracts import Contract
from replay.contracts.contract import Check
from replay.dialects.proof_requests import NAMES
from replay.dialects.trials import CALL_ID, OTHER_ID, request_of
from replay.model import JSON
from replay.model.servers import UNKNOWN, versions
from replay.model.survey import Measurement, Survey

_CARRIED_OVER = {"hosts", "self_hosted", "nothing_owed", "thinking", "switches", "error_body"}
"""The keys that no trial measures, which are copied from the declared contract."""


def measured_contract(survey: Survey, declared: Contract, name: str, date: str) -> Contract:
    by_name = {each.trial.name: each for each in survey.measurements}
    reads = names_read(survey.measurements, declared)
    stamp = {"date": date, "source": _source(survey)}
    rules = [
        about | _wording(refused) | {"status": refused.status, "grade": "B"} | stamp
        for refused, about in _refusals(by_name, declared, reads)
    ]
    return Contract.model_validate(
        declared.model_dump(include=_CARRIED_OVER, exclude_defaults=True)
        | stamp
        | {"name": name, "emits": _emits(survey), "reads": reads, "rules": rules}
        | {"earlier_turns": _earlier_turns(by_name, declared)}
    )


def names_read(measurements: Sequence[Measurement], declared: Contract) -> tuple[str, ...]:
    """Return the names that reach the prompt or avoid a refusal.

    Where there is no proof, the declared contract is believed.
    """
    outcomes = {each.trial.name: each.outcome for each in measurements}

    def read(name: str) -> bool:
        if outcomes["absent"] == "refused":
            return outcomes[name] not in ("refused", "error")
        believed = outcomes[name] == "accepted" and name in declared.reads
        return believed or outcomes[name] == "reached"

    return tuple(sorted(filter(read, NAMES), key=lambda name: name not in declared.reads))


def _source(survey: Survey) -> str:
    facts = survey.provenance
    server = "".join(f" ({name} {it})" for name, it in versions(facts).items() if it != UNKNOWN)
    return f"hopreplay probe of {facts['model']} at {facts['endpoint']}{server}"


def _emits(survey: Survey) -> list[str]:
    """Return the names under which reasoning was issued, both streamed and unstreamed."""
    answered = [each.names for each in survey.emissions if each.names]
    return [name for name in NAMES if answered and all(name in names for names in answered)]


def _earlier_turns(by_name: Mapping[str, Measurement], declared: Contract) -> str:
    if by_name["earlier_turn"].outcome == "accepted":
        return declared.earlier_turns
    if by_name["earlier_turn"].outcome != "reached":
        return "ignored"
    return "used" if by_name["earlier_turn_no_tools"].outcome == "reached" else "used_with_tools"


def _refusals(
    by_name: Mapping[str, Measurement], declared: Contract, reads: Sequence[str]
) -> Iterator[tuple[Measurement, JSON]]:
    refused = {name: each for name, each in by_name.items() if each.outcome == "refused"}
    # What was seen with thinking on is not claimed for thinking off.
    when = ["thinking"] if declared.thinks(request_of(by_name["absent"].trial)) else []
    for name, each in refused.items():
        if name == "absent" and reads:
            yield each, {"check": "state_missing", "when": when}
        elif name in NAMES and "both" in refused:
            yield each, {"check": "state_present", "values": [name]}
        elif name in get_args(Check):
            yield each, {"check": name}
        elif parameter := each.trial.parameter:
            choice = each.trial.body[parameter]
            values = ["object" if isinstance(choice, dict) else choice]
            about = {"check": "parameter", "field": parameter, "values": values}
            yield each, about | {"when": [*when, "tools"]}


def _wording(refused: Measurement) -> JSON:
    """Return a rule's `message` and `match`, with placeholders for the trial's ids and indexes."""
    message = re.sub(f"{CALL_ID}|{OTHER_ID}", "{id}", refused.error or "")
    message = re.sub(r"(messages?\[)\d+", r"\1{index}", message)
    fixed = max(re.split(r"\{id\}|\{index\}", message), key=len).strip()
    return {"message": message} | ({} if fixed == message else {"match": fixed})
