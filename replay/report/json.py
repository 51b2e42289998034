"""The `--json` report. Its keys are public: add to them, and never rename one."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import asdict

from replay.model import JSON, Coverage, Finding, Result, Where
from replay.model.code import Located
from replay.model.result import Jump
from replay.report import cost
from replay.report.advice import advice, effect
from replay.report.check import Group, groups
from replay.report.wording import intermittent


def as_json(
    results: Iterable[Result], *, summary: bool = False, more: Sequence[JSON] = (), **top: JSON
) -> str:
    """Return the report. `more` holds further keys for each result, and `top` for the whole."""
    listed = list(results)
    grouped = {"summary": [*map(_group, groups(listed))]} if summary else {}
    rows = [of_result(each) | (more[at] if more else {}) for at, each in enumerate(listed)]
    return json.dumps({"version": 1, "results": rows, **grouped, **top}, indent=2)


def of_result(result: Result) -> JSON:
    named = {"scenario": result.scenario, "entry": result.entry}
    return ({"file": result.file} if result.file else named) | {
        "stream": result.stream,
        "verdict": result.verdict,
        "reason": result.reason,
        "source": result.source,
        "exchanges": result.exchanges,
        "proof": result.proof,
        "provenance": result.provenance,
        "findings": [_finding(each) for each in result.findings],
        "coverage": _coverage(result.coverage),
        "drift": [asdict(each) for each in result.drift],
        "intended": [asdict(each) for each in result.intended],
        "guard": result.guard and asdict(result.guard) | {"detail": effect(result)},
        **_played(result),
    }


def _played(result: Result) -> JSON:
    played = {"samples": [each.verdict for each in result.samples], "cost": cost.of_result(result)}
    played["intermittent"] = intermittent(result)
    return {} if result.file else played | {"expected": result.expected, "stale": result.stale}


def _coverage(coverage: Coverage) -> JSON:
    unjudged = [asdict(each) | {"where": [*map(_where, each.where)]} for each in coverage.unjudged]
    return asdict(coverage) | {"unjudged": unjudged, "unseen": [*coverage.unseen]}


def _group(group: Group) -> JSON:
    return {key: value for key, value in group._asdict().items() if key != "name"}


def _where(where: Where) -> JSON:
    known = {key: value for key, value in asdict(where).items() if value is not None}
    return {"file": where.file, "line": where.line} | known


def _jump(jump: Jump | None) -> JSON:
    return jump and asdict(jump) | {"where": _where(jump.where)}


def _located(located: Located) -> JSON:
    return {
        "code": located.code and asdict(located.code),
        "suspects": [asdict(each) for each in located.suspects],
        "not_located": located.why,
    }


def _finding(finding: Finding) -> JSON:
    return {
        "kind": finding.kind,
        "severity": finding.severity,
        "known": finding.known,
        "field": finding.field,
        "path": finding.path,
        "model": finding.model,
        "count": finding.count,
        "rate": finding.rate,
        "timeline": finding.timeline and asdict(finding.timeline),
        "jump": _jump(finding.jump),
        "where": [*map(_where, finding.where)],
        "message": finding.message,
        "hop": finding.hop,
        "after": finding.after,
        "direction": finding.direction,
        "masked_at": finding.masked_at,
        "restored": finding.restored,
        "fix": finding.fix,
        "culprit": finding.culprit,
        "status": finding.status,
        "statuses": [asdict(each) for each in finding.statuses],
        "error": finding.error,
        "detail": finding.detail,
        "trigger": finding.trigger,
        "symptom": finding.symptom,
        **(asdict(finding.trial) if finding.trial else {}),
        **_located(finding.located or Located()),
        "advice": advice(finding),
        "trip": [
            {
                "hop": seen.hop,
                "direction": "response" if seen.response else "request",
                "message": seen.index,
                "fields": seen.fields,
                "fault": seen.fault,
            }
            for seen in finding.trip
        ],
    }
