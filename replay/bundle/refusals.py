"""Masks an error's text, except for sentences that contracts know and a few common words."""

import re
from collections.abc import Callable, Iterable, Iterator

from replay.bundle.vocabulary import is_refusal_word
from replay.contracts import Rule

_GAP = "…"
_LONGEST = 2000
_ECHO = 3
"""This many words in a row from the request, or a whole shorter text, count as an echo."""
_IN_A_WORD = r"""[^\s`'"(),:;{}=<>\\]"""
_WORD = re.compile(rf"(?<!{_IN_A_WORD}){_IN_A_WORD}+(?<![.!?])")


class Refusals:
    def __init__(
        self,
        shipped: Iterable[Rule],
        own: Iterable[Rule],
        sent: Iterable[str],
        token: Callable[[str], str],
    ) -> None:
        """`sent` are the texts that an error may echo. An `own` rule's words become one token."""
        rules = list(shipped)
        public = [each for rule in rules for each in rule.sentences if len(each.split()) > 2]
        telling = [rule.telling_words for rule in rules]
        self._public = {each.replace("`", ""): each for each in (*public, *telling)}
        known = {*self._public, *(rule.telling_words.replace("`", "") for rule in own)} - {""}
        longest_first = sorted(known, key=lambda each: (-len(each), each))
        self._known = re.compile(f"({'|'.join(map(re.escape, longest_first))})")
        self._echoes = {run for text in set(sent) for run in _runs(_WORD.findall(text))}
        self._token = token

    def __call__(self, text: str) -> str:
        said = []
        for at, piece in enumerate(self._known.split(text[:_LONGEST].replace("`", ""))):
            said += [self.sentence(piece)] if at % 2 else self._words(piece)
        return re.sub(rf"{_GAP}( {_GAP})+", _GAP, re.sub(" +", " ", " ".join(said)))

    def sentence(self, known: str) -> str:
        bare = known.replace("`", "")
        return self._public.get(bare) or self._token(bare)

    def _words(self, text: str) -> list[str]:
        words = _WORD.findall(re.sub(r"</?\w[^<>]*>", " ", text))
        echoed = {
            at
            for start in range(len(words))
            for end in range(start + 1, min(start + _ECHO, len(words)) + 1)
            if tuple(words[start:end]) in self._echoes
            for at in range(start, end)
        }
        kept = enumerate(words)
        return [word if at not in echoed and is_refusal_word(word) else _GAP for at, word in kept]


def _runs(words: list[str]) -> Iterator[tuple[str, ...]]:
    return (tuple(words[at : at + _ECHO]) for at in range(max(len(words) - _ECHO, 0) + 1))
