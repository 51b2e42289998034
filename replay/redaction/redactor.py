"""Masking a set of secrets in texts, bodies, results and recordings."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, fields, is_dataclass, replace
from functools import cached_property, partial
from itertools import pairwise
from typing import Any, TypeVar

from replay.dialects import BEDROCK_ERROR_HEADER
from replay.model import Exchange, Finding, Recording, Result, Scenario
from replay.redaction.credentials import public_url, text_secrets
from replay.redaction.events import Literals, has_events, mask_across_events
from replay.redaction.masks import FILLERS, PADDING, SHORTEST, Secret, secret_for, unpadded

_T = TypeVar("_T")
_MANY = 100
"""With more secrets, as in a gateway's log, one pass over a text beats a search for each."""
KEPT_HEADERS = ("accept", "content-type", "user-agent", "retry-after", BEDROCK_ERROR_HEADER)
_DUMMIES = {
    *("placeholder", "anything", "localhost", "deepseek", "anthropic", "openrouter"),
    *("reasoning", "thinking", "signature", "assistant", "function", "messages"),
}
"""Values that are nobody's secret. Masking them would break addresses and wire formats."""
_SEPARATOR = re.compile(r"[\n,]|\\n")
_SHORT_TEXT = 1000
_OUR_WORDS = frozenset({"hop", "after", "masked_at", "entry", "file", "kind", "fix", "verdict"})
"""Fields that hold our terms or the user's names. A hop may be `postgres`, like its password."""


@dataclass(frozen=True)
class RedactedScenario(Scenario):
    """A scenario whose file holds a secret. It keeps that file's digest, which baselines have."""

    original_digest: str = ""

    @property
    def digest(self) -> str:
        return self.original_digest

    @classmethod
    def of(cls, masked: Scenario, digest: str) -> Scenario:
        parts = {each.name: getattr(masked, each.name) for each in fields(Scenario)}
        return cls(**parts, original_digest=digest)


class _Index:
    """Secrets by their clues: texts without which there is nothing of them to mask."""

    def __init__(self) -> None:
        self._all: list[Secret] = []
        self._by_clue: dict[str, list[Secret]] = defaultdict(list)
        self._by_ending: dict[str, list[str]] = defaultdict(list)
        """The clues by their last characters, in which a provider's keys differ."""
        self._lengths: set[int] = set()

    def add(self, secret: Secret, clues: Sequence[str]) -> None:
        if clues and len(self._all) <= _MANY:
            self._all = sorted([*self._all, secret], key=_longest_first)
        for clue in clues:
            if clue not in self._by_clue:
                self._by_ending[ending := clue[-SHORTEST:]].append(clue)
                self._lengths.add(len(ending))
            self._by_clue[clue].append(secret)

    def suspects(self, text: str) -> list[Secret]:
        """Return the secrets that the text may hold, in the order in which to mask them."""
        if len(self._all) <= _MANY:
            return self._all
        words = set(re.findall(r"[\w+/=.~-]+", text))
        endings = {
            word[at : at + length]
            for length in self._lengths
            for word in words
            for at in range(len(word) - length + 1)
        }
        clues = [clue for each in (*endings, "") for clue in self._by_ending.get(each, ())]
        return sorted({each for clue in clues for each in self._by_clue[clue]}, key=_longest_first)


