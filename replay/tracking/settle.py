"""Settling a request by hash, where the tracker has already judged one just like it.

Most requests repeat their history byte for byte, and add one turn in a shape that has been seen
before. The tracker judges the first of each shape, and its outcome is then counted for the others.
This module checks nothing itself, and leaves every doubt to the tracker.
"""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from functools import reduce
from typing import NamedTuple

import msgspec

from replay.contracts import Contract
from replay.contracts.case import Binding, Issue, bindings_under
from replay.contracts.contract import starts
from replay.model import Place, Where
from replay.tracking import thresholds
from replay.tracking.checks.requests import Judgement
from replay.tracking.exchanges import RequestPath
from replay.tracking.fingerprint import Context
from replay.tracking.issued_turns import IssuedTurns, Search
from replay.tracking.matching import Match, may_extend, sole_match
from replay.tracking.places import Places
from replay.tracking.required_values import is_billed_only
from replay.tracking.rows import News, Row, Turn, is_loose, turn_of
from replay.tracking.tally import Flaw, Losses, Tally, losses_in
from replay.tracking.turns import IssuedTurn, Origin, unpacked

_MOST_OUTCOMES = 4096


class _Past(NamedTuple):
    """The shapes of the turns with findings in a history. Each request shows them again."""

    current: frozenset[Hashable] = frozenset()
    earlier: frozenset[Hashable] = frozenset()


class _Standing(NamedTuple):
    """What many conversations have in common after an answer."""

    key: int
    past: _Past
    origin: Origin
    """Without the time, the place and the message of any one answer."""
    hop: str
    request_stored: bool


class _Sequel(msgspec.Struct, frozen=True):
    """What the request that goes on from a turn is known by."""

    history: int
    settings: int
    standing: _Standing
    answer: Turn
    before: Match
    """The match of the last assistant message in that history."""
    binding: Binding | None


class Step(msgspec.Struct, frozen=True):
    """A request, placed in its conversation."""

    key: Hashable
    """What is equal for two requests that have the same outcome."""
    turn_key: Hashable
    """The part of it that is about the newest turn."""
    news: News
    found: Match
    sequel: _Sequel | None
    context: Context


class _Outcome(NamedTuple):
    """What the tracker made of a step."""

    values: Mapping[Hashable, bool]
    of_turn: Losses
    of_request: Losses
    shown: Sequence[Hashable]
    """Those losses, and the ones of earlier turns."""
    flaw: Flaw | None
    current: bool
    same_user_turn: bool
    binds: bool
    standing: _Standing


class _SettledTurn(IssuedTurn):
    """A turn whose message stays packed until the tracker asks for it."""

    __slots__ = ("_packed",)

    def __init__(self, content: bytes, where: Where, moment: float) -> None:
        self._packed, self.size = (content, where, moment), len(content)
        self.returned = self.continued = self.confirmed = self.identified = self.finished = False
        self.resumes, self.counted = None, {}

    def __getattr__(self, name: str) -> object:
        if name not in ("message", "origin", "first_seen"):
            raise AttributeError(name)
        assert isinstance(self.sequel, _Sequel)
        content, where, moment = self._packed
        _, _, origin, hop, stored = self.sequel.standing
        self.message, self.first_seen = (message := unpacked(content)), {}
        signed = any(value.opaque for value in message.state)
        self.origin = origin._replace(
            moment=moment,
            where=where,
            relayed=((hop, origin.dialect, message),),
            issues=((hop, Issue(message, stored, None, self.sequel.binding)),) if signed else (),
        )
        return getattr(self, name)


