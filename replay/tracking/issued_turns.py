"""The turns that a model has issued, and which of them a later request holds."""

from collections import OrderedDict
from collections.abc import Collection, Hashable, Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import msgspec

from replay.contracts.case import Issue
from replay.model import Message, Place, Reply, Request
from replay.tracking import matching
from replay.tracking.fingerprint import Context, Digest, Fingerprint, fingerprint_of, hash_of_text
from replay.tracking.matching import Match, Policy, state_texts
from replay.tracking.store import (
    TurnStore,
    compaction_key,
    keys_of,
    parent_key,
    result_key,
    twin_key,
)
from replay.tracking.turns import IssuedTurn, Origin, ReturnedTurn, packed


def left_out(store: TurnStore, digest: Digest, held: Collection[IssuedTurn]) -> IssuedTurn | None:
    """Return the compaction whose history the request lacks, if it lacks the compaction too.

    `held` has the turns that the request holds. A client may ignore a compaction and keep those.
    """
    request = digest.request
    if request.on_server or any(each.compacts for each in request.messages):
        return None
    if first := next(iter(held), None):
        before = store.by_number(first.parent)
        return before if before and before.message.only_compacts else None
    if any(each.role in ("assistant", "tool") for each in request.messages):
        return None
    for at, context in enumerate(digest.contexts):
        for turn in reversed(store.find(compaction_key(context.question))):
            # After a finished turn, the same question with no further one is a new conversation.
            goes_on = turn.place.round > 1 or at < request.turn_start
            if goes_on and not turn.continued:
                return turn
    return None


_REMEMBERED = 50_000


class _Seen(msgspec.Struct, frozen=True, gc=False):
    """The turn that a message was taken for."""

    number: int
    identified: bool


_NO_TURN = _Seen(0, False)


class Unknown(NamedTuple):
    """An assistant message, seen for the first time, that could not be tied to an issued turn."""

    look_alikes: tuple[IssuedTurn, ...]
    forgotten: bool


class Search(NamedTuple):
    """What one request holds."""

    digest: Digest
    returned: dict[IssuedTurn, ReturnedTurn]
    """In the request's order."""
    identified: frozenset[IssuedTurn] = frozenset()
    unknown: Sequence[Unknown] = ()

    @property
    def paused(self) -> IssuedTurn | None:
        """The answer that the request ends with, for the model to go on from."""
        request, turn = self.digest.request, next(reversed(self.returned), None)
        if turn is None or turn.message.calls or not (request.resumes and request.messages):
            return None
        return turn if self.returned[turn].message is request.messages[-1] else None


class _Home(NamedTuple):
    """Where a turn is in a request. `message` is None if only its results are there."""

    at: int
    message: Message | None
    identified: bool
    look_alikes: tuple[IssuedTurn, ...] = ()


