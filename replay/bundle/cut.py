"""A session cut down to the requests, messages and tools that may show its findings."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from replay.analysis.ledger import Turn
from replay.analysis.session import Journey, Leg, Session
from replay.bundle.replies import short_reply
from replay.bundle.trim import trimmed
from replay.dialects import shapes
from replay.model import Exchange, Finding, Message, Proof, Recording, Snapshot


def cuts(session: Session, findings: Sequence[Finding]) -> Iterator[Recording]:
    """The smallest first. The last has every request, and the scenario."""
    moments = {moment for finding in findings for moment in finding.witnesses}
    journeys = session.journeys
    shown = [each for each in journeys if each.moment in moments] or _first_loop(session)
    before = journeys[: journeys.index(shown[-1]) + 1]
    current = {
        session.origin[turn]
        for each in shown
        for turn, held in each.last.carried.items()
        if held.current
    }
    named = {finding.message for finding in findings}
    yield _trimmed(session, shown, (), around=False)
    yield _trimmed(session, shown, named, around=True)
    yield _trimmed(session, [e for e in before if e in current or e in shown], named, around=True)
    yield _whole(session, shown)
    yield _whole(session, before)
    yield _whole(session, before, scenario=True)
    yield _whole(session, journeys, scenario=True)


def _first_loop(session: Session) -> list[Journey]:
    """With no finding to show, one round trip shows that it works."""
    for journey in session.journeys:
        if journey.last.carried and not journey.broken:
            return [session.origin[next(reversed(journey.last.carried))], journey]
    return session.journeys[:1]


def _trimmed(
    session: Session, journeys: Sequence[Journey], named: Collection[int | None], *, around: bool
) -> Recording:
    """With the turns that `journeys` issued, and the messages whose index a finding names."""
    turns = [each.issued for each in journeys if each.issued]
    kept = {
        leg: {
            *named,
            *(held.message.index for t in turns if (held := leg.carried.get(t)) and held.message),
        }
        for journey in journeys
        for leg in journey.legs
    }
    sent = (m for leg, wanted in kept.items() for m in leg.request.messages if m.index in wanted)
    calls = list(dict.fromkeys(c for m in (*(t.message for t in turns), *sent) for c in m.calls))
    exchanges = (
        replace(_short(leg, journeys), request=trimmed(leg.exchange, leg.request, wanted, calls))
        for leg, wanted in kept.items()
    )
    snapshots = tuple(_held(session, journeys, turns, around))
    cut = replace(session.recording, exchanges=tuple(exchanges), snapshots=snapshots, scenario=None)
    return replace(cut, proofs=_proofs(session, cut, turns))


def _whole(session: Session, journeys: Sequence[Journey], *, scenario: bool = False) -> Recording:
    legs = dict.fromkeys(leg for each in journeys for leg in each.legs)
    later = session.journeys[session.journeys.index(journeys[-1]) + 1 :]
    end = later[0].moment if later else float("inf")
    cut = replace(
        session.recording,
        exchanges=tuple(_short(leg, journeys) for leg in legs),
        snapshots=tuple(each for each in session.recording.snapshots if each.at <= end),
        scenario=session.scenario if scenario else None,
    )
    return replace(cut, proofs=_proofs(session, cut, [e.issued for e in journeys if e.issued]))


def _short(leg: Leg, journeys: Sequence[Journey]) -> Exchange:
    response = short_reply(leg.exchange.response, last=leg in journeys[-1].legs)
    return replace(leg.exchange, response=response, chunks=())


def _proofs(session: Session, cut: Recording, turns: Sequence[Turn]) -> tuple[Proof, ...]:
    """A proof names its turn by place, and the places are counted anew."""
    if not cut.proofs:
        return ()
    renumbered = Session(cut, session.journeys[0].contract).ledger.turns
    places = {str(old.place): str(new.place) for old, new in zip(turns, renumbered, strict=False)}
    return tuple(replace(p, place=places[p.place]) for p in cut.proofs if p.place in places)


def _held(
    session: Session, journeys: Sequence[Journey], turns: Sequence[Turn], around: bool
) -> Iterator[Snapshot]:
    """Of each hop, the kept turns as it held them when they were sent back."""
    for name, shown in session.shown.items():
        for turn in turns:
            carriers = [e.moment for e in journeys if any(turn in leg.carried for leg in e.legs)]
            held = shown.find(turn.message, carriers[-1] if carriers else float("inf"))
            if not (held and (carriers or turn.message.calls)):
                continue
            if around:
                messages = _user_turn(held.history.messages, held.message)
                yield Snapshot(name, shapes.items_of(messages), held.at)
            elif held.message:
                yield Snapshot(name, shapes.items_of([held.message]), held.at)


def _user_turn(history: Sequence[Message], message: Message | None) -> Sequence[Message]:
    """From the question before `message` up to the next one. Without a message, the last."""
    at = next((at for at, each in enumerate(history) if each is message), len(history))
    questions = [number for number, each in enumerate(history) if each.role == "user"]
    start = max((each for each in questions if each < at), default=0)
    return history[start : min((each for each in questions if each > at), default=len(history))]