class Settler:
    def __init__(self, turns: IssuedTurns, places: Places, tally: Tally) -> None:
        self._turns, self._places, self._tally = turns, places, tally
        self._outcomes: dict[Hashable, _Outcome] = {}
        self._any_compaction = False

    def step(self, row: Row) -> Step | None:
        """Return the request's place in its conversation, if hashes alone show it."""
        if (news := row.news) is None:
            return None
        answer, returned = news.answer, news.returned
        if answer and self._turns.came_back_before(answer.fingerprint):
            return None
        if returned is None:
            context = None if self._any_compaction else self._after(news.start, news)
            return Step(news.shape, None, news, Match(), None, context) if context else None
        found, sequel = self._continued(row, news, returned)
        if not (sequel and (turn := found.turn)):
            return None
        own = returned.fingerprint
        if answer and not set(own.state).isdisjoint(answer.fingerprint.state):
            return None
        context = self._after(turn.context.after("assistant", own.said, bool(own.calls), ""), news)
        issued = sequel.answer.texts
        copied = returned.texts == issued or tuple(
            [issued.index(each) if each in issued else each for each in returned.texts]
        )
        owed = _is_owed(own.ids, sequel.standing.origin.issuer.contract)
        turn_key = sequel.answer.shape, returned.shape, copied, owed, found.identified
        repeated = answer and self._repeated(answer, turn, sequel.standing.past)
        seen = turn.identified, tuple(turn.counted), turn.previous is None
        key = sequel.standing.key, turn_key, news.shape, repeated, seen
        return Step(key, turn_key, news, found, sequel, context) if context else None

    def settle(self, step: Step, row: Row, where: Where, moment: float, *, silent: bool) -> bool:
        """Count the request as the last one like it, and return whether that could be done.

        With `silent`, it is done only if the request has no finding and got an answer.
        """
        outcome, tally = self._outcomes.get(step.key), self._tally
        news, found, sequel, context = step.news, step.found, step.sequel, step.context
        if outcome is None or (outcome.binds and news.answer and not news.signed):
            return False
        if (outcome.shown or not news.answer) and (
            silent or not tally.has_examples_of(outcome.shown)
        ):
            return False
        last = found.turn
        model = sequel.standing.origin.issuer.model if sequel else ""
        tally.settled(last, model, where, answered=bool(news.answer))
        tally.answer(context, where, outcome.flaw)
        certain = bool(last and (found.identified or last.identified))
        if last and sequel and news.returned:
            self._turns.remember(news.returned.fingerprint, last.context, sequel.before, found)
            self._turns.came_back(last, found.identified, sequel.before.identified)
            tally.count(last, outcome.values, outcome.of_turn, where)
            turn, round_ = last.place
            place = Place(turn, round_ + 1) if outcome.same_user_turn else Place(turn + 1, 1)
        else:
            place = self._places.as_first_tried(context, self._places.next_turn)
        if outcome.of_request:
            tally.count(None, {}, outcome.of_request, where)
        if news.answer:
            new = _SettledTurn(news.packed_answer, where, moment)
            new.fingerprint, new.context, new.place = news.answer.fingerprint, context, place
            new.index = last.index + 1 if last else 0
            new.index += len([role for role, *_ in news.links if role != "system"])
            new.number, new.follows = self._turns.count + 1, found.number
            new.parent = found.number if certain else 0
            new.previous = last if outcome.current else None
            binding = _binding(news, sequel) if outcome.binds else None
            new.sequel = _Sequel(
                row.history, row.settings, outcome.standing, news.answer, found, binding
            )
            self._turns.keep(new, last, new.fingerprint.state + news.answer_ids)
            self._places.answered(new)
            tally.issued(new, out_of_order=False)
        return True

    def learn(
        self,
        row: Row | None,
        step: Step | None,
        path: RequestPath,
        search: Search,
        judgements: Sequence[Judgement],
        news_of: Sequence[IssuedTurn | None],
    ) -> None:
        """Keep what the tracker made of a request. `news_of` has the turns that it counted anew."""
        request, last = path.last.request, next(reversed(search.returned), None)
        self._any_compaction |= bool(request.compacts)
        if row is None or any(each.candidates for each in judgements) or not _ends_plainly(search):
            return
        found = Match(last, last in search.identified)
        usual = step and step.found == found and not search.unknown and {*news_of} <= {last, None}
        step = step if usual and _goes_by_shape(path) else None
        standing = _standing(path, _past(step, search, judgements, self._turns.count))
        bindings = bindings_under(path.contract, request)
        issued = path.issued
        if (
            issued
            and not path.last.reply.others
            and (answer := turn_of(issued.message, request.dialect))
        ):
            binding = bindings[-1] if bindings else None
            issued.sequel = _Sequel(row.history, row.settings, standing, answer, found, binding)
        if step is None or path.place is None:
            return
        if len(self._outcomes) >= _MOST_OUTCOMES:
            self._outcomes.clear()
        about = {each.turn: each for each in judgements}
        self._outcomes[step.key] = _Outcome(
            about[last].values if last else {},
            losses_in(about[last]) if last else {},
            losses_in(about[None]) if None in about else {},
            [*{loss for each in judgements for loss in losses_in(each)}],
            self._tally.flaw_of(path),
            current=bool(last and search.returned[last].current),
            same_user_turn=bool(last and path.place.turn == last.place.turn),
            binds=bindings is not None,
            standing=standing,
        )

    def _continued(self, row: Row, news: News, returned: Turn) -> tuple[Match, _Sequel | None]:
        """Return the turn that the request is the first to go on from, as the matcher finds it."""
        store, own = self._turns.store, returned.fingerprint
        for turn in store.find(next(iter(own.random_ids or own.state), own.said)):
            sequel = turn.sequel
            if not isinstance(sequel, _Sequel) or sequel.history != row.before:
                continue
            if turn.continued or turn.finished or sequel.settings != row.settings:
                continue
            found = sole_match(store, own, turn.context, sequel.before)
            if found and found.turn is turn and turn.context.user == news.start.user:
                return found, sequel
        return Match(), None

    def _after(self, context: Context, news: News) -> Context | None:
        """Return the context of the answer, or None if a user's message may retell a turn."""
        store, role = self._turns.store, ""
        for link in news.links:
            if role == link[0] == "user" and any(
                t.fingerprint.calls for t in store.find(context.dialogue)
            ):
                return None
            role, context = link[0], context.after(*link)
        question = context.question
        whole = len(question) < 2 * thresholds.QUESTION_END
        for turn in store.opened_like(question) if role == "user" else ():
            if may_extend(question, turn) and not (whole and turn.context.question == question):
                return None
        return context

    def _repeated(self, answer: Turn, turn: IssuedTurn, past: _Past) -> Hashable:
        """Return what tells which turns' calls the answer makes again, which shows their loss."""
        calls = set(answer.fingerprint.calls)
        rounds = _rounds_before(turn) if calls and past.current else ()
        again = (each for each in rounds if not calls.isdisjoint(each.fingerprint.calls))
        earlier = frozenset([name for each in again for name in each.counted])
        return calls.isdisjoint(turn.fingerprint.calls), earlier


