"""One recorded request and its response, in any recorder's layout.

Recorders and logs differ in little but their names for the same few things.
"""

import base64
import json
from contextlib import suppress

import httpx

from replay.dialects import dialect_at, shapes, sse
from replay.dialects.sniffing import dialect_of_reply, dialect_of_request
from replay.model import JSON, Exchange

_REQUEST = ("request", "request_body", "requestBody", "req", "proxy_server_request", "body")
_RESPONSE = ("response", "response_body", "responseBody", "res", "resp")
_URL = ("uri", "url", "path", "endpoint")
_STATUS = ("status.code", "status_code", "statusCode", "code", "status")
_BODY = ("parsed_body", "body", "postData", "content", "json", "data")
_TEXT = ("string", "base64_string", "text")


def read_interaction(record: JSON) -> Exchange | None:
    """None for a record that holds no HTTP traffic."""
    if not isinstance(record, dict):
        return None
    if dialect_of_request(record):
        return _exchange({}, record, _first(record, _RESPONSE))
    request, response = _first(record, _REQUEST), _first(record, _RESPONSE)
    if request is None and response is None:
        return _exchange({}, None, record) if dialect_of_reply(record) else None
    return _exchange(record, request, response)


def read_stream(text: str) -> Exchange | None:
    return _exchange({}, None, text)


def _exchange(record: JSON, request: JSON, response: JSON) -> Exchange | None:
    sent, answer = _body(request), _body(response)
    urls = (_first(holder, _URL) for holder in (request, record))
    url = next((each for each in urls if isinstance(each, str)), "") or _route(sent, answer)
    if not url:
        return None
    given = (shapes.at(holder, key) for holder in (response, record) for key in _STATUS)
    status = next((int(each) for each in given if str(each).isdecimal()), None)
    if status is None and answer:
        status = 400 if shapes.at(answer, "error") else 200
    method = str(shapes.at(request, "method") or "POST").upper()
    return Exchange(
        url,
        sent,
        status or 0,
        answer,
        "" if method == "POST" and not sent and answer and dialect_at(url) else method,
        _headers(request),
        _headers(response),
    )


def _route(sent: str, answer: str) -> str:
    """A path with no host, which says no more than the dialect does."""
    body = shapes.unpacked(sent)
    dialect = dialect_of_request(body)
    if not sent:
        with suppress(ValueError):
            events = list(sse.documents(answer)) if sse.is_stream(answer) else json.loads(answer)
            dialect = dialect_of_reply(events)
    model = shapes.at(body, "model") or shapes.at(answer, "modelVersion") or ""
    return dialect.route("", str(model), sse.is_stream(answer)) if dialect else ""


def _first(holder: JSON, keys: tuple[str, ...]) -> JSON:
    found = (holder.get(key) for key in keys) if isinstance(holder, dict) else ()
    return next((each for each in found if each is not None), None)


def _headers(side: JSON) -> dict[str, str]:
    given = side.get("headers") if isinstance(side, dict) else None
    if isinstance(given, list):
        given = {each.get("name"): each.get("value") for each in given if isinstance(each, dict)}
    return {
        str(name).lower(): ", ".join(map(_text, value if isinstance(value, list) else [value]))
        for name, value in (given.items() if isinstance(given, dict) else ())
    }


def _body(side: JSON) -> str:
    """A log may give the body itself where a recorder gives an envelope."""
    envelope = isinstance(side, dict) and not (dialect_of_request(side) or dialect_of_reply(side))
    if not envelope or ("error" in side.keys() - {*_BODY} and side["error"]):
        return _text(side)
    body = _first(side, _BODY)
    if (
        isinstance(body, dict)
        and body.keys() & {*_TEXT, "encoding", "mimeType"}
        and not side.get("parsed_body")
    ):
        encoded = "base64_string" in body or body.get("encoding") == "base64"
        body = _first(body, _TEXT)
        body = base64.b64decode(body) if encoded and body else body
    if isinstance(body, bytes):
        encoding = _headers(side).get("content-encoding") or "gzip"
        with suppress(httpx.DecodingError):  # some recorders decode it, and keep the header
            body = httpx.Response(200, content=body, headers={"content-encoding": encoding}).content
    return _text(body)


def _text(value: JSON) -> str:
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    return (
        value
        if isinstance(value, str)
        else ""
        if value is None
        else json.dumps(value, default=_text)
    )
