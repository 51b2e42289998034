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
from replay.readers.error_status import status_of_error, without_status
from replay.readers.records import Record
from replay.readers.times import as_iso, parse_time

_LONGEST_ERROR = 20_000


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
