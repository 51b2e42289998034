"""Each issued value's trip: back through the taps, along the hops, and out again."""

import math
from collections.abc import Container, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from replay.contracts import Contract
from replay.dialects import PLAIN_REASONING
from replay.model import HopObservation, Message, Proof, Value
from replay.tracking.chain import Chain
from replay.tracking.compare import compare
from replay.tracking.differences import Difference
from replay.tracking.exchanges import RequestPath
from replay.tracking.history import History, hiding_places
from replay.tracking.required_values import Need, names_read, need, required_values
from replay.tracking.turns import IssuedTurn

ISSUED, ENDPOINT = "issued", "endpoint"
_ALONE = History()


class Trip(NamedTuple):
    """One value of a turn, as each hop showed it up to one request."""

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


class Stop(NamedTuple):
    """A turn's message at one hop. `message` is None if the hop no longer has it."""

    hop: str
    message: Message | None
    dialect: str | None
    """None inside the app, where the message is in the app's own shape."""
    history: History = _ALONE
    response: bool = False


def trips(
    chain: Chain, issued: Container[str | None], turn: IssuedTurn, path: RequestPath | None
) -> Iterator[Trip]:
    """Yield the trip of each of the turn's values, most important first, and then of its calls.

    `issued` holds every text that the model has issued as state.
    """
    issuer, passed = turn.origin.issuer, list(stops(chain, turn, path))
    contract = path.contract if path else issuer.contract
    on_server = path and path.last.request.on_server
    if on_server and not passed[-1].message:
        return
    # Where calls are gone with their message, that is the one thing to tell.
    as_text = bool(path and turn in path.last.returned and path.last.returned[turn].as_text)
    due = contract.reads and (passed[-1].message or as_text or turn.message.only_compacts)
    values = (
        required_values(turn.message, issuer.contract, stored=turn.origin.stored) if due else ()
    )
    observed = {value: _follow(passed, turn, value, contract, issued) for value in values}
    faults = {value: seen[-1].fault for value, seen in observed.items()}
    excused = path and (issuer.distance_to(path.recipient) or on_server == "history")
    for value, seen in observed.items():
        needed = need(value, faults, issuer.contract)
        if excused or _lost_after_its_signature(value, observed, issuer.contract):
            needed = "spare"
        elif path and path.arrived:
            proof = None if faults[value] else chain.proofs.get((str(turn.place), seen[-1].names))
            seen = _judge_names(seen, path, turn, value, proof)
            if proof and path.last.returned[turn].current:
                seen += _in_prompt(seen[-1], proof)
        yield Trip(turn, value, path, tuple(seen), needed)
    if turn.message.calls and not on_server and not (as_text and any(faults.values())):
        yield Trip(turn, None, path, tuple(_follow(passed, turn, None, contract, issued)))


def exact_copies(path: RequestPath) -> dict[IssuedTurn, list[Value]]:
    """Return the turns whose trips through a single tap can show no fault, with their values.

    They came back unchanged to their issuer, under names that it reads, and were not refused.
    """
    tap, contract = path.last, path.contract
    if tap.reply.error or tap.request.on_server:
        return {}
    names = {*contract.reads, *contract.ignores}
    return {
        turn: required_values(issued, contract, stored=turn.origin.stored)
        for turn, held in tap.returned.items()
        if (copy := held.message) and copy.state == (issued := turn.message).state
        if copy.calls == issued.calls and (copy.text or "") == (issued.text or "")
        if turn.origin.issuer == path.recipient and all(v.field in names for v in copy.state)
    }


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


def _follow(
    passed: list[Stop],
    turn: IssuedTurn,
    value: Value | None,
    contract: Contract,
    issued: Container[str | None],
) -> list[HopObservation]:
    seen = list(_as_issued(turn, value, issued))
    seen += filter(None, (_observe(stop, turn, value, issued) for stop in passed[2:]))
    if "content" not in contract.reads:
        return seen
    return [replace(each, fault=None, note="") if each.fault == "moved" else each for each in seen]


