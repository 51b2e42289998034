"""Asks an endpoint what is in the prompt that it builds from a request."""

import json
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from replay.dialects import CHAT, PROVING, Dialect, read_reply, spellings
from replay.model import JSON, Exchange, Message, Value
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
_REFUSED = (400, 404, 422)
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
        self._send, self._base, self._dialect = send, base, dialect
        self.proving = PROVING[dialect.name]
        self._adapter = adapter if adapter and dialect.name in adapter.SHOWS else None
        self._extension = adapter.SHOWS.get(dialect.name) if adapter else None
        self._answers: dict[tuple[str, str], Exchange] = {}
        self.exchanges: list[Exchange] = []
        self.method = UNAVAILABLE

    @property
    def shows_prompts(self) -> bool:
        return self.method not in (COUNTED, UNAVAILABLE)

    def reaches(self, body: JSON, index: int, text: str) -> bool | None:
        """Whether `text`, in message `index`, is in the prompt. None if that can't be told."""
        with_text = self.proving.with_text
        if self._adapter and (prompt := self.prompt(body)):
            self.method = self._adapter.METHOD
            return self._shows(prompt, text, with_text(body, index, text, ""))
        pairs = ((text, text + ADDED), (f"First, {text}", f"Next, {text}{ADDED}"))
        least = len(text.split()) // 2
        return self._counted(body, lambda b, new: with_text(b, index, text, new), pairs, least)

    def sealed_value(self, body: JSON, turn: Message) -> Value | None:
        """Return a signature or encrypted value of `turn` that the endpoint really checks.

        Such an endpoint takes the reasoning from that value, and not from the text beside it.
        Servers of open models issue one only because the API has a place for it.
        """
        opaque = [value for value in turn.state if value.opaque and value.text]
        if not (opaque and self.proving.without_state) or self.prompt(body):
            return None
        value = max(opaque, key=lambda each: len(each.text or ""))
        text = value.text or ""
        forged = self.proving.with_text(body, turn.index or 0, text, text[::-1])
        is_checked = self.measure(body).tokens and self.measure(forged).exchange.status in _REFUSED
        return value if is_checked else None

    def state_is_counted(self, body: JSON, index: int) -> bool | None:
        """True if the prompt is shorter without a turn's state, or else None.

        An equal count shows no loss, since the model may have thought for no token at all.
        """
        assert self.proving.without_state
        fewer = self.measure(self.proving.without_state(body, index)).tokens
        if not (fewer and fewer < (self.measure(body).tokens or 0)):
            return None
        self.method = COUNTED
        return True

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
            self._dialect.name,
            self._generate,
            lambda route, each: self._post(self._beside(route), each),
        )
        return self._adapter.prompt(requests, self.proving.for_one_token(body))

    def measure(self, body: JSON) -> Measure:
        exchange = self._generate(self.proving.for_one_token(body))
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
            counts = (self.measure(self.proving.with_longer_prompt(short)).tokens or 0) > fewer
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
