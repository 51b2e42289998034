"""Tying a response that is logged on a line of its own to its request."""

import math
from collections import OrderedDict, deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar

Id = tuple[str, str]
_REMEMBERED = 20_000


class Half(Protocol):
    """A request or a response."""

    @property
    def ids(self) -> Sequence[Id]: ...
    @property
    def url(self) -> str: ...
    @property
    def size(self) -> int:
        """About how many bytes it holds in memory."""


_H = TypeVar("_H", bound=Half)


class TooLate(Exception):
    """A line belongs before others that have been given out already."""


@dataclass(slots=True)
class _Pair(Generic[_H]):
    request: _H | None
    response: _H | None
    size: int
    answered: bool
    given_out: bool = False


def paired(
    halves: Iterable[tuple[_H | None, _H | None]], room: float = math.inf, *, strict: bool = False
) -> Iterator[tuple[_H | None, _H | None]]:
    """Yield the pairs in order. A response goes to the request with its id, or else to the last.

    A half waits for the other while the pairs behind it fit in `room` bytes. If the other comes
    after that, it stays alone, or with `strict` raises `TooLate`.
    """
    pairs, held = deque[_Pair[_H]](), 0
    waiting: OrderedDict[Id | None, _Pair[_H]] = OrderedDict()
    early: OrderedDict[Id | None, _Pair[_H]] = OrderedDict()  # responses before their requests

    def is_open(pair: _Pair[_H]) -> bool:
        if pair.given_out and strict:
            raise TooLate
        return not pair.given_out

    for request, response in halves:
        if request:
            ids = request.ids
            first = None if response else next((early[key] for key in ids if key in early), None)
            if first and first.answered and is_open(first):
                response, first.response, first.answered = first.response, None, False
                for key in response.ids if response else ():
                    early.pop(key, None)
            pairs.append(_Pair(request, response, request.size, bool(response)))
            held += request.size
            for name in (*ids, None):
                waiting[name] = pairs[-1]
                waiting.move_to_end(name)
        elif response:
            known = next((key for key in response.ids if key in waiting), None)
            pair = waiting.get(known)
            fits = (
                pair and not pair.answered and (known or not _belong_apart(pair.request, response))
            )
            if pair and fits and is_open(pair):
                pair.response, pair.answered = response, True
            else:
                pairs.append(pair := _Pair(None, response, 0, True))
                early |= dict.fromkeys(response.ids, pair)
            pair.size += response.size
            held += response.size
        while pairs and (held > room or bool(pairs[0].request) == bool(pairs[0].response)):
            held -= (pair := pairs.popleft()).size
            if pair.request or pair.response:
                yield pair.request, pair.response
            pair.request, pair.response, pair.given_out = None, None, True
        for each in (waiting, early) if room < math.inf else ():
            while len(each) > _REMEMBERED and next(iter(each.values())).given_out:
                each.popitem(last=False)
    yield from ((each.request, each.response) for each in pairs if each.request or each.response)


def _belong_apart(request: Half | None, response: Half) -> bool:
    """Return whether their URLs or ids tell them apart. A plain `id` may be the line's own."""
    if request is None or (response.url and response.url != request.url):
        return True
    return bool(dict(request.ids).keys() & dict(response.ids).keys() - {"id"})
