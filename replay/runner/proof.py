"""Proof that a value reached the prompt. A 200 shows only that the request was well formed."""

import json
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from replay.analysis import Session
from replay.analysis.session import Journey
from replay.analysis.trials import NAMES
from replay.config.project import Target
from replay.dialects import DIALECTS, MALFORMED, read_reply, shapes, urls
from replay.model import JSON, Exchange, Message, Proof, Recording
from replay.runner.entry import Options

_GENERATING = ("stream", "stream_options", "n", "min_tokens")
"""They leave the prompt as it is. vLLM refuses a `min_tokens` above the one token asked for."""
_DISTINCTIVE = 24
"""Shorter text may be in the prompt by chance, among the template's own words."""
_SAMPLE = "These words stand in for a blank reasoning."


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
            return self._shows(whole.prompt, text, blank)
        if not whole.tokens or not (fewer := self.measure(blank).tokens) or fewer > whole.tokens:
            return None
        if fewer == whole.tokens and not self._counts(body, whole.tokens):
            return None
        self.method = "prompt_tokens"
        return fewer < whole.tokens

    def measure(self, body: JSON) -> Measure:
        limit = "max_completion_tokens" if "max_completion_tokens" in body else "max_tokens"
        plain = {key: body[key] for key in body if key not in _GENERATING}
        brief = plain | {limit: 1}
        if not self._token_ids:
            return self._once(brief)
        extended = self._once(brief | {"return_token_ids": True})
        if _is_about(extended.exchange, "return_token_ids"):
            self._token_ids = False
            return self._once(brief)
        return extended

    def _once(self, body: JSON) -> Measure:
        request = json.dumps(body)
        if request not in self._measured:
            self._measured[request] = self._measure(request, body.get("model"))
        return self._measured[request]

    def _measure(self, request: str, model: str | None) -> Measure:
        chat = DIALECTS["chat"]
        exchange = self._post(chat.route(self._base, model or "", False), request)
        reply = read_reply(exchange, chat).body or {}
        tokens, prompt = None, None
        with suppress(*MALFORMED):
            tokens = int(reply["usage"]["prompt_tokens"])
        if ids := reply.get("prompt_token_ids"):
            # Not /tokenize: it parses messages apart from the chat route, and drops other names.
            asked = json.dumps({"model": model, "tokens": ids})
            answer = self._post(urls.beside(self._base, "/detokenize"), asked)
            with suppress(*MALFORMED):
                prompt = json.loads(answer.response)["prompt"].strip() or None
        return Measure(exchange, tokens, prompt)

    def _shows(self, prompt: str, text: str, blank: JSON) -> bool | None:
        """Text that may have come from elsewhere must be rarer in the prompt that `blank` makes."""
        found = _count(text, prompt)
        elsewhere = " ".join(leaf.text or "" for leaf in shapes.leaves(blank))
        if not found or (len(text.strip()) >= _DISTINCTIVE and not _count(text, elsewhere)):
            return bool(found)
        without = self.measure(blank).prompt
        return None if without is None else found > _count(text, without)

    def _counts(self, body: JSON, tokens: int) -> bool:
        """An unchanged count means something only if a longer prompt would have changed it."""
        longer = [{"role": "system", "content": "One more sentence to count."}, *body["messages"]]
        return (self.measure(body | {"messages": longer}).tokens or 0) > tokens

    def _post(self, url: str, request: str) -> Exchange:
        headers = {"content-type": "application/json"}
        exchange = self._send(Exchange(url, request, request_headers=headers))
        self.exchanges.append(replace(exchange, purpose="proof"))
        return exchange


def wanted(target: Target, options: Options) -> bool | None:
    """The flag, else the entry's setting, else its upstream's. None if nobody said."""
    settings = (options.proof, target.entry.proof, target.served_by.entry.proof)
    return next((each for each in settings if each is not None), None)


def proved(session: Session, prover: Prover, *, required: bool = False) -> Recording:
    """The recording, with proof for the last request of each user turn."""
    recording = session.recording
    last = {each.place.turn: each for each in session.journeys if each.place and each.issued}
    if any(journey.last.request.dialect != "chat" for journey in last.values()):
        return replace(recording, proof="unavailable", proof_required=required)
    tried = [proof for journey in last.values() for proof in _proofs(journey, prover)]
    method = prover.method if all(tried) else "unavailable"
    tap = session.hops[-1].name
    evidence = (replace(exchange, hop=tap) for exchange in prover.exchanges)
    return replace(
        recording,
        exchanges=(*recording.exchanges, *evidence),
        proofs=tuple(filter(None, tried)),
        proof=method if tried else None,
        proof_required=required,
    )


def _proofs(journey: Journey, prover: Prover) -> Iterator[Proof | None]:
    """Earlier turns are left alone, since templates drop their reasoning on purpose."""
    for turn, held in journey.last.carried.items():
        texts = [value.text for value in turn.message.state if value.text is not None]
        if not (held.current and held.message and texts):
            continue
        text, index = max(texts, key=len), held.message.index or 0
        if not (names := _holders(held.message, text)):
            continue
        body = json.loads(journey.last.exchange.request)
        if not text.strip():  # it would leave no trace, but its name can still be tried
            text = _SAMPLE
            body = _edited(body, index, held.message.raw | dict.fromkeys(names, text))
        reached = prover.reaches(body, index, text)
        better = _better_name(prover, body, index, text, names) if reached is False else None
        yield None if reached is None else Proof(str(turn.place), names, reached, better)


def _is_about(exchange: Exchange, parameter: str) -> bool:
    return exchange.status in (400, 422) and parameter in exchange.response


def _holders(message: Message, text: str) -> tuple[str, ...]:
    """Known names come first, in the order in which the analysis lists them."""
    known = tuple(value.field for value in message.state if value.text == text)
    others = (name for name, value in message.raw.items() if value == text and name != "content")
    return known or tuple(others if text.strip() else ())


def _better_name(
    prover: Prover, body: JSON, index: int, text: str, sent: Sequence[str]
) -> str | None:
    for name in NAMES:
        bare = {k: v for k, v in body["messages"][index].items() if k not in (*sent, *NAMES)}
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
