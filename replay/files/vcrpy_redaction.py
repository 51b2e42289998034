"""Keeping keys out of vcrpy's cassettes. It acts on saving, so what is on disk plays as it is."""

import json
from collections.abc import Callable, Container, Iterator
from contextlib import suppress
from copy import copy, deepcopy
from functools import wraps
from typing import Any
from urllib.parse import unquote_plus, urlsplit
from weakref import WeakKeyDictionary

from vcr.filters import decode_response

from replay.model import Exchange
from replay.redaction.credentials import (
    body_secrets,
    is_password_name,
    is_secret_parameter,
)
from replay.redaction.masks import MASK, SHORTEST, behind_masks
from replay.redaction.output import Output
from replay.redaction.redactor import Redactor
from replay.wire import aws_events, shapes
from replay.wire.compression import recorded_text

_Matcher = Callable[[Any, Any], bool | None]


class CassetteRedaction:
    """One cassette's persister. A key seen in a request is also masked wherever it is echoed."""

    def __init__(self, persister: Any, request_hook: Callable[[Any], Any]) -> None:
        self._persister, self._request_hook = persister, request_hook
        self._output = Output()
        self._compared: WeakKeyDictionary[Any, Any] = WeakKeyDictionary()

    def __getattr__(self, name: str) -> Any:
        return getattr(self._persister, name)

    def note_keys(self, request: Any) -> Any:
        """Learn a request's keys before the user's own filters remove them."""
        headers = {name: _text(value) for name, value in request.headers.items()}
        exchange = Exchange(request.uri, request_text(request), request_headers=headers)
        self._output.learn(exchange)
        return self._request_hook(request)

    def save_cassette(self, path: Any, cassette: dict[str, Any], *more: Any, **named: Any) -> Any:
        responses = [decode_response(deepcopy(each)) for each in cassette["responses"]]
        for each in responses:
            text = _text(each.get("body", {}).get("string"))
            self._output.add(body_secrets(text, settings=False))
        saved = {
            "requests": [*map(self._saved_request, cassette["requests"])],
            "responses": [*map(self._saved_response, responses)],
        }
        return self._persister.save_cassette(path, cassette | saved, *more, **named)

    def matcher(self, match: _Matcher) -> _Matcher:
        """Return a matcher that also accepts a recorded request whose keys were left out."""

        @wraps(match)
        def also_redacted(sent: Any, recorded: Any) -> bool | None:
            with suppress(AssertionError):
                if match(sent, recorded) is not False:
                    return True
            now, then = copy(self._comparable(sent)), copy(recorded)
            kept = {name for name, _ in _query(recorded.uri)}
            now.uri = _one_mask(self._output.text(_without_keys(sent.uri, kept)))
            then.uri, then.headers = _one_mask(then.uri), self._headers(then.headers)
            # A key may have been known as one only from a later request.
            if MASK.search(masked := request_text(recorded)):
                real = request_text(sent)
                hidden = Redactor(behind_masks(shapes.unpacked(masked), shapes.unpacked(real)))
                _edit_body(now, lambda text: _one_mask(hidden.text(text)))
            _edit_body(then, _one_mask)
            return match(now, then)

        return also_redacted

    def _comparable(self, request: Any) -> Any:
        if request not in self._compared:
            self._compared[request] = saved = self._saved_request(request)
            _edit_body(saved, _one_mask)
        return self._compared[request]

    def _saved_request(self, request: Any) -> Any:
        # A short value under a name such as `code` or `key` says what is asked for.
        short = {name for name, value in _query(request.uri) if len(value) < SHORTEST}
        kept = {name for name in short if not is_password_name(name)}
        saved = copy(request)
        saved.uri = self._output.text(_without_keys(request.uri, kept))
        saved.headers = self._headers(request.headers)
        _edit_body(saved, self._output.body)
        return saved

    def _saved_response(self, response: Any) -> Any:
        response["headers"] = headers = self._headers(response["headers"])
        body = response.get("body", {})
        if before := body.get("string"):
            body["string"] = after = _edited(before, self._output.body)
            for name in headers:
                if name.lower() == "content-length" and len(after) != len(before):
                    headers[name] = [str(len(after))]
        return response

    def _headers(self, headers: Any) -> dict[str, Any]:
        public = (name for name in headers if not is_secret_parameter(name))
        return {name: _edited(headers[name], self._output.body) for name in public}


def request_text(request: Any) -> str:
    """Return a request's body as text. vcrpy gives a new file or iterator on each reading."""
    body = request.body
    if isinstance(body, Iterator):
        body = b"".join(each.encode() if isinstance(each, str) else each for each in body)
    if isinstance(body, bytes) and (encoding := request.headers.get("content-encoding")):
        return recorded_text([body], _text(encoding))
    return _text(body)


def _query(url: str) -> list[tuple[str, str]]:
    pairs = (each.partition("=") for each in urlsplit(url).query.split("&"))
    return [(unquote_plus(name), value) for name, _, value in pairs]


def _without_keys(url: str, kept: Container[str]) -> str:
    """Return the URL without its credentials. The rest keeps its spelling, for the matchers."""
    parts = urlsplit(url)
    pairs = zip(_query(url), parts.query.split("&"), strict=True)
    query = (raw for (name, _), raw in pairs if name in kept or not is_secret_parameter(name))
    return parts._replace(netloc=parts.netloc.rpartition("@")[2], query="&".join(query)).geturl()


def _one_mask(text: str) -> str:
    """Make all masks alike, so that a cassette plays with another key than it was recorded with."""
    return MASK.sub("*" * SHORTEST, text)


def _edit_body(request: Any, edit: Callable[[str], str]) -> None:
    """Edit a request's body in place, unless it is an upload from a file or an iterator."""
    if isinstance(request.body, str | bytes | dict):
        request.body = _edited(request.body, edit)


def _edited(value: Any, edit: Callable[[str], str]) -> Any:
    if isinstance(value, bytes):
        edited = edit(text := _text(value))
        return value if edited == text else aws_events.as_bytes(edited, "surrogateescape")
    if isinstance(value, str):
        return edit(value)
    if isinstance(value, list):
        return [_edited(each, edit) for each in value]
    if isinstance(value, dict):
        edited = edit(text := _text(value))
        return value if edited == text else json.loads(edited)
    return value


def _text(body: object) -> str:
    """Return a body as text. With aiohttp, vcrpy keeps a `json=` body as a dict."""
    if isinstance(body, bytes):
        return aws_events.as_text(body, "surrogateescape")
    return json.dumps(body, default=str) if isinstance(body, dict) else str(body or "")
