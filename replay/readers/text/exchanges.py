"""Putting the pieces of a text together as exchanges, in the form of a log's lines."""

import json
import re
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from replay.config.contracts import shipped
from replay.dialects import (
    DEFAULT_DIALECT,
    DIALECTS,
    MALFORMED,
    Dialect,
    dialect_at,
    dialect_of_reply,
    dialect_of_request,
    is_cut_response,
    is_event,
    is_response,
)
from replay.model import JSON
from replay.model.recording import Logged
from replay.readers.logged_calls import without_status
from replay.readers.records import LOGGED, Record
from replay.readers.text import elisions
from replay.readers.text.lines import Line
from replay.readers.text.pieces import Piece
from replay.readers.text.refusals import MESSAGE, Refusal, Refusals
from replay.wire import shapes, sse

_SHORTENED = "the text leaves out all or a part of a request's body"
_ELSEWHERE = (
    "the command's body is not in the text: hopreplay expands no variable and opens no file "
    "that a command names. Paste the body itself, or check its file"
)
_NO_BODIES = "the log names a request, but has no bodies"
_CAPTURE = "To capture whole bodies, run the app under `hopreplay record`"


@dataclass(slots=True)
class FoundExchange:
    line: Line
    url: str = ""
    id: str | None = None
    request: JSON = None
    status: int = 0
    response: JSON = None
    events: list[JSON] = field(default_factory=list)
    last_event: int = 0
    """The line of the latest of its events."""
    done: bool = False
    refusal: Refusal | None = None
    unread: bool = False
    """Whether all or a part of its request is left out of the text."""
    elsewhere: bool = False
    """Whether its request is in a file or a variable, which a command only names."""
    sent: bool = False
    """Whether a command in the text has sent it."""
    opens: bool = False
    """Whether its request is the first of a conversation."""
    is_last: bool = False

    def may_have_got(self, refusal: Refusal) -> bool:
        """Return whether a refusal can be its answer. A first request has no state to lose."""
        before = self.refusal
        known_before = before and before.known and not (before.vague and refusal.known)
        if self.response or self.events or known_before or 0 < self.status < 400:
            return False
        return not (refusal.known and self.opens)

    @property
    def answered(self) -> bool:
        return bool(self.response or self.events or self.refusal)

    @property
    def dialect(self) -> Dialect | None:
        answer = self.events or self.response
        return (answer and dialect_of_reply(answer)) or dialect_of_request(self.request)


def as_records(exchange: FoundExchange, file: str) -> Iterator[Record]:
    """Yield the exchange's record, and a second that says so if a part of it is `unread`."""
    refusal, line, at = exchange.refusal, exchange.line, exchange.line.number
    known = refusal.known if refusal else None
    answer: JSON = exchange.response
    if refusal:
        answer = {"error": {"message": without_status(refusal.words, refusal.status)}}
    elif len(exchange.events) == 1 and is_response(exchange.events[0]):
        answer = exchange.events[0]  # a whole answer, whose finish reason was trimmed away
    elif exchange.events:
        answer = "".join(map(sse.event, exchange.events)) + sse.DONE * exchange.done
    status = exchange.status or ((refusal.status or 400) if refusal else 0)
    if refusal and exchange.request is None:
        dialect = DIALECTS[known.contract.dialect if known else DEFAULT_DIALECT]
        url = urlsplit(dialect.route("", "", False)).path
    else:
        url = _url_of(exchange)
    about: JSON = {"time": line.time, "request_id": exchange.id}
    if exchange.request or answer:
        request: JSON = {"url": url, "body": exchange.request and json.dumps(exchange.request)}
        response = {"status": status, "body": answer} if status or answer else None
        if response and not (exchange.request or exchange.unread or refusal):
            # Its request may end the previous part of a rotated log.
            request, response = None, response | {"url": exchange.url and url}
        logged = Logged(ends_a_text=True) if exchange.is_last and not response else None
        yield Record(about | {"request": request, "response": response, LOGGED: logged}, file, at)
    if exchange.unread or not (exchange.request or answer):
        why = _SHORTENED if exchange.unread else _NO_BODIES
        left_out = {
            "request": {"url": "/", "body": ""},
            LOGGED: Logged(unread=_ELSEWHERE if exchange.elsewhere else f"{why}. {_CAPTURE}"),
        }
        yield Record(about | left_out, file, at)


def _url_of(exchange: FoundExchange) -> str:
    """Return the address that the text names, with the usual route if it names no fitting one."""
    named, seen = dialect_at(exchange.url), exchange.dialect
    if named and (not seen or seen is named or seen.history == named.history):
        return exchange.url
    model = (exchange.request or {}).get("model") or ""
    base = "" if named else exchange.url
    return (seen or DIALECTS[DEFAULT_DIALECT]).route(base, str(model), False)


