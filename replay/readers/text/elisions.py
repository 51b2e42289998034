"""Bodies that a person or a logger shortened. What was left out must not look like a loss."""

import re
from collections import defaultdict, deque
from collections.abc import Iterator
from typing import NamedTuple

from replay.dialects import Dialect
from replay.model import JSON
from replay.readers.text.literals import GAP

_MARK = re.compile(
    r"\.{3,}|…|[\[<(][^\[\]<>()]{0,40}(?:truncated|redacted|omitted|snip|elided|masked)"
    r"[^\[\]<>()]{0,60}[\]>)]|^<[\w -]{1,40}>$|(?<!\*)\*{3,}+$",
    re.IGNORECASE,
)
_DOTS = ("...", "…")
_ASKING = ("system", "developer", "user")
_ANSWERING = ("assistant", "model")
_REMEMBERED = 64
_MOST_COMPARED = 500
"""With how many issued texts a shortened one is compared. Past that, it can't be told."""


class _Shortened(NamedTuple):
    """What is left of a text, before its first mark and after its last."""

    begins: str
    ends: str
    only_by_hand: bool
    """Whether no logger would shorten it so. A logger cuts at the end, or says that it cut."""


def has_gap(value: JSON) -> bool:
    return any(GAP in pair for pair in _strings(value))


def without_gaps(value: JSON) -> JSON:
    if isinstance(value, dict):
        return {key: without_gaps(each) for key, each in value.items() if each != GAP}
    return [without_gaps(e) for e in value if e != GAP] if isinstance(value, list) else value


def has_later_turns(history: JSON) -> bool:
    """Return whether a history holds anything but the messages that open a conversation."""
    items = history if isinstance(history, list) else []
    return any(isinstance(each, dict) and each.get("role") not in _ASKING for each in items)


def usable_request(body: dict[str, JSON], dialect: Dialect) -> JSON:
    """Return a request without its gaps, or None if one of them may hide a part of a turn.

    Only a gap between the opening messages and the model's first turn can't do that.
    """
    history = body.get(dialect.history)
    opening, after_gap = True, False
    for item in history if isinstance(history, list) else [history]:
        role = item.get("role") if isinstance(item, dict) else None
        if has_gap(item) and not (opening and (item == GAP or role in _ASKING)):
            return None
        if after_gap and item != GAP and role not in (*_ANSWERING, *_ASKING[:2]):
            return None
        after_gap, opening = item == GAP, opening and (item == GAP or role in _ASKING)
    kept = without_gaps(body)
    if has_gap(body.get("tools")):  # that there are tools is all that the rules ask
        kept["tools"] = [{"type": "function", "name": "tool", "function": {"name": "tool"}}]
    return kept


class IssuedTexts:
    """The strings of the latest responses, to tell a shortened copy from a changed one."""

    def __init__(self) -> None:
        self._responses = deque[dict[str, dict[str, _Shortened | None]]](maxlen=_REMEMBERED)
        self._any_mark = False

    def add(self, response: JSON) -> None:
        texts = defaultdict[str, dict[str, _Shortened | None]](dict)
        for key, text in _strings(response):
            texts[key][text] = _shortened(text)
            self._any_mark |= bool(texts[key][text])
        self._responses.append(texts)

    def restore(self, history: JSON, *, by_hand: bool) -> int:
        """Put the issued text in place of each shortened one, and return how many there were.

        Raise `LookupError` if one could stand for several. Dots alone are a mark only `by_hand`,
        since in a program's log they are what the app sent.
        """
        if isinstance(history, list):
            return sum(self.restore(each, by_hand=by_hand) for each in history)
        if not isinstance(history, dict) or history.get("role") in (*_ASKING, "tool"):
            return 0
        count = 0
        for key, text in history.items():
            if not isinstance(text, str):
                count += self.restore(text, by_hand=by_hand)
            elif self._any_mark or _MARK.search(text):
                count += self._restore(history, key, by_hand)
        return count

    def _restore(self, holder: dict[str, JSON], key: str, by_hand: bool) -> bool:
        text, short = holder[key], _shortened(holder[key])
        issued = [texts[key] for texts in self._responses if key in texts]
        if any(text in each for each in issued):
            return " " not in text and bool(short)  # a sentence may end in dots, a signature never
        if sum(map(len, issued)) > _MOST_COMPARED:
            raise LookupError(key)
        fits = {
            other
            for each in issued
            for other, other_short in each.items()
            if _fits(short, other, by_hand) or _fits(other_short, text, by_hand)
        }
        if len(fits) > 1:
            raise LookupError(key)
        holder[key] = next(iter(fits), text)
        return bool(fits)


def _shortened(text: str) -> _Shortened | None:
    if not (marks := list(_MARK.finditer(text))):
        return None
    begins, ends = text[: marks[0].start()].rstrip(), text[marks[-1].end() :].lstrip()
    dots_within = bool(ends) and all(each[0] in _DOTS for each in marks)
    return _Shortened(begins, ends, dots_within or text in _DOTS)


def _fits(short: _Shortened | None, full: str, by_hand: bool) -> bool:
    if not (short and full) or (short.only_by_hand and not by_hand):
        return False
    return full.startswith(short.begins) and full.endswith(short.ends)


def _strings(value: JSON, key: str = "") -> Iterator[tuple[str, str]]:
    """Yield every string in a value, with the key that it stands under."""
    if isinstance(value, str):
        yield key, value
    elif isinstance(value, dict):
        for name, each in value.items():
            yield from _strings(each, name)
    elif isinstance(value, list):
        for each in value:
            yield from _strings(each, key)
