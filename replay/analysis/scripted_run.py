"""Holds the answers of a run on a scripted engine to the scenario, from which they were made."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from replay.analysis.scripted_turn import as_streamed, differences
from replay.analysis.session import Session
from replay.dialects import ALL_KEYS
from replay.errors import Inconclusive, Skipped
from replay.model import Answer, Finding, HopObservation, Place, Scenario, Unjudged
from replay.tracking.trips import ENDPOINT, ISSUED

TURNS = "scripted_turns"
"""The key of the provenance that says, for each turn, how the engine generated it."""
WHOLE = "whole"
NOT_WRITTEN = "without reasoning, which the template does not write"
THINKING_OFF = "without reasoning, since the prompt has thinking off"


class NeedsRealModel(Skipped):
    """A request chose a tool or a format, and a scripted engine obeys neither."""


class Unscripted(Inconclusive):
    """The chat template can't write some of a scenario's turns."""

    def __init__(self, reasons: Mapping[Place, str]) -> None:
        place, why = next(iter(reasons.items()))
        super().__init__(f"turn {place} can't be scripted: {why}")
        self.unjudged = Unjudged("unscripted", len(reasons), detail=why)


def as_scripted(session: Session, scenario: Scenario) -> Scenario:
    """Return the scenario without the reasoning that the template can't write."""
    steps = (
        replace(step, answer=replace(step.answer, reasoning=None))
        if step.answer and _how(session, step.place) == NOT_WRITTEN
        else step
        for step in scenario.steps
    )
    return replace(scenario, steps=tuple(steps))


def unlike_scripted(session: Session) -> Iterator[Finding]:
    """Yield each way in which an answer differs from the turn that the engine generated."""
    for path in session.paths:
        written, reply = _generated(session, path.place), path.last.reply
        if not (written and path.issued and reply.message):
            continue
        if reply.finish in ALL_KEYS.at_token_limit:
            continue
        index, fields = path.issued.index, reply.message.fields
        for message in filter(None, (as_streamed(path.last), reply.message)):
            for kind, field, detail in differences(written, message):
                note = "not the turn that was generated"
                found = Finding(
                    kind,
                    "error",
                    "endpoint",
                    f"The engine generated turn {path.place} as the scenario has it. {detail}",
                    field=field,
                    message=index,
                    hop=ENDPOINT,
                    direction="response",
                    trip=(HopObservation(ISSUED, index, fields, kind, note=note),),
                    moments=(path.moment,),
                    where=(path.last.exchange.where,),
                )
                yield path.worded(found)


def _generated(session: Session, place: Place | None) -> Answer | None:
    if not (session.scenario and place and (how := _how(session, place))):
        return None
    written = session.scenario.written(place)
    return replace(written, reasoning=None) if written and how != WHOLE else written


def _how(session: Session, place: Place) -> str | None:
    turns = session.recording.provenance.get(TURNS)
    return turns.get(str(place)) if isinstance(turns, dict) else None
