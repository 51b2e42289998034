"""Findings about a request that was rebuilt from an agent's stored conversation."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from replay.contracts.case import MISSING
from replay.model import Finding
from replay.model.recording import StoredAt
from replay.tracking.checks.requests import Judgement
from replay.tracking.checks.statuses import WANTS_STATE
from replay.tracking.exchanges import RequestPath

_LOST = "The endpoint asks for state that is in the store, so the app lost it after storing it."
_CHANGED = (
    "The endpoint rejects state that is in the store. Either the app changed it after "
    "storing it, or another model or account issued it."
)
_SEE_THE_WIRE = "Run the agent under `hopreplay try` or `hopreplay record` to see what it sends."
_REPAIR = "Remove that turn from a copy of the file, or go back to before it."
_ABSENT = {*MISSING, "unsigned", "orphan_call", "unstored_reference"}
_OF_CALLS = ("pairing", "order")


def at_stored_lines(
    path: RequestPath, items: Sequence[StoredAt], judgements: Sequence[Judgement]
) -> Iterator[Judgement]:
    """Yield each finding with the stored line that it is about. A refusal has a line of its own."""
    found = [each for judgement in judgements for each in judgement.findings]
    # A store does not tell what was issued, so a refusal puts every opaque value in doubt.
    doubted = [each for each in found if each.kind == "altered"]
    found = [each for each in found if each.kind != "altered"]
    if doubted and not any(each.severity == "error" for each in found):
        found.append(replace(doubted[0], message=None, detail=_CHANGED))
    for finding in found:
        where = path.last.exchange.where
        if finding.message is not None and finding.message < len(items):
            item = items[finding.message]
            where = item.state[0] if item.state and finding.kind not in _OF_CALLS else item.where
            where = item.calls[-1][1] if item.calls and finding.kind in _OF_CALLS else where
            finding = _in_the_store(path, finding, where.line)
        else:
            finding = _after_the_store(path, finding)
        yield Judgement(None, [replace(finding, hop=None, trip=())], {}, path.moment, where)


def _in_the_store(path: RequestPath, finding: Finding, line: int | None) -> Finding:
    """Every endpoint that these agents use refuses a call or a result that has no partner."""
    finding = replace(finding, severity="error") if finding.kind in _OF_CALLS else finding
    why = finding.detail.partition(" It first shows")[0]
    was = "may be" if finding.severity != "error" else "was" if path.invalid else "will be"
    detail = f"Line {line} of the stored conversation {was} refused. {why}" if line else why
    return replace(finding, detail=detail, fix="storage", remedy=_REPAIR)


def _after_the_store(path: RequestPath, finding: Finding) -> Finding:
    """Explain a refusal that no stored line is the cause of."""
    finding = replace(finding, fix="adapter", direction="request", remedy=_SEE_THE_WIRE)
    if finding.kind != "status":
        return finding
    checks = {rule.check for rule in path.contract.rules if rule.explains(path.last.reply.error)}
    held = any(value.text for each in path.last.request.messages for value in each.state)
    if held and (checks & _ABSENT or WANTS_STATE.search(path.last.reply.error or "")):
        return replace(finding, kind="dropped", detail=_LOST)
    detail = (
        "No stored line explains this refusal, so the app changed the history after storing it."
    )
    return replace(finding, detail=detail)
