"""Taking credentials out of a recording, before it is judged, shown or written."""

import json
import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from urllib.parse import parse_qsl, quote, unquote, urlencode, urlsplit, urlunsplit

from replay.dialects import MALFORMED, sse, surrogates
from replay.model import JSON, Exchange, Recording
from replay.redaction.literals import Literals, condensed

_SECRET_NAME = re.compile(r"(?i)(key|token|secret|password|authorization|cookie|credentials?|sig)$")
_NAME = (
    r"(?:api[_-]?key|authorization|password|secret|secret_access_key"
    r'|access_?token|refresh_?token|id_?token|auth_?token|authorization_?token|session_?token)"'
)
_FIELD = re.compile(rf'(?i)(?=[aiprs]){_NAME}\s*:\s*"((?:[^"\\]|\\/)*)"')
_KEPT_HEADERS = ("accept", "content-type", "user-agent", "retry-after")
_SHORTEST = 8
"""Anything shorter is a dummy such as `EMPTY`, and masking it would garble ordinary words."""


def is_secret_name(name: str) -> bool:
    return _SECRET_NAME.search(name) is not None


def named_secrets(variables: Iterable[tuple[str, str]]) -> set[str]:
    """The values of those variables or headers whose names say that they are credentials."""
    values = (value.split() for name, value in variables if is_secret_name(name))
    return {words[-1] for words in values if words}


def ambient_secrets() -> set[str]:
    """Keys in the environment, which an app may echo. Short ones are too often plain words."""
    return {value for value in named_secrets(os.environ.items()) if len(value) >= 16}


def public_url(url: str) -> str:
    parts = urlsplit(url)
    query = [pair for pair in parse_qsl(parts.query) if not is_secret_name(pair[0])]
    host = parts.netloc.rpartition("@")[2]
    return urlunsplit(parts._replace(netloc=host, query=urlencode(query)))


def url_secrets(url: str) -> set[str]:
    parts = urlsplit(url)
    return named_secrets(parse_qsl(parts.query)) | {unquote(parts.password or parts.username or "")}


def secrets_in(exchanges: Iterable[Exchange]) -> set[str]:
    found: set[str] = set()
    for exchange in exchanges:
        found |= named_secrets(exchange.request_headers.items()) | url_secrets(exchange.url)
    return found


def body_secrets(exchange: Exchange) -> set[str]:
    """Credentials in JSON fields, as a gateway takes them and a token endpoint issues them."""
    return _field_secrets((exchange.request, exchange.response))


def shown_secrets(recording: Recording) -> set[str]:
    """The same in what the hops showed: a row or a probe may hold the app's settings too."""
    return _field_secrets(json.dumps(each.messages) for each in recording.snapshots)


def _field_secrets(texts: Iterable[str]) -> set[str]:
    values = (value for text in texts for value in _fields(text))
    return {words[-1] for value in values if (words := value.replace("\\/", "/").split())}


def _fields(text: str) -> list[str]:
    """Nearly every text lacks the names, and that is many times quicker to see."""
    return _FIELD.findall(text) if re.search(_NAME, condensed(text).lower()) else []


def _spellings(secret: str) -> set[str]:
    """As it is, and as JSON and URLs escape it."""
    escaped = json.dumps(secret)[1:-1]
    quoted = (quote(os.fsencode(secret), safe) for safe in ("", "/"))
    return {secret, escaped, escaped.replace("/", "\\/"), *quoted}


class Redactor:
    """Masks keep their length, so a value that held a key still equals itself at every hop."""

    def __init__(self, secrets: Iterable[str]) -> None:
        real = (secret for secret in secrets if len(secret) >= _SHORTEST)
        spellings = {spelling for secret in real for spelling in _spellings(secret)}
        self._secrets = sorted(spellings, key=len, reverse=True)

    def text(self, text: str) -> str:
        for secret in self._secrets:
            text = text.replace(secret, "*" * len(secret))
        return text

    def data(self, value: JSON) -> JSON:
        return json.loads(self.text(json.dumps(value)))

    def recording(self, recording: Recording) -> Recording:
        exchanges = recording.exchanges
        if any(e.purpose == "proof" and self.text(e.request) != e.request for e in exchanges):
            # Token ids would spell the key, so only the proofs' conclusions are kept.
            exchanges = tuple(each for each in exchanges if each.purpose != "proof")
        return replace(
            recording,
            provenance=self.data(recording.provenance),
            exchanges=tuple(map(self.exchange, exchanges)),
            snapshots=tuple(
                replace(each, messages=self.data(each.messages)) for each in recording.snapshots
            ),
        )

    def exchange(self, exchange: Exchange) -> Exchange:
        def kept(headers: dict[str, str]) -> dict[str, str]:
            return {name: self.text(headers[name]) for name in _KEPT_HEADERS if name in headers}

        return replace(
            exchange,
            url=self.text(public_url(exchange.url)),
            request=self.text(exchange.request),
            response=self._across_events(self.text(exchange.response)),
            request_headers=kept(exchange.request_headers),
            response_headers=kept(exchange.response_headers),
        )

    def _across_events(self, body: str) -> str:
        """A key that a model repeats is spread over many events, and whole only when merged."""
        if not (self._secrets and sse.is_stream(body)):
            return body
        if not any(map(Literals(body).could_spell, self._secrets)):
            return body
        lines = body.split("\n")
        events: dict[int, JSON] = {}
        runs: dict[JSON, list[tuple[int, JSON, JSON]]] = defaultdict(list)
        for number, line in enumerate(lines):
            try:
                events[number] = json.loads(line.removeprefix("data:"))
            except MALFORMED:
                continue
            for path, owner, key in _strings(events[number], ()):
                runs[path].append((number, owner, key))
        for run in runs.values():
            merged = "".join(owner[key] for _, owner, key in run)
            masked, at = self.text(merged), 0
            for number, owner, key in run if masked != merged else ():
                piece = masked[at : (at := at + len(owner[key]))]
                if piece != owner[key]:
                    owner[key] = piece
                    lines[number] = surrogates.escaped(sse.event(events[number])).rstrip("\n")
        return "\n".join(lines)


def redacted(recording: Recording) -> Recording:
    """Without the keys of this environment, and those that its own requests were sent with."""
    return Redactor(ambient_secrets() | secrets_in(recording.exchanges)).recording(recording)


def _strings(value: JSON, path: tuple[str, ...]) -> Iterator[tuple[JSON, JSON, JSON]]:
    if isinstance(value, dict | list):
        for key, each in value.items() if isinstance(value, dict) else enumerate(value):
            here = (*path, key) if isinstance(key, str) else path
            yield from [(here, value, key)] if isinstance(each, str) else _strings(each, here)
