"""Each issued value's trip: back through the taps, along the hops, and out again."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

from replay.analysis.session import RequestPath, Session
from replay.analysis.tracking import compare_opaque, compare_text
from replay.analysis.tracking.compare_text import Comparison
from replay.analysis.tracking.history import History
from replay.analysis.tracking.issued_turns import IssuedTurn
from replay.analysis.tracking.required_values import Need, need, required_values, switch
from replay.contracts import Contract
from replay.dialects.chat_state import PLAIN
from replay.model import HopObservation, Message, Proof, Value

ISSUED, ENDPOINT = "issued", "endpoint"
_ALONE = History()


@dataclass(frozen=True, slots=True)
class Trip:
    turn: IssuedTurn
    value: Value | None
    """None for the turn's tool calls."""
    path: RequestPath | None
    """The request that should bring it back. None if the chain never sent one."""
    observations: tuple[HopObservation, ...]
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
    turns = session.issued_turns.turns
    issued = {text for turn in turns for value in turn.message.state for text in value.texts}
    proofs = {(each.place, each.names): each for each in session.recording.proofs}
    for turn, path in _due(session):
        origin, stops = session.origin[turn], list(_stops(session, turn, path))
        contract = (path or origin).contract
        on_server = path and path.last.request.on_server
        if on_server and not stops[-1].message:
            continue
        observed = {
            value: _follow(stops, turn, value, contract, issued)
            for value in (
                required_values(turn.message, origin)
                if stops[-1].message and contract.reads
                else ()
            )
        }
        faults = {value: seen[-1].fault for value, seen in observed.items()}
        for value, seen in observed.items():
            needed = need(value, faults, origin.contract)
            excused = path and (switch(origin, path) or on_server == "history")
            if excused or _lost_after_its_signature(value, observed, origin.contract):
                needed = "spare"
            elif path and path.arrived:
                proof = None if faults[value] else proofs.get((str(turn.place), seen[-1].names))
                seen = _judge_names(seen, path, turn, value, proof)
                if proof and path.last.returned[turn].current:
                    seen += _in_prompt(seen[-1], proof)
            yield Trip(turn, value, path, tuple(seen), needed)
        if turn.message.calls and not on_server:
            yield Trip(turn, None, path, tuple(_follow(stops, turn, None, contract, issued)))


def _lost_after_its_signature(
    value: Value, observed: dict[Value, list[HopObservation]], contract: Contract
) -> bool:
    """Text without its signature is of no use, so the hop that then leaves it out is right."""
    if value.opaque or not observed[value][-1].fault:
        return False
    whole = {(each.hop, each.response) for each in observed[value] if not each.fault}
    return any(
        each.fault and (each.hop, each.response) in whole
        for signature, seen in observed.items()
        if (signature.kind, signature.block) == ("signature", value.block) and seen[-1].fault
        if signature.field not in contract.ignores
        for each in seen
    )


def _due(session: Session) -> Iterator[tuple[IssuedTurn, RequestPath | None]]:
    returned = set()
    for path in session.paths:
        if path.place:
            for turn in dict.fromkeys(turn for tap in path.taps for turn in tap.returned):
                returned.add(turn.place)
                if not path.broken:
                    yield turn, path
    for turn in session.issued_turns.turns:
        if turn.message.calls and turn.place not in returned:
            yield turn, None


def _follow(
    stops: list[_Stop],
    turn: IssuedTurn,
    value: Value | None,
    contract: Contract,
    issued: set[str | None],
) -> list[HopObservation]:
    seen = [each for stop in stops if (each := _observe(stop, turn, value, issued))]
    if "content" not in contract.reads:
        return seen
    return [replace(each, fault=None, note="") if each.fault == "moved" else each for each in seen]


def _stops(session: Session, turn: IssuedTurn, path: RequestPath | None) -> Iterator[_Stop]:
    yield _Stop(ISSUED, turn.message)
    origin = session.origin[turn]
    for back in reversed(origin.taps if turn is origin.issued else origin.taps[-1:]):
        message = turn.message if back is origin.last else back.reply.message
        if message:
            yield _Stop(back.exchange.hop, message, response=True)
    moment = path.moment if path else math.inf
    for hop in session.hops:
        if not hop.tap:
            if held := session.shown[hop.name].find(turn.message, moment):
                yield _Stop(hop.name, held.message, held.history, inside=True)
        elif path and (tap := path.at(hop.name)):
            carried = tap.returned.get(turn)
            yield _Stop(hop.name, carried.message if carried else None, tap.history)


def _observe(
    stop: _Stop, turn: IssuedTurn, value: Value | None, issued: set[str | None]
) -> HopObservation | None:
    """None where the hop's shape can't be read, which is not a loss."""
    message = stop.message
    if message is None:
        found = Comparison("dropped" if value else "pairing", "the message is gone")
    elif value:
        follow = compare_opaque.of_opaque if value.opaque else compare_text.of_state
        found = follow(value, turn.message, message, stop.history, issued)
        if (
            stop.inside
            and found.fault
            and not found.remains
            and compare_text.may_hide(value, message, issued)
        ):
            return None
    else:
        found = compare_text.of_calls(turn.message.calls, message, stop.history)
    index = turn.index if message is None or message.index is None else message.index
    fields = message.fields if message else ()
    return HopObservation(stop.hop, index, fields, response=stop.response, **found._asdict())


def _judge_names(
    seen: list[HopObservation],
    path: RequestPath,
    turn: IssuedTurn,
    value: Value,
    proof: Proof | None,
) -> list[HopObservation]:
    """Name and form matter only at the endpoint. A wrong one is traced back along the wire."""
    reads = (*path.contract.reads, *path.contract.ignores)
    both_issued = sum(each.text == value.text for each in turn.message.state) > 1
    plain = {
        tap.exchange.hop
        for tap in path.taps
        if (held := tap.returned.get(turn)) and held.message
        if any(each.text in value.texts for each in held.message.state)
    }

    def named(observation: HopObservation) -> HopObservation:
        names = observation.names
        if observation.fault or not names:
            return observation
        if not (proof or set(names) & set(reads)):  # proof outranks the contract
            note = f"sent as {names[0]}, but the endpoint reads {reads[0]}"
            return replace(observation, fault="renamed", note=note)
        if not proof and observation.hop not in plain:
            return replace(observation, fault="altered", note=f"{value.kind} wrapped in other data")
        if set(PLAIN) <= set(names) and value.text and not both_issued:
            return replace(observation, fault="duplicated", note=f"sent as {' and '.join(names)}")
        return observation

    if named(seen[-1]) is seen[-1]:
        return seen
    taps = {tap.exchange.hop for tap in path.taps}
    return [named(each) if each.hop in taps and not each.response else each for each in seen]


def _in_prompt(sent: HopObservation, proof: Proof) -> Iterator[HopObservation]:
    if not proof.reached:
        note = f"{' and '.join(proof.names)} never reached the prompt"
        names = (proof.better_name,) if proof.better_name else ()
        yield HopObservation(ENDPOINT, sent.index, ("prompt",), "ignored", names=names, note=note)
    elif not sent.fault:
        yield HopObservation(ENDPOINT, sent.index, ("prompt",))