def _as_issued(
    turn: IssuedTurn, value: Value | None, issued: Container[str | None]
) -> tuple[HopObservation, ...]:
    """Return the first two observations of a trip. They are the same for every request."""
    if value not in turn.first_seen:
        first = (_observe(stop, turn, value, issued) for stop in islice(_way_back(turn), 2))
        turn.first_seen[value] = tuple(filter(None, first))
    return turn.first_seen[value]


def _way_back(turn: IssuedTurn) -> Iterator[Stop]:
    yield Stop(ISSUED, turn.message, turn.origin.dialect)
    for name, dialect, message in turn.origin.relayed:
        yield Stop(name, message, dialect, response=True)


def stops(chain: Chain, turn: IssuedTurn, path: RequestPath | None) -> Iterator[Stop]:
    """Yield the turn as it was issued, at each tap on its way back, and at each hop after that."""
    yield from _way_back(turn)
    moment = path.moment if path else math.inf
    for hop in chain.hops:
        if not hop.tap:
            if held := chain.snapshots[hop.name].find(turn.message, moment):
                yield Stop(hop.name, held.message, None, held.history)
        elif path and (tap := path.at(hop.name)):
            copy = tap.returned[turn].message if turn in tap.returned else None
            yield Stop(hop.name, copy, tap.request.dialect, tap.history)


def _observe(
    stop: Stop, turn: IssuedTurn, value: Value | None, issued: Container[str | None]
) -> HopObservation | None:
    """None where the hop's shape can't be read, which is not a loss."""
    message = stop.message
    if message is None:
        found = Difference("dropped" if value else "pairing", "the message is gone")
    else:
        (found,) = compare(turn.message, message, [value], history=stop.history, known=issued)
        is_gone = found.kind and not found.remains
        if value and is_gone and stop.dialect is None and hiding_places(value, message, issued):
            return None
    index = turn.index if message is None or message.index is None else message.index
    fields = message.fields if message else ()
    return HopObservation(
        stop.hop,
        index,
        fields,
        found.kind,
        stop.response,
        found.names,
        found.filler,
        found.remains,
        found.note,
    )


def _judge_names(
    seen: list[HopObservation],
    path: RequestPath,
    turn: IssuedTurn,
    value: Value,
    proof: Proof | None,
) -> list[HopObservation]:
    """Name and form matter only at the endpoint. A wrong one is traced back along the wire."""
    reads = (*names_read(turn.message, path.contract), *path.contract.ignores)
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
        if set(PLAIN_REASONING) <= set(names) and value.text and not both_issued:
            return replace(observation, fault="duplicated", note=f"sent as {' and '.join(names)}")
        return observation

    if named(seen[-1]) is seen[-1]:
        return seen
    dialect = path.last.request.dialect
    taps = {tap.exchange.hop for tap in path.taps if tap.request.dialect == dialect}
    taps -= {each.hop for each in seen[:-1] if has_gateways_name(each, seen)}
    return [named(each) if each.hop in taps and not each.response else each for each in seen]


def has_gateways_name(sent: HopObservation, seen: Sequence[HopObservation]) -> bool:
    """Return whether a gateway renamed the value in its response, and got it back by that name.

    The client did right, and it is for the gateway to restore the endpoint's name.
    """
    given = {name for each in seen if each.response and each.hop == sent.hop for name in each.names}
    return not sent.response and given.isdisjoint(seen[0].names) and bool(given & {*sent.names})


def _in_prompt(sent: HopObservation, proof: Proof) -> Iterator[HopObservation]:
    if not proof.reached:
        note = f"{' and '.join(proof.names)} never reached the prompt"
        names = (proof.better_name,) if proof.better_name else ()
        yield HopObservation(ENDPOINT, sent.index, ("prompt",), "ignored", names=names, note=note)
    elif not sent.fault:
        yield HopObservation(ENDPOINT, sent.index, ("prompt",))
