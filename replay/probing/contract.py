"""A contract from what `probe` measured, and where that differs from another contract."""

import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import get_args

from replay.contracts import Contract, violations
from replay.contracts.contract import Check
from replay.dialects import PROBE_CALL_ID, PROBE_OTHER_ID, PROVING, Probing
from replay.files.writing import as_yaml, write_atomically
from replay.model import JSON
from replay.model.servers import UNKNOWN, versions
from replay.model.survey import Departure, Emission, Measurement, Survey
from replay.wire import shapes

_CARRIED_OVER = {
    *("hosts", "self_hosted", "nothing_owed", "params", "thinking", "switches", "error_body")
}
"""The keys that no trial measures, which are copied from the declared contract."""


def measured_contract(survey: Survey, declared: Contract, name: str, date: str) -> Contract:
    by_name = {each.trial.name: each for each in survey.measurements}
    reads = names_read(survey.measurements, declared)
    beside = _probing(declared).beside if reads else ()
    stamp = {"date": date, "source": _source(survey)}
    rules = [
        about | _wording(refused) | {"status": refused.status, "grade": "B"} | stamp
        for refused, about in _refusals(by_name, declared, reads)
    ]
    return Contract.model_validate(
        declared.model_dump(include=_CARRIED_OVER, exclude_defaults=True)
        | stamp
        | {"name": name, "dialect": declared.dialect, "emits": _emits(survey, declared)}
        | {"reads": (*reads, *(each for each in declared.reads if each in beside)), "rules": rules}
        | {"ignores": _ignores(declared, reads)}
        | {"earlier_turns": _earlier_turns(by_name, declared)}
    )


def _probing(contract: Contract) -> Probing:
    probing = PROVING[contract.dialect].probing
    assert probing
    return probing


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

    names = filter(read, _probing(declared).names)
    return tuple(sorted(names, key=lambda name: name not in declared.reads))


def _ignores(declared: Contract, reads: Sequence[str]) -> list[str]:
    return [name for name in declared.ignores if name not in reads]


def _source(survey: Survey) -> str:
    facts = survey.provenance
    server = "".join(f" ({name} {it})" for name, it in versions(facts).items() if it != UNKNOWN)
    return f"hopreplay probe of {facts['model']} at {facts['endpoint']}{server}"


def _emits(survey: Survey, declared: Contract) -> list[str]:
    """Return the names under which reasoning was issued, both streamed and unstreamed."""
    answered, probing = [each.names for each in survey.emissions if each.names], _probing(declared)
    known = (*probing.names, *probing.beside)
    return [name for name in known if answered and all(name in names for names in answered)]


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
    when = ["thinking"] if declared.thinks(by_name["absent"].trial.request) else []
    for name, each in refused.items():
        if name == "absent" and reads:
            yield each, {"check": "state_missing", "when": when}
        elif name in _probing(declared).names and _is_refused_anywhere(name, by_name):
            yield each, {"check": "state_present", "values": [name]}
        elif name in get_args(Check):
            yield each, {"check": name}
        elif parameter := each.trial.parameter:
            choice = shapes.at(each.trial.body, parameter)
            values = ["object" if isinstance(choice, dict) else choice]
            about = {"check": "parameter", "field": parameter, "values": values}
            yield each, about | {"when": [*when, "tools"]}


def _is_refused_anywhere(name: str, by_name: Mapping[str, Measurement]) -> bool:
    """Whether a name is refused for being there, and not because another one is missing."""
    holding = (each for each in by_name.values() if each.trial.name in (name, "both"))
    return all(each.outcome == "refused" for each in holding if name in each.trial.holders)


def _wording(refused: Measurement) -> JSON:
    """Return a rule's `message` and `match`, with placeholders for the trial's ids and indexes."""
    message = re.sub(f"{PROBE_CALL_ID}|{PROBE_OTHER_ID}", "{id}", refused.error or "")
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
    promised = contract.emits if contract.thinks(emission.trial.request) else ()
    if emission.error:
        yield Departure(name, f"there was no answer: {emission.error}", broken=True)
        return
    for field in sorted({*promised} ^ {*emission.names}):
        missing = field in promised
        if missing and field in contract.ignores:
            continue  # such as a summary, which is issued only on request
        detail = "is promised, but was not emitted" if missing else "is emitted, but not listed"
        yield Departure(name, f"{field} {detail}", broken=missing)


def _refused(measurement: Measurement, contract: Contract) -> Iterator[Departure]:
    name, status = measurement.trial.name, measurement.status
    found = violations(measurement.trial.request, contract)
    if measurement.outcome != "refused":
        # The contract can't tell a signature that the endpoint issued from a forged one.
        if any(each.refusal and each.check != "state_forged" for each in found):
            yield Departure(name, "accepted, though the contract refuses it", broken=False)
    elif not (statuses := [each.rule.status for each in found if each.rule]):
        yield Departure(name, f"refused with {status}, though the contract takes it", broken=True)
    elif status not in statuses:
        yield Departure(name, f"refused with {status}, not {statuses[0]}", broken=True)


def _read(measurement: Measurement, contract: Contract) -> Iterator[Departure]:
    """Yield a departure if the prompt holds other reasoning than the contract says.

    A contract promises nothing for a value that has a null or an empty string beside it.
    """
    trial, request = measurement.trial, measurement.trial.request
    promised = contract.thinks(request) and any(name in contract.reads for name in trial.holders)
    if trial.name.startswith("earlier_turn"):
        promised = promised and contract.uses_earlier_turns(request)
    elif trial.name not in (*_probing(contract).names, "both"):
        return
    if promised and measurement.outcome == "ignored":
        yield Departure(trial.name, "ignored, though the contract reads it", broken=True)
    if not promised and measurement.outcome == "reached":
        yield Departure(trial.name, "in the prompt, which the contract does not say", broken=False)


def write_contract(path: Path, contract: Contract) -> None:
    document = contract.model_dump(mode="json", exclude_defaults=True)
    write_atomically(path, as_yaml({"version": contract.version} | document))
