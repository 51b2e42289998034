"""The distinct strings in a stream's events, found without parsing them.

Parsing an event costs ten times as much as relaying it. These strings are enough to show that a
stream holds no key, as nearly none does.
"""

import json
import re
from functools import lru_cache

from replay.redaction.masks import common_start

_EDGE = "\0"
_ESCAPE = re.compile(r"(?:\\u[0-9a-fA-F]{4})+|\\[\\/bfnrt]")


@lru_cache(1)  # a response is searched for new keys, and then for the known ones
def condensed(body: str) -> str:
    """A text that has the same stretches between quotes, without what every event repeats."""
    middle = len(body) // 2
    events = body[middle : middle + 4096].split("\n\n")[1:-1]
    tail, head = map(common_start, ([each[::-1] for each in events], events))
    shared = f"{tail[::-1]}\n\n{head}"
    # A poor guess costs only time, if it begins and ends with a quote, and begins after no name.
    frame = re.search(r'(?s)"(?!\s*:).*"', shared)
    return '"'.join((*set(body.split(frame[0])), frame[0])) if frame else body


def _character(escape: re.Match[str]) -> str:
    return str(json.loads(f'"{escape[0]}"'))


class Literals:
    """Names, values and what stands between them, all alike. An escaped quote ends one too."""

    def __init__(self, stream: str) -> None:
        self._all = {
            (_ESCAPE.sub(_character, each) if "\\" in each else each).casefold()
            for each in set(condensed(stream).split('"'))
        }
        self._joined = _EDGE.join(("", *self._all, ""))

    def could_spell(self, secret: str) -> bool:
        """False only if no run of the stream's strings holds `secret`, in any letter case."""
        text = max(secret.casefold().split('"'), key=len)
        reached: list[int] = []
        for cut in range(1, len(text)):
            begun = text[:cut] + _EDGE in self._joined
            if begun or any(text[at:cut] in self._all for at in reached):
                reached.append(cut)
        return text in self._joined or any(_EDGE + text[at:] in self._joined for at in reached)
