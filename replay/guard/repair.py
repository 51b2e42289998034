"""One request passing the guard: what to put back into it, and what to keep of its answer.

A wrong restore is worse than a miss, so every doubt leaves a turn as it came.
"""

import json
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from typing import Literal, NamedTuple, Self
from urllib.parse import urlsplit

import msgspec

from replay.contracts import Contract
from replay.contracts.case import Binding, bound_in, first_binding
from replay.contracts.checks import rules_for
from replay.dialects import (
    ALL_KEYS,
    DIALECTS,
    MALFORMED,
    Rewriter,
    dialect_of,
    end_user,
    read_reply,
    read_request,
)
from replay.guard.cures import (
    Cure,
    Kept,
    RecentCures,
    Terms,
    encoded,
    holds_all,
    is_stray_copy,
    lacks_state,
)
from replay.model import JSON, Exchange, Kind, Message, Reply, Request
from replay.tracking.checks.answer_faults import CUT_OFF
from replay.tracking.differences import unlisted_state
from replay.tracking.exchanges import Chooser
from replay.tracking.fingerprint import exact_histories, exact_questions, is_random
from replay.tracking.matching import exact_keys, has_own_state, state_texts
from replay.wire import framing

AMBIGUOUS = b""
"""What a store gives for a key under which turns with different state were kept."""
UNUSABLE = b"null"
"""What is kept of an answer that must not be restored, so that no equal turn is taken for it."""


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


class _Beginning(NamedTuple):
    """An unfinished answer, with the hashes of its request, which a request for more may omit."""

    turn: Message
    history: int
    question: int


