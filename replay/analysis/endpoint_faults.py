"""Faults of the endpoint that only a whole session shows: a repeated 500, or a gap in a prompt."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from replay.analysis.session import Session
from replay.model import Exchange, Finding, HopObservation
from replay.model.recording import CALLS, RESULTS
from replay.tracking.checks.statuses import error_text
from replay.tracking.trips import ENDPOINT

_DETAIL = "The endpoint fails on this request each time that it is sent, and serves others."


def repeating(exchanges: Sequence[Exchange]) -> set[str]:
    """Return the requests that got a 500 again, just after a control was served."""
    controls = pairwise(each for each in exchanges if each.purpose == "control")
    return {again.request for other, again in controls if other.ok and again.status == 500}


def server_errors(session: Session, found: Sequence[Finding]) -> Iterator[Finding]:
    """Yield a finding for such a request, unless one of `found` already explains its failure."""
    requests = repeating(session.recording.exchanges)
    if any(each.status == 500 and each.severity == "error" for each in found):
        return
    for path in session.paths:
        exchange = path.last.exchange
        if exchange.request in requests and exchange.status == 500 != path.expect.status:
            yield Finding(
                "status",
                "error",
                "endpoint",
                _DETAIL,
                direction="response",
                status=500,
                error=error_text(path.last),
                moments=(path.moment,),
                where=(exchange.where,),
            )
            return


_PARTS = {CALLS: "A tool call", RESULTS: "A tool's result"}


def left_out(session: Session) -> Iterator[Finding]:
    """Yield a finding for the calls and one for the results, at the first turn that lost any."""
    for names, part in _PARTS.items():
        proofs = (each for each in session.recording.proofs if each.names == names)
        places = {each.place for each in proofs if not each.reached}
        sent = (
            (turn, path, held.message)
            for path in reversed(session.paths)
            for turn, held in path.last.returned.items()
            if held.current and held.message and str(turn.place) in places
        )
        if first := min(sent, key=lambda each: each[0].number, default=None):
            turn, path, message = first
            note = f"{part.lower()} never reached the prompt"
            yield Finding(
                "ignored",
                "error",
                "endpoint",
                f"{part} arrived at the endpoint, and was left out of the prompt.",
                field=names[0],
                message=message.index,
                hop=ENDPOINT,
                after=path.last.exchange.hop,
                trip=(HopObservation(ENDPOINT, message.index, ("prompt",), "ignored", note=note),),
                moments=(turn.origin.moment, path.moment),
                where=(path.last.exchange.where,),
            )