_URL = re.compile(r"""https?://[^\s"'`<>\\]{1,2000}|(?<=POST )/[^\s"']{1,2000}""")
_STATUS = re.compile(
    r"""(?i)(?:HTTP/[\d.]+|\bstatus(?:_?code)?|\bresponse|<-+|←|\s"(?=\d)"""
    r"""|(?:\]|^)(?=.{0,5}\d(?: OK| Bad| body|\s*$)))"""
    r"""[\s:="'(\[]{0,4}([245]\d\d)(?![\w.:-]|\s?(?:ms|bytes|tokens))"""
)
_OTHER_REQUEST = re.compile(r"\b(?:GET|HEAD|PUT|DELETE|OPTIONS) ")
_ID = re.compile(
    r"""(?i)\b(?:req(?:uest)?|trace|correlation)[_-]?id["']?[=:] ?["']?([\w-]{1,80})"""
)
_EVENT_LINES = 3
"""The most lines from one event of a stream to the next: a blank one, a name and the data."""
_MOST_OPEN = 256
"""How many exchanges wait for their responses, before the oldest is given up."""


def records_of(pieces: Iterable[Piece], file: str) -> Iterator[Record]:
    """Yield a record for each exchange, and then one for each refusal that belongs to none."""
    builder = _Builder()
    for piece in pieces:
        if piece.kind == "record":
            yield from (each for done in builder.closed(0) for each in as_records(done, file))
            yield Record(piece.value, file, piece.line.number)
        else:
            builder.add(piece)
        yield from (each for done in builder.closed(_MOST_OPEN) for each in as_records(done, file))
    builder.finish()
    yield from (each for done in builder.closed(0) for each in as_records(done, file))


class _Builder:
    def __init__(self) -> None:
        self._open = deque[FoundExchange]()
        self._refusals, self._issued = Refusals(shipped()), elisions.IssuedTexts()
        self._url, self._lead = "", (0, "")
        """The address that was named last, and the words before a body on its line."""
        self._alone: dict[object, FoundExchange] = {}
        self._explained: set[object] = set()
        self._any_traffic = False
        self._stray: Piece | None = None
        """The latest event that is no model's, unless a model's stream goes on from it."""
        self._command = 0
        """The line of the latest command."""

    def closed(self, keep: int) -> Iterator[FoundExchange]:
        while len(self._open) > keep:
            yield self._open.popleft()

    def add(self, piece: Piece) -> None:
        kind, value, line = piece
        if kind == "prose":
            self._prose(value, line)
            return
        self._refusals.forget()
        latest = self._latest(line)
        if kind == "url":
            self._url, self._command = _public(value) or self._url, line.number
        elif kind == "elsewhere":
            self._elsewhere(latest, line)
        elif kind in ("request", "unread"):
            self._request(value if kind == "request" else None, line)
        elif kind == "done":
            if latest:
                latest.done = True
        elif kind == "event" and _is_foreign(value, latest):
            self._foreign_event(latest, piece)
        elif not (latest and latest.request) and (said := _failure_in(value)):
            self._prose(f"{MESSAGE}{said}", line)
        else:
            self._answer(piece)

    def finish(self) -> None:
        """Place the refusals that are left. A report often quotes its error before the request."""
        alone = [each for key, each in self._alone.items() if key not in self._explained]
        known = [each for each in alone if each.refusal and each.refusal.known]
        known = [each for each in known if not (each.refusal and each.refusal.vague)] or known
        last = self._open[-1] if self._open else None
        if last:
            last.is_last = True
            if known and (refusal := known[0].refusal) and last.may_have_got(refusal):
                last.refusal = known.pop(0).refusal
        self._open += known if known or self._any_traffic else alone

    def _id(self, line: Line) -> str | None:
        found = _ID.search(self._lead[1]) if self._lead[0] == line.number else None
        return found[1] if found else None

    def _latest(self, line: Line) -> FoundExchange | None:
        """Return the exchange that a line is about: by its id, or else its container's latest."""
        own = [each for each in self._open if each.line.source == line.source]
        name = self._id(line)
        named = (each for each in reversed(own) if each.id == name)
        return next(named, own[-1] if own else None)

    def _begin(self, line: Line) -> FoundExchange:
        self._open.append(FoundExchange(line, self._url, self._id(line)))
        self._open[-1].sent = line.number == self._command
        self._any_traffic = True
        return self._open[-1]

    def _elsewhere(self, latest: FoundExchange | None, line: Line) -> None:
        """The text may have set the variable, or written the file, just before the command."""
        if latest and latest.request and not (latest.answered or latest.sent):
            latest.url, latest.sent = self._url, True
        else:
            exchange = self._begin(line)
            exchange.unread = exchange.elsewhere = True

    def _request(self, body: JSON, line: Line) -> None:
        if latest := self._latest(line):
            if latest.events:
                with suppress(*MALFORMED):
                    self._issued.add(latest.dialect and latest.dialect.merge(latest.events))
            repeated = latest.request == body and latest.id == self._id(line)
            if repeated and not (latest.answered or latest.status):
                return
        exchange = self._begin(line)
        if dialect := dialect_of_request(body):
            exchange.request = elisions.usable_request(body, dialect)
            history = exchange.request and exchange.request.get(dialect.history)
            try:
                exchange.unread = bool(self._issued.restore(history, by_hand=not line.time))
                exchange.opens = bool(history) and not elisions.has_later_turns(history)
            except LookupError:
                exchange.request = None
            exchange.unread |= elisions.has_gap(body.get(dialect.history))
        exchange.unread |= exchange.request is None

    def _foreign_event(self, latest: FoundExchange | None, piece: Piece) -> None:
        """An event of an unknown type belongs to a model's stream if it stands next to one."""
        value, line = elisions.without_gaps(piece.value), piece.line
        if "error" not in (*value, value.get("type")):
            streaming = latest and latest.events and not latest.done
            if latest and streaming and line.number - latest.last_event <= _EVENT_LINES:
                latest.events.append(value)
                latest.last_event = line.number
                return
            self._stray = piece
        self._prose(json.dumps(value, default=str), line)

    def _answer(self, piece: Piece) -> None:
        kind, value, line = piece
        exchange = self._latest(line)
        if exchange and exchange.response == value:
            return
        if exchange and exchange.refusal and not exchange.refusal.known:  # it was not this one's
            exchange.refusal, exchange.status = None, 0
        streaming = exchange and exchange.events and not exchange.done
        streaming = streaming and is_event(value, streamed=True)
        if not exchange or (exchange.answered and not streaming):
            exchange = self._begin(line)
        if kind == "event" or streaming:
            stray, self._stray = self._stray, None
            if stray and line.number - stray.line.number <= _EVENT_LINES:
                exchange.events.append(elisions.without_gaps(stray.value))
            exchange.events.append(elisions.without_gaps(value))
            exchange.last_event = line.number
        elif is_cut_response(value, elisions.has_gap):
            exchange.status = exchange.status or 200
        else:
            exchange.response = elisions.without_gaps(value)
            self._issued.add(exchange.response)

    def _prose(self, text: str, line: Line) -> None:
        self._lead = line.number, text[-500:]
        url = next(filter(_is_endpoint, map(_public, _URL.findall(text))), "")
        refusal, said = self._refusals.feed(text), _STATUS.search(text[:2000])
        if url and (dialect_at(url) or not dialect_at(self._url)):
            self._url = url
        if not (url or refusal or said) or _OTHER_REQUEST.search(text):
            return
        latest = self._latest(line)
        waiting = latest if latest and not latest.answered else None
        if waiting and url and not waiting.status and (said or "Sending" in text):
            waiting.url = url  # an SDK logs it after the body
        if said and waiting and not waiting.status:
            waiting.status = int(said[1])
        elif said and "HTTP Request: POST" in text and dialect_at(url):  # httpx, with no body
            self._begin(line).status = int(said[1])
        if refusal:
            self._refused(refusal, latest, line)

    def _refused(self, refusal: Refusal, latest: FoundExchange | None, line: Line) -> None:
        key = refusal.check
        if earlier := refusal.replaces:
            self._alone = {k: each for k, each in self._alone.items() if each.refusal != earlier}
            if latest and latest.refusal == earlier:
                latest.refusal = None
        if latest and latest.may_have_got(refusal):
            latest.refusal = refusal if refusal.known else _merged(latest.refusal, refusal)
            self._explained.add(key)
            return
        kept = self._alone.setdefault(key, FoundExchange(line, refusal=refusal))
        if not refusal.known:
            kept.refusal = _merged(kept.refusal, refusal)


