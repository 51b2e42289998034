"""Finding credentials: in the environment, headers, URLs, JSON bodies and free text."""

import json
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import pairwise
from urllib.parse import parse_qsl, unquote, urlencode, urlsplit, urlunsplit

from replay.dialects import MALFORMED, dialect_at
from replay.errors import OverLimit
from replay.model import JSON, Exchange, Recording
from replay.redaction import scanning
from replay.redaction.events import Literals, condensed, has_events, merged_texts
from replay.redaction.masks import MASK, SHORTEST, beside
from replay.redaction.scanning import looks_random
from replay.wire import json_text

_ENDINGS = (
    *("key", "key_id", "token", "secret", "password", "passwd", "passphrase", "cookie", "jwt"),
    *("auth", "authorization", "credential", "credentials", "connection_string", "portkey-config"),
)
_PASS = r"(?<![a-z])pass(code)?|(?-i:(?<=[a-z])Pass)|[_-]pwd"
_LIKELY = re.compile(rf"(?i)({re.sub('[_-]', '[_-]?', '|'.join(_ENDINGS))}|sig|{_PASS})$")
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
    r"(?:(?:api|access|secret|private|subscription|virtual|account|master)[_-]?key|authorization"
    r"|password|passwd|passphrase|secret"
    r"|(?:access|refresh|id|auth|authorization|session|api|bearer|security|_ad)[_-]?token"
    r"|_credentials)"
)
"""Names that mean a credential anywhere, even in a conversation, where `token` or `key` may not."""
_IN_TRANSIT = re.compile(r"(?i)(^(code|pwd?|psk)|access[_-]?code|signature)$")
"""Names that mean a credential in a query or a header alone. In a body, a signature is state."""
_GRANTS = re.compile(r"((device_)?code|code_verifier|(client_)?assertion)$")
"""Names that mean a credential beside OAuth's `grant_type`."""
_FORM = re.compile(r"[\w.%\[\]-]+=[^\s]*\s*")
_WORD = re.compile(r"[a-z]{,11}")
"""A plain word, which a conversation is likely to use for other things too."""
_PLACEHOLDER = re.compile(
    r"(?i)\$[{(].*|(?-i:\$[A-Z_]+)|[<{%].*[>}s%]|(sk-)?(your[ _-].*|x+|[.…]+)|\W+"
    r"|none|null|true|false|dummy|test|fake|empty|unused|not-needed|ollama|lm-studio|str(ing)?|password"
)
"""What a text has in place of a credential."""
_CODE = re.compile(r"[\w.]+[(\[].*|[A-Za-z_]\w*(\.[a-z_]\w*)+")
_PLAIN_HEADERS = re.compile(
    r"(?i)(accept(-\w+)?|content-\w+|user-agent|referer|title|beta|version|cache-control)$"
)
_VERSION = re.compile(r"v\d\w{,8}")
_SAYS_TOKEN = re.compile(r"(?i)^sk-|secret|(?<!access_)(?<!refresh_)token(?!s|iz)")
_BEFORE_A_NAME = re.compile(r"(models?|deployments|endpoints|projects)$")
_FLAG = re.compile(r"""(?<![\w-])(--[\w-]+)["',]{,2} ["']?([\w+/.~=-]{8,})""")
_SETTINGS = re.compile(r"(?i)(headers|auth|authentication|credentials?)$")
_FIELD = re.compile(rf'(?i){_CERTAIN}"\s*:\s*"((?:[^"\\]|\\/)*)"')
_ASSIGNED = re.compile(
    r"""(?i)(?<![\w-])([\w-]+)\\?["']?\s*[=:]\s*b?\\?["']?(?:bearer |basic )?"""
    r"(?=([\w+/.~%-]{8,512}=*))"
)
_ISSUED = re.compile(r"(?:\b[Bb]earer +|\b(?=sk-|AIza|hf_|gsk_|xai-|eyJ))([\w+/.~-]{16,}=*)")
_URL = re.compile(r"""://[^\s"'\\<>]+""")
_URL_WITH_MORE = re.compile(r'://(?:[^\s"?@:]++|:(?!//))*+[?@]')
_NAME_ENDINGS = {
    each.replace("_", joint)
    for each in (*_ENDINGS, "grant_type", "headers", "pass", "pwd")
    for joint in ("_", "-", "")
}
_NAME_BACKWARDS = re.compile(rf':\s*+"(?:{"|".join(each[::-1] for each in _NAME_ENDINGS)})')
"""Finds any of the names in one pass over the reversed text, since `re` skips ahead to a colon."""
_BETWEEN_ITEMS = re.compile(r'"\}, ?\{"')
"""Stands between two messages. No credential, with its name, is written across it."""
_MOST_ITEMS = 100_000
_LOGIN_FILE = "GOOGLE_APPLICATION_CREDENTIALS"
"""Despite its name it holds a path, whose words a report may well use."""


