"""Recorded requests and their responses, in any recorder's or log's layout.

They differ in little but their names for the same few things.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from hashlib import sha256
from urllib.parse import quote, urlsplit

from replay.dialects import Dialect, dialect_at, read_request, shapes, sse
from replay.dialects.sniffing import dialect_of_request, dialect_of_response
from replay.model import JSON, Exchange, Where
from replay.readers.bodies import KEYS, Inflater, as_text, body_text, is_bare
from replay.readers.records import Record
from replay.readers.times import as_iso, time_in, time_of_response

_REQUEST = ("request", "request_body", "requestBody", "req", "proxy_server_request", "params")
_RESPONSE = ("response", "response_body", "responseBody", "res", "resp")
_URL = ("uri", "url", "path", "endpoint")
_STATUS = ("status_code", "statusCode", "code", "status")
_IDS = ("custom_id", "request_id", "requestId", "req_id", "correlation_id", "id", "trace_id")
_ID_HEADERS = ("x-request-id", "request-id", "x-amzn-requestid", "apim-request-id")


@dataclass(slots=True)
class _Side:
    """A request or a response, and the record that it was found in."""

    record: Record
    value: JSON

    def get(self, names: tuple[str, ...]) -> Iterator[JSON]:
        for holder in (self.value, self.record.data):
            for name in names if isinstance(holder, dict) else ():
                if (found := holder.get(name)) or found == 0:
                    yield found

    @property
    def url(self) -> str:
        return next((each for each in self.get(_URL) if isinstance(each, str)), "")

    @property
    def status(self) -> int:
        given = (each.get("code") if isinstance(each, dict) else each for each in self.get(_STATUS))
        codes = (re.match(r"[1-5]\d\d\b", str(each)) for each in given)
        return next((int(code[0]) for code in codes if code), 0)

    @property
    def ids(self) -> list[tuple[str, str]]:
        return [(name, str(each)) for name in _IDS for each in self.get((name,))]

    def headers(self, *names: str) -> dict[str, str]:
        given = next(self.get(names), None)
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


def read_interactions(records: Iterable[Record]) -> list[Exchange]:
    """Return the exchanges in the order of their records, without what is no HTTP traffic."""
    spoken: dict[str, Dialect] = {}
    inflater = Inflater()
    pairs = _paired(records, Inflater())
    exchanges = (_routed(_exchange(one, other, inflater), spoken) for one, other in pairs)
    return [each for each in exchanges if each.url]


def without_copies(records: Iterable[Record]) -> Iterator[Record]:
    """Yield each record once. Half an exchange with no time and no id may rightly repeat."""
    seen: set[bytes] = set()
    for record in records:
        side = _Side(record, None)
        whole = any(side.get(_REQUEST)) and any(side.get(_RESPONSE))
        digest = sha256(ascii(record.data).encode()).digest()
        if digest not in seen or not (whole or side.ids or time_in(record.data)):
            yield record
        seen.add(digest)


def _sides(found: Record, inflater: Inflater) -> tuple[_Side | None, _Side | None]:
    record = found.data if isinstance(found.data, dict) else {}
    request, response = (
        next((_Side(found, record[name]) for name in names if record.get(name)), None)
        for names in (_REQUEST, _RESPONSE)
    )
    if request:
        return request, response
    rest = _Side(found, {key: each for key, each in record.items() if key not in _RESPONSE})
    text = body_text(rest.value, inflater)
    if dialect_of_request(shapes.unpacked(text)):
        return rest, response
    if response:
        return rest if rest.url else None, response
    if rest.status >= 400 or dialect_of_response(text) or shapes.at(text, "error.message"):
        return None, rest
    sent = any(rest.get(KEYS)) and rest.url and not rest.status
    return rest if sent or (is_bare(record) and "model" in record) else None, None


def _paired(records: Iterable[Record], inflater: Inflater) -> list[list[_Side | None]]:
    """A response on a line of its own goes to the request with its id, or else to the last."""
    pairs: list[list[_Side | None]] = []
    waiting: dict[tuple[str, str] | None, list[_Side | None]] = {}
    early: dict[tuple[str, str], list[_Side | None]] = {}  # responses logged before their requests
    for record in records:
        request, response = _sides(record, inflater)
        if request:
            ids = request.ids
            answered = next((early[key] for key in ids if early.get(key)), None)
            if answered and not response:
                response = answered[1]
                answered.clear()
            pairs.append([request, response])
            waiting |= dict.fromkeys([*ids, None], pairs[-1])
        elif response:
            known = [key for key in response.ids if key in waiting]
            pair = waiting.get(known[0] if known else None)
            if pair and pair[1] is None and (known or not _strangers(pair[0], response)):
                pair[1] = response
            else:
                pairs.append([None, response])
                early |= dict.fromkeys(response.ids, pairs[-1])
    return [pair for pair in pairs if pair]


def _strangers(request: _Side | None, response: _Side) -> bool:
    """A plain `id` may be the line's own, so two that differ say nothing."""
    if request is None or (response.url and response.url != request.url):
        return True
    return bool(dict(request.ids).keys() & dict(response.ids).keys() - {"id"})


