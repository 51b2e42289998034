"""Deciding which issued turn an assistant message is. This is the one matcher.

Call ids repeat, get rewritten and are shared between users, so a turn is known by what it says and
by the conversation before it. An id decides alone only if it is random and was issued once.
"""

import re
from collections.abc import Hashable, Iterable, Iterator, Sequence
from enum import Enum, IntEnum, auto
from itertools import product
from typing import NamedTuple

import msgspec

from replay.model import Call, Message
from replay.tracking import thresholds
from replay.tracking.fingerprint import (
    Context,
    Fingerprint,
    fingerprint_of,
    hash_of_text,
    said,
    words_of,
)
from replay.tracking.store import TurnStore, parent_key, place_key, twin_key
from replay.tracking.turns import IssuedTurn

_NOTHING_SAID = hash_of_text("")


class Policy(Enum):
    """How sure a match must be. The guard's policy is `exact_keys`."""

    LOG = auto()
    """A message may be another user's, or from before the recording."""
    SCENARIO = auto()
    """Every turn was seen to be issued, so a weaker likeness is enough."""


class Says(IntEnum):
    """How much of what a turn said is in a message."""

    NOTHING = 0
    PART = 1
    SAME = 2
    SAME_WITH_IDS = 3


class Fit(IntEnum):
    """How well the conversation before a message fits the one in which a turn was issued."""

    NONE = 0
    SIMILAR_QUESTION = 1
    SAME_PLACE = 2
    SAME_DIALOGUE = 3
    SAME_HISTORY = 4


class Match(msgspec.Struct, frozen=True):
    turn: IssuedTurn | None = None
    identified: bool = False
    """Whether a unique id, the turn's own state or the turn before it leaves no doubt."""
    look_alikes: tuple[IssuedTurn, ...] = ()
    """The other turns that fit as well or, if none fits, those that it may be all the same."""

    @property
    def number(self) -> int:
        return self.turn.number if self.turn else 0


class _Evidence(NamedTuple):
    turn: IssuedTurn
    by_id: bool
    says: Says
    fit: Fit
    shared_state: int
    """The length of the state that is in both."""
    other_conversation: bool
    """Whether the system prompt or the turn before shows that this is somebody else's turn."""


def state_texts(message: Message) -> set[str]:
    return {text for value in message.state for text in value.texts if text}


def exact_keys(message: Message, history: int) -> list[str]:
    """Return the keys under which the guard may take a turn for this message, the surest first.

    The tracker takes the likeliest turn, since it only reports. The guard changes a request, so the
    calls must be the same, and either the exact `history` too, or a random id.
    """
    if not message.calls:
        text = words_of(message)
        return [f"text {history} {hash_of_text(text)}"] if text else []
    fingerprint = fingerprint_of(message)
    calls, ids = fingerprint.said, list(fingerprint.ids)
    keys = [f"{history} {calls} {ids}"] if any(ids) else []
    if fingerprint.random_ids:
        keys.append(f"id {calls} {ids}")
    if message.ids_optional or not keys:  # a client may add ids, or leave the issued ones out
        keys.append(f"calls {history} {calls}")
    return keys


def sole_match(
    store: TurnStore, fingerprint: Fingerprint, context: Context, before: Match
) -> Match | None:
    """Return the match if hashes alone show it: one turn has these ids, or is this very message."""
    said, state = fingerprint.said, fingerprint.state
    if named := _named(store, fingerprint.random_ids):
        turn, same = named[0], len(named) == 1 and named[0].fingerprint.said == said
        return Match(turn, True) if same and not _is_another_users(turn, context) else None
    turns = {turn for key in state or [twin_key(said, context)] for turn in store.find(key)}
    if len(turns) != 1 or said == _NOTHING_SAID:
        return None
    turn, parent = turns.pop(), before.number
    same = turn.fingerprint.said == said and turn.fingerprint.ids == fingerprint.ids
    if not (same and turn.context == context and turn.parent in (0, parent)):
        return None
    return Match(turn, bool(state) or (before.identified and turn.follows == parent))


def _named(store: TurnStore, ids: Iterable[str]) -> list[IssuedTurn]:
    """Return the turns that were issued with one of these ids, where no other turn was."""
    named = []
    for id_ in ids:
        if len(turns := store.find(id_)) == 1 and turns[0] not in named:
            named.append(turns[0])
    return named


