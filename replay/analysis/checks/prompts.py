"""Calls and results that reached the endpoint, and that proof shows to be missing in its prompt."""

from collections.abc import Iterator

from replay.analysis.session import Session
from replay.analysis.tracking.trips import ENDPOINT
from replay.model import Finding, HopObservation
from replay.model.recording import CALLS, RESULTS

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