def _is_foreign(event: JSON, latest: FoundExchange | None) -> bool:
    """Return whether an event is no dialect's, or an error with no request or stream before it."""
    stands_alone = not (latest and (latest.request or latest.events))
    return (stands_alone and bool(event.get("error"))) or not is_event(event, streamed=True)


def _failure_in(event: JSON) -> JSON:
    """Return the message of an event that ends a stream with a failed answer."""
    return shapes.at(elisions.without_gaps(event), "response.error.message")


def _merged(before: Refusal | None, refusal: Refusal) -> Refusal:
    """Merge two lines of one unknown error, since either may give the reason."""
    if before is None or (refusal.words in before.words and before.status):
        return before or refusal
    parts = (refusal, before) if refusal.is_message else (before, refusal)
    words = parts[0].words if parts[0].is_message else " ".join(each.words for each in parts)
    return Refusal(before.status or refusal.status, words[:2000], None, parts[0].is_message)


def _public(url: str) -> str:
    """Return an address without its credentials and its query, or nothing if it is malformed."""
    with suppress(ValueError):
        url = re.sub(r"^\$\{?\w+\}?", "", url.rstrip(".,;:)]*"))
        parts = urlsplit(url if "://" in url or url[:1] in "/" else f"http://{url}")
        return parts._replace(netloc=parts.netloc.rpartition("@")[2], query="").geturl()
    return ""


def _is_endpoint(url: str) -> bool:
    if re.search(r"//(docs|platform|github|developers?)\.|/docs?/|/api-reference/", url):
        return False
    return bool(dialect_at(url)) or any(each.reach(url) for each in shipped())
