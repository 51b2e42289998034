"""Where issued turns are kept, and the keys under which they are looked up."""

from collections import deque
from collections.abc import Hashable, Iterator, Sequence
from itertools import product
from operator import attrgetter

from replay import limits
from replay.tracking import thresholds
from replay.tracking.fingerprint import Context, Fingerprint, hash_of_text
from replay.tracking.turns import IssuedTurn

_MOST_FOUND = 64
"""Thousands of users may open with the same words. Only so many are tried at a time."""
_MOST_PER_KEY = 512
_BYTES_PER_TURN = 4000
_GENERATIONS = 4
_FILTER_BITS = 1 << 26
_number = attrgetter("number")

# An id, the hash of a state's text, `Fingerprint.said` and `Context.dialogue` are keys as they are.


def twin_key(said: int, context: Context) -> int:
    """Return the key of the turns that say the same after the same conversation."""
    return hash((said, context.dialogue, context.system, context.user))


def place_key(context: Context) -> int:
    """Return the key of the turns that come so many rounds after the same question."""
    return hash((context.question, context.rounds))


def parent_key(number: int) -> int:
    return hash(("parent", number))


def _opening_key(text: str) -> int:
    """Return the key of the tool turns whose question begins as `text` does."""
    return hash(("opening", text[: thresholds.QUESTION_OPENING].partition("\n")[0]))


def result_key(name: str) -> int:
    """Return the key of the turns with a call that a result may name so: by id, tool or not."""
    return hash(("result", name))


def compaction_key(question: str) -> int:
    """Return the key of the compactions that were made after the user said this."""
    return hash(("compaction", question))


def keys_of(fingerprint: Fingerprint, context: Context, parent: int) -> list[Hashable]:
    """Return the keys of a turn that follow from what it says and where it stands."""
    said, names, random_ids = fingerprint.said, fingerprint.names, fingerprint.random_ids
    keys: list[Hashable] = [said, twin_key(said, context), context.dialogue, place_key(context)]
    keys += random_ids
    if parent:
        keys.append(parent_key(parent))
    if names:
        keys += names, _opening_key(context.question)
        keys += map(result_key, {*fingerprint.ids, *names, ""}.difference(random_ids))
    return keys


class _Generation:
    """The turns of the conversations that last went on within one stretch of the traffic."""

    def __init__(self, room: float) -> None:
        self.room = room
        self.by_number: dict[int, IssuedTurn] = {}
        self.by_key: dict[Hashable, list[IssuedTurn]] = {}

    def add(self, turn: IssuedTurn) -> None:
        self.room -= turn.size + _BYTES_PER_TURN
        self.by_number[turn.number], by_key = turn, self.by_key
        for key in turn.keys:
            if (turns := by_key.get(key)) is None:
                by_key[key] = [turn]
                continue
            turns.append(turn)
            if len(turns) > _MOST_PER_KEY:
                by_key[key] = _likeliest(turns, _MOST_PER_KEY // 2)


class TurnStore:
    """Keeps turns of up to `most_bytes`, and forgets the conversations that went quiet first."""

    def __init__(self, most_bytes: float = limits.TURNS) -> None:
        self._room = most_bytes / _GENERATIONS
        self._generations = deque([_Generation(self._room)])
        self._forgotten = bytearray()
        """A Bloom filter of what forgotten turns said. It is made when first needed."""

    def add(self, turn: IssuedTurn) -> None:
        """Keep a turn, and with it the earlier turns of its conversation."""
        newest = self._generations[-1]
        if newest.room < 0:
            self._generations.append(newest := _Generation(self._room))
        number = turn.follows
        while number and number not in newest.by_number and (earlier := self._take(number)):
            newest.add(earlier)
            number = earlier.follows
        newest.add(turn)
        if len(self._generations) > _GENERATIONS:
            self._forget(self._generations.popleft())

    def remove(self, turn: IssuedTurn) -> None:
        self._take(turn.number)
        for generation, key in product(self._generations, turn.keys):
            if turn in generation.by_key.get(key, ()):
                generation.by_key[key].remove(turn)

    def find(self, key: Hashable) -> Sequence[IssuedTurn]:
        """Return the turns under `key`, oldest first. Of many, it returns only the likeliest."""
        found: list[IssuedTurn] = []
        for generation in self._generations:
            if key in generation.by_key:
                found += generation.by_key[key]
        if len(found) < 2:
            return found
        if len(self._generations) > 1:  # a turn that has moved is in two
            found = sorted(set(found), key=_number)
        return _likeliest(found, _MOST_FOUND)

    def opened_like(self, text: str) -> Sequence[IssuedTurn]:
        """Return the tool turns whose question begins as `text` does, and that may yet come back.

        Many users open alike, so the turns that have come back for certain leave this key for good.
        """
        key = _opening_key(text)
        for generation in self._generations:
            if turns := generation.by_key.get(key):
                turns[:] = [turn for turn in turns if not turn.identified]
        return self.find(key)

    def by_number(self, number: int) -> IssuedTurn | None:
        for generation in reversed(self._generations):
            if number in generation.by_number:
                return generation.by_number[number]
        return None

    def may_have_forgotten(self, key: Hashable) -> bool:
        """Return whether a turn with this `said` or id may have been dropped to bound memory."""
        bits = self._forgotten
        return bool(bits) and all(bits[at >> 3] & 1 << (at & 7) for at in _positions(key))

    def __iter__(self) -> Iterator[IssuedTurn]:
        turns = (turn for each in self._generations for turn in each.by_number.values())
        return iter(sorted(turns, key=_number))

    def _take(self, number: int) -> IssuedTurn | None:
        held = (each.by_number for each in self._generations if number in each.by_number)
        return next((each.pop(number) for each in held), None)

    def _forget(self, generation: _Generation) -> None:
        self._forgotten = bits = self._forgotten or bytearray(_FILTER_BITS // 8)
        for turn in generation.by_number.values():
            for key in (turn.fingerprint.said, *turn.fingerprint.random_ids):
                for at in _positions(key):
                    bits[at >> 3] |= 1 << (at & 7)


def _likeliest(turns: list[IssuedTurn], most: int) -> list[IssuedTurn]:
    """Return the latest turns, and of those first the ones whose conversations have not gone on."""
    if len(turns) <= most:
        return turns
    waiting = [turn for turn in turns if not turn.continued][-most:]
    spare = most - len(waiting)
    continued = [turn for turn in turns[-most:] if turn.continued][-spare:] if spare else []
    return sorted(waiting + continued, key=_number)


def _positions(key: Hashable) -> tuple[int, int]:
    bits = key if isinstance(key, int) else hash_of_text(str(key))
    return bits % _FILTER_BITS, (bits >> 32) % _FILTER_BITS
