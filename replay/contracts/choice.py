"""Which contract holds for an exchange that somebody recorded."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from fnmatch import fnmatch
from urllib.parse import urlsplit

from replay.contracts.contract import Contract, fits, unknown
from replay.dialects import shapes
from replay.model import Exchange, Reply, Request


def choose(
    contracts: Sequence[Contract],
    named: Sequence[Contract],
    exchange: Exchange,
    request: Request,
    reply: Reply,
) -> Contract:
    """One that is `named`, or else by host before model: one model has other rules elsewhere."""
    if wanted := [each for each in named if each.dialect == request.dialect]:
        return max(wanted, key=lambda each: _serves(each, exchange))
    model, month = reply.model or request.model, _month(exchange, reply)
    spoken = [each for each in contracts if each.dialect == request.dialect]

    def about_model(contract: Contract) -> bool:
        return bool(contract.models) and fits(contract.models, model)

    def refused_so(contract: Contract) -> bool:
        return any(rule.explains(reply.error) for rule in contract.rules)

    def in_force(contract: Contract) -> bool:
        dated = bool(month and contract.until and month <= contract.until and about_model(contract))
        return not contract.until or dated or refused_so(contract)

    current = list(filter(in_force, spoken))
    host = urlsplit(exchange.url).netloc
    served = [each for each in current if _serves(each, exchange)]
    # Behind a proxy, the words of a refusal still tell whose it is.
    fitting = served or [
        each for each in current if (refused_so(each) or not host) and about_model(each)
    ]
    return max(
        fitting,
        key=lambda each: (about_model(each), refused_so(each), bool(each.until), not each.models),
        default=unknown(request.dialect),
    )


def _serves(contract: Contract, exchange: Exchange) -> bool:
    host = urlsplit(exchange.url).netloc.lower().removesuffix(":443")
    return any(fnmatch(host, name) for name in contract.hosts)


def _month(exchange: Exchange, reply: Reply) -> str | None:
    with suppress(TypeError, ValueError, OverflowError, OSError):
        if created := shapes.at(reply.body, "created"):
            return f"{datetime.fromtimestamp(created, UTC):%Y-%m}"
        return f"{parsedate_to_datetime(exchange.response_headers.get('date', '')):%Y-%m}"
    return None