@lru_cache(4096)
def is_secret_name(name: str) -> bool:
    return bool(_LIKELY.search(name)) and not _HARMLESS.search(name)


def is_certain_name(name: str) -> bool:
    """Whether the name means a credential wherever it stands, as `key` or `token` may not."""
    return bool(re.search(f"(?i){_CERTAIN}$", name))


def is_password_name(name: str) -> bool:
    """Whether a query parameter or a variable of this name holds a credential, however short."""
    return is_certain_name(name) or bool(re.search(f"(?i)({_PASS}|^(?-i:pwd?))$", name))


def is_secret_parameter(name: str) -> bool:
    """Whether a query parameter or a header of this name holds a credential."""
    return is_secret_name(name) or bool(_IN_TRANSIT.search(name))


def named_secrets(variables: Iterable[tuple[str, str]]) -> set[str]:
    """Return the credentials in the variables whose names say that they hold one."""
    return {each for name, value in variables if is_secret_name(name) for each in _within(value)}


def ambient_secrets() -> set[str]:
    """Return the environment's keys, which an app may echo. Short ones are often plain words."""
    named = {name: os.environ.get(name, "") for name in filter(is_secret_name, os.environ)}
    if named.get(_LOGIN_FILE, "").startswith("/"):
        del named[_LOGIN_FILE]
    return {value for value in named_secrets(named.items()) if len(value) >= 16}


@lru_cache(256)
def public_url(url: str) -> str:
    """Return the URL without its user, its password and the credentials in its path and query."""
    parts = urlsplit(url)
    query = [pair for pair in parse_qsl(parts.query) if not is_secret_parameter(pair[0])]
    host = parts.netloc.rpartition("@")[2]
    tokens = _path_tokens(parts.path)
    path = "/".join("*" * SHORTEST if each in tokens else each for each in parts.path.split("/"))
    return urlunsplit(parts._replace(netloc=host, path=path, query=urlencode(query)))


def _path_tokens(path: str) -> set[str]:
    """Return the parts of a path that may be a token, but not a model's name or an object's id."""
    parts, found = path.split("/"), set()
    versions = [at for at, each in enumerate(parts) if _VERSION.fullmatch(each)]
    for at, (before, part) in enumerate(pairwise(parts), 1):
        is_id = versions and versions[-1] < at and before.endswith("s")  # as in /v1/files/ID
        if is_certain_name(kind := before.removesuffix("s")) or kind in ("key", "token"):
            secret = at not in versions and not _WORD.fullmatch(part)
        elif is_id or _BEFORE_A_NAME.search(before) or len(part) < SHORTEST:
            secret = False
        else:
            secret = looks_random(part) or bool(_SAYS_TOKEN.search(part))
        if secret and part:
            found.add(part)
    return found


def url_secrets(url: str) -> set[str]:
    """Return the credentials in an endpoint's URL."""
    return _login_and_query(url) | {*map(unquote, _path_tokens(urlsplit(url).path))}


def _login_and_query(url: str) -> set[str]:
    parts = urlsplit(url)
    query = parse_qsl(parts.query.replace("+", "%2B"))  # a key may hold a plus, but no space
    return {*_parameter_secrets(query), unquote(parts.password or parts.username or "")}


def sent_secrets(exchange: Exchange) -> set[str]:
    """Return the credentials in a request's headers and URL."""
    return {*_parameter_secrets(exchange.request_headers.items()), *_secrets_in_call(exchange.url)}


@lru_cache(256)
def _secrets_in_call(url: str) -> tuple[str, ...]:
    # In a call to some other service, only what comes before the version is no id.
    base = urlsplit(url).path if dialect_at(url) else urlsplit(url).path.rpartition("/v1")[0]
    in_path = map(unquote, _path_tokens(base))
    return (*_login_and_query(url), *in_path, *scanning.issued_keys(url))


