"""Asks an endpoint what is in the prompt that it builds from a request."""

import json
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from replay.dialects import MALFORMED, read_reply, shapes, urls
from replay.dialects.proof_requests import DIALECT, emptied, for_one_token, with_longer_prompt
from replay.model import JSON, Exchange

TOKEN_IDS = "return_token_ids"
"""The parameter that makes vLLM return the prompt's token ids."""
_DISTINCTIVE = 24
"""A text shorter than this may be in the prompt by chance, as part of the template."""


class Measure(NamedTuple):
    exchange: Exchange
    tokens: int | None = None
    prompt: str | None = None


class Prover:
    """Measures the prompts of requests, generating one token for each."""

    def __init__(
        self, send: Callable[[Exchange], Exchange], base: str, *, token_ids: bool = False
    ) -> None:
        """`token_ids` asks for vLLM's extension, which a hosted API may refuse."""
        self._send, self._base, self._token_ids = send, base, token_ids
        self._measured: dict[str, Measure] = {}
        self.exchanges: list[Exchange] = []
        self.method = "unavailable"

    def reaches(self, body: JSON, index: int, text: str) -> bool | None:
        """Whether `text`, in message `index`, is in the prompt. None if that can't be told."""
        whole = self.measure(body)
        blank = emptied(body, index, text)
        if whole.prompt is not None:
            self.method = "token ids"
            return self._shows(whole.prompt, text, blank)
        if not whole.tokens or not (fewer := self.measure(blank).tokens) or fewer > whole.tokens:
            return None
        if fewer == whole.tokens and not self._counts(body, whole.tokens):
            return None
        self.method = "prompt_tokens"
        return fewer < whole.tokens

    def measure(self, body: JSON) -> Measure:
        brief = for_one_token(body)
        if not self._token_ids:
            return self._once(brief)
        extended = self._once(brief | {TOKEN_IDS: True})
        if _is_about(extended.exchange, TOKEN_IDS):
            self._token_ids = False
            return self._once(brief)
        return extended

    def _once(self, body: JSON) -> Measure:
        request = json.dumps(body)
        if request not in self._measured:
            self._measured[request] = self._measure(request, body.get("model"))
        return self._measured[request]

    def _measure(self, request: str, model: str | None) -> Measure:
        exchange = self._post(DIALECT.route(self._base, model or "", False), request)
        reply, prompt = read_reply(exchange, DIALECT), None
        if ids := shapes.at(reply.body, "prompt_token_ids"):
            # Not /tokenize: it parses messages apart from the chat route, and drops other names.
            asked = json.dumps({"model": model, "tokens": ids})
            answer = self._post(urls.beside(self._base, "/detokenize"), asked)
            with suppress(*MALFORMED):
                prompt = json.loads(answer.response)["prompt"].strip() or None
        return Measure(exchange, reply.usage.prompt, prompt)

    def _shows(self, prompt: str, text: str, blank: JSON) -> bool | None:
        """Whether `text` is in `prompt`.

        If it may have come from elsewhere, it must occur more often there than in the prompt of
        `blank`, the same request without it.
        """
        found = _count(text, prompt)
        elsewhere = " ".join(leaf.text or "" for leaf in shapes.leaves(blank))
        if not found or (len(text.strip()) >= _DISTINCTIVE and not _count(text, elsewhere)):
            return bool(found)
        without = self.measure(blank).prompt
        return None if without is None else found > _count(text, without)

    def _counts(self, body: JSON, tokens: int) -> bool:
        """Whether the endpoint really counts tokens: a longer prompt must give a higher count."""
        return (self.measure(with_longer_prompt(body)).tokens or 0) > tokens

    def _post(self, url: str, request: str) -> Exchange:
        headers = {"content-type": "application/json"}
        exchange = self._send(Exchange(url, request, request_headers=headers))
        self.exchanges.append(replace(exchange, purpose="proof"))
        return exchange


def _is_about(exchange: Exchange, parameter: str) -> bool:
    return exchange.status in (400, 422) and parameter in exchange.response


def _count(text: str, within: str) -> int:
    """Count `text` in `within`, however a template or tokenizer trims, escapes or spaces it."""

    def plain(words: str) -> str:
        return "".join(unicodedata.normalize("NFKC", words).split())

    spellings = {
        text,
        json.dumps(text.strip(), ensure_ascii=False)[1:-1],
        json.dumps(text.strip())[1:-1],
    }
    return max(plain(within).count(plain(spelling)) for spelling in spellings)
