"""One turn passing a `Guard` or its proxy, and coming back without its state."""

import json
import threading
import time

from replay.dialects import dialect_at, read_request
from replay.fake.player import streamed
from replay.model import Exchange
from replay.wire import aws_events
from tests.support.wires import FIRST, WIRES, ask, said

CHAT = WIRES["chat"]
KEY = "sk-live-0123456789abcdefghij"
RESTORED, MISSED, UNTOUCHED = "restored=1, missed=0", "restored=0, missed=1", "restored=0, missed=0"
_UNREAD = {"id": "1", "object": "", "model": "", "usage": {}, "metrics": {}, "stop_sequence": None}
_UNREAD |= {"created": 0, "created_at": ""}
"""Fields that a stream must have, and that the hand-written answers leave out."""


def numbered(number, size=0):
    return said(f"Thought number {number}.{' and on' * size}", (f"call_7f3a9c1e5b{number}", "Oban"))


def issue(guard, turn=FIRST, caller=KEY):
    """Pass the first request and its answer, and return the `GuardedRequest`."""
    exchange = ask(CHAT, CHAT.loop(), turn)
    request = guard.restore(exchange.url, exchange.request, caller=caller)
    request.remember(200, exchange.response)
    return request


def lose(guard, turn=FIRST, caller=KEY):
    return guard.restore(CHAT.url, json.dumps(CHAT.body(CHAT.loop(turn.bare))), caller=caller)


def restores(guard, turn=FIRST, caller=KEY):
    return json.loads(lose(guard, turn, caller).body)["messages"] == CHAT.loop(turn)


def soon(holds):
    deadline = time.monotonic() + 15
    while not (held := holds()) and time.monotonic() < deadline:
        time.sleep(0.05)
    return held


def answer(turn=FIRST, wire=CHAT):
    return 200, wire.reply(wire.turn(turn))


def post(http, origin, *turns, headers=None, path=CHAT.path, **more):
    """Send the history after `turns`, and return the guard's header."""
    headers = {"authorization": f"Bearer {KEY}"} if headers is None else headers
    body = CHAT.body(CHAT.loop(*turns), **more)
    return http.post(origin + path, json=body, headers=headers).headers["x-hopreplay"]


def stream_of(wire, turn=FIRST):
    """Return the path that asks for a stream, the stream's bytes, and its headers."""
    exchange = ask(wire, wire.loop(), turn)
    dialect = dialect_at(wire.url)
    body = exchange.response.replace('"call_id"', '"id": "fc_1", "call_id"')
    events = dialect.split(_UNREAD | json.loads(body), read_request(exchange))
    url = wire.url.replace(":generateContent", ":streamGenerateContent?alt=sse")
    url = url.replace("/converse", "/converse-stream")
    played = streamed(Exchange(url, exchange.request), events)
    return (
        url.partition(wire.host)[2],
        aws_events.as_bytes(played.response),
        played.response_headers,
    )


_, STREAM, EVENTS = stream_of(CHAT)


def lingering(pieces):
    """Return a body that stays open after `pieces`, and the event that ends it."""
    over = threading.Event()

    def body():
        yield from pieces
        over.wait(20)

    return body(), over


def read(response, size):
    """Read `size` bytes. Keep the result, since dropping it closes the connection."""
    pieces, content = response.iter_raw(), b""
    while len(content) < size:
        content += next(pieces)
    return pieces
