"""A contract from what `probe` measured, and where that differs from another contract."""

import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import get_args

from replay.contracts import Contract, violations
from replay.contracts.contract import Check
from replay.dialects import REASONING_NAMES, probe_trials
from replay.files.writing import as_yaml, write_atomically
from replay.model import JSON
from replay.model.servers import UNKNOWN, versions
from replay.model.survey import Departure, Emission, Measurement, Survey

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

    return tuple(sorted(filter(read, REASONING_NAMES), key=lambda name: name not in declared.reads))


def _source(survey: Survey) -> str:
    facts = survey.provenance
    server = "".join(f" ({name} {it})" for name, it in versions(facts).items() if it != UNKNOWN)
    return f"hopreplay probe of {facts['model']} at {facts['endpoint']}{server}"


def _emits(survey: Survey) -> list[str]:
    """Return the names under which reasoning was issued, both streamed and unstreamed."""
    answered = [each.names for each in survey.emissions if each.names]
    return [
        name for name in REASONING_NAMES if answered and all(name in names for names in answered)
    ]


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
    when = ["thinking"] if declared.thinks(probe_trials.request_of(by_name["absent"].trial)) else []
    for name, each in refused.items():
        if name == "absent" and reads:
            yield each, {"check": "state_missing", "when": when}
        elif name in REASONING_NAMES and "both" in refused:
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
    message = re.sub(f"{probe_trials.CALL_ID}|{probe_trials.OTHER_ID}", "{id}", refused.error or "")
    message = re.sub(r"(messages?\[)\d+", r"\1{index}", message)
    fixed = max(re.split(r"\{id\}|\{index\}", message), key=len).strip()
    return {"message": message} | ({} if fixed == message else {"match": fixed})


def departures(survey: Survey, contract: Contract) -> tuple[Departure, ...]:
    found = [each for emission in survey.emissions for each in _emitted(emission, contract)]
    for measurement in survey.measurements:
        if measurement.outcome != "error":
            found += [*_refused(measurement, contract)] or _read(measurement, contract)
    return tuple(found)


def _emitted(emission: Emission, contract: Contract) -> Iterator[Departure]:
    name = emission.trial.name
    promised = contract.emits if contract.thinks(probe_trials.request_of(emission.trial)) else ()
    if emission.error:
        yield Departure(name, f"there was no answer: {emission.error}", broken=True)
        return
    for field in sorted({*promised} ^ {*emission.names}):
        missing = field in promised
        detail = "is promised, but was not emitted" if missing else "is emitted, but not listed"
        yield Departure(name, f"{field} {detail}", broken=missing)


def _refused(measurement: Measurement, contract: Contract) -> Iterator[Departure]:
    name, status = measurement.trial.name, measurement.status
    found = violations(probe_trials.request_of(measurement.trial), contract)
    if measurement.outcome != "refused":
        if any(each.refusal for each in found):
            yield Departure(name, "accepted, though the contract refuses it", broken=False)
    elif not (statuses := [each.rule.status for each in found if each.rule]):
        yield Departure(name, f"refused with {status}, though the contract takes it", broken=True)
    elif status not in statuses:
        yield Departure(name, f"refused with {status}, not {statuses[0]}", broken=True)


def _read(measurement: Measurement, contract: Contract) -> Iterator[Departure]:
    """Yield a departure if the prompt holds other reasoning than the contract says.

    A contract promises nothing for a value that has a null or an empty string beside it.
    """
    trial, request = measurement.trial, probe_trials.request_of(measurement.trial)
    promised = contract.thinks(request) and any(name in contract.reads for name in trial.holders)
    if trial.name.startswith("earlier_turn"):
        promised = promised and contract.uses_earlier_turns(request)
    elif trial.name not in (*REASONING_NAMES, "both"):
        return
    if promised and measurement.outcome == "ignored":
        yield Departure(trial.name, "ignored, though the contract reads it", broken=True)
    if not promised and measurement.outcome == "reached":
        yield Departure(trial.name, "in the prompt, which the contract does not say", broken=False)


def write_contract(path: Path, contract: Contract) -> None:
    document = contract.model_dump(mode="json", exclude_defaults=True)
    write_atomically(path, as_yaml({"version": contract.version} | document))
