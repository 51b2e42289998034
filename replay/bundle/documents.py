"""Masks JSON: a body, a probe's messages or a scenario. Unknown text becomes a stand-in."""

import json
import re
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass

from replay.bundle.names import Names, is_name, is_refusal_word
from replay.bundle.stand_ins import StandIns
from replay.contracts import Rule
from replay.dialects import ALL_KEYS, DIALECTS
from replay.model import JSON
from replay.tracking.error_words import in_our_words
from replay.wire import shapes
from replay.wire.json_text import compact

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
        said += in_our_words(text[:_LONGEST])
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


_CHOICES = re.compile(
    r"(^|_)(type|kind|role|sender|author|object|status|effort|format|phase|display|include|mode"
    r"|behavior|keep|verbosity|preserves|without|order|history|stream)$"
    r"|(?i:reason|level|choice)$|^messageType$"
)
"""Keys whose values are words of the protocol."""
_SETTINGS = re.compile(
    r"max_\w*tokens|maxOutputTokens|budget_tokens|thinking(B|_b)udget|temperature|top_?[pkPK]|n"
)
_PAYLOADS = re.compile(r"(tool_)?(arguments|args|input)|metadata|const|default|enum|examples?")
"""Keys of objects in which the user chooses the keys as well as the values."""
_CONSTRAINTS = re.compile(
    r"(?P<least>min(imum|Length|Items|Properties)|exclusiveMinimum|multipleOf)"
    r"|(?P<most>max(imum|Length|Items|Properties)|exclusiveMaximum)"
    r"|required|enum|const|pattern|oneOf|not|if|contains|uniqueItems|propertyNames"
    r"|(additional|unevaluated|pattern)Properties|dependentRequired"
)
"""The keywords of a schema that stand-ins may break, though the real values did not."""
_BROKEN_BOUNDS: dict[str | None, int] = {"least": 99_999, "most": 0}
_RESULTS = ("content", "output", "result", "text")
_NAMED_BY_THE_USER = ("properties", "$defs", "definitions")
_OF_AN_ERROR = ("error", "message", "detail", "msg", "metadata", "raw", "type", "code", "param")
_KEYWORDS = re.compile("|".join(ALL_KEYS.keywords))
_HISTORIES = {dialect.history for dialect in DIALECTS.values()}
_MOST_VALUES = 12
"""A payload with more values than this becomes a single stand-in."""


class Masked(str):
    """A text that is already a stand-in."""