def _exchange(request: _Side | None, response: _Side | None, inflater: Inflater) -> Exchange:
    record = next(side.record for side in (request, response) if side)
    request, response = request or _Side(Record({}), None), response or _Side(Record({}), None)
    url, origin = request.url or response.url, str(request.record.data.get("scope"))  # nock's
    answer = body_text(response.value, inflater)
    assumed = 0 if not answer else 400 if shapes.at(answer, "error") else 200
    exchange = Exchange(
        _address(origin + url if "://" in origin else url),
        body_text(request.value, inflater),
        response.status or assumed,
        answer,
        str(next(request.get(("method",)), "POST")).upper().lstrip(":"),
        request.headers("headers", "reqheaders", "request_headers"),
        response.headers("rawHeaders", "response_headers", "headers"),
    )
    logged = time_in(record.data) or time_in(request.value) or time_in(response.record.data)
    time = logged or time_of_response(exchange.response_headers, answer)
    request_id = _request_id(_Side(record, request.value), exchange)
    where = Where(record.file, record.line, request_id, as_iso(time) if time else None)
    return replace(exchange, where=where)


def _request_id(request: _Side, exchange: Exchange) -> str | None:
    """Return the id that the log gives the request, or else the one in its headers."""
    headers = exchange.request_headers | exchange.response_headers
    ids = (
        *request.get(("request_id", "requestId", "req_id", "litellm_call_id", "custom_id")),
        *(headers.get(name) for name in _ID_HEADERS),
        *(e for e in request.get(("correlation_id", "id", "trace_id")) if not str(e).isdigit()),
    )
    return next((str(each) for each in ids if each and isinstance(each, str | int)), None)


def _address(url: str) -> str:
    """A filter may have left a placeholder, such as `<API_BASE>` or `[FILTERED]`, for the host."""
    if "://" not in url and re.match(r"[^/]*[^\w/]", url):
        url = f"//{url}"
    try:
        urlsplit(url)
    except ValueError:
        return quote(url, safe=":/?&=@%", errors="replace")
    return url


def _routed(exchange: Exchange, spoken: dict[str, Dialect]) -> Exchange:
    """Gives a model's usual route to an exchange whose URL is missing, or is a gateway's own.

    There only an answer shows the dialect: many APIs take `messages`. `spoken` remembers it.
    """
    url = exchange.url
    if exchange.method != "POST" or read_request(exchange):
        return exchange
    answered = dialect_of_response(exchange.response)
    if not dialect_at(url):
        body = shapes.unpacked(exchange.request)
        known = spoken.get(url) if not exchange.ok else None
        dialect = answered or known or (None if url else dialect_of_request(body))
        if dialect is None:
            return exchange
        spoken[url] = dialect
        model = shapes.at(body, "model") or shapes.at(exchange.response, "modelVersion") or ""
        route = urlsplit(dialect.route("", str(model), sse.is_stream(exchange.response)))
        exchange = replace(exchange, url=urlsplit(url)._replace(path=route.path).geturl())
    return replace(exchange, method="") if answered and not read_request(exchange) else exchange
