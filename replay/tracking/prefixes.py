"""Reading only what is new in a request.

Every request repeats its history. Where the bytes of a history's beginning have been judged
before, under the same settings, only the items after them are parsed and judged.
"""

from collections import OrderedDict
from dataclasses import replace
from typing import NamedTuple
from urllib.parse import urlsplit

from replay import limits
from replay.contracts.case import bindings_under
from replay.dialects import DIALECTS, MALFORMED, dialect_of, splitting
from replay.model import Exchange, Omitted, Reply
from replay.tracking.exchanges import HopExchange, RequestPath
from replay.tracking.fingerprint import Context, digest_of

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


class _Prefix(NamedTuple):
    """What reading must know of the messages that it passes over."""

    context: Context
    omitted: Omitted
    answered_by: str | None
    offers_tools: bool


class Prefixes:
    """The beginnings of histories that have been judged, and that a next request may continue."""

    def __init__(self) -> None:
        self._known: OrderedDict[tuple[str, int, int], _Prefix] = OrderedDict()

    def read(self, abridged: Abridged, reply: Reply) -> HopExchange | None:
        """Return the exchange with only its new messages, or None if all must be read."""
        exchange, rest, items, cuts = abridged
        dialect = dialect_of(exchange)
        assert dialect
        try:
            body, settings = splitting.settings_of(rest, dialect)
            known = ((at, self._known.pop((exchange.url, settings, h), None)) for at, h in cuts[1:])
            at, prefix = next((each for each in known if each[1]), (0, None))
            if prefix is None or prefix.answered_by != reply.model:
                return None
            new = limits.loads(f"[{b','.join(items[at - cuts[0].at :]).decode()}]")
            path = urlsplit(exchange.url).path
            request = dialect.read_request(path, body | {dialect.HISTORY: new})
        except MALFORMED:
            return None
        if request.compacts or any(each.compacts for each in request.messages):
            return None
        request = request.after(prefix.omitted, at, offers_tools=prefix.offers_tools)
        return HopExchange(exchange, digest_of(request, prefix.context), reply)

    def keep(self, abridged: Abridged, path: RequestPath) -> None:
        """Note that the history of this request need not be judged again."""
        tap, (end, *cuts) = path.last, abridged.cuts
        request, messages = tap.request, tap.request.messages
        try:
            _, settings = splitting.settings_of(abridged.rest, DIALECTS[request.dialect])
        except MALFORMED:
            return
        inner = {cut.at: cut.before for cut in cuts[:-1] or cuts}
        turns = {id(held.message): turn for turn, held in tap.returned.items()}
        bindings = bindings_under(path.contract, request)
        count, _, last = request.omitted or Omitted()
        for at, message in enumerate((*messages, None)):
            before = inner.get(message.index or 0) if message else end.before
            if at and before is not None:
                omitted = Omitted(count, bindings and bindings[at], last)
                self._known[abridged.exchange.url, settings, before] = _Prefix(
                    tap.digest.contexts[at], omitted, tap.reply.model, request.offers_tools
                )
            count += bool(message and message.role != "system")
            if message and message.role == "assistant":
                last = turn.number if (turn := turns.get(id(message))) else 0
        while len(self._known) > _REMEMBERED:
            self._known.popitem(last=False)