@dataclass(frozen=True)
class Documents:
    stand_in: StandIns
    names: Names
    refusal: Refusals
    dummies: Collection[str]
    """The signatures that vendors publish for a turn that has none."""
    counts: bool = False
    """Whether to keep token counts, which tell a text's length."""
    breached: Collection[str] = ()
    """The keywords of a schema that the findings are about."""
    inside: bool = False
    """Whether this is an app's own shape, which may keep a message as a string of JSON."""

    def mask(self, value: JSON, key: str = "") -> JSON:
        if isinstance(value, Masked | bool | None):
            return _plain(value)
        if key == "error":
            return self.error(value)
        if _is_the_users(key, value):
            return self.arguments(value) if isinstance(value, str) else self._payload(value)
        if isinstance(value, list):
            return [self.mask(each, "" if key in _HISTORIES else key) for each in value]
        if isinstance(value, dict):
            return self._mapping(value, key)
        return self._string(value, key) if isinstance(value, str) else self._number(value, key)

    def text(self, text: str) -> str:
        return text if text in self.dummies else self.stand_in(text)

    def arguments(self, text: str) -> str:
        inner = shapes.unpacked(text)
        if inner is text or text in self.stand_in.public:
            return self.text(text)
        return compact(self._payload(inner))

    def error(self, value: JSON) -> JSON:
        if isinstance(value, dict):
            return {self.names.key(name): self._member(each, name) for name, each in value.items()}
        if isinstance(value, list):
            return [self.error(each) for each in value[:3]]
        if not isinstance(value, str):
            return self.mask(value, "status")
        inner = shapes.unpacked(value)
        return self.refusal(value) if inner is value else compact(self.error(inner))

    def _member(self, value: JSON, key: str) -> JSON:
        """Mask one member of an error. An unknown member may echo the request."""
        if key in _OF_AN_ERROR:
            return self.error(value)
        return self.mask(value, key) if key in ("status", "object") else self._payload(value)

    def _mapping(self, value: dict[str, JSON], key: str) -> JSON:
        if key in _NAMED_BY_THE_USER:
            return {self.text(name): self.mask(each) for name, each in value.items()}
        if key in ALL_KEYS.results and value.get("type") != "object":  # that is a schema
            return {self.names.key(name): self._payload(each) for name, each in value.items()}
        masked = {}
        for name, each in value.items():
            if not (constraint := _CONSTRAINTS.fullmatch(name)):
                known = self.inside or is_name(name)
                inner = self.mask(each, name) if known else self._payload(each)
                masked[self.names.key(name)] = inner
            elif name in self.stand_in.public:
                masked[name] = self.mask(each, name)
            elif any(keyword.startswith(name) for keyword in self.breached):
                masked[name] = _BROKEN_BOUNDS.get(constraint.lastgroup, self.mask(each, name))
        return masked

    def _string(self, text: str, key: str) -> str:
        if key in (*ALL_KEYS.model, "contract"):
            return self.names.name(text)
        if is_keyword(text, key):
            return text
        if key == "$ref":
            head, slash, name = text.rpartition("/")
            return f"#/{self.names.key(head.removeprefix('#/'))}{slash}{self.text(name)}"
        inner = shapes.unpacked(text) if self.inside and not shapes.is_state((key,)) else text
        if inner is not text and (key not in _RESULTS or _is_of_a_message(inner)):
            return compact(self.mask(inner))
        return self.text(text)

    def _number(self, value: float, key: str) -> float:
        small = value in range(100) and (key.endswith("index") or key == "version")
        status = key == "status" and value in range(100, 600)
        setting = _SETTINGS.fullmatch(key) and _is_round(value)
        if small or status or setting or _KEYWORDS.fullmatch(f"{key}={value}"):
            return value
        if re.search(r"(?i)tokens$|tokencount$|eval_count$", key) and not _SETTINGS.fullmatch(key):
            return value if self.counts and not self.inside else 0
        return 0 if key.startswith("created") else self.stand_in.number(value)

    def _payload(self, value: JSON) -> JSON:
        whole = self.breached or self.stand_in.public
        if whole or sum(1 for _ in values_in(value)) <= _MOST_VALUES:
            return self._unknown(value)
        token = self.stand_in.token(json.dumps(value, sort_keys=True))
        return [token] if isinstance(value, list) else {"masked": token}

    def _unknown(self, value: JSON) -> JSON:
        if isinstance(value, Masked | bool | None):
            return _plain(value)
        if isinstance(value, dict):
            return {self.text(key): self._unknown(each) for key, each in value.items()}
        if isinstance(value, list):
            return [self._unknown(each) for each in value]
        return self.text(value) if isinstance(value, str) else self.stand_in.number(value)


def is_keyword(text: str, key: str) -> bool:
    chosen = _CHOICES.search(key) and is_name(text)
    return bool(chosen or _KEYWORDS.fullmatch(f"{key}={text}"))


def _plain(value: JSON) -> JSON:
    return str(value) if isinstance(value, Masked) else value


def _is_the_users(key: str, value: JSON) -> bool:
    """Whether the value is the user's own data, such as arguments or a tool's result object."""
    if key in _RESULTS:
        return isinstance(value, dict) and not (_is_of_a_message(value) or _is_fragment(value))
    items = key in _HISTORIES and isinstance(value, list)
    # Bedrock ends a stream with an event of this name, which holds the token counts.
    counts = key == "metadata" and isinstance(value, dict) and value.keys() >= {"usage", "metrics"}
    return bool(_PAYLOADS.fullmatch(key)) and not (items or counts)


def _is_fragment(value: dict[str, JSON]) -> bool:
    return len(value) == 1 and all(isinstance(each, Masked) for each in value.values())


def _is_of_a_message(value: JSON) -> bool:
    if isinstance(value, list):
        return any(map(_is_of_a_message, value))
    if not isinstance(value, dict):
        return False
    value = value["message"] if isinstance(value.get("message"), dict) else value
    if len(value) == 1 and next(iter(value)) in ALL_KEYS.blocks:
        return True
    typed = any(is_keyword(str(value.get(key, "")), key) for key in ("role", "type", "kind"))
    return typed or any(key in shapes.LISTS or shapes.is_state((key,)) for key in value)


def _is_round(value: float) -> bool:
    """Whether a number is too round to identify anyone, such as 0.95, 16000 or 4096."""
    return -1 <= value < 2**20 and (
        float(f"{value:.2g}") == value or value in [2**n for n in range(20)]
    )


def values_in(value: JSON) -> Iterator[JSON]:
    yield value
    if isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from values_in(each)
