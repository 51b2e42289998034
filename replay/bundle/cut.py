"""Cuts a recording down to the requests, messages and tools that show its findings."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from replay.analysis.scripted_turn import is_scripted_turn
from replay.analysis.session import Session
from replay.bundle.shortening import short_reply, short_request
from replay.model import Call, Exchange, Finding, Message, Proof, Recording, Request, Snapshot
from replay.tracking.exchanges import HopExchange, RequestPath
from replay.tracking.turns import IssuedTurn
from replay.wire import shapes


def trimmed(
    exchange: Exchange, request: Request, wanted: Collection[int | None], calls: Sequence[Call]
) -> str:
    """Return the body with only the assistant turns at the `wanted` indexes, which make `calls`."""
    if not exchange.has_request:
        return exchange.request
    return short_request(exchange.request, request, _needed(request.messages, wanted), calls)


def _needed(messages: Sequence[Message], wanted: Collection[int | None]) -> list[bool]:
    """Return which messages to keep: the wanted turns, their results and their questions."""
    keep: list[bool] = []
    for message in messages:
        if message.role == "tool" and keep and message.index not in wanted:
            keep.append(keep[-1])
        else:
            keep.append(message.role != "assistant" or message.index in wanted)
    unasked = True
    for at in reversed(range(len(messages))):
        if messages[at].role == "user":
            keep[at], unasked = unasked, False
        elif keep[at] and messages[at].role != "system":
            unasked = True
    return keep


def cuts(session: Session, findings: Sequence[Finding]) -> Iterator[Recording]:
    """Yield ever larger cuts of the recording. The last has every request, and the twin's."""
    if is_scripted_turn(session.recording):  # it is one turn already, and its deltas matter
        yield session.recording
        return
    moments = {moment for finding in findings for moment in finding.moments}
    paths = session.paths
    shown = [each for each in paths if each.moment in moments] or _first_loop(session)
    before = paths[: paths.index(shown[-1]) + 1]
    current = {
        session.origin[turn]
        for each in shown
        for turn, held in each.last.returned.items()
        if held.current
    }
    named = {finding.message for finding in findings}
    yield _trimmed(session, shown, (), around=False)
    yield _trimmed(session, shown, named, around=True)
    yield _trimmed(session, [e for e in before if e in current or e in shown], named, around=True)
    yield _whole(session, shown)
    yield _whole(session, before)
    yield _whole(session, before, scenario=True)
    yield (everything := _whole(session, paths, scenario=True))
    if twin := session.twin():
        plain = (replace(_short(e.last, twin.paths), purpose="control") for e in twin.paths)
        yield replace(everything, exchanges=(*everything.exchanges, *plain))


def _first_loop(session: Session) -> list[RequestPath]:
    """Return the first complete round trip, which is what to show when there is no finding."""
    for path in session.paths:
        if path.last.returned and not path.broken:
            return [session.origin[next(reversed(path.last.returned))], path]
    return session.paths[:1]


def _trimmed(
    session: Session, paths: Sequence[RequestPath], named: Collection[int | None], *, around: bool
) -> Recording:
    """Return a cut with only the turns that `paths` issued and the messages that are `named`."""
    turns = [each.issued for each in paths if each.issued]
    kept = {
        tap: {
            *named,
            *(held.message.index for t in turns if (held := tap.returned.get(t)) and held.message),
        }
        for path in paths
        for tap in path.taps
    }
    sent = (m for tap, wanted in kept.items() for m in tap.request.messages if m.index in wanted)
    calls = list(dict.fromkeys(c for m in (*(t.message for t in turns), *sent) for c in m.calls))
    exchanges = (
        replace(_short(tap, paths), request=trimmed(tap.exchange, tap.request, wanted, calls))
        for tap, wanted in kept.items()
    )
    snapshots = tuple(_held(session, paths, turns, around))
    cut = replace(session.recording, exchanges=tuple(exchanges), snapshots=snapshots, scenario=None)
    return replace(cut, proofs=_proofs(session, cut, turns))


def _whole(session: Session, paths: Sequence[RequestPath], *, scenario: bool = False) -> Recording:
    taps = dict.fromkeys(tap for each in paths for tap in each.taps)
    later = session.paths[session.paths.index(paths[-1]) + 1 :]
    end = later[0].moment if later else float("inf")
    cut = replace(
        session.recording,
        exchanges=tuple(_short(tap, paths) for tap in taps),
        snapshots=tuple(each for each in session.recording.snapshots if each.at <= end),
        scenario=session.scenario if scenario else None,
    )
    return replace(cut, proofs=_proofs(session, cut, [e.issued for e in paths if e.issued]))


def _short(tap: HopExchange, paths: Sequence[RequestPath]) -> Exchange:
    response = short_reply(tap.exchange, last=tap in paths[-1].taps)
    return replace(tap.exchange, response=response, chunks=())


def _proofs(session: Session, cut: Recording, turns: Sequence[IssuedTurn]) -> tuple[Proof, ...]:
    """Return the proofs of `turns`, each under the place that its turn has in `cut`."""
    if not cut.proofs:
        return ()
    renumbered = Session(cut, session.paths[0].contract).turns
    places = {str(old.place): str(new.place) for old, new in zip(turns, renumbered, strict=False)}
    return tuple(replace(p, place=places[p.place]) for p in cut.proofs if p.place in places)


def _held(
    session: Session, paths: Sequence[RequestPath], turns: Sequence[IssuedTurn], around: bool
) -> Iterator[Snapshot]:
    """Yield a snapshot of each turn at each hop, as it was when the turn was sent back."""
    for name, shown in session.shown.items():
        for turn in turns:
            carriers = [e.moment for e in paths if any(turn in tap.returned for tap in e.taps)]
            held = shown.find(turn.message, carriers[-1] if carriers else float("inf"))
            if not (held and (carriers or turn.message.calls)):
                continue
            if around:
                messages = _user_turn(held.history.messages, held.message)
                yield Snapshot(name, shapes.items_of(messages), held.at)
            elif held.message:
                yield Snapshot(name, shapes.items_of([held.message]), held.at)


def _user_turn(history: Sequence[Message], message: Message | None) -> Sequence[Message]:
    """Return the user turn that holds `message`, or the last user turn if there is no message."""
    at = next((at for at, each in enumerate(history) if each is message), len(history))
    questions = [number for number, each in enumerate(history) if each.role == "user"]
    start = max((each for each in questions if each < at), default=0)
    return history[start : min((each for each in questions if each > at), default=len(history))]
