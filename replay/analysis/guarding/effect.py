"""Judging a chain that ends with the guard: the verdict is that of what the endpoint got."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from replay.analysis.session import Session
from replay.analysis.tracking.exchanges import Chooser
from replay.model import Exchange, Finding
from replay.model.recording import GUARD


def is_guarded(session: Session) -> bool:
    return (
        session.recording.provenance.get(GUARD) is True
        and session.hops[-1].name == GUARD
        and bool(session.paths)
    )


def before_guard(session: Session) -> Session:
    """Return the session without the guard's tap, which shows what the app itself sent."""
    recording = session.recording
    sent = tuple(each for each in recording.exchanges if each.hop != GUARD)
    hops = tuple(hop for hop in recording.hops if hop.name != GUARD)
    return Session(replace(recording, exchanges=sent, hops=hops), contracts_of(session))


def at_last_tap(session: Session) -> Session:
    """Return the session as the endpoint saw it."""
    last = [hop.name for hop in session.hops if hop.tap][-1]
    return with_exchanges(session, (e for e in session.recording.exchanges if e.hop == last))


def with_exchanges(session: Session, exchanges: Iterable[Exchange]) -> Session:
    """Return a session of the last tap alone, which has these exchanges."""
    taps = tuple(hop for hop in session.hops if hop.tap)
    recording = replace(session.recording, exchanges=tuple(exchanges), snapshots=(), hops=taps[-1:])
    return Session(recording, contracts_of(session))


def contracts_of(session: Session) -> Chooser:
    """Return what chooses, for each dialect and model, the contract that held in the session."""
    held = {(p.last.request.dialect, p.last.request.model): p.contract for p in session.paths}
    return lambda _, request, __: (
        held.get((request.dialect, request.model))
        or session.paths[0].contract.in_dialect(request.dialect)
    )


def regraded(before: Sequence[Finding], left: Sequence[Finding]) -> Iterator[Finding]:
    """Yield the findings `before` the guard, graded by those that are `left` behind it."""
    told = {*map(_fault, before)}
    others = [each for each in left if _fault(each) not in told]
    replaced = any(each.severity == "error" for each in others)
    for finding in before:
        if same := [each.severity for each in left if _fault(each) == _fault(finding)]:
            yield replace(finding, severity="error" if "error" in same else "warning")
        elif replaced:  # the guard may only have turned it into another fault
            yield finding
        else:
            arrived = finding.masked_at and not finding.trip[-1].fault
            yield replace(finding, severity="warning", restored=not arrived)
    yield from others


def _fault(finding: Finding) -> object:
    return finding.kind, finding.field, finding.model
