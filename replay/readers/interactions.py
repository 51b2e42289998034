"""Recorded requests and their responses, in any recorder's or log's layout.

They differ in little but their names for the same few things.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import quote, urlsplit

from replay.dialects import (
    DIALECTS,
    dialect_at,
    dialect_of_request,
    dialect_of_response,
    read_request,
)
from replay.model import JSON, Exchange, Where
from replay.model.recording import Logged
from replay.readers import logged_calls
from replay.readers.bodies import KEYS, Inflater, RawBody, as_text, body_text, is_bare
from replay.readers.records import LOGGED, Record
from replay.readers.times import as_iso, time_in, time_of_response
from replay.redaction import credentials
from replay.wire import shapes, sse

REQUEST = ("request", "request_body", "requestBody", "req", "proxy_server_request", "params")
RESPONSE = ("response", "response_body", "responseBody", "res", "resp", "resp_body")
_URL = ("uri", "url", "path", "endpoint", "request_uri")
_REQUEST_LINE = re.compile(r"([A-Z]{3,7}) (\S+) HTTP/[\d.]+")
_STATUS = ("status_code", "statusCode", "code", "status")
_CODE = re.compile(r"[1-5]\d\d\b")
_IDS = ("custom_id", "request_id", "requestId", "req_id", "correlation_id", "id", "trace_id")
_OWN_IDS = ("request_id", "requestId", "req_id", "litellm_call_id", "custom_id")
_SENT_HEADERS = ("headers", "reqheaders", "request_headers")
_GOT_HEADERS = ("rawHeaders", "response_headers", "headers")
ENVELOPE = frozenset((*_URL, *_STATUS, *_SENT_HEADERS, *_GOT_HEADERS, "method", "scope"))
"""The keys that `envelope_of` reads."""
REQUEST_IDS = (*_OWN_IDS, "correlation_id", "id", "trace_id")
public_url = lru_cache(256)(credentials.public_url)
_ID_HEADERS = ("x-request-id", "request-id", "x-amzn-requestid", "apim-request-id")


@dataclass(slots=True)
class Side:
    """A request or a response, and the record that it was found in."""

    record: Record
    value: JSON

    def get(self, names: tuple[str, ...]) -> Iterator[JSON]:
        for holder in (self.value, self.record.data):
            if isinstance(holder, dict) and not holder.keys().isdisjoint(names):
                for name in names:
                    if (found := holder.get(name)) or found == 0:
                        yield found

    @property
    def url(self) -> str:
        return next((each for each in self.get(_URL) if isinstance(each, str)), "")

    @property
    def status(self) -> int:
        for each in self.get(_STATUS):
            if code := _CODE.match(str(each.get("code") if isinstance(each, dict) else each)):
                return int(code[0])
        return 0

    @property
    def ids(self) -> list[tuple[str, str]]:
        holders = [each for each in (self.value, self.record.data) if isinstance(each, dict)]
        given = [(name, each[name]) for name in _IDS for each in holders if name in each]
        return [(name, str(each)) for name, each in given if each or each == 0]

    def headers(self, *names: str) -> dict[str, str]:
        if (given := next(self.get(names), None)) is None:
            return {}
        pairs: Iterable[JSON] = given.items() if isinstance(given, dict) else ()
        if isinstance(given, list) and isinstance(given[0], str):
            pairs = zip(given[::2], given[1::2], strict=False)
        elif isinstance(given, list):
            named = ([e.get("name"), e.get("value")] if isinstance(e, dict) else e for e in given)
            pairs = (each for each in named if isinstance(each, list) and len(each) == 2)
        return {
            str(name).lower(): ", ".join(map(as_text, value if type(value) is list else [value]))
            for name, value in pairs
        }


def sides(found: Record, inflater: Inflater) -> tuple[Side | None, Side | None]:
    """Return the request and the response in a record, which may lack either or both."""
    record = found.data if isinstance(found.data, dict) else {}
    if isinstance(asked := record.get("request"), str) and (line := _REQUEST_LINE.fullmatch(asked)):
        return _of_an_access_log(found, *line.groups())
    request, response = (
        next((Side(found, record[name]) for name in names if record.get(name)), None)
        for names in (REQUEST, RESPONSE)
    )
    if request:
        return request, response
    rest = Side(found, {key: each for key, each in record.items() if key not in RESPONSE})
    text = body_text(rest.value, inflater)
    if dialect_of_request(shapes.unpacked(text)):
        return rest, response
    if response:
        # With an id, it may be the second half of an exchange whose request has its own line.
        return rest if rest.url and not rest.ids else None, response
    if rest.status >= 400 or dialect_of_response(text) or shapes.at(text, "error.message"):
        return None, rest
    sent = any(rest.get(KEYS)) and rest.url and not rest.status
    return rest if sent or (is_bare(record) and "model" in record) else None, None


def _of_an_access_log(found: Record, method: str, url: str) -> tuple[Side, Side]:
    """Return the sides of a web server's line. It has a status, with or without the bodies."""
    sent, got = (
        next(filter(None, map(found.data.get, names)), None) for names in (REQUEST[1:], RESPONSE)
    )
    return Side(found, {"method": method, "url": url, "body": sent}), Side(found, {"body": got})