def _rounds_before(turn: IssuedTurn) -> Iterator[IssuedTurn]:
    while turn.previous:
        yield (turn := turn.previous)


def _is_owed(ids: Sequence[str], contract: Contract) -> bool:
    pattern = contract.nothing_owed
    return not (pattern and any(starts(pattern, id_) for id_ in ids))


def _binding(news: News, sequel: _Sequel | None) -> Binding:
    assert news.signed
    first, messages = news.signed
    return reduce(Binding.after, messages, (sequel and sequel.binding) or first)


def _ends_plainly(search: Search) -> bool:
    """Return whether the request is whole, and its last turn is its last assistant message."""
    request, last = search.digest.request, next(reversed(search.returned.values()), None)
    if request.on_server or request.compacts or not request.messages:
        return False
    newest = next((each for each in reversed(request.messages) if each.role == "assistant"), None)
    return newest is not request.messages[-1] and (
        last is None or last.message is newest is not None
    )


def _goes_by_shape(path: RequestPath) -> bool:
    """Return whether the contract reads nothing of this request that a row leaves out."""
    contract, parameters = path.contract, path.last.request.parameters
    if path.refusal and (path.refusal.known or path.refusal.words.symptoms):
        return False  # the same words may be an outage for one history, and a refusal of another
    if contract.nothing_owed and is_billed_only(path.last.reply):
        return False
    read = [each.field for each in contract.rules] + [each.field for each in contract.switches]
    return not any(is_loose(parameters.get(name)) for name in read)


def _past(step: Step | None, search: Search, judgements: Sequence[Judgement], number: int) -> _Past:
    with_findings = {each.turn for each in judgements if each.findings}
    if not with_findings:
        return _Past()
    if step is None:  # nothing is known of their shapes, so the conversation is like no other
        return _Past(frozenset([number]))
    current, earlier = step.sequel.standing.past if step.sequel else _Past()
    last = step.found.turn
    if last in with_findings or None in with_findings:
        current |= {(step.turn_key, step.news.shape if None in with_findings else 0)}
    if last and not search.returned[last].current:
        return _Past(frozenset(), earlier | current)
    return _Past(current, earlier)


def _standing(path: RequestPath, past: _Past) -> _Standing:
    request, issuer = path.last.request, path.recipient
    origin = Origin(issuer, request.dialect, request.stored and path.last.reply.stored)
    key = hash((issuer[:3], id(issuer.contract), origin.stored, request.offers_tools, past))
    return _Standing(key, past, origin, path.last.exchange.hop, request.stored)
