"""The parts of an exchange, for logs that keep a library's call and not the HTTP traffic."""

import ast
import json
import re
from contextlib import suppress
from urllib.parse import urlsplit

from replay.dialects import Dialect, error_body
from replay.model import JSON, Exchange, Where
from replay.model.recording import Logged
from replay.readers.bodies import as_text, mapping
from replay.readers.records import Record
from replay.readers.times import as_iso, parse_time

_LONGEST_ERROR = 20_000
_NUMBER = re.compile(
    r"(?i)(?:error|exception|status|code|http(?:/[\d.]+)?|failed with|response)"
    r"""[\s:="'(\[\\]{1,6}([45]\d\d)\b(?![.:]\d)|^\W{0,4}([45]\d\d) [A-Z{]"""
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


def is_local(url: str) -> bool:
    """Return whether the host is this machine, and so says nothing of whose endpoint it is."""
    return bool(re.match(r"\w+://(localhost|127\.[\d.]+|\[?::1\]?|)([:/]|$)", url))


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
    """Return an error's words without the status that an SDK printed before them."""
    printed = rf"(?:^|\b(?:API )?Error(?: code)?: |\bHTTP ){status}(?![\w.,])[ :-]*"
    return re.sub(printed, "", error, count=1).strip(" :") or error


def _number(pattern: re.Pattern[str], text: str) -> int:
    found = pattern.search(text)
    return int(found[1] or found[2]) if found else 0


def _by_name(text: str) -> int:
    found = _NAME.search(text)
    return next(s for names, s in _NAMES.items() if re.search(names, found[0])) if found else 0
