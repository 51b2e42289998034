"""One exchange as far as a text shows it, and the lines of a JSON log that stand for it."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from replay.dialects import (
    DEFAULT_DIALECT,
    DIALECTS,
    Dialect,
    dialect_at,
    dialect_of_reply,
    dialect_of_request,
    is_response,
)
from replay.model import JSON
from replay.model.recording import Logged
from replay.readers.logged_calls import without_status
from replay.readers.records import LOGGED, Record
from replay.readers.text.lines import Line
from replay.readers.text.refusals import Refusal
from replay.wire import sse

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
        known_before = self.refusal and self.refusal.known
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
