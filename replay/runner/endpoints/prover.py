"""Asks an endpoint what is in the prompt that it builds from a request."""

import json
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from replay.dialects import (
    CHAT,
    Dialect,
    for_one_token,
    read_reply,
    spellings,
    with_longer_prompt,
    with_text,
)
from replay.model import JSON, Exchange
from replay.runner.conversation import JSON_HEADERS, Send
from replay.runner.endpoints.adapters.adapter import Adapter, PromptRequests
from replay.wire import shapes, urls

COUNTED, UNAVAILABLE = "prompt_tokens", "unavailable"
ADDED = (
    " Before I go on, I will read the question once more, list what is known and what is not, "
    "and then take the next step with care."
)
"""What is added to a reasoning to see whether the count of the prompt's tokens grows with it."""
_PLAUSIBLE = range(len(ADDED.split()) // 2, 2 * len(ADDED))
"""How many tokens `ADDED` can be, with any tokenizer."""
_DISTINCTIVE = 24
"""A text shorter than this may be in the prompt by chance, as part of the template."""
Lengthen = Callable[[JSON, str], JSON]
"""Returns a request with these words written into one of its parts."""


class Measure(NamedTuple):
    exchange: Exchange
    tokens: int | None = None


class Prover:
    """Measures the prompts of requests, generating at most one token for each."""

    def __init__(
        self,
        send: Send,
        base: str,
        adapter: Adapter | None = None,
        dialect: Dialect = CHAT,
    ) -> None:
        """Without an `adapter` it only counts tokens, since a hosted API may refuse the rest."""
        self._send, self._base, self._adapter, self._dialect = send, base, adapter, dialect
        self._extension = adapter.EXTENSION if adapter else None
        self._answers: dict[tuple[str, str], Exchange] = {}
        self.exchanges: list[Exchange] = []
        self.method = UNAVAILABLE

    @property
    def shows_prompts(self) -> bool:
        return self.method not in (COUNTED, UNAVAILABLE)

    def reaches(self, body: JSON, index: int, text: str) -> bool | None:
        """Whether `text`, in message `index`, is in the prompt. None if that can't be told."""
        if self._adapter and (prompt := self.prompt(body)):
            self.method = self._adapter.METHOD
            return self._shows(prompt, text, with_text(body, index, text, ""))
        pairs = ((text, text + ADDED), (f"First, {text}", f"Next, {text}{ADDED}"))
        least = len(text.split()) // 2
        return self._counted(body, lambda b, new: with_text(b, index, text, new), pairs, least)

    def marks_shown(self, body: JSON, parts: Sequence[Lengthen]) -> Sequence[bool | None]:
        """Whether each part is in the prompt that the server shows, or None if it shows none.

        A template may escape a part or write it anew, so each gets a plain word to look for.
        """
        marks = [f"hopreplay{number}mark" for number in range(len(parts))]
        marked = body
        for lengthen, mark in zip(parts, marks, strict=True):
            marked = lengthen(marked, f" {mark}")
        if not (self._adapter and self.prompt(body) and (prompt := self.prompt(marked))):
            return [None] * len(parts)
        self.method = self._adapter.METHOD
        return [bool(_count(mark, prompt)) for mark in marks]

    def is_counted(self, body: JSON, lengthen: Lengthen) -> bool | None:
        """Whether the count of the prompt's tokens grows with a part. None if it can't be told."""
        pairs = (("", ADDED), (" First.", f" Next.{ADDED}"))
        return self._counted(body, lengthen, pairs, least=1)

    def prompt(self, body: JSON) -> str | None:
        """Return the prompt of a request, or None if the server does not show it."""
        if self._adapter is None:
            return None
        requests = PromptRequests(
            self._generate, lambda route, each: self._post(self._beside(route), each)
        )
        return self._adapter.prompt(requests, for_one_token(body, self._dialect))

    def measure(self, body: JSON) -> Measure:
        exchange = self._generate(for_one_token(body, self._dialect))
        return Measure(exchange, read_reply(exchange, self._dialect).usage.prompt)

    def _counted(
        self, body: JSON, write: Lengthen, pairs: Sequence[tuple[str, str]], least: int
    ) -> bool | None:
        """Compare the counts with each pair of a short and a long text, until one pair tells.

        Some servers count only what their cache lacks. Two texts that begin differently are both
        new to it from the same place on.
        """
        for short, long in pairs:
            if (grows := self._grows(write(body, short), write(body, long), least)) is not None:
                self.method = COUNTED
                return grows
            if not self.measure(body).tokens:
                break
        return None

    def _grows(self, short: JSON, long: JSON, least: int) -> bool | None:
        """Whether `ADDED` is in the count of `long`. None if the counts can't be trusted.

        They can't if the server cuts the prompt to fit its context, or leaves a cached part out.
        `least` is the lowest count that could include the reasoning of `short`.
        """
        if not (fewer := self.measure(short).tokens) or not (more := self.measure(long).tokens):
            return None
        if more == fewer:
            counts = (self.measure(with_longer_prompt(short)).tokens or 0) > fewer
            return False if counts else None
        return True if more - fewer in _PLAUSIBLE and fewer > max(least, 1) else None

    def _shows(self, prompt: str, text: str, blank: JSON) -> bool | None:
        """Whether `text` is in `prompt`.

        If it may have come from elsewhere, it must occur more often there than in the prompt of
        `blank`, the same request without it.
        """
        found = _count(text, prompt)
        elsewhere = " ".join(leaf.text or "" for leaf in shapes.leaves(blank))
        if not found or (len(text.strip()) >= _DISTINCTIVE and not _count(text, elsewhere)):
            return bool(found)
        without = self.prompt(blank)
        return None if without is None else found > _count(text, without)

    def _generate(self, body: JSON) -> Exchange:
        url = self._dialect.route(self._base, body.get("model") or "", False)
        if self._extension:
            exchange = self._post(url, body | {self._extension: True})
            if not (exchange.status in (400, 422) and self._extension in exchange.response):
                return exchange
            self._extension = None
        return self._post(url, body)

    def _beside(self, route: str) -> str:
        return urls.beside(self._base, route)

    def _post(self, url: str, body: JSON) -> Exchange:
        request = json.dumps(body)
        if (url, request) not in self._answers:
            exchange = self._send(Exchange(url, request, request_headers=JSON_HEADERS))
            self.exchanges.append(replace(exchange, purpose="proof"))
            self._answers[url, request] = exchange
        return self._answers[url, request]


def _count(text: str, within: str) -> int:
    """Count `text` in `within`, however a template or tokenizer trims, escapes or spaces it."""

    def plain(words: str) -> str:
        return "".join(unicodedata.normalize("NFKC", words).split())

    return max(plain(within).count(plain(spelling)) for spelling in spellings(text))
