"""Where issued turns are kept and looked up. The tracker needs only `TurnStore`."""

from collections import OrderedDict
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from typing import Protocol

from replay import limits
from replay.tracking.turns import IssuedTurn

_MOST_PER_KEY = 64
"""Thousands of users may open with the same words. Only so many are tried at a time."""
_BYTES_PER_TURN = 4000
_FILTER_BITS = 1 << 26


class TurnStore(Protocol):
    def add(self, turn: IssuedTurn, keys: Collection[int], size: int) -> None:
        """Keep `turn` under each key. `size` is the length of the response that issued it."""

    def find(self, key: int) -> Sequence[IssuedTurn]:
        """Return the latest turns under `key`, oldest first.

        If there are many, it may leave out those whose conversations have gone on.
        """

    def touch(self, turn: IssuedTurn) -> None:
        """Note that the turn's conversation is still going on."""

    def may_have_forgotten(self, key: int) -> bool:
        """Return whether a turn under `key` may have been dropped to bound memory."""

    def __iter__(self) -> Iterator[IssuedTurn]: ...


class MemoryStore:
    """Keeps turns up to a size, and then forgets those whose conversations went quiet first."""

    def __init__(self, most_bytes: float = limits.TURNS) -> None:
        self._free = most_bytes
        self._turns: OrderedDict[IssuedTurn, tuple[Collection[int], int]] = OrderedDict()
        self._by_key: dict[int, list[IssuedTurn]] = {}
        self._forgotten = bytearray()
        """A Bloom filter of the keys of forgotten turns. It is made when first needed."""

    def add(self, turn: IssuedTurn, keys: Collection[int], size: int) -> None:
        size += _BYTES_PER_TURN
        self._turns[turn] = tuple(keys), size
        self._free -= size
        for key in keys:
            self._by_key.setdefault(key, []).append(turn)
        while self._free < 0 and len(self._turns) > 1:
            self._forget_oldest()

    def find(self, key: int) -> Sequence[IssuedTurn]:
        turns = self._by_key.get(key, [])
        at = len(turns)
        while at > len(turns) - _MOST_PER_KEY > 0:
            at -= 1
            if turns[at].continued:
                del turns[at]
        return turns[-_MOST_PER_KEY:]

    def touch(self, turn: IssuedTurn) -> None:
        if turn in self._turns:
            self._turns.move_to_end(turn)

    def may_have_forgotten(self, key: int) -> bool:
        bits = self._forgotten
        return bool(bits) and all(bits[at >> 3] & 1 << (at & 7) for at in _positions(key))

    def __iter__(self) -> Iterator[IssuedTurn]:
        return iter(sorted(self._turns, key=lambda turn: turn.number))

    def _forget_oldest(self) -> None:
        turn, (keys, size) = self._turns.popitem(last=False)
        self._free += size
        self._forgotten = self._forgotten or bytearray(_FILTER_BITS // 8)
        for key in keys:
            for at in _positions(key):
                self._forgotten[at >> 3] |= 1 << (at & 7)
            with suppress(ValueError):
                self._by_key.get(key, []).remove(turn)
            if not self._by_key.get(key):
                self._by_key.pop(key, None)


def _positions(key: int) -> tuple[int, int]:
    return key % _FILTER_BITS, (key >> 32) % _FILTER_BITS
