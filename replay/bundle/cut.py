"""A session cut down to the requests, messages and tools that show its findings."""

import json
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from replay.analysis.ledger import Turn
from replay.analysis.session import Journey, Leg, Session
from replay.bundle import streams
from replay.bundle.bodies import compact, rewritten
from replay.model import JSON, Exchange, Finding, Recording, Snapshot

_NOISE = (
    "obfuscation",
    "logprobs",
    "system_fingerprint",
    "service_tier",
    "prompt_token_ids",
    "token_ids",
)
_OF_A_RESPONSE = (
    "id",
    "object",
    "created_at",
    "status",
    "model",
    "output",
    "usage",
    "store",
    "error",
    "incomplete_details",
)
"""The rest of a Responses body repeats the request, and a stream repeats it three times."""


def cuts(session: Session, findings: Sequence[Finding]) -> Iterator[Recording]:
    """The smallest first. The last has every request, and the scenario."""
    moments = {moment for finding in findings for moment in finding.witnesses}
    journeys = session.journeys
    shown = [each for each in journeys if each.moment in moments] or _first_loop(session)
    current = [
        session.origin[t] for each in shown for t, held in each.last.carried.items() if held.current
    ]
    before = journeys[: journeys.index(shown[-1]) + 1]
    yield _kept(session, shown, trim=True)
    yield _kept(session, [each for each in before if each in {*shown, *current}], trim=True)
    yield _kept(session, shown, trim=False)
    yield _kept(session, before, trim=False)
    yield replace(
        _kept(session, journeys, trim=False),
        scenario=session.scenario,
        proofs=session.recording.proofs,
    )


def _first_loop(session: Session) -> list[Journey]:
    """With no finding to show, one round trip shows that it works."""
    for journey in session.journeys:
        if journey.last.carried:
            return [session.origin[next(reversed(journey.last.carried))], journey]
    return session.journeys[:1]


def _kept(session: Session, journeys: Sequence[Journey], *, trim: bool) -> Recording:
    turns = [each.issued for each in journeys if each.issued]
    legs = dict.fromkeys(leg for each in journeys for leg in each.legs)
    exchanges = [_trimmed(leg, turns) if trim else leg.exchange for leg in legs]
    recording = replace(
        session.recording,
        exchanges=tuple(
            replace(each, response=_short(each.response), chunks=()) for each in exchanges
        ),
        snapshots=tuple(_held(session, journeys, turns)) if trim else session.recording.snapshots,
        scenario=None,
    )
    return _with_proofs(session, recording, turns)


def _with_proofs(session: Session, recording: Recording, turns: Sequence[Turn]) -> Recording:
    """A proof names its turn by place, and the places are counted anew."""
    if not recording.proofs:
        return recording
    renumbered = Session(recording, session.journeys[0].contract).ledger.turns
    places = {str(old.place): str(new.place) for old, new in zip(turns, renumbered, strict=False)}
    proofs = (
        replace(each, place=places[each.place]) for each in recording.proofs if each.place in places
    )
    return replace(recording, proofs=tuple(proofs))


def _trimmed(leg: Leg, turns: Collection[Turn]) -> Exchange:
    """Without the other turns that the model issued, the questions they answered, and their tools."""
    messages, body = leg.request.messages, json.loads(leg.exchange.request or "{}")
    key = next(
        (key for key in ("messages", "input", "contents") if isinstance(body.get(key), list)), None
    )
    if key is None:
        return leg.exchange
    others = {
        held.message.index
        for turn, held in leg.carried.items()
        if held.message and turn not in turns
    }
    keep: list[bool] = []
    for message in messages:
        keep.append(keep[-1] if keep and message.role == "tool" else message.index not in others)
    needed = True
    for at in reversed(range(len(messages))):
        if messages[at].role == "user":
            keep[at], needed = needed, False
        elif keep[at] and messages[at].role != "system":
            needed = True
    spans = pairwise([*(message.index for message in messages), len(body[key])])
    body[key] = [
        item for (a, b), kept in zip(spans, keep, strict=True) if kept for item in body[key][a:b]
    ]
    called = {call.name for turn in turns for call in turn.message.calls}
    if called and isinstance(body.get("tools"), list):
        body["tools"] = _only(body["tools"], called) or body["tools"][:1]
    return replace(leg.exchange, request=compact(body))


def _only(tools: list[JSON], called: Collection[str]) -> list[JSON]:
    kept = []
    for tool in tools:
        inner = tool.get("function", tool) if isinstance(tool, dict) else {}
        if declared := _only(inner.get("functionDeclarations") or [], called):
            kept.append({"functionDeclarations": declared})
        elif inner.get("name") in called:
            kept.append(tool)
    return kept


def _held(
    session: Session, journeys: Sequence[Journey], turns: Sequence[Turn]
) -> Iterator[Snapshot]:
    """Of each hop, only the kept turns, as it held them when they were sent back."""
    for name, shown in session.shown.items():
        for turn in turns:
            carriers = [each.moment for each in journeys if turn in each.last.carried]
            held = shown.find(turn.message, carriers[-1] if carriers else float("inf"))
            if held and held.message and (carriers or turn.message.calls):
                yield Snapshot(name, held.message.raw, held.at)


def _short(response: str) -> str:
    short = rewritten(response, _quiet, lambda events: streams.shortened(_quiet(events)))
    return response if short is None else short


def _quiet(value: JSON) -> JSON:
    if isinstance(value, list):
        return [_quiet(each) for each in value]
    if not isinstance(value, dict):
        return value
    if value.get("object") == "response":
        return {key: value[key] for key in _OF_A_RESPONSE if key in value}
    return {
        k: _quiet(v) if k in ("choices", "response") else v
        for k, v in value.items()
        if k not in _NOISE
    }
