"""Finding credentials: in the environment, headers, URLs, JSON bodies and error text."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from urllib.parse import parse_qsl, unquote, urlencode, urlsplit, urlunsplit

from replay import limits
from replay.dialects import MALFORMED
from replay.errors import OverLimit
from replay.model import JSON, Exchange, Recording
from replay.redaction.literals import condensed

_ENDINGS = (
    *("key", "key_id", "token", "secret", "password", "passwd", "passphrase", "cookie", "jwt"),
    *("auth", "authorization", "credential", "credentials", "connection_string", "portkey-config"),
)
_LIKELY = re.compile(rf"(?i)({re.sub('[_-]', '[_-]?', '|'.join(_ENDINGS))}|sig)$")
"""Names that mean a credential in a setting, a header or a query."""
_HARMLESS = re.compile(
    r"(?i)(page|paging|next|continuation|pagination|cursor|sync)[_-]?token$"
    # These must be whole words, or `developer_token` would end in `per_token`.
    r"|((?<![a-z])|(?-i:(?<=[a-z])(?=[A-Z])))([be]os|pad|unk|stop|start(ing)?|end|max|per|skip|delta"
    r"|resum(e|ption)|continue|scroll|marker|offset|after|before|prev(ious)?|forward|backward"
    r"|idempotency)[_-]?token$"
    r"|(cache|idempotency|map|model|sort|partition|primary|public|routing|websocket)[_-]?key$"
)
_CERTAIN = (
    r"(?:(?:api|access|secret|private|subscription|virtual)[_-]?key|authorization|password|secret"
    r"|(?:access|refresh|id|auth|authorization|session|api|bearer|security|_ad)[_-]?token"
    r"|_credentials)"
)
"""Names that mean a credential anywhere, even in a conversation, where `token` or `key` may not."""
_IN_TRANSIT = re.compile(r"(?i)(^code|signature)$")
"""Names that mean a credential in a query or a header alone. In a body, a signature is state."""
_GRANTS = re.compile(r"((device_)?code|code_verifier|(client_)?assertion)$")
"""Names that mean a credential beside OAuth's `grant_type`."""
_FORM = re.compile(r"[\w.%\[\]-]+=[^\s]*\s*")
_WORD = re.compile(r"[a-z]{,11}")
"""A plain word, which a conversation is likely to use for other things too."""
_SETTINGS = re.compile(r"(?i)(headers|auth|authentication|credentials?)$")
_FIELD = re.compile(rf'(?i){_CERTAIN}"\s*:\s*"((?:[^"\\]|\\/)*)"')
_ASSIGNED = re.compile(
    r"""(?i)(?<![\w-])([\w-]+)\\?["']?\s*[=:]\s*b?\\?["']?(?:bearer |basic )?"""
    r"(?=([\w+/.~%-]{8,512}=*))"
)
_ISSUED = re.compile(r"(?:\b[Bb]earer +|\b(?=sk-|AIza|hf_|gsk_|xai-|eyJ))([\w+/.~-]{16,}=*)")
_URL = re.compile(r"""://[^\s"'\\<>]+""")
_URL_WITH_MORE = re.compile(r'://[^\s"?@]{0,2000}[?@]')
_NAME_ENDINGS = [
    re.compile(rf'{ending}"\s*:')
    for ending in {
        each.replace("_", joint) for each in (*_ENDINGS, "grant_type") for joint in ("_", "-", "")
    }
]
"""One pattern for each, since a search that begins with fixed text is many times quicker."""


@lru_cache(4096)
def is_secret_name(name: str) -> bool:
    return bool(_LIKELY.search(name)) and not _HARMLESS.search(name)


def is_certain_name(name: str) -> bool:
    """Whether the name means a credential wherever it stands, as `key` or `token` may not."""
    return bool(re.search(f"(?i){_CERTAIN}$", name))


def is_secret_parameter(name: str) -> bool:
    """Whether a query parameter or a header of this name holds a credential."""
    return is_secret_name(name) or bool(_IN_TRANSIT.search(name))


def named_secrets(variables: Iterable[tuple[str, str]]) -> set[str]:
    """Return the credentials in the variables whose names say that they hold one."""
    return {each for name, value in variables if is_secret_name(name) for each in _within(value)}


def ambient_secrets() -> set[str]:
    """Return the environment's keys, which an app may echo. Short ones are often plain words."""
    return {value for value in named_secrets(os.environ.items()) if len(value) >= 16}


def public_url(url: str) -> str:
    """Return the URL without its user, its password and the credentials in its query."""
    parts = urlsplit(url)
    query = [pair for pair in parse_qsl(parts.query) if not is_secret_parameter(pair[0])]
    host = parts.netloc.rpartition("@")[2]
    return urlunsplit(parts._replace(netloc=host, query=urlencode(query)))