class SecretSearch:
    """Searches one exchange after another, and passes over the history that each one repeats."""

    def __init__(self) -> None:
        self._searched: set[int] = set()

    def new_in(self, exchange: Exchange) -> set[str]:
        """Return the exchange's credentials, less some that an earlier call has returned."""
        found = sent_secrets(exchange) | body_secrets(exchange.response)
        request = exchange.request
        if has_events(request):
            return found | body_secrets(request)
        if len(self._searched) > _MOST_ITEMS:
            self._searched.clear()
        items = _BETWEEN_ITEMS.split(request)
        new = [each for each in items if hash(each) not in self._searched]
        self._searched.update(map(hash, new))
        part = '"},{"'.join(("", *new, "")) if len(items) > 1 else "".join(new)
        return found | _body_fields(request, part, settings=True) | _written_secrets(part)


def secrets_in(exchanges: Iterable[Exchange]) -> set[str]:
    """Return the credentials in the exchanges' headers, URLs and bodies."""
    return set().union(*map(SecretSearch().new_in, exchanges))


def recorded_secrets(recording: Recording) -> set[str]:
    """Return the credentials in a recording's traffic, in its scenario and in what hops showed."""
    shown = [each.messages for each in recording.snapshots]
    written = recording.scenario and recording.scenario.document
    return secrets_in(recording.exchanges).union(*map(data_secrets, filter(None, (shown, written))))


def data_secrets(data: JSON) -> set[str]:
    """Return the credentials in parsed JSON, and in its texts."""
    return _field_secrets(data) | _written_secrets(json.dumps(data, skipkeys=True, default=str))


def _field_secrets(data: JSON, *, settings: bool = True) -> set[str]:
    """Return the credentials that the names in parsed JSON give away.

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
            if name.lower().endswith("headers") and (settings or "_" in name):
                found |= {each for key in value for each in _header_secrets(str(key), value[key])}
            settings = settings or bool(_SETTINGS.search(name))
            waiting += ((str(key), each, settings) for key, each in value.items())
        elif isinstance(value, list):
            waiting += ((name, each, settings and not isinstance(each, dict)) for each in value)
        elif isinstance(value, str) and is_secret_name(name):
            if settings or (is_certain_name(name) and not _WORD.fullmatch(value)):
                found |= _within(value) | _short_secrets(name, value)
                if name.lower().endswith(("password", "secret")) and not value.startswith("{"):
                    found.add(value)  # its first word is no scheme, as `Bearer` is
        elif isinstance(value, str) and settings and "://" in value[:32]:
            found |= _secrets_in_urls(value)
    return found


def _header_secrets(name: str, value: JSON) -> set[str]:
    """Return a header's value. A gateway may take its key under any name."""
    if not isinstance(value, str) or _PLAIN_HEADERS.search(name):
        return set()
    is_key = looks_random(value) and not name.lower().endswith("id")
    return {beside(name, value), *(_within(value) if is_key else ())}


def _short_secrets(name: str, value: str) -> set[str]:
    """Return a credential that is too short to be masked wherever it appears."""
    short = {each for each in _within(value) if 0 < len(each) < SHORTEST}
    return {(_as_secret if is_password_name(name) else beside)(name, each) for each in short}


def _is_mixed(value: str) -> bool:
    return bool(re.search(r"\d", value) and re.search(r"[A-Za-z]", value))


def _written_secrets(text: str, *, output: bool = False) -> set[str]:
    """Return the credentials in a conversation's text, or in a program's `output`."""
    text = scanning.unescaped(text)
    logins = scanning.logins(text)
    found = set(scanning.issued_keys(text))
    found |= {user[3:] for user, _ in logins if len(user) > 20 and looks_random(user)}
    named = (each[:2] for each in scanning.assignments(text) if _is_credential(*each, output))
    for name, written in (*logins, *named):
        value = re.sub(r"(?i)^(bearer|basic|token) +", "", written)
        if value and not (_PLACEHOLDER.fullmatch(value) or MASK.search(value)):
            found.add(_as_secret(name, value))
    return found


