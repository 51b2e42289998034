"""Each issued value's trip: back through the taps, along the hops, and out again."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

from replay.analysis import fate, seals
from replay.analysis.fate import Fate
from replay.analysis.history import History
from replay.analysis.ledger import Turn
from replay.analysis.owed import Need, need, owed, switch
from replay.analysis.session import Journey, Session
from replay.contracts import Contract
from replay.dialects.chat_state import PLAIN
from replay.model import Message, Proof, Sighting, Value

ISSUED, ENDPOINT = "issued", "endpoint"
_ALONE = History()


@dataclass(frozen=True, slots=True)
class Trip:
    turn: Turn
    value: Value | None
    """None for the turn's tool calls."""
    journey: Journey | None
    """The request that should bring it back. None if the chain never sent one."""
    sightings: tuple[Sighting, ...]
    need: Need = "required"

    @property
    def field(self) -> str:
        return self.value.field if self.value else "tool_calls"


@dataclass(frozen=True, slots=True)
class _Stop:
    hop: str
    message: Message | None
    history: History = _ALONE
    response: bool = False
    inside: bool = False
    """Whether the message is in the app's own shape."""


def trips(session: Session) -> Iterator[Trip]:
    """Each turn's trips follow each other: its values, the weightiest first, then its calls."""
    turns = session.ledger.turns
    issued = {text for turn in turns for value in turn.message.state for text in value.texts}
    proofs = {(each.place, each.names): each for each in session.recording.proofs}
    for turn, journey in _due(session):
        origin, stops = session.origin[turn], list(_stops(session, turn, journey))
        contract = (journey or origin).contract
        on_server = journey and journey.last.request.on_server
        if on_server and not stops[-1].message:
            continue
        sighted = {
            value: _follow(stops, turn, value, contract, issued)
            for value in (
                owed(turn.message, origin) if stops[-1].message and contract.reads else ()
            )
        }
        faults = {value: seen[-1].fault for value, seen in sighted.items()}
        for value, seen in sighted.items():
            needed = need(value, faults, origin.contract)
            excused = journey and (switch(origin, journey) or on_server == "history")
            if excused or _lost_after_its_signature(value, sighted, origin.contract):
                needed = "spare"
            elif journey and journey.arrived:
                proof = None if faults[value] else proofs.get((str(turn.place), seen[-1].names))
                seen = _judge_names(seen, journey, turn, value, proof)
                if proof and journey.last.carried[turn].current:
                    seen += _in_prompt(seen[-1], proof)
            yield Trip(turn, value, journey, tuple(seen), needed)
        if turn.message.calls and not on_server:
            yield Trip(turn, None, journey, tuple(_follow(stops, turn, None, contract, issued)))


def _lost_after_its_signature(
    value: Value, sighted: dict[Value, list[Sighting]], contract: Contract
) -> bool:
    """Text without its signature is of no use, so the hop that then leaves it out is right."""
    if value.opaque or not sighted[value][-1].fault:
        return False
    whole = {(each.hop, each.response) for each in sighted[value] if not each.fault}
    return any(
        each.fault and (each.hop, each.response) in whole
        for seal, seen in sighted.items()
        if (seal.kind, seal.block) == ("signature", value.block) and seen[-1].fault
        if seal.field not in contract.ignores
        for each in seen
    )


def _due(session: Session) -> Iterator[tuple[Turn, Journey | None]]:
    returned = set()
    for journey in session.journeys:
        if journey.place:
            for turn in dict.fromkeys(turn for leg in journey.legs for turn in leg.carried):
                returned.add(turn.place)
                if not journey.broken:
                    yield turn, journey
    for turn in session.ledger.turns:
        if turn.message.calls and turn.place not in returned:
            yield turn, None


def _follow(
    stops: list[_Stop], turn: Turn, value: Value | None, contract: Contract, issued: set[str | None]
) -> list[Sighting]:
    seen = [each for stop in stops if (each := _sight(stop, turn, value, issued))]
    if "content" not in contract.reads:
        return seen
    return [replace(each, fault=None, note="") if each.fault == "moved" else each for each in seen]


def _stops(session: Session, turn: Turn, journey: Journey | None) -> Iterator[_Stop]:
    yield _Stop(ISSUED, turn.message)
    origin = session.origin[turn]
    for back in reversed(origin.legs if turn is origin.issued else origin.legs[-1:]):
        message = turn.message if back is origin.last else back.reply.message
        if message:
            yield _Stop(back.exchange.hop, message, response=True)
    moment = journey.moment if journey else math.inf
    for hop in session.hops:
        if not hop.tap:
            if held := session.shown[hop.name].find(turn.message, moment):
                yield _Stop(hop.name, held.message, held.history, inside=True)
        elif journey and (leg := journey.at(hop.name)):
            carried = leg.carried.get(turn)
            yield _Stop(hop.name, carried.message if carried else None, leg.history)


def _sight(
    stop: _Stop, turn: Turn, value: Value | None, issued: set[str | None]
) -> Sighting | None:
    """None where the hop's shape can't be read, which is not a loss."""
    message = stop.message
    if message is None:
        found = Fate("dropped" if value else "pairing", "the message is gone")
    elif value:
        follow = seals.of_seal if value.opaque else fate.of_state
        found = follow(value, turn.message, message, stop.history, issued)
        if (
            stop.inside
            and found.fault
            and not found.remains
            and fate.may_hide(value, message, issued)
        ):
            return None
    else:
        found = fate.of_calls(turn.message.calls, message, stop.history)
    index = turn.index if message is None or message.index is None else message.index
    fields = message.fields if message else ()
    return Sighting(stop.hop, index, fields, response=stop.response, **found._asdict())


def _judge_names(
    seen: list[Sighting], journey: Journey, turn: Turn, value: Value, proof: Proof | None
) -> list[Sighting]:
    """Name and form matter only at the endpoint. A wrong one is traced back along the wire."""
    reads = (*journey.contract.reads, *journey.contract.ignores)
    both_issued = sum(each.text == value.text for each in turn.message.state) > 1
    plain = {
        leg.exchange.hop
        for leg in journey.legs
        if (held := leg.carried.get(turn)) and held.message
        if any(each.text in value.texts for each in held.message.state)
    }

    def named(sighting: Sighting) -> Sighting:
        names = sighting.names
        if sighting.fault or not names:
            return sighting
        if not (proof or set(names) & set(reads)):  # proof outranks the contract
            note = f"sent as {names[0]}, but the endpoint reads {reads[0]}"
            return replace(sighting, fault="renamed", note=note)
        if not proof and sighting.hop not in plain:
            return replace(sighting, fault="altered", note=f"{value.kind} wrapped in other data")
        if set(PLAIN) <= set(names) and value.text and not both_issued:
            return replace(sighting, fault="duplicated", note=f"sent as {' and '.join(names)}")
        return sighting

    if named(seen[-1]) is seen[-1]:
        return seen
    taps = {leg.exchange.hop for leg in journey.legs}
    return [named(each) if each.hop in taps and not each.response else each for each in seen]


def _in_prompt(sent: Sighting, proof: Proof) -> Iterator[Sighting]:
    if not proof.reached:
        note = f"{' and '.join(proof.names)} never reached the prompt"
        names = (proof.better_name,) if proof.better_name else ()
        yield Sighting(ENDPOINT, sent.index, ("prompt",), "ignored", names=names, note=note)
    elif not sent.fault:
        yield Sighting(ENDPOINT, sent.index, ("prompt",))
