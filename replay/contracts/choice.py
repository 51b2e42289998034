"""Which contract holds for an exchange that somebody recorded."""

import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import NamedTuple
from urllib.parse import urlsplit

from replay.contracts.contract import UNKNOWN, Contract, fits, unknown
from replay.contracts.wordings import recognise
from replay.dialects import DIALECTS, read_reply, read_request
from replay.model import Exchange, Reply, Request, Value
from replay.wire import shapes

_MOST_CHOICES = 1024
_PUBLISHER = re.compile(r"^(.*/|([a-z]+\.)+)")
"""What a shared host puts before a model's name, such as `google/` or `us.anthropic.`."""


class Revealed(NamedTuple):
    """The contract that a refusal shows an endpoint to have."""

    address: object
    model: str
    contract: Contract
    day: str | None


def revealed_by(
    shipped: Sequence[Contract], named: Sequence[Contract], exchange: Exchange
) -> Revealed | None:
    if exchange.status >= 400 and (request := read_request(exchange)):
        reply = read_reply(exchange, DIALECTS[request.dialect])
        if _explains(contract := choose(shipped, named, exchange, request, reply), reply):
            address = _address(exchange, request)
            return Revealed(address, request.model, contract, _day(exchange, reply))
    return None


def chooser(
    shipped: Sequence[Contract], named: Sequence[Contract], exchanges: Iterable[Exchange]
) -> Callable[[Exchange, Request, Reply], Contract]:
    """Return a function that chooses the contract for each of these exchanges.

    If a refusal reveals a contract, it holds for the other requests to that model at that URL.
    """
    revealed: dict[object, tuple[Contract, str | None]] = {}
    for exchange in exchanges:
        if found := revealed_by(shipped, named, exchange):
            revealed.setdefault(found.address, (found.contract, found.day))

    chosen: dict[object, Contract] = {}

    def settled(exchange: Exchange, request: Request, reply: Reply) -> Contract:
        state = frozenset(
            (value.field, value.opaque) for value in _endpoints_values(request, reply)
        )
        facts = exchange.url, request.model, reply.model, reply.error, _day(exchange, reply), state
        if (own := chosen.get(facts)) is None:
            if len(chosen) >= _MOST_CHOICES:
                chosen.clear()
            own = chosen[facts] = choose(shipped, named, exchange, request, reply)
        if not (revealed and exchange.has_request) or _explains(own, reply):
            return _with_relayed(own, shipped, reply)
        told, day = revealed.get(_address(exchange, request), (own, None))
        other_day = day and _day(exchange, reply) not in (None, day)  # vendors change their rules
        return _with_relayed(own if other_day and own.name != UNKNOWN else told, shipped, reply)

    return settled


def _with_relayed(contract: Contract, shipped: Sequence[Contract], reply: Reply) -> Contract:
    """Add another endpoint's words to a contract if the refusal has them, as a gateway's may."""
    relayed = recognise(shipped, reply.error) if reply.error else None
    if relayed is None or relayed.is_shared:
        return contract
    if (own := recognise([contract], reply.error or "")) and not own.is_shared:
        return contract
    wording = relayed.wording.model_copy(update={"field": relayed.field})
    return contract.model_copy(update={"wordings": (*contract.wordings, wording)})


def _address(exchange: Exchange, request: Request) -> object:
    """Return what identifies the endpoint. After a colon, a path says only whether to stream."""
    url = urlsplit(exchange.url)
    return url.netloc, url.path.partition(":")[0], request.dialect, request.model


def _explains(contract: Contract, reply: Reply) -> bool:
    return any(rule.explains(reply.error) for rule in contract.rules)