def url_secrets(url: str) -> set[str]:
    parts = urlsplit(url)
    query = parse_qsl(parts.query.replace("+", "%2B"))  # a key may hold a plus, but no space
    return {*_parameter_secrets(query), unquote(parts.password or parts.username or "")}


def sent_secrets(exchange: Exchange) -> set[str]:
    """Return the credentials in a request's headers and URL."""
    return {*_parameter_secrets(exchange.request_headers.items()), *url_secrets(exchange.url)}


def secrets_in(exchanges: Iterable[Exchange]) -> set[str]:
    """Return the credentials in the exchanges' headers, URLs and bodies."""
    found: set[str] = set()
    for exchange in exchanges:
        found |= sent_secrets(exchange)
        found |= body_secrets(exchange.request) | body_secrets(exchange.response)
    return found


def recorded_secrets(recording: Recording) -> set[str]:
    """Return the credentials in a recording's traffic, in its scenario and in what hops showed."""
    shown = [each.messages for each in recording.snapshots]
    written = recording.scenario and recording.scenario.document
    return secrets_in(recording.exchanges) | data_secrets(shown) | data_secrets(written)


def data_secrets(data: JSON, *, settings: bool = True) -> set[str]:
    """Return the credentials in parsed JSON.

    Conversations, tools and log probabilities are lists in every wire format. So inside a list only
    a name that is certain counts, except under a key such as `headers`.
    """
    found: set[str] = set()
    waiting = [("", data, settings)]
    while waiting:
        name, value, settings = waiting.pop()
        if isinstance(value, dict):
            if settings and "grant_type" in value:
                found |= {v for k, v in value.items() if isinstance(v, str) and _GRANTS.match(k)}
            settings = settings or bool(_SETTINGS.search(name))
            waiting += ((str(key), each, settings) for key, each in value.items())
        elif isinstance(value, list):
            waiting += ((name, each, settings and not isinstance(each, dict)) for each in value)
        elif isinstance(value, str) and is_secret_name(name):
            if settings or (is_certain_name(name) and not _WORD.fullmatch(value)):
                found |= _within(value)
                if name.lower().endswith(("password", "secret")) and not value.startswith("{"):
                    found.add(value)  # its first word is no scheme, as `Bearer` is
        elif isinstance(value, str) and settings and "://" in value[:32]:
            found |= _secrets_in_urls(value)
    return found


def text_secrets(text: str) -> set[str]:
    """Return what looks like a credential in a program's output, such as `api_key='…'`."""
    named = (value for name, value in _ASSIGNED.findall(text) if is_secret_name(name))
    # In "missing key: reasoning_content" the value is a word. A credential has a digit.
    found = {each.rstrip(".") for each in (*named, *_ISSUED.findall(text))}
    return {each for each in found if re.search(r"\d", each)} | _secrets_in_urls(text)


def _secrets_in_urls(text: str) -> set[str]:
    found: set[str] = set()
    for url in _URL.findall(text):
        with suppress(ValueError):
            found |= url_secrets(f"http{url}")
    return found


def _parameter_secrets(pairs: Iterable[tuple[str, str]]) -> Iterator[str]:
    for name, value in pairs:
        if is_secret_parameter(name) or value.startswith("{"):
            yield from _within(value)


def _within(value: str) -> set[str]:
    """Return the secret parts of a credential: `Bearer KEY`, cookies, a PEM key or JSON."""
    value = value.strip()
    if isinstance(document := value.startswith("{") and _parsed(value), dict):
        return data_secrets(document)
    if plain := re.fullmatch(r"(?:[\w-]+ +)?(\S+)", value):
        return {plain[1]}
    return {value, *re.findall(r"[\w+/.~%-]{16,}=*", value)}


def body_secrets(body: str, *, settings: bool = True) -> set[str]:
    """Return the credentials in a JSON or form body. Without `settings`, only the certain ones."""
    if _FORM.fullmatch(body):  # a form writes a space as a plus, so both spellings count
        forms = (dict(parse_qsl(each)) for each in (body, body.replace("+", "%2B")))
        return {each for form in forms for each in data_secrets(form, settings=settings)}
    # Most bodies have none of the names, and seeing that is many times quicker than parsing.
    lowered = f"{condensed(body).lower()}:"
    if not any(each.search(lowered) for each in (*_NAME_ENDINGS, _URL_WITH_MORE)):
        return set()
    if (document := _parsed(body)) is not None:
        return data_secrets(document, settings=settings)
    return {each for value in _FIELD.findall(body) for each in _within(value.replace("\\/", "/"))}


def _parsed(text: str) -> JSON:
    try:
        return limits.loads(text)
    except (OverLimit, *MALFORMED):
        return None
