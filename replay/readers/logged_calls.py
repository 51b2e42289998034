"""The exchange for a call that a log shows only in part, in an unknown layout, or over a limit."""

import ast
import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from urllib.parse import urlsplit

from replay import limits
from replay.dialects import Dialect, dialect_at, dialect_of_request, error_body
from replay.errors import OverLimit
from replay.model import JSON, Exchange, Where
from replay.model.recording import Logged
from replay.readers.bodies import as_text, mapping
from replay.readers.records import Record
from replay.readers.times import as_iso, parse_time, time_in
from replay.tracking.exchanges import read_exchange

_LONGEST_ERROR = 20_000
_NUMBER = re.compile(
    r"(?i)(?:error|exception|status|code|http(?:/[\d.]+)?|failed with|response)"
    r"""[\s:="'(\[\\]{1,6}([45]\d\d)\b(?![.:]\d)"""
    r"|(?:^\W{0,4}|: (?=4\d\d (?:Bad Request|event:))|<(?=4\d\d> ))([45]\d\d)>? (?:- )?\(?[A-Z{`]"
)
_BARE_NUMBER = re.compile(r"(?:^|(?<!\S)[^\s_]*: )\(?([45]\d\d)\b(?![.,]\d)")
"""A number at the start or after a colon, unless it is a parameter's, as in `max_tokens: 500`."""
_NAMES = {
    r"Authentication(Error|Exception)|UnrecognizedClient|Incorrect API key|invalid x-api-key": 401,
    r"PermissionDeniedError|AccessDeniedException": 403,
    r"\bNotFoundError": 404,
    r"RateLimit(Error|Exception)|ThrottlingException|ResourceExhausted"
    r"|exceeded your current quota|Rate limit reached": 429,
    r"BadRequest(Error|Exception)|InvalidRequestError|invalid_request_error|ValidationException"
    r"|maximum context length|prompt is too long|credit balance is too low|API key not valid"
    r"|ContextWindowExceeded|INVALID_ARGUMENT": 400,
    r"InternalServerError|overloaded_error|ServiceUnavailable": 500,
}
_NAME = re.compile("|".join(_NAMES))
_ANY_API_ERROR = re.compile(r"AI_APICallError|\bAPI Error")
_INVALID = re.compile(r"(?i)bad ?request|invalid_request|invalid_?argument|invalid_encrypted")


def place(record: Record, time: JSON = None, request_id: JSON = None) -> Where:
    parsed = parse_time(time)
    name = request_id if request_id and isinstance(request_id, str) else None
    return Where(record.file, record.line, name, as_iso(parsed) if parsed else None)


def address(base: str, dialect: Dialect, model: JSON) -> str:
    """Return the dialect's route at the host of `base`, without any credential that it held."""
    route = urlsplit(dialect.route("", as_text(model) or "unknown", False)).path
    with suppress(ValueError):
        url = urlsplit(base)
        if url.hostname:
            folder = re.sub(
                r"/(chat/completions|messages|responses|(v1\w*/)?models/.*)/?$", "", url.path
            )
            return f"{url.scheme}://{url.netloc.rpartition('@')[2]}{folder.rstrip('/')}{route}"
    return route


def read_failure(error: str, status: JSON = None) -> tuple[int, str]:
    """Return the status and the body of a failure, from its text. The status is 0 if unknown."""
    error = error[:_LONGEST_ERROR]
    number = int(status) if re.fullmatch(r"[45]\d\d", str(status)) else status_of_error(error)
    body = _body_in(error)
    body = body if "error" in body else error_body(number, without_status(error, number))
    return number, json.dumps(body, default=str)


def unread(where: Where, why: str) -> Exchange:
    """Return a call to a model that can't be judged. `why` says what to capture instead."""
    return Exchange("/", "", 200, where=where, logged=Logged(unread=why))


def other_traffic(where: Where) -> Exchange:
    """Return what stands for a record that is known to be no conversation, such as an embedding."""
    return Exchange("/", "", where=where)


def cut_line(file: str | None, line: int) -> Exchange:
    """Return what stands for a log's last line if it is cut short, since it may hold a loss."""
    return unread(Where(file, line), f"line {line} of {file}, the last, is cut short")


def _body_in(error: str) -> dict[str, JSON]:
    """Return the object that an exception quotes, as JSON or as Python prints it."""
    quoted = error[error.find("{") : error.rfind("}") + 1]
    if body := mapping(quoted):
        return body
    with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        return mapping(json.dumps(ast.literal_eval(quoted)))
    return {}


def status_in(text: str) -> int:
    """Return the status of the error that running text prints, or 0 if it prints none."""
    return _number(_NUMBER, text) or _by_name(text) or (400 if _ANY_API_ERROR.search(text) else 0)


