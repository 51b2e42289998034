"""Where a measured endpoint differs from a contract."""

from collections.abc import Iterator

from replay.contracts import Contract, violations
from replay.dialects.proof_requests import NAMES
from replay.dialects.trials import request_of
from replay.model.survey import Departure, Emission, Measurement, Survey


def departures(survey: Survey, contract: Contract) -> tuple[Departure, ...]:
    found = [each for emission in survey.emissions for each in _emitted(emission, contract)]
    for measurement in survey.measurements:
        if measurement.outcome != "error":
            found += [*_refused(measurement, contract)] or _read(measurement, contract)
    return tuple(found)


def _emitted(emission: Emission, contract: Contract) -> Iterator[Departure]:
    name = emission.trial.name
    promised = contract.emits if contract.thinks(request_of(emission.trial)) else ()
    if emission.error:
        yield Departure(name, f"there was no answer: {emission.error}", broken=True)
        return
    for field in sorted({*promised} ^ {*emission.names}):
        missing = field in promised
        detail = "is promised, but was not emitted" if missing else "is emitted, but not listed"
        yield Departure(name, f"{field} {detail}", broken=missing)


def _refused(measurement: Measurement, contract: Contract) -> Iterator[Departure]:
    name, status = measurement.trial.name, measurement.status
    found = violations(request_of(measurement.trial), contract)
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
    trial, request = measurement.trial, request_of(measurement.trial)
    promised = contract.thinks(request) and any(name in contract.reads for name in trial.holders)
    if trial.name.startswith("earlier_turn"):
        promised = promised and contract.uses_earlier_turns(request)
    elif trial.name not in (*NAMES, "both"):
        return
    if promised and measurement.outcome == "ignored":
        yield Departure(trial.name, "ignored, though the contract reads it", broken=True)
    if not promised and measurement.outcome == "reached":
        yield Departure(trial.name, "in the prompt, which the contract does not say", broken=False)