def match(
    store: TurnStore,
    message: Message,
    fingerprint: Fingerprint,
    context: Context,
    before: Match,
    policy: Policy,
) -> Match:
    """Return the turn that `message` is, if any. `before` is the match of the turn before it."""
    if sole := sole_match(store, fingerprint, context, before):
        return sole
    texts, parent = state_texts(message), before.number
    only = _named(store, fingerprint.random_ids)
    for keys in _nearest_first(fingerprint, context, parent):
        turns = dict.fromkeys(turn for key in keys for turn in store.find(key))
        weighed = [_weigh(turn, message, context, parent, turn in only) for turn in turns]
        exact = (each.turn for each in weighed if _is_exact(each, blank=not texts))
        if not only and any(not _is_another_users(turn, context) for turn in exact):
            break
    if own := [each for each in weighed if _is_this_users(each, context)]:
        others = [each for each in weighed if _is_another_users(each.turn, context)]
        copied = any(each.by_id or each.shared_state for each in others)
        if copied and not any(each.by_id or each.shared_state for each in own):
            return Match(max(own, key=lambda each: _is_due(each.turn)).turn, True)
        weighed = [each for each in weighed if each not in others]
    ranks = {e: _rank(e, blank=not texts) for e in weighed if _is_enough(e, message, policy)}
    if ranks:
        top = max(ranks.values())
        tied = [each for each, rank in ranks.items() if rank == top]
        children = [each for each in tied if before.identified and each.turn.follows == parent]
        best = max(children or tied, key=lambda each: _is_due(each.turn))
        rivals = tuple(each.turn for each in tied if each is not best)
        return Match(best.turn, bool(best.by_id or best.shared_state or children), rivals)
    if has_own_state(message):
        return Match()
    alike = [each.turn for each in weighed if _may_be(each)]
    return Match(look_alikes=tuple(alike or _reworded(store, fingerprint, context)))


def _is_another_users(turn: IssuedTurn, context: Context) -> bool:
    return bool(turn.context.user and context.user) and turn.context.user != context.user


def _is_this_users(evidence: _Evidence, context: Context) -> bool:
    """Return whether the turn was issued in this very place, to the user that the request names."""
    named = bool(context.user) and evidence.turn.context.user == context.user
    return named and evidence.says > Says.NOTHING and evidence.fit >= Fit.SAME_PLACE


def mentions_calls(message: Message, issued: Message) -> bool:
    """Return whether a message without calls tells of those of `issued` in its text."""
    text = "" if message.calls else message.text or ""
    return any(word and word in text for call in issued.calls for word in (call.id, call.name))


def extends_question(message: Message, turn: IssuedTurn, policy: Policy) -> bool:
    """Return whether a message is the question that `turn` answered, with its calls written in.

    In a log, a tool's name is enough only beside the call's arguments.
    """
    question, text = turn.context.question, message.text or ""
    if not may_extend(text, turn):
        return False
    added = text.partition(question[-thresholds.QUESTION_END :])[2]
    named = [call for call in turn.message.calls if call.name and call.name in added]
    if policy is Policy.SCENARIO:
        return bool(named) or any(call.id and call.id in added for call in turn.message.calls)
    words = (re.findall(r'(\w+)(?!\w*":)', call.meaning[1]) for call in named)
    retold = any(all(word in added for word in each) for each in words)
    return retold or any(id_ in added for id_ in turn.fingerprint.random_ids)


def may_extend(text: str, turn: IssuedTurn) -> bool:
    """Return whether a text begins with the question of a turn that has yet to come back."""
    question = turn.context.question
    return (
        not turn.identified
        and bool(question)
        and text.startswith(question[: thresholds.QUESTION_END])
    )


def _reworded(store: TurnStore, fingerprint: Fingerprint, context: Context) -> Iterator[IssuedTurn]:
    """Yield the turns that it may be, if both their question and their arguments were changed."""
    for turn in store.find(fingerprint.names):
        then = turn.context
        wrapped = then.question and then.question in context.question
        told_apart = fingerprint.random_ids and turn.fingerprint.random_ids
        if wrapped and then.rounds == context.rounds and turn.message.state and not told_apart:
            yield turn


def _nearest_first(
    fingerprint: Fingerprint, context: Context, parent: int
) -> Iterator[Sequence[Hashable]]:
    """Yield the few keys under which an exact match would be, and then all that may lead to one."""
    twins = twin_key(fingerprint.said, context)
    yield fingerprint.state or [twins]
    content = *fingerprint.random_ids, fingerprint.said, *fingerprint.state
    yield [*content, twins, context.dialogue, place_key(context), parent_key(parent)]


def _is_exact(evidence: _Evidence, *, blank: bool) -> bool:
    same = (evidence.says, evidence.fit) == (Says.SAME_WITH_IDS, Fit.SAME_HISTORY)
    return same and (blank or not evidence.other_conversation)


