"""A recording with every text replaced by a stand-in, but for what is known to be safe."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from fnmatch import fnmatch
from itertools import accumulate, pairwise
from urllib.parse import unquote, urlsplit

from replay.analysis import Session
from replay.analysis.layers import layer_of
from replay.bundle import streams
from replay.bundle.bodies import compact, rewritten
from replay.bundle.stand_ins import StandIns
from replay.bundle.vocabulary import Vocabulary
from replay.config.scenarios import ScenarioFile, build
from replay.dialects import shapes, sse
from replay.model import JSON, Exchange, Hop, Message, Recording, Scenario, Snapshot

_CHOICES = re.compile(
    r"(?i)(^|_)(type|kind|role|sender|author|object|status|effort|format|phase|display|include|mode"
    r"|param|path|code|behavior|keep|verbosity|preserves|without|order|history|stream)$|reason$|level$|choice$"
)
"""Keys whose values are words of the protocol."""
_COUNTS = re.compile(
    r"(?i)(index|tokens?|tokencount|budget|^code|^status|^sequence_number|^temperature|^top_?[pk]|^n|^version)$"
)
_THEIRS = re.compile(r"(tool_)?(arguments|args|input)|metadata|const|default|enum|examples?")
"""Keys under which the user chooses even the keys."""
_NAMED_BY_THEM = ("properties", "$defs", "definitions")
_FACTS = re.compile(r"v?\d{1,3}(\.\d{1,3}){1,3}|sha256:[0-9a-f]{16,64}")


def masked(session: Session, vocabulary: Vocabulary) -> tuple[Recording, Callable[[str], str]]:
    """The masked recording, and what gives a hop's name in it."""
    recording, masker = session.recording, Masker(session, vocabulary)

    def hop(each: Hop) -> Hop:
        """Its name may be all that told its layer."""
        layer = each.layer or layer_of(each.name, session.hops)
        known = None if layer in ("unknown", "messages", "parameters", "endpoint") else layer
        return Hop(masker.name(each.name), each.tap, known)

    def scenario(played: Scenario) -> Scenario:
        spec = ScenarioFile.model_validate(masker.data(played.document))
        return build(masker.name(played.name), spec, played.stream)

    def proof_names(names: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(map(masker.key, names))

    return replace(
        recording,
        provenance=masker.facts(recording.provenance),
        exchanges=tuple(map(masker.exchange, recording.exchanges)),
        snapshots=tuple(
            Snapshot(masker.name(each.hop), masker.data(each.messages, inside=True), each.at)
            for each in recording.snapshots
        ),
        hops=tuple(map(hop, recording.hops)),
        entry=masker.name(recording.entry),
        proofs=tuple(replace(each, names=proof_names(each.names)) for each in recording.proofs),
        scenario=recording.scenario and scenario(recording.scenario),
        masked=True,
    ), masker.name


class Masker:
    def __init__(self, session: Session, vocabulary: Vocabulary) -> None:
        self._known = vocabulary
        replies = [leg.reply.message for journey in session.journeys for leg in journey.legs]
        answers = [turn.message for turn in session.ledger.turns]
        issued = {message.text: False for message in answers if message.text}
        issued |= {t: v.opaque for each in answers for v in each.state for t in v.texts if t}
        sent = [m for j in session.journeys for leg in j.legs for m in leg.request.messages]
        shown = [
            m for each in session.recording.snapshots for m in shapes.read_messages(each.messages)
        ]
        slots = (text for each in (*replies, *sent, *shown) if each for text in _in_slots(each))
        self._stand_in = StandIns(issued, slots)

    def text(self, text: str) -> str:
        return text if text in self._known.literals and len(text) > 16 else self._stand_in(text)

    def name(self, name: str) -> str:
        """A model, a hop, a flag or a path: part by part."""
        if self._known.has_name(name) or name in self._known.literals:
            return name
        return re.sub(r"[^-/:@= ]+", lambda part: self._word(part[0]), name)

    def _word(self, word: str) -> str:
        safe = self._known.has_name(word) and not re.fullmatch(r"\d\d+|\d+(\.\d+){2,}", word)
        return word if safe else self._stand_in.token(word)

    def key(self, key: str) -> str:
        if self._known.has_name(key):
            return key
        return "reasoning_" * shapes.is_state((key,)) + self._stand_in.token(key)

    def data(self, value: JSON, key: str = "", *, inside: bool = False) -> JSON:
        """`inside` is for an app's own shapes, which may keep a message as a string of JSON."""
        if isinstance(value, _Done):
            return str(value)
        if _THEIRS.fullmatch(key) and not (key == "input" and isinstance(value, list)):
            return self.arguments(value) if isinstance(value, str) else self._theirs(value)
        if isinstance(value, list):
            return [self.data(each, "" if key == "input" else key, inside=inside) for each in value]
        if isinstance(value, dict):
            return self._mapping(value, key, inside)
        if isinstance(value, str):
            return self._string(value, key, inside)
        counted = _COUNTS.search(key) and not inside and self._known.has_name(key)
        if isinstance(value, bool | None) or (
            counted and (key not in ("code", "status") or value < 600)
        ):
            return value
        return 0 if key.startswith("created") else self._stand_in.number(value)

    def _mapping(self, value: dict[str, JSON], key: str, inside: bool) -> JSON:
        if key in _NAMED_BY_THEM:
            return {self._stand_in(name): self.data(each) for name, each in value.items()}
        if key in ("functionResponse", "function_response"):
            return {self.key(name): self._theirs(each) for name, each in value.items()}
        if key == "error":
            return self.error(value)
        return {
            self.key(name): self.data(each, name, inside=inside)
            if inside or self._known.has_name(name)
            else self._theirs(each)
            for name, each in value.items()
        }

    def _string(self, text: str, key: str, inside: bool) -> str:
        if key in ("model", "modelVersion"):
            return self.name(text)
        if _CHOICES.search(key) and self._known.has_name(text):
            return text
        if key == "summary" and text in ("auto", "concise", "detailed"):
            return text
        if key == "error":
            return str(self.error(text))
        if key == "$ref":
            head, slash, name = text.rpartition("/")
            return f"#/{self.key(head.removeprefix('#/'))}{slash}{self._stand_in(name)}"
        if inside and (inner := shapes.unpacked(text)) is not text and not shapes.is_state((key,)):
            return compact(self.data(inner, inside=True))
        return self.text(text)

    def arguments(self, text: str) -> str:
        inner = shapes.unpacked(text)
        return self._stand_in(text) if inner is text else compact(self._theirs(inner))

    def _theirs(self, value: JSON) -> JSON:
        if isinstance(value, _Done):
            return str(value)
        if isinstance(value, dict):
            return {self._stand_in(key): self._theirs(value[key]) for key in sorted(value)}
        if isinstance(value, list):
            return [self._theirs(each) for each in value]
        if isinstance(value, bool | None):
            return value
        return self._stand_in(value) if isinstance(value, str) else self._stand_in.number(value)

    def error(self, value: JSON, key: str = "") -> JSON:
        """A refusal keeps the words that endpoints use. Whatever it echoes is lost with the rest."""
        if isinstance(value, dict):
            return {self.key(name): self.error(each, name) for name, each in value.items()}
        if isinstance(value, list):
            return [self.error(each, key) for each in value]
        if not isinstance(value, str):
            return self.data(value, key)
        if (inner := shapes.unpacked(value)) is not value:
            return compact(self.error(inner))
        words = re.sub(
            r"""[^\s`'",():;]+""",
            lambda word: word[0] if self._known.has_word(word[0]) else "…",
            self._stand_in.without_echoes(value[:2000]),
        )
        return re.sub(r"…(\W*…)+", "…", words)

    def facts(self, value: JSON) -> JSON:
        if isinstance(value, dict):
            return {self.key(key): self.facts(each) for key, each in value.items()}
        if isinstance(value, list):
            return [self.facts(each) for each in value]
        if not isinstance(value, str):
            return self.data(value, "version")
        if "://" in value:
            return self.url(value)
        return " ".join(
            w if _FACTS.fullmatch(w) and w.count(".") < 3 else self.name(w)
            for w in value.split(" ")
        )

    def url(self, url: str) -> str:
        parts = urlsplit(url)
        host = parts.netloc.lower()
        public = next((each for each in self._known.hosts if fnmatch(host, each)), None)
        if host:
            token = self._stand_in.token(parts.hostname).replace("_", "-")
            local = parts.hostname in ("127.0.0.1", "localhost", "::1")
            host = (
                public.replace("*", token)
                if public
                else "localhost"
                if local
                else f"{token}.invalid"
            )
        scheme = "http" if parts.scheme == "http" else "https"
        path = "/".join(map(self.name, unquote(parts.path).split("/")))
        return f"{scheme}://{host}" * bool(host) + path + "?alt=sse" * ("alt=sse" in parts.query)

    def exchange(self, exchange: Exchange) -> Exchange:
        request = rewritten(exchange.request, self.data, self.data)
        reply = self.data if exchange.ok else self.error
        response = rewritten(exchange.response, reply, self._events if exchange.ok else self.error)
        kind = "text/event-stream" if sse.is_stream(exchange.response) else "application/json"
        return replace(
            exchange,
            url=self.url(exchange.url),
            request=request or "",
            response=self.error(exchange.response) if response is None else response,
            method=exchange.method and "POST",
            request_headers={"content-type": "application/json"},
            response_headers={"content-type": kind},
            hop=self.name(exchange.hop),
            chunks=(),
        )

    def _events(self, events: list[JSON]) -> list[JSON]:
        """Each text is masked whole, and dealt out over the events that carried it."""
        for run in streams.runs(events):
            text = "".join(fragment.text for fragment in run)
            whole = self.arguments(text) if run[0].is_arguments else self.text(text)
            used = list(accumulate(bool(fragment.text) for fragment in run))
            ends = [len(whole) * count // max(used[-1], 1) for count in used]
            for fragment, (start, end) in zip(run, pairwise([0, *ends]), strict=True):
                fragment.holder[fragment.key] = _Done(whole[start:end])
        return [
            self.error(each) if shapes.at(each, "type") == "error" else self.data(each)
            for each in events
        ]


class _Done(str):
    """A text that is already masked."""


def _in_slots(message: Message) -> Iterator[str]:
    """The texts that may be an issued value, or what is left of one."""
    yield from (value.text for value in message.state if value.text)
    for path, text in (
        shapes.leaves(message.raw) if message.role in ("assistant", "unknown") else ()
    ):
        if (
            text
            and not _CHOICES.search(path[-1])
            and not re.search(r"(?i)name$|arg|call", " ".join(path[-1:]))
        ):
            if shapes.is_state(path) or len(text) >= 8:
                yield text
