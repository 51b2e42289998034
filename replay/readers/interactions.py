"""Recorded requests and their responses, in any recorder's or log's layout.

They differ in little but their names for the same few things.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from urllib.parse import quote, urlsplit

from replay.dialects import Dialect, dialect_at, read_request, shapes, sse
from replay.dialects.sniffing import dialect_of_request, dialect_of_response
from replay.model import JSON, Exchange
from replay.readers.bodies import KEYS, Inflater, as_text, body_text, is_bare

_REQUEST = ("request", "request_body", "requestBody", "req", "proxy_server_request", "params")
_RESPONSE = ("response", "response_body", "responseBody", "res", "resp")
_URL = ("uri", "url", "path", "endpoint")
_STATUS = ("status_code", "statusCode", "code", "status")
_IDS = ("custom_id", "request_id", "requestId", "req_id", "correlation_id", "id", "trace_id")


@dataclass(slots=True)
class _Side:
    """A request or a response, and the record that it was found in."""

    record: dict[str, JSON]
    value: JSON

    def get(self, names: tuple[str, ...]) -> Iterator[JSON]:
        holders = (each for each in (self.value, self.record) if isinstance(each, dict))
        found = (holder.get(name) for holder in holders for name in names)
        return (each for each in found if each or each == 0)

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


def read_interactions(records: Iterable[JSON]) -> list[Exchange]:
    """In the order in which the requests were sent. What is no HTTP traffic is left out."""
    exchanges: list[Exchange] = []
    spoken: dict[str, Dialect] = {}
    inflater = Inflater()
    for request, response in _paired(records, Inflater()):
        exchange = _routed(_exchange(request, response, inflater), spoken)
        if exchange.url:
            exchanges.append(replace(exchange, started=len(exchanges), ended=len(exchanges)))
    return exchanges


def _sides(record: dict[str, JSON], inflater: Inflater) -> tuple[_Side | None, _Side | None]:
    request, response = (
        next((_Side(record, record[name]) for name in names if record.get(name)), None)
        for names in (_REQUEST, _RESPONSE)
    )
    if request:
        return request, response
    rest = _Side(record, {key: each for key, each in record.items() if key not in _RESPONSE})
    text = body_text(rest.value, inflater)
    if dialect_of_request(shapes.unpacked(text)):
        return rest, response
    if response:
        return rest if rest.url else None, response
    if rest.status >= 400 or dialect_of_response(text) or shapes.at(text, "error.message"):
        return None, rest
    sent = any(rest.get(KEYS)) and rest.url and not rest.status
    return rest if sent or (is_bare(record) and "model" in record) else None, None


def _paired(records: Iterable[JSON], inflater: Inflater) -> list[list[_Side | None]]:
    """A response on a line of its own goes to the request with its id, or else to the last."""
    pairs: list[list[_Side | None]] = []
    waiting: dict[tuple[str, str] | None, list[_Side | None]] = {}
    for record in records:
        request, response = _sides(record, inflater) if isinstance(record, dict) else (None, None)
        if request:
            pairs.append([request, response])
            waiting |= dict.fromkeys([*request.ids, None], pairs[-1])
        elif response:
            known = [key for key in response.ids if key in waiting]
            pair = waiting.get(known[0] if known else None)
            if pair and pair[1] is None and (known or not _strangers(pair[0], response)):
                pair[1] = response
            else:
                pairs.append([None, response])
    return pairs


def _strangers(request: _Side | None, response: _Side) -> bool:
    """A plain `id` may be the line's own, so two that differ say nothing."""
    if request is None or (response.url and response.url != request.url):
        return True
    return bool(dict(request.ids).keys() & dict(response.ids).keys() - {"id"})


def _exchange(request: _Side | None, response: _Side | None, inflater: Inflater) -> Exchange:
    request, response = request or _Side({}, None), response or _Side({}, None)
    url, origin = request.url or response.url, str(request.record.get("scope"))  # nock's
    answer = body_text(response.value, inflater)
    assumed = 0 if not answer else 400 if shapes.at(answer, "error") else 200
    return Exchange(
        _address(origin + url if "://" in origin else url),
        body_text(request.value, inflater),
        response.status or assumed,
        answer,
        str(next(request.get(("method",)), "POST")).upper().lstrip(":"),
        request.headers("headers", "reqheaders", "request_headers"),
        response.headers("rawHeaders", "response_headers", "headers"),
    )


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
