"""Faults in what the endpoint answered."""

from collections.abc import Iterator

from replay.analysis.session import Journey, Session
from replay.analysis.trips import ISSUED
from replay.model import Finding, Kind, Request, Sighting


def faulty_answers(session: Session) -> Iterator[Finding]:
    answered = [journey for journey in session.journeys if journey.issued]
    faults = [finding for journey in answered for finding in _unparsed(journey)]
    yield from faults or _no_reasoning(session, answered)


def _unparsed(journey: Journey) -> Iterator[Finding]:
    message = journey.last.reply.message
    if message and journey.contract.emits and "</think>" in (message.text or ""):
        detail = (
            "The endpoint left its reasoning in content: its reasoning parser did not split it."
        )
        if not any(value.text for value in message.state):
            yield _finding(journey, "moved", "reasoning left in content", detail)


def _no_reasoning(session: Session, answered: list[Journey]) -> Iterator[Finding]:
    """With nothing issued nothing can be lost, and that must not look like a pass."""
    scenario = session.scenario
    if scenario is None or not answered or not answered[0].contract.emits:
        return
    written = (scenario.written(each.place) for each in answered if each.place)
    replies = (each.last.reply.message for each in answered)
    if not any(answer and answer.reasoning for answer in written) or any(
        value.text is not None for message in replies if message for value in message.state
    ):
        return
    first = answered[0]
    if first.contract.thinks(first.last.request):
        detail = "The endpoint issued no reasoning, though the request did not turn thinking off."
        yield _finding(first, "dropped", "no reasoning issued", detail)
    elif first.contract.thinks(Request("", "", False, (), parameters=scenario.params)):
        leg = next(leg for leg in first.legs if not first.contract.thinks(leg.request))
        detail = "The request turns thinking off, so the scenario's reasoning was never issued."
        yield Finding("parameter", "error", "parameters", detail, "thinking", hop=leg.exchange.hop)


def _finding(journey: Journey, kind: Kind, note: str, detail: str) -> Finding:
    assert journey.issued and journey.last.reply.message
    index, fields = journey.issued.index, journey.last.reply.message.fields
    return Finding(
        kind,
        "error",
        "endpoint",
        detail,
        field=journey.contract.emits[0],
        message=index,
        hop="endpoint",
        direction="response",
        trip=(Sighting(ISSUED, index, fields, kind, note=note),),
    )
