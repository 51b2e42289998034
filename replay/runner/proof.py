"""Proof that a value reached the prompt. A 200 shows only that the request was well formed."""

import json
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from replay.analysis import Session
from replay.analysis.session import Journey
from replay.dialects import DIALECTS, MALFORMED, read_reply, shapes, urls
from replay.model import JSON, Exchange, Message, Proof, Recording

_NAMES = ("reasoning", "reasoning_content")


class Measure(NamedTuple):
    exchange: Exchange
    tokens: int | None = None
    prompt: str | None = None


class Prover:
    """Asks an endpoint what a Chat Completions request becomes, generating one token each time."""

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
        blank = _edited(body, index, _without(body["messages"][index], text))
        if whole.prompt is not None:
            self.method = "token ids"
            elsewhere = " ".join(leaf.text or "" for leaf in shapes.leaves(blank))
            return _count(text, whole.prompt) > _count(text, elsewhere)
        if not whole.tokens or not (fewer := self.measure(blank).tokens):
            return None
        if fewer == whole.tokens and not self._counts(body, whole.tokens):
            return None
        self.method = "prompt_tokens"
        return fewer < whole.tokens

    def measure(self, body: JSON) -> Measure:
        limit = "max_completion_tokens" if "max_completion_tokens" in body else "max_tokens"
        plain = {key: body[key] for key in body if key not in ("stream", "stream_options")}
        extension = {"return_token_ids": True} if self._token_ids else {}
        text = json.dumps(plain | {limit: 1} | extension)
        if text not in self._measured:
            self._measured[text] = self._measure(text, body["model"])
        return self._measured[text]

    def _measure(self, request: str, model: str) -> Measure:
        chat = DIALECTS["chat"]
        exchange = self._post(chat.route(self._base, model, False), request)
        reply = read_reply(exchange, chat).body or {}
        tokens = (reply.get("usage") or {}).get("prompt_tokens")
        if ids := reply.get("prompt_token_ids"):
            # Not /tokenize: it parses messages apart from the chat route, and drops other names.
            asked = json.dumps({"model": model, "tokens": ids})
            answer = self._post(urls.beside(self._base, "/detokenize"), asked)
            try:
                return Measure(exchange, tokens, str(json.loads(answer.response)["prompt"]))
            except MALFORMED:
                pass
        return Measure(exchange, tokens)

    def _counts(self, body: JSON, tokens: int) -> bool:
        """An unchanged count means something only if a longer prompt would have changed it."""
        longer = [{"role": "system", "content": "One more sentence to count."}, *body["messages"]]
        return (self.measure(body | {"messages": longer}).tokens or 0) > tokens

    def _post(self, url: str, request: str) -> Exchange:
        headers = {"content-type": "application/json"}
        exchange = self._send(Exchange(url, request, request_headers=headers))
        self.exchanges.append(replace(exchange, purpose="proof"))
        return exchange


def proved(session: Session, prover: Prover) -> Recording:
    """The recording, with proof for the last request of each user turn."""
    recording = session.recording
    last = {
        journey.place.turn: journey
        for journey in session.journeys
        if journey.place and journey.issued and journey.last.request.dialect == "chat"
    }
    proofs = tuple(proof for journey in last.values() for proof in _proofs(journey, prover))
    tap = session.hops[-1].name
    evidence = (replace(exchange, hop=tap) for exchange in prover.exchanges)
    return replace(
        recording,
        exchanges=(*recording.exchanges, *evidence),
        proofs=proofs,
        proof=prover.method if prover.exchanges else None,
    )


def _proofs(journey: Journey, prover: Prover) -> Iterator[Proof]:
    """Earlier turns are left alone, since templates drop their reasoning on purpose."""
    body = json.loads(journey.last.exchange.request)
    for turn, held in journey.last.carried.items():
        text = max((value.text or "" for value in turn.message.state), key=len, default="")
        if held.current and held.message and text.strip():
            names = _holders(held.message, text)
            index = held.message.index or 0
            reached = prover.reaches(body, index, text) if names else None
            if reached is not None:
                better = None if reached else _better_name(prover, body, index, text, names)
                yield Proof(str(turn.place), names, reached, better)


def _holders(message: Message, text: str) -> tuple[str, ...]:
    return tuple(name for name, value in message.raw.items() if value == text and name != "content")


def _better_name(
    prover: Prover, body: JSON, index: int, text: str, sent: Sequence[str]
) -> str | None:
    for name in _NAMES:
        bare = {k: v for k, v in body["messages"][index].items() if k not in (*sent, *_NAMES)}
        renamed = bare | {name: text}
        if [name] != [*sent] and prover.reaches(_edited(body, index, renamed), index, text):
            return name
    return None


def _without(message: JSON, text: str) -> JSON:
    """Emptied, not removed: an endpoint that requires the field still takes `""`."""
    return {
        key: "" if value == text and key != "content" else value for key, value in message.items()
    }


def _edited(body: JSON, index: int, message: JSON) -> JSON:
    return body | {"messages": [*body["messages"][:index], message, *body["messages"][index + 1 :]]}


def _count(text: str, within: str) -> int:
    """Templates trim and escape, and tokenizers normalise. None of that is a loss."""

    def plain(words: str) -> str:
        return "".join(unicodedata.normalize("NFKC", words).split())

    spellings = {
        text,
        json.dumps(text.strip(), ensure_ascii=False)[1:-1],
        json.dumps(text.strip())[1:-1],
    }
    return max(plain(within).count(plain(spelling)) for spelling in spellings)
