"""`hopreplay check` as a Python function."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields
from os import PathLike, fspath
from pathlib import Path
from typing import Any, Literal

from replay.commands.check import (
    NO_TRAFFIC,
    Checked,
    StreamOptions,
    check_joined,
    check_paths,
    check_records,
)
from replay.config.contracts import load_contract
from replay.errors import InputError
from replay.model import Coverage, Finding, Fix, Kind, Result, Verdict, Where
from replay.model.result import Jump, StatusCount, Timeline
from replay.report.advice import advice
from replay.report.check import check_report
from replay.report.json import of_result

_Path = str | PathLike[str]
_Exchange = Mapping[str, Any]


@dataclass(frozen=True, slots=True)
class CheckFinding:
    """One fault, with all its repeats. Each attribute is the `--json` key of the same name."""

    kind: Kind
    severity: Literal["error", "warning"]
    field: str | None
    path: str | None
    model: str | None
    count: int
    where: tuple[Where, ...]
    message: int | None
    hop: str | None
    after: str | None
    direction: Literal["request", "response"]
    masked_at: str | None
    fix: Fix
    status: int | None
    error: str | None
    detail: str
    symptom: str | None
    advice: str
    rate: float | None = None
    timeline: Timeline | None = None
    known: str | None = None
    culprit: Literal["model", "parser"] | None = None
    trigger: str | None = None
    jump: Jump | None = None
    statuses: tuple[StatusCount, ...] = ()


@dataclass(frozen=True, slots=True)
class CheckResult:
    """The result for one file or log. `str()` gives the report that the terminal shows."""

    file: str
    verdict: Verdict
    reason: str | None
    exchanges: int
    provenance: dict[str, Any]
    findings: tuple[CheckFinding, ...]
    coverage: Coverage
    left_out: tuple[str, ...]
    """What was in the folders of the whole check, and gave no result."""
    _result: Result = field(repr=False, compare=False)

    def as_dict(self) -> dict[str, Any]:
        """Return the whole result as `hopreplay check --json` prints it."""
        return dict(json.loads(json.dumps(of_result(self._result))))

    def __str__(self) -> str:
        return "\n".join(line.plain for line in check_report([self._result]))


def check(
    traffic: _Path | _Exchange | Iterable[_Path] | Iterable[_Exchange],
    *,
    contract: _Path | Iterable[_Path] | None = None,
    join: bool = False,
) -> list[CheckResult]:
    """Judge recorded traffic as `hopreplay check` does, and return at least one result.

    `traffic` is a file or a folder, or several, and each file or rotated log gives a result.
    With `join` they are
    read as one log. It may instead be exchanges, each a mapping like a line of a log, which give
    one result. `contract` is the name or the file of a contract, or several.

    A file that can't be read gives an `error` result. A bad `contract` raises `ValueError`.
    """
    try:
        contracts = [load_contract(fspath(each)) for each in _listed(contract or ())]
    except InputError as error:
        raise ValueError(str(error)) from None
    given = _listed(traffic)
    checked: Iterable[Checked]
    left_out = list[Path]()
    how = StreamOptions(leave_out=left_out.append)
    if all(isinstance(each, Mapping) for each in given):
        checked = [check_records(map(_as_data, given), contracts)]
    elif all(isinstance(each, str | PathLike) for each in given):
        paths = [Path(each) for each in given]
        checked = (
            [check_joined(paths, contracts, how)] if join else check_paths(paths, contracts, how)
        )
    else:
        raise TypeError("traffic should be paths, or exchanges as mappings, and not a mix")
    results = [each.result for each in checked]
    if not results:  # `all(...)` over an empty list would take it for a pass
        results = [Result("", "", "inconclusive", reason=NO_TRAFFIC, file=fspath(given[0]))]
    names = tuple(map(str, left_out))
    return [_public(each, names) for each in results]


def _listed(value: Any) -> list[Any]:
    return [value] if isinstance(value, str | PathLike | Mapping) else list(value)


def _as_data(value: Any) -> Any:
    """Write out an SDK's objects as the SDK would send them."""
    if hasattr(value, "model_dump"):
        return value.model_dump(mode="json", by_alias=True, exclude_unset=True)
    if isinstance(value, Mapping):
        return {key: _as_data(each) for key, each in value.items()}
    return [_as_data(each) for each in value] if isinstance(value, list | tuple) else value


def _public(result: Result, left_out: tuple[str, ...]) -> CheckResult:
    return CheckResult(
        result.file or "",
        result.verdict,
        result.reason,
        result.exchanges,
        result.provenance,
        tuple(map(_public_finding, result.findings)),
        result.coverage,
        left_out,
        result,
    )


def _public_finding(finding: Finding) -> CheckFinding:
    names = (each.name for each in fields(CheckFinding) if each.name != "advice")
    return CheckFinding(**{name: getattr(finding, name) for name in names}, advice=advice(finding))
