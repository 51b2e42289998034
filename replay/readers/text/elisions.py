"""Bodies that a person or a logger shortened. What was left out must not look like a loss."""

import re
from collections import defaultdict, deque
from collections.abc import Iterator

from replay.dialects import Dialect
from replay.model import JSON
from replay.readers.text.literals import GAP

_MARK = re.compile(
    r"\.{3,}|…|[\[<(][^\[\]<>()]{0,40}(?:truncated|redacted|omitted|snip|elided|masked)"
    r"[^\[\]<>()]{0,60}[\]>)]|^<[\w -]{1,40}>$|\*{3,}$",
    re.IGNORECASE,
)
_DOTS = ("...", "…")
_ASKING = ("system", "developer", "user")
_ANSWERING = ("assistant", "model")
_REMEMBERED = 64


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
    history = body.get(dialect.HISTORY)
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
        self._responses = deque[dict[str, set[str]]](maxlen=_REMEMBERED)
        self._any_mark = False

    def add(self, response: JSON) -> None:
        texts = defaultdict(set)
        for key, text in _strings(response):
            texts[key].add(text)
            self._any_mark |= bool(_MARK.search(text))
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
        text = holder[key]
        issued = {each for texts in self._responses for each in texts.get(key, ())}
        if text in issued:  # a sentence may well end in dots, and a signature never does
            return " " not in text and bool(_MARK.search(text))
        fits = [e for e in issued if _shortens(text, e, by_hand) or _shortens(e, text, by_hand)]
        if len(fits) > 1:
            raise LookupError(key)
        holder[key] = fits[0] if fits else text
        return bool(fits)


def _shortens(short: str, full: str, by_hand: bool) -> bool:
    marks = list(_MARK.finditer(short))
    if not (marks and full) or (not by_hand and short in _DOTS):
        return False
    begins, ends = short[: marks[0].start()].rstrip(), short[marks[-1].end() :].lstrip()
    if ends and not by_hand and all(each[0] in _DOTS for each in marks):
        return False  # a logger cuts at the end, or says that it cut
    return full.startswith(begins) and full.endswith(ends)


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