def _as_secret(name: str, value: str) -> str:
    """Return the value as a secret to mask anywhere, as a whole word, or only beside its name."""
    if len(value) >= SHORTEST and (_is_mixed(value) or looks_random(value) or len(value) > 64):
        return value
    return beside("" if len(value) > 5 and _is_mixed(value) else name, value)


def _is_credential(name: str, value: str, form: str, output: bool) -> bool:
    """Whether an assignment gives a credential. The less its name says, the more its value must."""
    is_variable = form == "variable" and name.isupper()
    is_code = _CODE.fullmatch(value) and not (_is_mixed(value) and looks_random(value))
    if is_code and form != "quoted" and (value.endswith(("(", "[")) or not is_variable):
        return False
    is_long = len(value) >= 16 and looks_random(value) and " " not in value
    if form == "query":
        return is_password_name(name) or (is_secret_parameter(name) and is_long)
    if not is_secret_name(name):
        return False
    if is_variable:
        return is_password_name(name) or name.endswith(("_KEY", "TOKEN")) or is_long
    if is_certain_name(name) or (output and name.lower() != "key"):
        return form != "bare" or _is_mixed(value) or is_long
    # Under `key`, `token` or `row_key`, a long value is as likely to be an id.
    return is_long and (name.isupper() or not re.search(r"(?i)(key|key_?id|^token|sig)$", name))


def text_secrets(text: str) -> set[str]:
    """Return what looks like a credential in a program's output, such as `api_key='…'`."""
    pairs = (*_ASSIGNED.findall(text), *_FLAG.findall(text))
    named = (value for name, value in pairs if is_secret_name(name))
    # In "missing key: reasoning_content" the value is a word. A credential has a digit.
    found = {each.rstrip(".") for each in (*named, *_ISSUED.findall(text))}
    found = {each for each in found if re.search(r"\d", each)}
    return found | _secrets_in_urls(text) | _written_secrets(text, output=True)


def _secrets_in_urls(text: str) -> set[str]:
    found: set[str] = set()
    for url in _URL.findall(text):
        with suppress(ValueError):
            found |= sent_secrets(Exchange(f"http{url}", ""))
    return found


def _parameter_secrets(pairs: Iterable[tuple[str, str]]) -> Iterator[str]:
    for name, value in pairs:
        if is_secret_parameter(name) or value.startswith("{"):
            yield from _within(value)
            yield from _short_secrets(name, value) if is_password_name(name) else ()


def _within(value: str) -> set[str]:
    """Return the secret parts of a credential: `Bearer KEY`, cookies, a PEM key or JSON."""
    value = value.strip()
    if isinstance(document := value.startswith("{") and _parsed(value), dict):
        return _field_secrets(document)
    if plain := re.fullmatch(r"(?:[\w-]+ +)?(\S+)", value):
        return {plain[1]}
    return {value, *re.findall(r"[\w+/.~%-]{16,}=*", value)}


def body_secrets(body: str, *, settings: bool = True) -> set[str]:
    """Return the credentials in a body. Without `settings`, only the certain ones."""
    texts = [body]
    if has_events(body):
        texts = merged_texts(body) if _may_hold_a_secret(Literals(body)) else []
    return _body_fields(body, condensed(body), settings) | _written_secrets("\n".join(texts))


def _may_hold_a_secret(stream: Literals) -> bool:
    names = (stream.could_spell(each, ends_word=True) for each in scanning.NAME_ENDINGS)
    return any(names) or any(map(stream.could_spell, scanning.KEY_SIGNS))


def _body_fields(body: str, part: str, settings: bool) -> set[str]:
    """Return the credentials in a body's fields, unless `part` of it has no name of one."""
    if _FORM.fullmatch(body):  # a form writes a space as a plus, so both spellings count
        forms = (dict(parse_qsl(each)) for each in (body, body.replace("+", "%2B")))
        return {each for form in forms for each in _field_secrets(form, settings=settings)}
    # Most bodies have none of the names, and seeing that is many times quicker than parsing.
    if not (_NAME_BACKWARDS.search(f":{part.lower()[::-1]}") or _URL_WITH_MORE.search(part)):
        return set()
    if (document := _parsed(body)) is not None:
        return _field_secrets(document, settings=settings)
    return {each for value in _FIELD.findall(body) for each in _within(value.replace("\\/", "/"))}


def _parsed(text: str) -> JSON:
    try:
        return json_text.loads(text)
    except (OverLimit, *MALFORMED):
        return None
