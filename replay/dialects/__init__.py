"""Wire formats. A dialect is one module that fits `Dialect`, listed in `DIALECTS`."""

import json
import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from http import HTTPStatus
from typing import TYPE_CHECKING, Literal, Protocol
from urllib.parse import urlsplit

from replay import limits
from replay.dialects import (
    bedrock,
    chat,
    cohere,
    converse,
    estimated_usage,
    gemini,
    interactions,
    messages,
    ollama,
    responses,
)
from replay.dialects.keys import Keys
from replay.model import JSON, Answer, Call, Exchange, Message, Reply, Request, Scenario, Usage
from replay.wire import framing, shapes, sse


class Dialect(Protocol):
    NAME: str
    HISTORY: str
    """The key of a request that holds the conversation."""
    USUAL_CONTRACT: str
    """The shipped contract that a script follows in this dialect when the user names none."""
    URL_VARIABLES: dict[str, str]
    """The variables from which its SDKs take a base URL, each with the path that it must end in."""
    KEY_VARIABLE: str
    """The variable from which its SDKs take an API key."""
    STREAMS_AS_ARRAY: bool
    """Whether a stream is one JSON array unless the URL asks for server-sent events."""
    KEYS: Keys

    @property
    def FIELDS(self) -> Sequence[str]:
        """Every name under which it carries state."""

    def recognises(self, body: JSON) -> bool:
        """Whether a request that was recorded without its URL looks like one of this dialect."""

    # Reading traffic. These raise one of `MALFORMED` on a body of another shape.
    def serves(self, path: str) -> bool: ...
    def read_request(self, path: str, body: JSON) -> Request: ...
    def read_reply(self, body: JSON) -> Reply: ...
    def merge(self, events: Sequence[JSON]) -> JSON:
        """The unstreamed form of a streamed reply."""

    # Being the client. A history is a list of items in wire form.
    def route(self, base: str, model: str, stream: bool) -> str: ...
    def headers(self, key: str | None) -> dict[str, str]: ...
    def write_request(self, scenario: Scenario, model: str, history: list[JSON]) -> JSON: ...
    def write_tools(self, scenario: Scenario) -> list[JSON]: ...
    def write_user(self, text: str) -> list[JSON]: ...
    def write_results(self, results: Sequence[tuple[Call, str]]) -> list[JSON]: ...
    def echo(self, body: JSON, name: str | None) -> list[JSON]:
        """A reply as history, with its reasoning under `name`, or left out for None."""

    # Being the model.
    def write_reply(self, answer: Answer, request: Request, names: Sequence[str]) -> JSON:
        """A reply that issues its state under `names`."""

    def split(self, body: JSON, request: Request) -> list[str]:
        """The events that stream a reply."""


_LISTED: tuple[Dialect, ...] = (
    chat,
    messages,
    interactions,
    responses,
    gemini,
    ollama,
    cohere,
    converse,
)
DIALECTS = {dialect.NAME: dialect for dialect in _LISTED}
DEFAULT_DIALECT = chat.NAME
ALL_KEYS = Keys._make(
    tuple(dict.fromkeys(key for keys in column for key in keys))
    for column in zip(*(dialect.KEYS for dialect in _LISTED), strict=True)
)
"""The keys of every dialect in one table, for JSON whose dialect is not known."""
if TYPE_CHECKING:
    DialectName = str
else:
    DialectName = Literal[tuple(DIALECTS)]
_AT_COMMON_ROUTES = {ollama.NAME: ollama.IN_EVERY_ANSWER, cohere.NAME: cohere.IN_EVERY_ANSWER}
"""Many apps have a route of the same name, so a pattern tells these dialects' answers."""
_PINGS = ("ping", "keepalive", "keep_alive", "heartbeat")
MALFORMED = (AttributeError, LookupError, RecursionError, TypeError, ValueError)


@lru_cache(1024)
def dialect_at(url: str) -> Dialect | None:
    path = urlsplit(url).path.rstrip("/")
    return next((dialect for dialect in DIALECTS.values() if dialect.serves(path)), None)


def dialect_of(exchange: Exchange) -> Dialect | None:
    """Return the dialect at the URL, unless the answer shows that the route is an app's own."""
    dialect, text = dialect_at(exchange.url) or _invoked(exchange), exchange.response
    mark = dialect and _AT_COMMON_ROUTES.get(dialect.NAME)
    if not (mark and exchange.ok and text) or mark.search(text):
        return dialect
    return next((each for each in _LISTED if _holds_answer(read_reply(exchange, each))), None)


def _holds_answer(reply: Reply) -> bool:
    return bool(reply.message and (reply.message.text or reply.message.calls))


def _invoked(exchange: Exchange) -> Dialect | None:
    """Return the dialect of a request to InvokeModel, where the model's name does not tell it."""
    body = bedrock.route_at(exchange.url) and shapes.unpacked(exchange.request)
    fitting: tuple[Dialect, ...] = (converse, messages, chat) if isinstance(body, dict) else ()
    return next((dialect for dialect in fitting if dialect.recognises(body)), None)


