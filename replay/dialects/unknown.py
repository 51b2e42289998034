"""The finish reasons and stream events that no dialect declares.

Such an event may carry state that was not merged, and such a reason may mean that the answer goes
on in the next one. Either way, the turn that was issued is not known for certain.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from replay.dialects.dialect import Dialect, Layout
from replay.model import JSON
from replay.model.messages import letters
from replay.wire import sse

_OF_GATEWAYS = r"(response\.)?(ping|keep[-_]?alive|heartbeat|usage)|done|error"
"""The events that may come in any dialect, and hold no part of an answer."""
_LONGEST_NAME = 60


def finish_reasons(layout: Layout) -> tuple[str, ...]:
    """Return the reasons that mean the same in every dialect, since gateways pass them on."""
    ended = (*layout.finished, *layout.calling)
    return (*ended, *layout.at_token_limit, *layout.cut_short, *layout.withheld)


def spelled_as_in(known: Sequence[str], finish: str) -> str | None:
    """Return the known reason that differs from `finish` at most in case and punctuation."""
    return next((each for each in known if letters(each) == letters(finish)), None)


def unknown_event(text: str, events: Iterable[JSON], dialect: Dialect) -> str | None:
    """Return the type of the first of a stream's events, or of its delta, that is not declared."""
    types: Iterable[JSON]
    names = sse.EventNames(text)
    for event in events:
        if dialect.event_types:
            types = [*filter(None, dialect.event_types(event))]
            types = types or [names.of(event) or next(iter(event))]
        else:
            types = _types_of_chunk(event, names, dialect)
        for each in types:
            if each and not _is_declared(str(each), dialect):
                return str(each)
    return None


def described(what: str, name: str) -> str:
    return f"the {what} `{name[:_LONGEST_NAME]}`"


def _types_of_chunk(event: JSON, names: sse.EventNames, dialect: Dialect) -> Iterator[JSON]:
    """Where events have no types, yield what names one that is no part of a reply."""
    keys = dialect.layout.chunk_keys
    if any(map(event.get, keys)):
        return
    if event.get("type"):
        yield event["type"]
    elif event.keys().isdisjoint(keys):
        name = names.of(event) or event.get("object")
        yield from [name] if name else event


@lru_cache(1024)
def _is_declared(name: str, dialect: Dialect) -> bool:
    return bool(re.fullmatch("|".join((_OF_GATEWAYS, *dialect.layout.events)), name, re.I))
