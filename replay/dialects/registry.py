"""The list of dialects, and what is done with a request or a reply through its dialect."""

import json
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from http import HTTPStatus
from importlib import import_module
from typing import TYPE_CHECKING, Literal
from urllib.parse import unquote, urlsplit

from replay.dialects import bedrock, scripted, turns, unknown
from replay.dialects.chat import raw_output
from replay.dialects.dialect import MALFORMED, Dialect, Layout, Loss, ServerStore
from replay.model import JSON, Answer, Exchange, Message, Reply, Request, Usage
from replay.wire import framing, json_text, shapes, sse

_PACKAGES = (
    "chat",
    "messages",
    "interactions",
    "responses",
    "gemini",
    "ollama",
    "cohere",
    "converse",
)
"""Where two dialects fit, the earlier is taken. The first is the default, which others imitate."""

_LISTED: list[Dialect] = [import_module(f".{name}", __package__).DIALECT for name in _PACKAGES]
DIALECTS = {dialect.name: dialect for dialect in _LISTED}
DEFAULT_DIALECT = _LISTED[0].name
DEFAULT_LAST = (*_LISTED[1:], _LISTED[0])
ALL_KEYS = Layout._make(
    tuple(dict.fromkeys(key for keys in column for key in keys))
    for column in zip(*(dialect.layout for dialect in _LISTED), strict=True)
)
"""Every dialect's layout in one.

It serves for JSON whose dialect is not known, and for parameters, since a gateway takes one
dialect's keys in another.
"""
LAST_EVENT = re.compile("|".join(ALL_KEYS.end_marks).encode())
"""Finds the event that a client takes for the end of a stream."""
LONGEST_MARK = 32
"""The most bytes that `LAST_EVENT` may match."""
PROVING = {dialect.name: dialect.proving for dialect in _LISTED if dialect.proving}
"""The dialects in which prompt proof can be made."""

if TYPE_CHECKING:
    DialectName = str
else:
    DialectName = Literal[tuple(DIALECTS)]

_SHARED_REASONS = unknown.finish_reasons(ALL_KEYS)
FINISH_REASONS = {
    dialect.name: (*_SHARED_REASONS, *dialect.layout.other_finishes) for dialect in _LISTED
}
_PINGS = ("ping", "keepalive", "keep_alive", "heartbeat")
_ROOT = re.compile(r"(/v\d\w*)?")


@lru_cache(1024)
def dialect_at(url: str) -> Dialect | None:
    path = urlsplit(url).path.rstrip("/")
    return next((dialect for dialect in DIALECTS.values() if dialect.serves(path)), None)


def dialect_of(exchange: Exchange) -> Dialect | None:
    """Return the dialect at the URL, unless the answer shows that the route is an app's own."""
    dialect, text = dialect_at(exchange.url) or _invoked(exchange), exchange.response
    mark = dialect and dialect.in_every_answer
    if not (mark and exchange.ok and text) or re.search(mark, text):
        return dialect
    return next((each for each in _LISTED if _holds_answer(read_reply(exchange, each))), None)


def _holds_answer(reply: Reply) -> bool:
    return bool(reply.message and (reply.message.text or reply.message.calls))


def _invoked(exchange: Exchange) -> Dialect | None:
    """Return the dialect of a request to InvokeModel, where the model's name does not tell it."""
    body = bedrock.route_at(exchange.url) and shapes.unpacked(exchange.request)
    if not isinstance(body, dict):
        return None
    return next((e for e in DEFAULT_LAST if e.on_invoke_model and e.recognises(body)), None)


def read_request(exchange: Exchange) -> Request | None:
    """The request, or None if it is not a call to a model. Both readers raise `OverLimit`."""
    dialect = dialect_of(exchange)
    if dialect is None:
        return None
    if not exchange.method:
        return Request(dialect.name, "", framing.is_stream(exchange.response), (), parameters={})
    try:
        return dialect.read_request(urlsplit(exchange.url).path, json_text.loads(exchange.request))
    except MALFORMED:
        return None


def read_reply(exchange: Exchange, dialect: Dialect) -> Reply:
    """The reply. One that is refused, cut short or unreadable has an `error` and no message."""
    text = exchange.response
    if not exchange.ok:
        return Reply(error=_refusal(exchange), parameter=_parameter_in(text, dialect))
    not_known = None
    try:
        if sse.is_stream(text):
            body: JSON = sse.documents_to_merge(text, dialect.shortcuts)
        else:
            body = framing.parsed(text)
        streamed = isinstance(body, list)  # Gemini can stream as one JSON array
        documents = [e for e in body if e and e.get("type") not in _PINGS] if streamed else [body]
        if failed := next(filter(_is_error, documents), None):
            json_text.require_shallow(failed)
            return Reply(error=_error_text(failed))
        if streamed:
            if name := unknown.unknown_event(text, documents, dialect):
                not_known = unknown.described("stream event", name)
            json_text.require_shallow(body := dialect.merge(documents))
        reply = dialect.read_reply(body)
        for finish in dialect.finish_of_each(body) if dialect.finish_of_each else [reply.finish]:
            if finish and not (not_known or _known_finish(finish, dialect)):
                not_known = unknown.described("finish reason", str(finish))
        estimated = scripted.is_estimated(body)
    except MALFORMED:
        return Reply(error=f"the body is not a whole {dialect.name} reply", unknown=not_known)
    if streamed and not (reply.finish or reply.error or _ended_whole(text, reply)):
        error = "the stream ended before the answer did"
        return Reply(error=error, unknown=not_known, unfinished=reply.unfinished)
    changes: JSON = {"streamed": True} if streamed else {}
    for key, said in (("error", reply.error), ("finish", reply.finish), ("model", reply.model)):
        if said is not None and not isinstance(said, str):
            changes[key] = str(said)
    if reply.finish and (known := _known_finish(reply.finish, dialect)) and known != reply.finish:
        changes["finish"] = known
    if not_known:
        changes["unknown"] = not_known
    if estimated:  # no cost, budget or proof may rest on it
        changes["usage"] = Usage()
    if exchange.raw_output:
        changes["raw_output"] = exchange.raw_output
    elif raw_output.may_be_in(text):
        changes["raw_output"] = raw_output.text_in(documents, reply.usage)
    return replace(reply, **changes) if changes else reply