def status_of_error(error: str) -> int:
    """Return the status of a text that is known to be an error, or 0 if it does not tell."""
    status = _number(_NUMBER, error) or _number(_BARE_NUMBER, error) or _by_name(error)
    return status or (400 if _INVALID.search(error) else 0)


def without_status(error: str, status: int) -> str:
    """Return an error's words without the status, address and class that an SDK put before them."""
    printed = (
        rf"^.{{0,400}}?\[{status} [A-Za-z ]*\] "
        rf"|^(?:\w+\.)+\w+: {status} (?:[A-Z_]+\. )?"
        rf"|(?:^|\b(?:API )?Error(?: code)?: |\bHTTP ){status}(?![\w.,])[ :-]*"
    )
    return re.sub(printed, "", error, count=1).strip(" :") or error


def _number(pattern: re.Pattern[str], text: str) -> int:
    found = pattern.search(text)
    return int(found[1] or found[2]) if found else 0


def _by_name(text: str) -> int:
    found = _NAME.search(text)
    return next(s for names, s in _NAMES.items() if re.search(names, found[0])) if found else 0


_WHY = (
    "the line shows a call to a model, but has no body under a key that hopreplay knows. "
    "Log the bodies as `request` and `response`"
)
_ADDRESS = re.compile(r"(?:POST )?((?:https?:/)?/\S{1,2000})(?: HTTP/[\d.]+)?")
_QUOTED_BODY = re.compile(
    r"""["'](?:messages|contents|input)\\*["']: ?\[\s*\{\s*\\*["'](?:role|parts|content|type)\b"""
)
_ENCODED = re.compile(r"\s*(?:[\[{]\s*[\"'{]|data:|[\w+/=-]{100})")
_DEEPEST = 4


def unread_call(record: Record) -> Exchange | None:
    """Return an `unread` exchange if a record that has neither side still shows a call.

    It does if it holds a model's request, or a model's address with a status or some body.
    """
    line = record.data
    if not isinstance(line, dict) or "role" in line:  # that is one message of a saved history
        return None
    members = list(_members(line, _DEEPEST))
    posted = all(str(each).upper() == "POST" for key, each in line.items() if key == "method")
    at_a_model = posted and any(_is_address(each) for _, each in members)
    if not any(_is_request(e) or (at_a_model and _is_of_a_call(key, e)) for key, e in members):
        return None
    time = time_in(line)
    return unread(place(record, time and as_iso(time), line.get("request_id")), _WHY)


def _members(value: dict[str, JSON], depth: int) -> Iterator[tuple[str, JSON]]:
    for key, each in value.items():
        yield str(key), each
        if depth and isinstance(each, dict):
            yield from _members(each, depth - 1)


def _is_address(value: JSON) -> bool:
    with suppress(ValueError):
        found = isinstance(value, str) and _ADDRESS.fullmatch(value)
        return bool(found and dialect_at(found[1]))
    return False


def _is_request(value: JSON) -> bool:
    """An app's own copy of the messages names no model, and is no request."""
    if isinstance(value, str):
        return bool(_QUOTED_BODY.search(value))
    dialect = dialect_of_request(value)
    return bool(dialect and ("model" in value or "/models/" in dialect.route("", "m", False)))


def _is_of_a_call(key: str, value: JSON) -> bool:
    """Return whether a member is an HTTP status, or may be a body."""
    if "status" in key.lower():
        return bool(re.fullmatch(r"[1-5]\d\d", str(value)))
    if isinstance(value, str):
        return bool(_ENCODED.match(value)) and not _is_address(value)
    return isinstance(value, dict | list) and bool(value) and "header" not in key.lower()


ERRORS = (OverLimit, RecursionError)
"""What reading such a body raises."""


class _TooMuch(Logged):
    """Marks an exchange that is unread because of a limit."""


def as_unread(exchange: Exchange, error: BaseException) -> Exchange:
    """Return what stands for an exchange whose reading raised one of `ERRORS`."""
    why = str(error) if isinstance(error, OverLimit) else limits.TOO_DEEP
    return Exchange("/", "", 200, where=exchange.where, logged=_TooMuch(unread=why))


def readable(exchange: Exchange) -> Exchange:
    """Return the exchange, or an unread one in its place if it is over a limit."""
    try:
        read_exchange(exchange)
        if exchange.logged and exchange.logged.inbound:
            read_exchange(exchange.logged.inbound)
    except ERRORS as error:
        return as_unread(exchange, error)
    return exchange


def first_error(exchanges: Iterable[Exchange]) -> str | None:
    """Return the file, the line and the limit of the first exchange that was over one."""
    for each in exchanges:
        if isinstance(each.logged, _TooMuch):
            file, line = each.where.file, each.where.line or 1
            place = f"{file}:{line}" if line > 1 else file  # a document may be one long line
            return f"{place}: {each.logged.unread}"
    return None