def read_request(exchange: Exchange) -> Request | None:
    """The request, or None if it is not a call to a model. Both readers raise `OverLimit`."""
    dialect = dialect_of(exchange)
    if dialect is None:
        return None
    if not exchange.method:
        return Request(dialect.NAME, "", framing.is_stream(exchange.response), (), parameters={})
    try:
        return dialect.read_request(urlsplit(exchange.url).path, limits.loads(exchange.request))
    except MALFORMED:
        return None


def read_reply(exchange: Exchange, dialect: Dialect) -> Reply:
    """The reply. One that is refused, cut short or unreadable has an `error` and no message."""
    text = exchange.response
    if not exchange.ok:
        return Reply(error=_refusal(exchange), parameter=_parameter_in(text, dialect))
    try:
        body = sse.unchecked_documents(text) if sse.is_stream(text) else framing.parsed(text)
        streamed = isinstance(body, list)  # Gemini can stream as one JSON array
        documents = [e for e in body if e and e.get("type") not in _PINGS] if streamed else [body]
        if "error" in text and (failed := next(filter(_is_error, documents), None)):
            limits.require_shallow(failed)
            return Reply(error=_error_text(failed))
        if streamed:
            limits.require_shallow(body := dialect.merge(documents))
        reply = dialect.read_reply(body)
        estimated = estimated_usage.is_estimated(body)
    except MALFORMED:
        return Reply(error=f"the body is not a whole {dialect.NAME} reply")
    if streamed and not (reply.finish or reply.error or _ended_whole(text, reply)):
        return Reply(error="the stream ended before the answer did")
    changes: JSON = {"streamed": True} if streamed else {}
    for key, said in (("error", reply.error), ("finish", reply.finish), ("model", reply.model)):
        if said is not None and not isinstance(said, str):
            changes[key] = str(said)
    if estimated:  # no cost, budget or proof may rest on it
        changes["usage"] = Usage()
    return replace(reply, **changes) if changes else reply


def resumed_reply(reply: Reply, paused: Message) -> Reply:
    """The reply as a client joins it to the `paused` answer that it goes on from."""
    return replace(reply, message=reply.message and messages.resumed(paused, reply.message))


def written_reply(answer: Answer, request: Request, names: Sequence[str]) -> Reply:
    """A scenario's turn as frozen history: in its native form, if it has one."""
    dialect = DIALECTS[request.dialect]
    body = answer.native.reply if answer.native else dialect.write_reply(answer, request, names)
    try:
        return dialect.read_reply(body)
    except MALFORMED:
        return Reply(error=f"it is no {dialect.NAME} reply")


def _ended_whole(stream: str, reply: Reply) -> bool:
    """Some servers send no finish reason. `[DONE]` after whole calls ends an answer too."""
    message = reply.message
    if not (message and (message.calls or message.text) and sse.is_done(stream)):
        return False
    given = (call.arguments.strip() for call in message.calls)
    return all(not text or shapes.unpacked(text) is not text for text in given)


def _parameter_in(refusal: str, dialect: Dialect) -> str | None:
    named = shapes.at(refusal, "error.param")
    is_setting = isinstance(named, str) and not re.match(rf"{dialect.HISTORY}|previous_|$", named)
    return named[:80] if is_setting else None


def _is_error(document: JSON) -> bool:
    return bool(document.get("error")) or "error" in (document.get("object"), document.get("type"))


def _refusal(exchange: Exchange) -> str:
    try:
        return _error_text(limits.loads(exchange.response))
    except MALFORMED:
        words = " ".join(re.sub(r"<[^<>]*>", " ", exchange.response[:2000]).split())
        return words or status_phrase(exchange.status) or "no response"


def _error_text(error: JSON) -> str:
    """Providers nest the sentence under `error`, `message` or `detail`, some inside a list."""
    if isinstance(error, list):
        return _error_text(error[0])
    if isinstance(error, dict):
        relayed = shapes.unpacked(shapes.at(error, "metadata.raw"))  # a router's upstream
        inner = relayed or error.get("error") or error.get("message") or error.get("detail")
        return _error_text(inner) if inner else json.dumps(error)
    return str(error)


def error_body(status: int, message: str) -> JSON:
    """Return the body of a refusal, in a form that the clients of every dialect can read."""
    error = {"type": "invalid_request_error", "code": status, "message": message}
    return {"type": "error", "error": error}


def refusal_at(url: str, body: JSON) -> JSON:
    """Return a refusal's body for the client at `url`. Bedrock has one form for every dialect."""
    return {"message": _error_text(body)} if bedrock.route_at(url) else body


def status_phrase(status: int) -> str:
    return next((known.phrase for known in HTTPStatus if known == status), "")