def _known_finish(finish: JSON, dialect: Dialect) -> str | None:
    """Return a finish reason as a dialect declares it, or None if none does."""
    if finish in FINISH_REASONS[dialect.name]:
        return str(finish)
    return unknown.spelled_as_in(_SHARED_REASONS, str(finish))


def resumed_reply(reply: Reply, paused: Message) -> Reply:
    """The reply as a client joins it to the `paused` answer that it goes on from."""
    message = reply.message
    for dialect in _LISTED:  # each leaves alone a turn that it did not pause
        if message and dialect.resumed:
            message = dialect.resumed(paused, message)
    return replace(reply, message=message)


def written_reply(answer: Answer, request: Request, names: Sequence[str]) -> Reply:
    """A scenario's turn as frozen history: in its native form, if it has one."""
    dialect = DIALECTS[request.dialect]
    body = answer.native.reply if answer.native else dialect.write_reply(answer, request, names)
    try:
        return dialect.read_reply(body)
    except MALFORMED:
        return Reply(error=f"it is no {dialect.name} reply")


def _ended_whole(stream: str, reply: Reply) -> bool:
    """Some servers send no finish reason. `[DONE]` after whole calls ends an answer too."""
    message = reply.message
    if not (message and (message.calls or message.text) and sse.is_done(stream)):
        return False
    given = (call.arguments.strip() for call in message.calls)
    return all(not text or shapes.unpacked(text) is not text for text in given)


def _parameter_in(refusal: str, dialect: Dialect) -> str | None:
    named = shapes.at(refusal, "error.param")
    is_setting = isinstance(named, str) and not re.match(rf"{dialect.history}|previous_|$", named)
    return named[:80] if is_setting and not _is_sentence(named) else None


def _is_sentence(parameter: JSON) -> bool:
    """Some endpoints give the reason for a refusal in the place of a parameter's name."""
    return isinstance(parameter, str) and parameter.count(" ") > 2


def _is_error(document: JSON) -> bool:
    return bool(document.get("error")) or "error" in (document.get("object"), document.get("type"))


def _refusal(exchange: Exchange) -> str:
    try:
        return _error_text(json_text.loads(exchange.response))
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
        if isinstance(inner, str) and _is_sentence(error.get("param")):
            return f"{inner}: {error['param']}"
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


def restored(items: list[JSON], dialect: str, loss: Loss) -> list[JSON]:
    """Return the turn's items with its values back in place. Only damaged copies are removed."""
    return DIALECTS[dialect].restore(items, loss)


def is_displaced(issued: Message, returned: Message, dialect: str) -> bool:
    """Return whether the turn has all its blocks, but no longer opens with its state."""
    key = DIALECTS[dialect].state_leads
    if not (key and returned.state and any(value.block == 0 for value in issued.state)):
        return False
    then, now = ([*map(turns.kind_of, each.raw[key])] for each in (issued, returned))
    return Counter(then) == Counter(now) and then[0] != now[0]


def side_answer(incoming: Exchange, model: str) -> tuple[int, JSON] | None:
    """Return the status and body for a token count, a list of models or the root, or else None."""
    path = unquote(urlsplit(incoming.url).path).rstrip("/")
    try:
        for dialect in DEFAULT_LAST:
            if dialect.side_answer and (body := dialect.side_answer(incoming, path, model)):
                return 200, body
    except MALFORMED:
        return 400, error_body(400, "invalid request body")
    return (200, {}) if incoming.method in ("GET", "HEAD") and _ROOT.fullmatch(path) else None


class Store(ServerStore):
    """What a server of every dialect keeps."""

    def __init__(self) -> None:
        self._stores = {dialect.name: dialect.store() for dialect in _LISTED}

    def conversations(self, path: str, text: str) -> JSON:
        return next(
            filter(None, (s.conversations(path, text) for s in self._stores.values())), None
        )

    def keep(self, whole: Request, body: JSON) -> None:
        self._stores[whole.dialect].keep(whole, body)

    def whole(self, request: Request) -> Request:
        return self._stores[request.dialect].whole(request)
