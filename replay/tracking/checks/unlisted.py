"""Grading the differences in a returned turn that no contract has a rule for."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from replay.model import Finding, HopObservation
from replay.tracking.chain import Chain
from replay.tracking.checks.losses import finding_of, is_round_still_used
from replay.tracking.compare import compare
from replay.tracking.differences import Difference
from replay.tracking.exchanges import RequestPath
from replay.tracking.trips import Stop, Trip, stops
from replay.tracking.turns import IssuedTurn
from replay.wire import shapes


def unlisted_differences(
    chain: Chain, turn: IssuedTurn, path: RequestPath, told: Sequence[Finding]
) -> Iterator[Finding]:
    """Yield the worst difference, unless one of the findings in `told` says as much already."""
    found = [each for each in _differences(turn, path) if not each.harmless]
    if worst := max(found, key=lambda each: bool(each.lost_state), default=None):
        held = path.last.returned[turn]
        summary = turn.message.compacts
        needed = held.current or summary or is_round_still_used(turn, held, path)
        lost = worst.lost_state and needed and bool(path.contract.reads)
        if not any(each.severity == "error" or not lost for each in told):
            finding = _finding(chain, turn, path, worst)
            yield replace(finding, severity="error") if lost else finding


def suspects(chain: Chain, turn: IssuedTurn, path: RequestPath) -> Iterator[Finding]:
    """Yield the harmless differences, for a refusal that nothing else explains.

    Those that the endpoint's error names come first.
    """
    words = set(re.findall(r"\w+", path.last.reply.error or ""))
    for each in sorted(_differences(turn, path), key=lambda each: each.field not in words):
        finding = _finding(chain, turn, path, each)
        doubt = "This is usually harmless, but nothing else explains the refusal."
        yield replace(finding, detail=f"{finding.detail} {doubt}")


def _differences(turn: IssuedTurn, path: RequestPath) -> list[Difference]:
    """A turn is compared only with a copy in its own dialect that goes to its own issuer."""
    request, returned = path.last.request, path.last.returned
    message = returned[turn].message
    if not (message and path.arrived) or request.on_server:
        return []
    if request.dialect != turn.origin.dialect or turn.origin.issuer.distance_to(path.recipient):
        return []
    found = list(compare(turn.message, message, dialect=request.dialect))
    if found and sum(each.message is message for each in returned.values()) > 1:
        return [each for each in found if each.kind != "added"]  # the other turns' blocks
    return found


def _finding(chain: Chain, turn: IssuedTurn, path: RequestPath, difference: Difference) -> Finding:
    seen = (_observe(stop, turn, difference) for stop in stops(chain, turn, path))
    trip = Trip(turn, None, path, tuple(filter(None, seen)))
    start = len(trip.observations) - 1
    while trip.observations[start - 1].fault:
        start -= 1
    finding = finding_of(chain, trip, start, "warning")
    return replace(finding, field=difference.field, path=difference.path, unlisted=True)


def _observe(stop: Stop, turn: IssuedTurn, difference: Difference) -> HopObservation | None:
    """Return None where the hop keeps messages in a shape that can't show this difference."""
    message = stop.message
    if message is None:
        return None
    if stop.dialect == turn.origin.dialect:
        there = compare(turn.message, message, dialect=stop.dialect)
        shows = any((each.kind, each.path) == (difference.kind, difference.path) for each in there)
    elif difference.lost_state:
        shows = all(leaf.text != difference.lost_state for leaf in shapes.leaves(message.raw))
    else:
        return None
    index = turn.index if message.index is None else message.index
    seen = HopObservation(stop.hop, index, message.fields, response=stop.response)
    return replace(seen, fault=difference.kind, note=difference.note) if shows else seen