def _weigh(
    turn: IssuedTurn, message: Message, context: Context, parent: int, by_id: bool
) -> _Evidence:
    then = turn.context
    differ = [(then.system, context.system), (turn.parent, parent)]
    return _Evidence(
        turn,
        by_id,
        _says(message, turn.message),
        _fit(then, context, same_parent=bool(parent) and turn.parent == parent),
        sum(map(len, state_texts(turn.message) & state_texts(message))),
        any(one and other and one != other for one, other in differ),
    )


def _says(message: Message, issued: Message) -> Says:
    ours, theirs = message.calls, issued.calls
    text, issued_text = (message.text or "").strip(), (issued.text or "").strip()
    if said(message) == said(issued) and (ours or text):
        same_ids = [call.id for call in ours] == [call.id for call in theirs]
        return Says.SAME_WITH_IDS if same_ids else Says.SAME
    if ours and theirs:
        part = any(_is_same_call(one, other) for one in ours for other in theirs)
    elif message.compacts and issued.only_compacts:
        part = True
    elif ours:
        part = False
    else:
        # Its reasoning may have been written in front of it, or its calls turned into text.
        within = bool(text and issued_text) and (issued_text in text or text in issued_text)
        server_calls = set(message.server_calls) & set(issued.server_calls)
        part = within or bool(server_calls) or mentions_calls(message, issued)
    return Says.PART if part else Says.NOTHING


def _is_same_call(one: Call, other: Call) -> bool:
    return one.meaning == other.meaning or (one.id or one.name) == (other.id or other.name)


def _fit(then: Context, now: Context, *, same_parent: bool) -> Fit:
    if then.dialogue == now.dialogue:
        return Fit.SAME_HISTORY if then.history == now.history else Fit.SAME_DIALOGUE
    if same_parent or (then.question, then.rounds) == (now.question, now.rounds):
        return Fit.SAME_PLACE
    return Fit.SIMILAR_QUESTION if _is_similar(then.question, now.question) else Fit.NONE


def _is_similar(one: str, other: str) -> bool:
    """Return whether one text is the other in a template. A trimmed question fits any."""
    short, long = sorted((one.lower(), other.lower()), key=len)
    trigrams = [short[at : at + 3] for at in range(len(short) - 2)]
    found = sum(each in long for each in trigrams)
    return short in long or (
        bool(trigrams) and found >= thresholds.SIMILAR_QUESTION * len(trigrams)
    )


def _is_enough(evidence: _Evidence, message: Message, policy: Policy) -> bool:
    turn, by_id, says, fit, shared_state, other_conversation = evidence
    own_state = shared_state >= thresholds.OWN_STATE
    if by_id or (says and own_state) or (shared_state and fit):
        return True
    if policy is Policy.SCENARIO:
        as_text = bool(turn.message.calls) and not (message.calls or has_own_state(message))
        if as_text and fit >= Fit.SAME_DIALOGUE and not turn.identified:
            return True
        return bool(says and fit) or bool(message.calls and says >= Says.SAME)
    elsewhere = says != Says.SAME_WITH_IDS or (other_conversation and fit < Fit.SAME_HISTORY)
    if elsewhere and is_unlike(message, turn.message):
        return False
    return bool(says and fit) and (says, fit) != (Says.PART, Fit.SIMILAR_QUESTION)


def _rank(evidence: _Evidence, *, blank: bool) -> tuple[int, ...]:
    """Retries and other users issue look-alikes, so the surest sign of the right turn is first."""
    turn, by_id, says, fit, shared_state, other_conversation = evidence
    in_place = fit >= Fit.SAME_PLACE
    return (
        by_id,
        says if in_place or shared_state else 0,
        bool(shared_state) and in_place and not other_conversation,
        fit,
        says,
        shared_state,
        blank and not state_texts(turn.message),
    )


def _is_due(turn: IssuedTurn) -> tuple[bool, bool, int]:
    """Among equal turns, the likeliest is one whose request failed, then the latest that waits."""
    return not turn.continued, turn.returned, turn.number


def _may_be(evidence: _Evidence) -> bool:
    """Return whether a turn has the message's calls or its place, though not both."""
    issued = evidence.turn.message
    if issued.calls and (evidence.says >= Says.SAME or (evidence.says and evidence.fit)):
        return True
    return evidence.fit >= Fit.SAME_DIALOGUE and bool(issued.calls or state_texts(issued))


def has_own_state(message: Message) -> bool:
    return any(len(text) >= thresholds.OWN_STATE for text in state_texts(message))


def is_unlike(message: Message, issued: Message) -> bool:
    """Return whether a message has state of its own, which does not begin as the issued does."""
    pairs = product(state_texts(message), state_texts(issued))
    length = thresholds.SAME_BEGINNING
    return has_own_state(message) and not any(a[:length] == b[:length] for a, b in pairs)