class Repair:
    def __init__(self, exchange: Exchange, request: Request, contract: Contract, binds: bool):
        self.request, self.contract, self._exchange = request, contract, exchange
        takes = bool(contract.reads) and request.on_server is None
        self._turns = {
            at: message
            for at, message in enumerate(request.messages)
            if takes and message.role == "assistant"
        }
        self._user = end_user(request.parameters)
        self._terms = Terms(request, contract)
        self._fitting: dict[int, Cure] = {}
        self._beginning: _Beginning | None = None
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
        judge = contract if contract.rules else by_model(Exchange("", ""), request, Reply())
        binds = any(rule.check == "context_changed" for rule in rules_for(request, judge))
        return cls(exchange, request, contract, binds)

    @property
    def keys(self) -> list[str]:
        """The keys to look up for `repaired`."""
        keys = [key for keys in self._keys.values() for key in keys]
        own = [*self._named(keys), *self._unread_keys.values()]
        if token := self.request.continuation:
            own.append(self._token_key(token))
        return own + keys if self._user else own

    def repaired(
        self, found: Mapping[str, bytes], *, signed: bool = False, recent: RecentCures | None = None
    ) -> Repaired:
        """`found` has the entries' contents. A request `signed` over its body can't change."""
        misses: dict[int, str] = {}
        recent = recent or RecentCures()
        self._take_up(found)
        for at, message in self._turns.items():
            fit = self._fit(at, found, recent)
            if isinstance(fit, Cure):
                self._fitting[at] = fit
            elif lacks_state(message, self.contract):
                misses[at] = fit
        cures = {at: cure for at, cure in self._fitting.items() if cure.loss}
        items = {} if signed else {at: cure.items or [] for at, cure in cures.items()}
        for at in self._unbound(items) if items and self._start else ():
            del items[at]
        reason = "signed" if signed else "bound"
        misses |= {at: reason for at in cures.keys() - items if self._turns[at].calls}
        misses = dict.fromkeys(self._lacking_unlisted(items), "unlisted") | misses
        if not items:
            return Repaired(misses=tuple(misses.values()))
        changed = self._without_strays([cures[at].kept.message for at in items]) | items
        body = self._body.with_items({self._span(at): each for at, each in changed.items()})
        losses = filter(None, (cures[at].loss for at in items))
        return Repaired(body, tuple(losses), tuple(misses.values()))

    def failed(self) -> Repaired:
        """Return the misses of a request that goes as it came, because repairing it raised."""
        lost = {at for at, cure in self._fitting.items() if cure.loss}
        lacking = (
            "failed"
            for at, message in self._turns.items()
            if message.calls and (at in lost or lacks_state(message, self.contract))
        )
        return Repaired(misses=tuple(lacking))

    def entries(
        self, status: int, response: str, *, repaired: bool = True, over: bool = True
    ) -> list[Entry]:
        """Return what to keep of an answer. `repaired` says which request was sent.

        Unless the answer is `over`, one that is not whole gives nothing, since more may come.
        """
        exchange = replace(self._exchange, status=status, response=response)
        if not (exchange.ok and response):
            return []
        dialect = dialect_of(exchange)
        reply = read_reply(exchange, dialect) if dialect else Reply()
        if self._beginning:
            reply = DIALECTS[self.request.dialect].continued(self._beginning.turn, reply)
        if reply.message is None or reply.error:
            return [*self._broken_off(response), *self._unfinished(reply)] if over else []
        if self._lacks_beginning:  # no part of a turn may be taken for the whole
            return [*self._unusable(reply), self.unread()]
        if reply.unknown or reply.finish in (*CUT_OFF, *ALL_KEYS.withheld):
            return [*self._unusable(reply), *self._unfinished(reply)]
        binding = self._start
        for message in self._sent if repaired else self.request.messages:
            binding = binding and binding.after(bound_in(message))
        return [
            self._entry(self._without_echo(message), reply, binding)
            for message in (reply.message, *reply.others)
            if exact_keys(message, self._histories[-1])
        ]

    def unread(self) -> Entry:
        """Return what to keep of an answer that can't be read, and so may equal any other."""
        return Entry([self._unread_key(-1)], UNUSABLE, UNUSABLE)

    def _entry(self, message: Message, reply: Reply, binding: Binding | None) -> Entry:
        text = message.text if "content" in self.contract.emits else None
        unlisted = unlisted_state(message, self.request.dialect) if message.calls else ()
        kept = Kept(
            message,
            self.request.stored and reply.stored,
            self._terms.thinking,
            binding if message.state else None,
            unlisted,
            self._questions[-1],
        )
        keys = self._named(exact_keys(message, self._histories[-1]))
        return Entry(keys, encoded((message.state, text, unlisted)), encoded(kept))

    def _unfinished(self, reply: Reply) -> list[Entry]:
        if reply.unfinished is None or reply.unknown or self._lacks_beginning:
            return []
        beginning = _Beginning(reply.unfinished.turn, self._histories[-1], self._questions[-1])
        content = encoded(beginning)
        return [Entry([self._token_key(reply.unfinished.token)], content, content)]

    def _take_up(self, found: Mapping[str, bytes]) -> None:
        """Find the answer that the request asks for more of. The whole is kept in its place."""
        token = self.request.continuation
        content = found.get(self._token_key(token)) if token else None
        if content and content != UNUSABLE:
            self._beginning = msgspec.convert(json.loads(content), _Beginning)
            _, self._histories[-1], self._questions[-1] = self._beginning

    @property
    def _lacks_beginning(self) -> bool:
        return bool(self.request.continuation) and self._beginning is None

    def _token_key(self, token: str) -> str:
        return self._named([f"continuation {token}"])[0]

    def _unusable(self, reply: Reply) -> list[Entry]:
        messages = filter(None, (reply.message, *reply.others))
        keys = [key for each in messages for key in exact_keys(each, self._histories[-1])]
        return [Entry(self._named(keys), UNUSABLE, UNUSABLE)] if keys else []

    def _broken_off(self, response: str) -> list[Entry]:
        """A client may go on from what it got of a stream that broke off or ended in an error."""
        dialect = DIALECTS[self.request.dialect]
        try:
            if framing.is_stream(response):
                response = response[: response.rfind("\n") + 1]
            body = framing.parsed(response)
            events = body if isinstance(body, list) else [body]
            if not (sound := [each for each in events if each and not each.get("error")]):
                return []
            whole = dialect.merge(sound) if isinstance(body, list) else body
            return self._unusable(dialect.read_reply(whole))
        except MALFORMED:
            return [self.unread()]

    def _named(self, keys: list[str]) -> list[str]:
        """Return the keys for the request's end user."""
        return [f"{key} for {self._user!r}" for key in keys] if self._user else keys

    @cached_property
    def _histories(self) -> list[int]:
        return list(exact_histories(self.request))

    @cached_property
    def _questions(self) -> list[int]:
        return list(exact_questions(self.request))

    @cached_property
    def _keys(self) -> dict[int, list[str]]:
        return {at: exact_keys(message, self._histories[at]) for at, message in self._turns.items()}

    @cached_property
    def _unread_keys(self) -> dict[int, str]:
        return {
            at: self._unread_key(at)
            for at, message in self._turns.items()
            if not any(is_random(call.id, call.name) for call in message.calls)
        }

    def _unread_key(self, at: int) -> str:
        """Return the key which says that an answer passed at this place, and could not be read."""
        return self._named([f"unread {self._histories[at]}"])[0]

    @cached_property
    def _body(self) -> Rewriter:
        return Rewriter(self._exchange.request, DIALECTS[self.request.dialect])

    def _fit(
        self, at: int, found: Mapping[str, bytes], recent: RecentCures
    ) -> Cure | Literal["unknown", "ambiguous"]:
        """Return the kept turn that a message is, with its cure, or why there is none."""
        keys = self._keys[at]
        own = [found[key] for key in self._named(keys) if key in found]
        held = own or [found[key] for key in keys if key in found]
        if not held or held[0] == UNUSABLE:
            return "unknown"
        if held[0] == AMBIGUOUS or self._unread_keys.get(at) in found:
            return "ambiguous"
        items = self._body.items(*self._span(at))
        cure = recent.of(self._turns[at], items, held[0], self._terms)
        if cure is None:
            return "unknown"
        # A turn that the first release kept has no question, and no end user in its keys.
        question = cure.kept.question
        return cure if question is None or (own and question == self._questions[at]) else "unknown"

    def _lacking_unlisted(self, items: Mapping[int, list[JSON]]) -> Iterator[int]:
        """Yield the messages of the current tool turn that go on without their unlisted state."""
        for at, cure in self._fitting.items():
            is_due = cure.kept.unlisted and at >= self.request.turn_start
            if is_due and not holds_all(items.get(at) or self._turns[at].raw, cure.kept.unlisted):
                yield at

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

    def _unbound(self, items: Mapping[int, list[JSON]]) -> list[int]:
        """Return the turns that must stay as they came, since a signature would not verify."""
        assert self._start
        dialect, path = DIALECTS[self.request.dialect], urlsplit(self._exchange.url).path
        now = as_it_came = self._start
        unbound = []
        for at, message in enumerate(self.request.messages):
            then = self._fitting[at].kept.binding if at in self._fitting else None
            changed = then and now.change_since(then)
            if at in items and changed:
                unbound.append(at)
            elif at in items:
                (self._sent[at],) = dialect.read_request(
                    path, {dialect.history: items[at]}
                ).messages
            elif then and changed and message.state and not as_it_came.change_since(then):
                # It was signed without the earlier ones, so putting those back would break it.
                unbound, now = [each for each in items if each < at], as_it_came
                self._sent[:at] = self.request.messages[:at]
            now = now.after(bound_in(self._sent[at]))
            as_it_came = as_it_came.after(bound_in(message))
        return unbound