class Redactor:
    """Masks secrets, each always in the same way, so that equal values stay equal."""

    def __init__(self, secrets: Iterable[str] = ()) -> None:
        self.known: set[str] = set()
        self._secrets: list[Secret] = []
        self._wholes, self._ends = _Index(), _Index()
        self._fillers_by_length: dict[int, dict[str, str]] = defaultdict(dict)
        self.add(secrets)

    def add(self, secrets: Iterable[str]) -> None:
        """Mask these too from now on."""
        new = {*secrets} - self.known - _DUMMIES
        self.known |= new
        found = [each for text in sorted(new) if (each := secret_for(text, self._next_filler))]
        for whole, start in pairwise(reversed(found)):
            start.match_filler(whole)
        for secret in found:
            self._wholes.add(secret, secret.whole_clues)
            self._ends.add(secret, secret.end_clues)
        self._secrets += found

    def _next_filler(self, secret: str) -> str:
        alike = self._fillers_by_length[len(secret)]
        return alike.setdefault(secret, FILLERS[len(alike) % len(FILLERS)])

    def text(self, text: str, padding: str = "") -> str:
        text = _masked(text, self._wholes, lambda secret, part: secret.mask_whole(part, padding))
        return _masked(text, self._ends, Secret.mask_ends)

    def output(self, text: str) -> str:
        """Mask a program's output or an error, which may show a key that is known nowhere else."""
        text = unpadded(self.text(text, PADDING), same_length=True)
        return unpadded(Redactor(text_secrets(text)).text(text, PADDING), same_length=True)

    def body(self, body: str) -> str:
        """Mask an HTTP body, in which a secret may be split over events."""
        if self._secrets and has_events(body):
            signs = (sign for each in self._secrets for sign in each.signs)
            if len(self._secrets) > _MANY or any(map(Literals(body).could_spell, signs)):
                body = mask_across_events(body, partial(self.text, padding=PADDING))
        return self.text(body)

    def data(self, value: _T) -> _T:
        """Return a copy with every text masked: of JSON, a result, or any other dataclass."""
        return self._copy(value) if self._secrets else value

    def _copy(self, value: Any) -> Any:
        if isinstance(value, str):
            return self.text(value)
        if isinstance(value, dict):
            return {self._copy(key): self._under(key, each) for key, each in value.items()}
        if type(value) in (list, tuple):
            return type(value)(map(self._copy, value))
        if is_dataclass(value) and not isinstance(value, type):
            names = (each.name for each in fields(value) if each.init)
            texts = {n: self._copy(getattr(value, n)) for n in names if n not in _OUR_WORDS}
            return replace(value, **texts)
        return value

    def _under(self, name: object, value: Any) -> Any:
        """Return a field's value masked. Some secrets are masked only beside their name."""
        lead = f"{name}="
        if isinstance(value, str) and (masked := self.text(lead + value)).startswith(lead):
            return masked.removeprefix(lead)
        return self._copy(value)

    def result(self, result: Result) -> Result:
        masked = self.data(result)
        if result.reason or result.coverage.unjudged or result.findings:
            masked = self._pieces.data(masked)
        reason = masked.reason and self.output(masked.reason)
        return replace(masked, scenario=result.scenario, reason=reason)

    def findings(self, findings: tuple[Finding, ...]) -> tuple[Finding, ...]:
        return self._pieces.data(self.data(findings)) if findings else findings

    @cached_property
    def _pieces(self) -> "Redactor":
        """A result quotes an error with its ids taken out, which can cut a key into pieces."""
        words = (word for each in self._secrets for word in re.findall(r"[\w-]+", each.value))
        return Redactor(word for word in words if re.search(r"\d", word))

    def exchange(self, exchange: Exchange) -> Exchange:
        """Return the exchange with its bodies masked, and with only a few harmless headers."""

        def kept(headers: dict[str, str]) -> dict[str, str]:
            return {name: self.text(headers[name]) for name in KEPT_HEADERS if name in headers}

        if (logged := exchange.logged) and logged.inbound:
            logged = replace(logged, inbound=self.exchange(logged.inbound))
        return replace(
            exchange,
            logged=logged,
            url=self.text(public_url(exchange.url)),
            request=self.text(exchange.request),
            response=self.body(exchange.response),
            raw_output=exchange.raw_output and self.text(exchange.raw_output),
            request_headers=kept(exchange.request_headers),
            response_headers=kept(exchange.response_headers),
        )

    def recording(self, recording: Recording) -> Recording:
        exchanges = recording.exchanges
        if any(e.purpose == "proof" and self.text(e.request) != e.request for e in exchanges):
            # Token ids would spell the key, so only the proofs' conclusions are kept.
            exchanges = tuple(each for each in exchanges if each.purpose != "proof")
        return replace(
            recording,
            exchanges=tuple(map(self.exchange, exchanges)),
            snapshots=self.data(recording.snapshots),
            scenario=recording.scenario and self._scenario(recording.scenario),
            provenance=self.data(recording.provenance),
            contract=self.data(recording.contract),
        )

    def _scenario(self, scenario: Scenario) -> Scenario:
        if self.data(scenario.document) == scenario.document:
            return scenario
        masked = replace(self.data(scenario), name=scenario.name)
        return RedactedScenario.of(masked, scenario.digest)


def _masked(text: str, index: _Index, mask: Callable[[Secret, str], str]) -> str:
    suspects = index.suspects(text)
    if len(suspects) > _MANY and len(text) > _SHORT_TEXT:
        # Each half of a long list of keys is searched only for its own.
        for secret in (each for each in suspects if _SEPARATOR.search(each.value)):
            text = mask(secret, text)
        if cut := _SEPARATOR.search(text, len(text) // 2, len(text) - 1):
            return _masked(text[: cut.end()], index, mask) + _masked(text[cut.end() :], index, mask)
    for secret in suspects:
        text = mask(secret, text)
    return text


def _longest_first(secret: Secret) -> tuple[int, str]:
    """One secret may hold another, and has to be masked before it."""
    return -len(secret.value), secret.value