class IssuedTurns:
    def __init__(self, store: TurnStore | None = None, policy: Policy = Policy.LOG) -> None:
        self.store = TurnStore() if store is None else store
        self._policy = policy
        self.count = 0
        self._seen: OrderedDict[Hashable, _Seen] = OrderedDict()
        """What each recent message was taken for."""

    def __contains__(self, text: object) -> bool:
        """Return whether the model has issued this text as state."""
        return isinstance(text, str) and bool(self.store.find(hash_of_text(text)))

    @property
    def _closed(self) -> bool:
        """Whether no turn can be from before the recording."""
        return self._policy is Policy.SCENARIO

    def issues(self, request: Request, hop: str) -> dict[str | None, Issue]:
        """Return how each opaque value in `request` was issued, as the tap `hop` saw it."""
        return {
            value.text: issue
            for message in request.messages
            for value in message.state
            if value.opaque and value.text
            for turn in self.store.find(hash_of_text(value.text))
            for tap, issue in turn.origin.issues
            if tap == hop
        }

    def search(self, digest: Digest) -> Search:
        """Find the issued turns that a request holds. It changes nothing about them."""
        request, messages = digest.request, digest.request.messages
        homes = {turn: _Home(-1, None, True) for turn in self._named(request.continues)[-1:]}
        callers = {call.id: turn for turn in homes for call in turn.message.calls}
        answered, unknown = set(), list[Unknown]()
        before = Match(next(iter(homes), None), bool(homes))
        matches = self._matches(digest, before, unknown)
        strangers: set[str] = set()
        for at, message in enumerate(messages):
            if message.role == "assistant":
                turn = (found := matches[at]).turn
                for call in message.calls:
                    callers |= {call.id: turn} if turn else {}
                    strangers = strangers - {call.id} if turn else strangers | {call.id}
                for each in self._joined(message, turn):
                    if each not in homes or _is_better(message, homes[each].message):
                        homes[each] = _Home(at, message, found.identified, found.look_alikes)
            elif message.role == "user" and (turn := self._told_of(digest, at)):
                homes.setdefault(turn, _Home(at, None, False))
            for id_ in message.answers:
                if id_ not in strangers and (turn := callers.get(id_) or self._caller(digest, at)):
                    answered.add(turn)
                    homes.setdefault(turn, _Home(at, None, id_ in turn.fingerprint.random_ids))
        if messages and (turn := left_out(self.store, digest, homes)):
            homes = {turn: _Home(0, None, False)} | homes
        identified_turns = frozenset(turn for turn, home in homes.items() if home.identified)
        return Search(digest, self._returned(digest, homes, answered), identified_turns, unknown)

    def note(self, search: Search) -> None:
        """Record that the turns which `search` found have come back."""
        after_identified = False
        for turn in search.returned:
            identified = turn in search.identified
            self.came_back(turn, identified, after_identified)
            after_identified = identified

    def came_back(self, turn: IssuedTurn, identified: bool, after_identified: bool) -> None:
        turn.returned = True
        turn.identified |= identified
        was_guessed = identified and after_identified and turn.follows != turn.parent
        if was_guessed and (guess := self.store.by_number(turn.follows)):
            guess.confirmed = True

    def twins(self, turn: IssuedTurn) -> Sequence[IssuedTurn]:
        """Return turns that say the same as `turn`, after the same conversation."""
        return self.store.find(twin_key(turn.fingerprint.said, turn.context))

    def shares_history(self, turn: IssuedTurn) -> bool:
        """Return whether another turn was issued after the same conversation."""
        return len(self.store.find(turn.context.dialogue)) > 1

    def issue(
        self, search: Search, reply: Reply, message: Message, origin: Origin, place: Place
    ) -> IssuedTurn:
        """Keep `message`, which is one of the choices in the reply to a request."""
        request, context = search.digest.request, search.digest.contexts[-1]
        current = [turn for turn, held in search.returned.items() if held.current]
        current = [] if message.only_compacts else current  # it neither ends nor continues a turn
        last = next(reversed(search.returned), None)
        parent = last.number if last else 0
        turn = IssuedTurn(
            message,
            origin,
            fingerprint_of(message),
            context,
            place,
            index=sum(each.role != "system" for each in request.messages),
            number=self.count + 1,
            parent=parent if last and search.returned[last].certain else 0,
            follows=parent,
            previous=current[-1] if current else None,
            resumes=None if message.compacts else search.paused,
            size=len(packed(message)),
        )
        for each in () if message.calls else current:
            each.finished = True
        # A model may repeat the filler that it was sent, which does not make it reasoning.
        echoed = state_texts(held) if last and (held := search.returned[last].message) else set()
        texts = state_texts(message) - {text for text in echoed if text not in self}
        keys: list[Hashable] = [*map(hash_of_text, texts), *reply.ids]
        if request.conversation:
            keys.append(request.conversation)
        if request.compacts:
            keys.append(compaction_key(context.question))
        self.keep(turn, last, keys)
        return turn

    def keep(self, turn: IssuedTurn, last: IssuedTurn | None, keys: Iterable[Hashable]) -> None:
        """Keep a new turn, under these keys beside its own. `last` is the turn that it follows."""
        self.count += 1
        if last:
            last.continued = True
        earlier = None if turn.fingerprint.calls else turn.previous
        while earlier and (earlier is turn.previous or not earlier.finished):
            earlier.finished, earlier = True, earlier.previous
        turn.keys = tuple({*keys_of(turn.fingerprint, turn.context, turn.parent), *keys})
        self.store.add(turn)

    def withdraw(self, turn: IssuedTurn) -> None:
        """Forget a turn that has proved to be only the beginning of an answer."""
        self.store.remove(turn)
        earlier = turn.previous
        while earlier:
            earlier.finished, earlier = False, earlier.previous

    def came_back_before(self, fingerprint: Fingerprint) -> bool:
        """Return whether a request held this turn before it was issued: the log is out of order."""
        return not self._seen.keys().isdisjoint(fingerprint.random_ids)

    def remember(
        self, fingerprint: Fingerprint, context: Context, before: Match, found: Match
    ) -> None:
        """Note what a message was taken for, so that it is taken for the same in later requests."""
        self._remember(
            _in_place(fingerprint, context, before), _Seen(found.number, found.identified)
        )

    def _matches(self, digest: Digest, before: Match, unknown: list[Unknown]) -> dict[int, Match]:
        """Match each assistant message. A guess then gives way to what the next turn followed."""
        places = [at for at, each in enumerate(digest.request.messages) if each.role == "assistant"]
        matches = {}
        for at in places:
            matches[at] = before = self._recognise(digest, at, before, at == places[-1], unknown)
        for later, at in pairwise(reversed(places)):
            guess, following = matches[at].turn, matches[later].turn
            if guess and following and not matches[at].identified:
                turn = self.store.by_number(following.follows)
                if turn and turn.fingerprint.said == guess.fingerprint.said:
                    matches[at] = Match(turn, False, matches[at].look_alikes)
        return matches

    def _recognise(
        self, digest: Digest, at: int, before: Match, newest: bool, unknown: list[Unknown]
    ) -> Match:
        """A message that was placed once is never taken for a look-alike that is issued later.

        The newest message is always matched again, since it may be another user's.
        """
        message, context = digest.request.messages[at], digest.contexts[at]
        fingerprint = fingerprint_of(message)
        seen = self._seen.get(_in_place(fingerprint, context, before), self._seen.get(fingerprint))
        if seen == _NO_TURN and not newest:
            return Match()
        if seen and not newest and (turn := self.store.by_number(seen.number)):
            return Match(turn, seen.identified)
        found = matching.match(self.store, message, fingerprint, context, before, self._policy)
        if found.turn and not found.identified and self._is_foreign(digest, at, before, found.turn):
            found = Match()
        self.remember(fingerprint, context, before, found)
        if found.turn is None and seen != _NO_TURN:
            content = *fingerprint.random_ids, fingerprint.said
            forgotten = seen is not None or any(map(self.store.may_have_forgotten, content))
            unknown.append(Unknown(found.look_alikes, forgotten))
            if matching.has_own_state(message):  # it is known again after any history
                self._remember(fingerprint, _NO_TURN)
            for id_ in fingerprint.random_ids:
                self._remember(id_, _NO_TURN)
        return found

    def _is_foreign(self, digest: Digest, at: int, before: Match, guess: IssuedTurn) -> bool:
        """Return whether a message has other state than `guess`, and follows an unknown turn."""
        messages = digest.request.messages
        if self._closed or before.turn or not guess.follows:
            return False
        unlike = matching.is_unlike(messages[at], guess.message)
        return unlike and any(each.role == "assistant" for each in messages[:at])

    def _remember(self, key: Hashable, seen: _Seen) -> None:
        self._seen[key] = seen
        if len(self._seen) > _REMEMBERED:
            self._seen.popitem(last=False)

    def _named(self, ids: Iterable[str]) -> list[IssuedTurn]:
        turns = {turn for id_ in ids for turn in self.store.find(id_)[-1:]}
        return sorted(turns, key=lambda turn: turn.number)

    def _caller(self, digest: Digest, at: int) -> IssuedTurn | None:
        """Return the turn that a result answers, where the turn itself is not in the request."""
        ids = digest.request.messages[at].answers
        before = digest.request.messages[:at]
        start = max((n + 1 for n, each in enumerate(before) if each.role != "tool"), default=0)
        in_place = self.store if self._closed else self.store.find(digest.contexts[start].dialogue)
        turns = [t for t in in_place if any(c.id and c.id in ids for c in t.message.calls)]
        for turn in () if turns else self.store.find(digest.contexts[start].dialogue):
            if any(call.name in ids or not any(ids) for call in turn.message.calls):
                turns.append(turn)  # the result has no id, and at most its tool's name
        unseen = [turn for turn in turns if not turn.identified]
        found = self._named(ids) or unseen or self._waiting_for(ids, digest) or turns
        return next(reversed(found), None)

    def _waiting_for(self, ids: Sequence[str], digest: Digest) -> list[IssuedTurn]:
        """Return the turns that still wait for results with these short ids or tool names."""
        if digest.request.on_server == "history":
            return []
        now = digest.contexts[-1]
        return [
            turn
            for id_ in ids
            for turn in self.store.find(result_key(id_))
            if not turn.returned
            and (turn.context.model, turn.context.user) == (now.model, now.user)
        ]

    def answers_to_the_same(self, turn: IssuedTurn) -> list[IssuedTurn]:
        """Return the turns that answered the same request of its conversation, with `turn`."""
        later = self.store.find(parent_key(turn.parent)) if turn.parent else ()
        return [each for each in later if each.context == turn.context]

    def _told_of(self, digest: Digest, at: int) -> IssuedTurn | None:
        """Return the turn whose calls a user message retells as text, in the turn's own place."""
        messages = digest.request.messages
        if at and messages[at - 1].role == "user":
            turns = reversed(self.store.find(digest.contexts[at].dialogue))
            if told := next((t for t in turns if self._stands_for(messages[at], t)), None):
                return told
        if at + 1 < len(messages):
            return None
        last = messages[at]
        begun = self.store if self._closed else self.store.opened_like(last.text or "")
        retold = [turn for turn in begun if matching.extends_question(last, turn, self._policy)]
        return max(retold, key=lambda turn: turn.number, default=None)

    def _stands_for(self, message: Message, turn: IssuedTurn) -> bool:
        """In a closed recording, whatever follows a call that is still unanswered is its result.

        A text about a round that has come back whole is a summary, and stands for no turn.
        """
        if turn.identified:
            return False
        waiting = self._closed and bool(turn.message.calls)
        return waiting or matching.mentions_calls(message, turn.message)

    def _joined(self, message: Message, turn: IssuedTurn | None) -> Iterator[IssuedTurn]:
        """Yield the turns in one message: a paused answer, and those that went on from it."""
        while turn and not turn.message.calls and (later := self._sequel(message, turn)):
            turn = later
        joined = []
        while turn:
            joined.append(turn)
            turn = turn.resumes
        return (
            each for each in reversed(joined) if message.compacts or not each.message.only_compacts
        )

    def _sequel(self, message: Message, paused: IssuedTurn) -> IssuedTurn | None:
        after = reversed(self.store.find(parent_key(paused.number)))
        sequels = (turn for turn in after if turn.resumes is paused or turn.message.compacts)
        return next((turn for turn in sequels if _shows(message, turn.message)), None)

    def _returned(
        self, digest: Digest, homes: dict[IssuedTurn, _Home], answered: set[IssuedTurn]
    ) -> dict[IssuedTurn, ReturnedTurn]:
        """A user message ends a tool turn only once the model has given its final answer."""
        request, turn_start = digest.request, digest.request.turn_start
        parents = {
            turn.parent
            for turn, home in homes.items()
            if home.identified or not matching.is_unlike(home.message or turn.message, turn.message)
        }
        rounds = {home.at for turn, home in homes.items() if turn.message.calls}
        last_answer = max(
            (
                at
                for at, each in enumerate(request.messages[:turn_start])
                if each.role == "assistant" and not each.calls and at not in rounds
            ),
            default=-2,
        )
        returned = {}
        for turn in sorted(homes, key=lambda turn: homes[turn].at):
            at, message, identified, alike = homes[turn]
            in_text = at >= 0 and not (request.messages[at].calls or request.messages[at].answers)
            as_text = in_text and bool(turn.message.calls) and turn not in answered
            still_open = at > last_answer and not turn.finished and (turn in answered or as_text)
            retried = _is_retried(turn, message, digest.contexts[at])
            certain = identified or self._closed or turn.number in parents or retried
            current = at >= turn_start or still_open or turn.message.only_compacts
            returned[turn] = ReturnedTurn(
                message, current, turn in answered, certain, alike, as_text
            )
        return returned


def _is_retried(turn: IssuedTurn, message: Message | None, context: Context) -> bool:
    """Return whether the turn is in its place again, after a request with it got no answer."""
    if message is None or not turn.identified or turn.continued:
        return False
    return context.history == turn.context.history and not matching.is_unlike(message, turn.message)


def _in_place(fingerprint: Fingerprint, context: Context, before: Match) -> int:
    """Return a hash of a message together with all that its match depends on."""
    return hash((fingerprint, context.history, context.user, before.number))


def _is_better(message: Message, than: Message | None) -> bool:
    """A turn may come back in several messages. The one with its calls stands for it."""
    return than is None or (bool(message.calls) and not than.calls)


def _shows(returned: Message, issued: Message) -> bool:
    text = (issued.text or "").strip()
    marks = [{*each.server_calls, *state_texts(each)} for each in (returned, issued)]
    return bool(marks[0] & marks[1] or (text and text in (returned.text or "")))
