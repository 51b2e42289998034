"""A WebSocket in a HAR file, whose frames are listed under `_webSocketMessages`.

The form is Chrome's, as in its DevTools' tests, and was seen in a run of OpenAI's SDK through
mitmproxy.
"""

import base64
import re
from contextlib import suppress
from urllib.parse import urlsplit

from replay.dialects import SocketCall, SocketFrame, socket_calls
from replay.model import JSON, Exchange
from replay.readers.bodies import as_text, mapping
from replay.readers.interactions import Envelope, Side, envelope_of
from replay.readers.logged_calls import place, read_failure, unread
from replay.readers.records import Record
from replay.wire import sse

_FRAMES = "_webSocketMessages"
MARKS = {_FRAMES, "startedDateTime"}
_BINARY, _CONTROL = 2, (8, 9, 10)
"""The opcodes of a frame in base64, and of close, ping and pong."""
_UNREAD = (
    "this WebSocket's frames are missing or damaged, or some belong to no request. Record the "
    "socket from its start, with Chrome or mitmproxy"
)


def read(record: Record) -> list[Exchange] | None:
    """Return the calls to a model on an entry's socket, or None if it has no such socket."""
    request, response = (Side(record, record.data.get(key)) for key in ("request", "response"))
    listed = record.data.get(_FRAMES)
    if not (listed or response.status == 101):
        return None
    handshake = envelope_of(request, response)
    messages = map(mapping, listed if isinstance(listed, list) else ())
    frames = [_frame(each) for each in messages if _has_content(each)]
    calls = socket_calls(urlsplit(handshake.url).path.rstrip("/"), frames)
    return None if calls is None else [_exchange(record, handshake, each) for each in calls]


def _has_content(message: dict[str, JSON]) -> bool:
    """Chrome lists the failure of a socket as a message of the type `error`."""
    return message.get("type") != "error" and message.get("opcode") not in _CONTROL


def _frame(message: dict[str, JSON]) -> SocketFrame:
    data, direction = message.get("data"), message.get("type")
    if message.get("opcode") == _BINARY:
        with suppress(ValueError, TypeError):
            data = as_text(base64.b64decode(data or ""))
    event = mapping(data) if direction in ("send", "receive") else {}
    return SocketFrame(direction == "send", event, message.get("time"))


def _exchange(record: Record, handshake: Envelope, call: SocketCall) -> Exchange:
    where = place(record, call.time or record.data.get("startedDateTime"), call.id)
    if call.request is None:
        return unread(where, _UNREAD)
    status, response = 200 if call.events else 0, "".join(map(sse.event, call.events))
    if error := call.error:
        told = error.get("status") or error.get("status_code")
        number, refusal = read_failure(as_text(error), told)
        if number:  # else it is a stream that ends in an error
            status, response = number, refusal
    url, body = re.sub(r"^ws", "http", handshake.url), as_text(call.request)
    return Exchange(url, body, status, response, request_headers=handshake.sent, where=where)
