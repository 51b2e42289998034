"""Tying a response that is logged on a line of its own to its request."""

from collections import OrderedDict, deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from replay.readers.entries import Entry, Half

_REMEMBERED = 20_000
_WHOLE = Half(True, [], "")


class TooLate(Exception):
    """A line belongs before others that have been given out already."""


@dataclass(slots=True)
class _Place:
    """An entry's place in the queue. It is empty once a response has moved to its request."""

    entry: Entry | None
    half: Half
    answered: bool
    weight: int
    given_out: bool = False


def paired(entries: Iterable[Entry], room: int, *, strict: bool = False) -> Iterator[Entry]:
    """Yield the entries in order. A response goes to the request with its id, or else to the last.

    A half waits for the other while `room` bytes of entries pass. If the other comes after that,
    it stays alone, or with `strict` raises `TooLate`.
    """
    queue, free = deque[_Place](), room
    last: _Place | None = None
    requests: OrderedDict[tuple[str, str], _Place] = OrderedDict()
    early: OrderedDict[tuple[str, str], _Place] = OrderedDict()  # responses before their requests

    def is_open(place: _Place) -> bool:
        if place.given_out and strict:
            raise TooLate
        return not place.given_out

    def remember(places: OrderedDict[tuple[str, str], _Place], place: _Place) -> None:
        for key in place.half.ids:
            places[key] = place
            places.move_to_end(key)
        while len(places) > _REMEMBERED and next(iter(places.values())).given_out:
            places.popitem(last=False)

    for entry in entries:
        if (half := entry.half) is None:
            last = None
            if not queue:
                yield entry
                continue
            queue.append(_Place(entry, _WHOLE, True, entry.weight))
            free -= entry.weight
        elif half.asks:
            first = next((early[key] for key in half.ids if key in early), None)
            if first and not first.answered and is_open(first):
                entry.response, first.entry, first.answered = first.entry, None, True
            queue.append(last := _Place(entry, half, entry.response is not None, entry.weight))
            free -= entry.weight
            remember(requests, last)
        else:
            named = next((requests[key] for key in half.ids if key in requests), None)
            place = named or (last if last and not _belong_apart(last.half, half) else None)
            if place and not place.answered and is_open(place) and place.entry:
                place.entry.response, place.answered = entry, True
            else:
                queue.append(place := _Place(entry, half, False, entry.weight))
                free -= entry.weight
                remember(early, place)
        while queue and (free < 0 or queue[0].answered):
            oldest = queue.popleft()
            if oldest.entry:
                yield oldest.entry
            oldest.entry, oldest.given_out, free = None, True, free + oldest.weight
    yield from (each.entry for each in queue if each.entry)


def _belong_apart(request: Half, response: Half) -> bool:
    """Return whether their URLs or ids tell them apart. A plain `id` may be the line's own."""
    if response.url and response.url != request.url:
        return True
    return bool(dict(request.ids).keys() & dict(response.ids).keys() - {"id"})
