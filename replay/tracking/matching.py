"""Deciding which issued turn an assistant message is. This is the one matcher.

Call ids repeat, get rewritten and are shared between users, so a turn is known by what it says and
by the conversation before it. An id decides alone only if it is long and was issued once.
"""

import re
from collections.abc import Iterator
from enum import IntEnum
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from replay.model import Call, Message
from replay.tracking.fingerprint import QUESTION_END, Context, hash_of, said
from replay.tracking.store import TurnStore
from replay.tracking.turns import IssuedTurn

UNIQUE_ID = 13
"""A shorter id, such as `call_0`, may repeat between conversations."""
_OWN_STATE = 24
"""A shorter text may be a filler, or be what many turns say."""
_SHARED_TRIGRAMS = 0.8
_OPENING = 12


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


class Match(NamedTuple):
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


def id_key(id_: str) -> int:
    return hash_of([id_], 1)


def state_key(text: str) -> int:
    return hash_of([text], 2)


def parent_key(number: int) -> int:
    return hash_of([str(number)], 5)


def twin_key(message: Message, context: Context) -> int:
    """Return the key of the turns that say the same after the same conversation."""
    return hash_of([str(said(message))], context.dialogue ^ context.system ^ context.user)


def opening_key(text: str) -> int:
    """Return the key of the tool turns whose question begins as `text` does."""
    return hash_of([text[:_OPENING].partition("\n")[0]], 3)


def result_key(name: str) -> int:
    """Return the key of the turns with a call that a result may name so: by id, tool or not."""
    return hash_of([name], 6)


def tools_key(message: Message) -> int:
    """Return the key of the turns that call the same tools."""
    return hash_of([call.name for call in message.calls], 4)


def content_keys(message: Message) -> list[int]:
    """Return the keys that follow from what a message says, wherever it stands."""
    return [*map(id_key, unique_ids(message)), said(message)]


def context_keys(message: Message, context: Context, parent: int) -> Iterator[int]:
    """Yield the keys that follow from where a message stands."""
    yield twin_key(message, context)
    yield context.dialogue
    yield hash_of([context.question], context.rounds)
    if parent:
        yield parent_key(parent)


def unique_ids(message: Message) -> list[str]:
    """Return the ids that look random. Kimi's `functions.get_weather:0` is long, but is not."""
    if message.calls:
        return [call.id for call in message.calls if _looks_random(call.id, call.name)]
    return [id_ for id_ in message.server_calls if _looks_random(id_, "")]


@lru_cache(1024)
def _looks_random(id_: str, name: str) -> bool:
    return len(re.sub(r"[-_:.]\d{1,4}$", "", id_.replace(name, "", len(name) > 2))) >= UNIQUE_ID


def state_texts(message: Message) -> set[str]:
    return {text for value in message.state for text in value.texts if text}


def match(
    store: TurnStore, message: Message, context: Context, before: Match, closed: bool
) -> Match:
    """Return the turn that `message` is, if any.

    `before` is the match of the turn before it. In a `closed` recording, such as a scenario's,
    every turn was seen to be issued, so a weaker likeness is enough.
    """
    by_id = [store.find(id_key(id_)) for id_ in unique_ids(message)]
    only = [turns[0] for turns in by_id if len(turns) == 1]
    named = len(set(only)) == 1 and said(only[0].message) == said(message)
    if named and not _is_another_users(only[0], context):
        return Match(only[0], True)

    texts, parent = state_texts(message), before.number
    for keys in _nearest_first(message, context, parent):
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
    ranks = {e: _rank(e, blank=not texts) for e in weighed if _is_enough(e, message, closed)}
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
    return Match(look_alikes=tuple(alike or _reworded(store, message, context)))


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


def extends_question(message: Message, turn: IssuedTurn, *, closed: bool) -> bool:
    """Return whether a message is the question that `turn` answered, with its calls written in.

    Unless the recording is `closed`, a tool's name is enough only beside the call's arguments.
    """
    question, text = turn.context.question, message.text or ""
    if turn.identified or not (question and text.startswith(question[:QUESTION_END])):
        return False
    added = text.partition(question[-QUESTION_END:])[2]
    named = [call for call in turn.message.calls if call.name and call.name in added]
    if closed:
        return bool(named) or any(call.id and call.id in added for call in turn.message.calls)
    words = (re.findall(r'(\w+)(?!\w*":)', call.meaning[1]) for call in named)
    retold = any(all(word in added for word in each) for each in words)
    return retold or any(id_ in added for id_ in unique_ids(turn.message))


def _reworded(store: TurnStore, message: Message, context: Context) -> Iterator[IssuedTurn]:
    """Yield the turns that it may be, if both their question and their arguments were changed."""
    for turn in store.find(tools_key(message)) if message.calls else ():
        then = turn.context
        wrapped = then.question and then.question in context.question
        told_apart = unique_ids(message) and unique_ids(turn.message)
        if wrapped and then.rounds == context.rounds and turn.message.state and not told_apart:
            yield turn


def _nearest_first(message: Message, context: Context, parent: int) -> Iterator[list[int]]:
    """Yield the few keys under which an exact match would be, and then all that may lead to one."""
    states = [state_key(text) for text in state_texts(message)]
    yield states or [twin_key(message, context)]
    yield [*content_keys(message), *states, *context_keys(message, context, parent)]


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
    return short in long or (bool(trigrams) and found >= _SHARED_TRIGRAMS * len(trigrams))


def _is_enough(evidence: _Evidence, message: Message, closed: bool) -> bool:
    turn, by_id, says, fit, shared_state, other_conversation = evidence
    own_state = shared_state >= _OWN_STATE
    if by_id or (says and own_state) or (shared_state and fit):
        return True
    if closed:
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
    return any(len(text) >= _OWN_STATE for text in state_texts(message))


def is_unlike(message: Message, issued: Message) -> bool:
    """Return whether a message has state of its own, which does not begin as the issued does."""
    pairs = product(state_texts(message), state_texts(issued))
    return has_own_state(message) and not any(a[:16] == b[:16] for a, b in pairs)