class Envelope(NamedTuple):
    """What a record says of an exchange, apart from its bodies, its time and its id."""

    url: str
    method: str
    status: int
    sent: dict[str, str]
    got: dict[str, str]
    request_id: str | None
    """The id in its headers."""

    def around(
        self,
        request: str,
        response: str,
        file: str | None,
        line: int | None,
        time: datetime | None,
        ids: Iterable[tuple[str, JSON]],
    ) -> Exchange:
        """Return the exchange. `ids` has what the record gives under `REQUEST_IDS`, in order."""
        url, method, status, sent, got, request_id = self
        if response and not status:
            status = 400 if '"error"' in response and shapes.at(response, "error") else 200
        time = time or time_of_response(got, response)
        for name, each in ids:
            fits = name in _OWN_IDS or not (request_id or str(each).isdigit())
            if fits and each and isinstance(each, (str, int)):
                request_id = str(each)
                break
        where = Where(file, line, request_id, as_iso(time) if time else None)
        return Exchange(url, request, status, response, method, sent, got, where=where)


def envelope_of(request: Side, response: Side) -> Envelope:
    url, origin = request.url or response.url, str(request.record.data.get("scope"))  # nock's
    method = next(request.get(("method",)), None) or next(response.get(("method",)), "POST")
    sent, got = request.headers(*_SENT_HEADERS), response.headers(*_GOT_HEADERS)
    return Envelope(
        _address(origin + url if "://" in origin else url),
        str(method).upper().lstrip(":"),
        response.status,
        sent,
        got,
        next(filter(None, map((sent | got).get, _ID_HEADERS)), None),
    )


def exchange_of(request: Side | None, response: Side | None, inflater: Inflater) -> Exchange:
    record = next(side.record for side in (request, response) if side)
    request, response = request or Side(Record({}), None), response or Side(Record({}), None)
    time = time_in(record.data) or time_in(request.value) or time_in(response.record.data)
    holders = [each for each in (request.value, record.data) if isinstance(each, dict)]
    ids = [(name, each[name]) for name in REQUEST_IDS for each in holders if name in each]
    sent, got = body_text(request.value, inflater), body_text(response.value, inflater)
    exchange = envelope_of(request, response).around(sent, got, record.file, record.line, time, ids)
    told = record.data.get(LOGGED)
    return replace(exchange, logged=told) if isinstance(told, Logged) else exchange


@lru_cache(256)
def _address(url: str) -> str:
    """Return a URL that can be split, even if a filter left `[FILTERED]` for its host."""
    if "://" not in url and re.match(r"[^/]*[^\w/]", url):
        url = f"//{url}"
    try:
        urlsplit(url)
    except ValueError:
        return quote(url, safe=":/?&=@%", errors="replace")
    return url


def routed(exchange: Exchange, spoken: dict[str, str]) -> Exchange:
    """Return the exchange at its usual route, and with no method if only its answer can be read."""
    if exchange.method != "POST":
        return exchange
    try:
        request = read_request(exchange := at_usual_route(exchange, spoken))
    except logged_calls.ERRORS as error:
        return logged_calls.as_unread(exchange, error)
    if request and (request.messages or request.on_server):  # some dialects read `{}` too
        return exchange
    error_alone = exchange.status >= 400 and not exchange.request and exchange.url.startswith("/")
    answered = error_alone or dialect_of_response(exchange.response)
    return replace(exchange, method="") if answered else exchange


def at_usual_route(exchange: Exchange, spoken: dict[str, str]) -> Exchange:
    """Give a model's usual route to an exchange whose URL is missing, or is a gateway's own.

    There only an answer shows the dialect: many APIs take `messages`. `spoken` remembers it.
    """
    url = exchange.url
    if exchange.method != "POST" or dialect_at(url):
        return exchange
    dialect = dialect_of_response(exchange.response)
    if not (dialect or exchange.ok):
        dialect = DIALECTS.get(spoken.get(public_url(url), ""))
    if not (dialect or url):
        dialect = dialect_of_request(shapes.unpacked(exchange.request))
    if dialect is None:
        return exchange
    spoken[public_url(url)] = dialect.name
    body = RawBody.parse(exchange.request)
    answered_by = (shapes.at(exchange.response, key) for key in dialect.layout.model)
    model = shapes.at(body, "model") or next(filter(None, answered_by), "")
    route = urlsplit(dialect.route("", str(model), sse.is_stream(exchange.response)))
    return replace(exchange, url=urlsplit(url)._replace(path=route.path).geturl())
