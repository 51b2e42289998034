"""One request passing the guard: what to put back into it, and what to keep of its answer.

A wrong restore is worse than a miss, so every doubt leaves a turn as it came.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple, Self
from urllib.parse import urlsplit

import msgspec

from replay.analysis.checks.answers import CUT_OFF
from replay.analysis.guarding.damage import is_stray_copy, lacks_state, lost_values
from replay.analysis.guarding.keys import histories, turn_keys
from replay.analysis.tracking.exchanges import Chooser
from replay.analysis.tracking.matching import has_own_state, state_texts
from replay.contracts import Contract
from replay.contracts.binding import Binding, first_binding
from replay.contracts.checks import rules_for
from replay.dialects import DIALECTS, dialect_of, read_reply, read_request, restoring, splitting
from replay.dialects.endings import WITHHELD
from replay.model import Exchange, Kind, Message, Reply, Request

AMBIGUOUS = b""
"""What a store gives for a key under which turns with different state were kept."""


@dataclass(frozen=True, slots=True)
class _Kept:
    """An issued turn as the store holds it."""

    message: Message
    stored: bool
    thinking: bool
    binding: Binding | None


_decode = msgspec.json.Decoder(_Kept).decode


class Entry(NamedTuple):
    """A turn to keep. Entries of one key that have the same `state` are interchangeable."""

    keys: list[str]
    state: bytes
    content: bytes


class Repaired(NamedTuple):
    body: bytes | None = None
    """The request to send. None if it is to be sent as it came."""
    losses: tuple[tuple[Kind, str], ...] = ()
    """For each restored turn, the kind of its loss and the field."""
    misses: tuple[str, ...] = ()
    """For each tool turn that still lacks state, the reason."""


class Repair:
    def __init__(self, exchange: Exchange, request: Request, contract: Contract, binds: bool):
        self.request, self.contract, self._exchange = request, contract, exchange
        *before, self._history = histories(request)
        takes = bool(contract.reads) and request.on_server is None
        self._keys = {
            at: turn_keys(message, before[at])
            for at, message in enumerate(request.messages)
            if takes and message.role == "assistant"
        }
        self._start = first_binding(request) if binds else None
        self._sent = list(request.messages)
        """The messages as the endpoint gets them. It is kept up only where signatures are bound."""

    @classmethod
    def of(cls, exchange: Exchange, choose: Chooser, by_model: Chooser) -> Self | None:
        """Return None if it is no request to a model.

        At an unknown host, the contract `by_model` still says whether signatures are bound.
        """
        if (request := read_request(exchange)) is None:
            return None
        contract = choose(exchange, request, Reply())
        judge = contract if contract.rules else by_model(exchange, request, Reply())
        binds = any(rule.check == "context_changed" for rule in rules_for(request, judge))
        return cls(exchange, request, contract, binds)

    @property
    def keys(self) -> list[str]:
        """The keys to look up for `repaired`."""
        return [key for keys in self._keys.values() for key in keys]

    def repaired(self, found: Mapping[str, bytes], *, signed: bool = False) -> Repaired:
        """`found` has the entries' contents. A request `signed` over its body can't change."""
        request, contract = self.request, self.contract
        forbidden = {
            v for r in rules_for(request, contract) if r.check == "state_present" for v in r.values
        }
        losses: dict[int, tuple[restoring.Loss, tuple[Kind, str]]] = {}
        misses: dict[int, str] = {}
        bound: dict[int, Binding] = {}
        thinking = contract.thinks(request)
        for at, keys in self._keys.items():
            message = request.messages[at]
            if not (content := next((found[key] for key in keys if key in found), None)):
                if lacks_state(message, contract):
                    misses[at] = "unknown" if content is None else "ambiguous"
                continue
            kept = _decode(content)
            bound |= {at: kept.binding} if kept.binding else {}
            lost = lost_values(kept.message, message, contract, stored=kept.stored)
            values = [value for value in lost if value.field not in forbidden]
            if values and (thinking or not kept.thinking):
                loss = restoring.Loss(kept.message, message, values, contract.reads)
                losses[at] = loss, (lost[values[0]], values[0].field)

        body = None
        if losses and not signed:
            body = splitting.Rewriter(self._exchange.request, DIALECTS[request.dialect])
        items = {at: self._restored(body, at, loss) for at, (loss, _) in losses.items() if body}
        for at in self._unbound(items, bound) if items and self._start else ():
            del items[at]
        reason = "signed" if signed else "bound"
        misses |= {at: reason for at in losses.keys() - items if request.messages[at].calls}
        changed = self._without_strays([losses[at][0].issued for at in items]) | items
        spans = {self._span(at): each for at, each in changed.items()}
        written = body.with_items(spans) if body and items else None
        return Repaired(written, tuple(losses[at][1] for at in items), tuple(misses.values()))

    def entries(self, status: int, response: str, *, repaired: bool = True) -> Iterator[Entry]:
        """Yield the answer's turns, if it ended well. `repaired` says which request was sent."""
        exchange = replace(self._exchange, status=status, response=response)
        dialect = dialect_of(exchange)
        if dialect is None or self.request.dialect != dialect.NAME:
            return
        reply, binding = read_reply(exchange, dialect), self._start
        if reply.message is None or reply.error or reply.finish in (*CUT_OFF, *WITHHELD):
            return
        for message in self._sent if repaired else self.request.messages:
            binding = binding and binding.after(message)
        stored, thinking = self.request.stored and reply.stored, self.contract.thinks(self.request)
        for message in map(self._without_echo, (reply.message, *reply.others)):
            if keys := turn_keys(message, self._history):
                state = message.state, message.text if "content" in self.contract.emits else None
                kept = _Kept(message, stored, thinking, binding if message.state else None)
                yield Entry(keys, msgspec.json.encode(state), msgspec.json.encode(kept))

    def _without_echo(self, message: Message) -> Message:
        """A model may repeat a placeholder that it was sent, which does not make it reasoning."""
        if has_own_state(message) or not (texts := state_texts(message)):
            return message
        sent = {text for each in self.request.messages for text in state_texts(each)}
        return replace(message, state=()) if texts <= sent else message

    def _without_strays(self, restored: list[Message]) -> dict[int, list[object]]:
        """Return no items for each misplaced copy, unless a signature may be bound to it."""
        messages = self.request.messages
        return {
            at: []
            for at, keys in self._keys.items()
            if not (keys or self._start) and any(is_stray_copy(messages[at], e) for e in restored)
        }

    def _span(self, at: int) -> tuple[int, int | None]:
        following = self.request.messages[at + 1 : at + 2]
        return self.request.messages[at].index or 0, following[0].index if following else None

    def _restored(self, body: splitting.Rewriter, at: int, loss: restoring.Loss) -> list[object]:
        return restoring.restored(body.items(*self._span(at)), self.request.dialect, loss)

    def _unbound(
        self, items: Mapping[int, list[object]], bound: Mapping[int, Binding]
    ) -> list[int]:
        """Return the turns that must stay as they came, since a signature would not verify."""
        assert self._start
        dialect, path = DIALECTS[self.request.dialect], urlsplit(self._exchange.url).path
        now = as_it_came = self._start
        unbound = []
        for at, message in enumerate(self.request.messages):
            then = bound.get(at)
            changed = then and now.change_since(then)
            if at in items and changed:
                unbound.append(at)
            elif at in items:
                (self._sent[at],) = dialect.read_request(
                    path, {dialect.HISTORY: items[at]}
                ).messages
            elif then and changed and message.state and not as_it_came.change_since(then):
                # It was signed without the earlier ones, so putting those back would break it.
                unbound, now = [each for each in items if each < at], as_it_came
                self._sent[:at] = self.request.messages[:at]
            now, as_it_came = now.after(self._sent[at]), as_it_came.after(message)
        return unbound