def choose(
    shipped: Sequence[Contract],
    named: Sequence[Contract],
    exchange: Exchange,
    request: Request,
    reply: Reply,
) -> Contract:
    """Return a contract that the user `named`, or else the shipped one that fits best.

    The host counts for more than the model, because one model has other rules on other hosts.
    """
    model, day = reply.model or request.model, _day(exchange, reply)
    hostless = not urlsplit(exchange.url).netloc

    def about_model(contract: Contract) -> bool:
        return bool(contract.models) and fits(contract.models, model)

    def refused_so(contract: Contract) -> bool:
        return _explains(contract, reply)

    def reach(contract: Contract) -> int:
        shared = contract.reach(exchange.url, shared=True)
        if shared and (refused_so(contract) or _is_own_model(contract, shipped, request, reply)):
            return shared
        return contract.reach(exchange.url)

    def of_its_time(contract: Contract) -> bool:
        return bool(day and contract.until and day[: len(contract.until)] <= contract.until)

    def in_force(contract: Contract) -> bool:
        dated = about_model(contract) and (of_its_time(contract) or refused_so(contract))
        return dated or not contract.until

    def rank(contract: Contract) -> tuple[int, ...]:
        """Return a sort key. Among dated contracts still in force, the first to end wins."""
        ends = int((contract.until or "9999").replace("-", "").ljust(8, "9"))
        return (
            reach(contract),
            about_model(contract),
            refused_so(contract),
            -ends if of_its_time(contract) else ends - 10**9,
            not contract.models,
        )

    def likely(contract: Contract) -> bool:
        """Behind a proxy, the words of a refusal still tell whose it is."""
        hinted = refused_so(contract) or (hostless and _uses_its_fields(contract, request, reply))
        return bool(reach(contract)) or (hinted and about_model(contract))

    own = applying(shipped, named, exchange, request)
    if not (exchange.has_request or own) and reply.error:  # only the words of the refusal are known
        same = [each for each in shipped if each.dialect == request.dialect]
        if (known := recognise(same, reply.error)) and not known.is_shared:
            return known.contract
    found = (e for e in shipped if e.dialect == request.dialect and in_force(e) and likely(e))
    if best := max(own or found, key=rank, default=None):
        return best
    # A model that shows its reasoning does so on any host.
    makers = (each for each in shipped if each.dialect == request.dialect and about_model(each))
    if any(each.trace == "raw" and each.reads for each in makers):
        return unknown(request.dialect, "raw")
    return unknown(request.dialect)


def applying(
    shipped: Sequence[Contract], named: Sequence[Contract], exchange: Exchange, request: Request
) -> list[Contract]:
    """Return those of the `named` contracts that are for this request's dialect and host."""
    hostless = not urlsplit(exchange.url).netloc
    return [
        each
        for each in named
        if each.dialect == request.dialect
        if hostless or not each.hosts or each in shipped or each.reach(exchange.url)
    ]


def _is_own_model(
    contract: Contract, shipped: Sequence[Contract], request: Request, reply: Reply
) -> bool:
    """Return whether a request to a shared host went to one of the contract's models.

    A deployment may have any name. If no contract knows the name, the state that it uses decides.
    """
    name = reply.model or request.model
    bare = _PUBLISHER.sub("", name)
    if fits(contract.models, bare):
        return True
    if bare != name or any(each.models and fits(each.models, name) for each in shipped):
        return False
    opaque = any(value.opaque for value in _endpoints_values(request, reply))
    return opaque and _uses_its_fields(contract, request, reply)


def _uses_its_fields(contract: Contract, request: Request, reply: Reply) -> bool:
    """Return whether all the state is in the contract's fields. If not, another host served it."""
    known = (*contract.emits, *contract.reads, *contract.ignores)
    return all(value.field in known for value in _endpoints_values(request, reply))


def _endpoints_values(request: Request, reply: Reply) -> list[Value]:
    """Return the values that the endpoint named: those it issued, and opaque ones sent back."""
    opaque = (value for message in request.messages for value in message.state if value.opaque)
    issued = reply.message.state if reply.message else ()
    return [value for value in (*opaque, *issued) if value.text]


def _day(exchange: Exchange, reply: Reply) -> str | None:
    with suppress(TypeError, ValueError, OverflowError, OSError):
        if created := shapes.at(reply.body, "created"):
            return datetime.fromtimestamp(created, UTC).date().isoformat()
        if date := exchange.response_headers.get("date"):
            return parsedate_to_datetime(date).date().isoformat()
    return None
