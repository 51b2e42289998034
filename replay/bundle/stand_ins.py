"""Stand-ins for texts, which keep how the texts relate to each other and nothing else.

A stand-in is drawn from a counter, never from the text, so neither the text nor its length can be
worked out from it. Equal texts get equal stand-ins. A text that is a piece of an issued one, holds
one, or is one in a damaged state, gets a stand-in that is so too.
"""

import base64
import hashlib
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import pairwise

from replay.analysis.fate import is_remnant
from replay.analysis.seals import resembles
from replay.dialects.parts import standard_base64

_MARKERS = re.compile(
    r"(</?think>|</?tool_call>|\[/?THINK\]|\[TOOL_CALLS\]|<\|im_(?:start|end)\|>|__thought__"
    r"|\A(?:call_\d\d_(?:ET_)?|call_(?:\d\d?\Z)?|toolu_|rs_|fc_|msg_|resp_|chatcmpl-)"
    r"|\A\s{1,4}|\s{1,4}\Z)"
)
"""What a chat template or an id's prefix says, which the rules go by."""
_TELLING = 8
"""A shorter text is part of a longer one by chance."""


class StandIns:
    def __init__(self, issued: Mapping[str, bool], in_slots: Iterable[str]) -> None:
        """`issued` says of each issued text whether it is opaque. `in_slots` stand where state does."""
        self._issued = dict(sorted(issued.items(), key=lambda item: -len(item[0])))
        self._tokens: dict[object, str] = {}
        self._made: dict[str, str] = {}
        self._cuts: dict[str, set[int]] = defaultdict(set)
        self._pieces: dict[str, tuple[str, int]] = {}
        self._in_slots = set(in_slots)
        for text in [*self._issued, *sorted(self._in_slots)]:
            self._relate(text)

    def _relate(self, text: str) -> None:
        if not text.strip():
            return
        for whole in self._issued:
            at_an_end = text not in self._issued and (
                whole.startswith(text) or whole.endswith(text)
            )
            if whole != text and (at_an_end or len(text) >= _TELLING) and text in whole:
                start = len(whole) - len(text) if whole.endswith(text) else whole.index(text)
                start = 0 if whole.startswith(text) else start
                self._pieces[text] = whole, start
                self._cuts[whole] |= {start, start + len(text)}
                return

    def token(self, identity: object, *, opaque: bool = False) -> str:
        """An opaque one is valid base64, in which the two alphabets differ."""
        if identity not in self._tokens:
            drawn = hashlib.sha256(str(len(self._tokens)).encode()).digest()
            letters = base64.b32encode(drawn).decode().lower()
            self._tokens[identity] = (
                f"{letters[:11]}+{letters[11:23]}" if opaque else f"masked_{letters[:10]}"
            )
        return self._tokens[identity]

    def number(self, value: float) -> int:
        self.token(float(value))
        return int(self._tokens[float(value)][-5:], 36)

    def without_echoes(self, text: str) -> str:
        for known in sorted(self._made, key=len, reverse=True):
            text = text.replace(known, "…") if len(known) >= _TELLING else text
        return text

    def __call__(self, text: str) -> str:
        if text not in self._made:
            self._made[text] = self._make(text)
        return self._made[text]

    def _make(self, text: str) -> str:
        if not text.strip():
            return text[:4]
        if text in self._pieces:
            whole, start = self._pieces[text]
            return self._slice(whole, start, start + len(text))
        if text in self._issued:
            return self._slice(text, 0, len(text))
        for whole, opaque in self._issued.items():
            if opaque and standard_base64(text) == standard_base64(whole):
                return self(whole).replace("+", "-")
            core = whole.strip()
            if core and core in text and (len(core) >= _TELLING or f">{core}<" in text):
                before, _, after = text.partition(core)
                return self(before) + self(whole).strip() + self(after)
        for whole, opaque in self._issued.items() if text in self._in_slots else ():
            if resembles(text, whole) if opaque else is_remnant(text, whole, named=True):
                intact, scar = self(whole), self.token(text)[-3:]
                at = len(intact.rstrip()) - 1
                return f"{intact[:at]}_{scar}"
        return self._plain(text)

    def _slice(self, whole: str, start: int, end: int) -> str:
        cuts = sorted(at for at in self._cuts[whole] | {start, end} if start <= at <= end)
        opaque = self._issued[whole]
        return "".join(self._plain(whole[a:b], opaque=opaque) for a, b in pairwise(cuts))

    def _plain(self, text: str, *, opaque: bool = False) -> str:
        """`_MARKERS` has one group, so every second piece is a marker."""
        return "".join(
            piece if at % 2 or not piece else self.token(piece, opaque=opaque and at == 0)
            for at, piece in enumerate(_MARKERS.split(text))
        )
