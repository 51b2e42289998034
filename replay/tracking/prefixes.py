"""Reading only what is new in a request.

Every request repeats its history. Where the bytes of a history's beginning have been judged
before, under the same settings, only the items after them are parsed and judged.
"""

from dataclasses import replace
from typing import NamedTuple

from replay.dialects import dialect_of, splitting
from replay.model import Exchange

_MOST_CUTS = 3
"""A client may write its last two rounds in another way once they are older."""
_REMEMBERED = 20_000


class Cut(NamedTuple):
    """A place in a history, with a hash of the bytes of all the items before it."""

    at: int
    before: int


class Abridged(NamedTuple):
    """An exchange with only the last rounds of its request. It is small, and can be pickled."""

    exchange: Exchange
    """Without its request's body."""
    rest: bytes
    """The request's body with an empty history."""
    items: list[bytes]
    """The end of the history."""
    cuts: list[Cut]
    """The end of the history, and then where each of the model's last turns begins."""


def abridge(exchange: Exchange) -> Abridged | None:
    """Return None if its request has no history to cut. It is pure, so any process can run it."""
    dialect = None if exchange.logged else dialect_of(exchange)
    if not (dialect and exchange.ok and (body := splitting.split(exchange.request, dialect))):
        return None
    items, hashes = body.items, splitting.item_hashes(body.items)
    cuts, in_turn = [Cut(len(items), hash(hashes))], False
    for at in range(len(items), 0, -1):
        was_in_turn, in_turn = in_turn, splitting.is_models(items[at - 1])
        if was_in_turn and not in_turn:
            cuts.append(Cut(at, hash(hashes[:at])))
            if len(cuts) > _MOST_CUTS:
                break
    last = list(map(bytes, items[cuts[-1].at :]))
    return Abridged(replace(exchange, request=""), body.rest, last, cuts)
