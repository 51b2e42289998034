"""The app. It only collects bytes while the clock runs, and `verify` compares them afterwards."""

import json
import socket
import time
from collections import Counter
from collections.abc import Callable
from contextlib import ExitStack
from functools import cache
from selectors import EVENT_READ, DefaultSelector
from typing import NamedTuple

import h11

from benchmarks.tap.origin import END, events
from replay.model import JSON

_KEY = "sk-9c41d7e2b05a4f3896e1c7a2d8b3f640"
QUESTION = {"role": "user", "content": "Will it rain in Taipei tomorrow? " * 250}
"""8 kB of prompt."""


class Times(NamedTuple):
    first_byte: float
    """Of any response's body."""
    last_byte: float


class Client:
    def __init__(self, port: int) -> None:
        self._address = ("127.0.0.1", port)
        self._kept = socket.create_connection(self._address)
        self._responses: list[tuple[int, bytearray]] = []
        self.bodies: Counter[bytes] = Counter()
        self.request: Callable[[int, float], bytes] = _opening
        """It makes the request for a count of events and the gap between them."""
        self.header = b""
        """What every response must have in its head."""

    def close(self) -> None:
        self._kept.close()

    def one(self, count: int, gap: float = 0) -> Times:
        """One stream, on a connection that is kept alive as an SDK's is."""
        return self._streams([self._kept], count, gap, time.perf_counter())

    def many(self, streams: int, count: int, gap: float) -> Times:
        """All at once, each on a new connection."""
        with ExitStack() as stack:
            start = time.perf_counter()
            opened = (socket.create_connection(self._address) for _ in range(streams))
            return self._streams(list(map(stack.enter_context, opened)), count, gap, start)

    def verify(self) -> None:
        while self._responses:
            count, response = self._responses.pop()
            if (body := _body(bytes(response))) != b"".join(events(count)):
                raise RuntimeError(f"a stream arrived changed: {response[:200]!r}")
            if self.header not in response.partition(b"\r\n\r\n")[0]:
                raise RuntimeError(f"a response lacks {self.header!r}: {response[:300]!r}")
            self.bodies[body] += 1

    def _streams(self, sockets: list[socket.socket], count: int, gap: float, start: float) -> Times:
        first = 0.0
        with DefaultSelector() as selector:
            for each in sockets:
                self._responses.append((count, response := bytearray()))
                selector.register(each, EVENT_READ, (each, response))
                each.sendall(self.request(count, gap))
            while selector.get_map():
                if not (ready := selector.select(60)):
                    raise TimeoutError("a stream stalled")
                for key, _ in ready:
                    each, response = key.data
                    response += (piece := each.recv(1 << 18))
                    if not first and b"data:" in response:
                        first = time.perf_counter()
                    if not piece or response.endswith(b"\r\n" + END):
                        selector.unregister(each)
            return Times(first - start, time.perf_counter() - start)


@cache
def _opening(count: int, gap: float) -> bytes:
    return request([QUESTION], count, gap)


def request(messages: list[JSON], count: int, gap: float) -> bytes:
    """With a key, which a recorder has to look for in the answer."""
    asked = {"model": "deepseek-reasoner", "messages": messages, "stream": True}
    body = json.dumps({**asked, "max_tokens": count, "metadata": {"gap": gap}})
    head = (
        "POST /v1/chat/completions HTTP/1.1",
        "host: 127.0.0.1",
        f"authorization: Bearer {_KEY}",
        "content-type: application/json",
        f"content-length: {len(body)}",
    )
    return "\r\n".join((*head, "", body)).encode()


def _body(response: bytes) -> bytes:
    parser = h11.Connection(h11.CLIENT)
    parser.send(h11.Request(method="POST", target="/", headers=[("host", "origin")]))
    parser.receive_data(response)
    parser.receive_data(b"")
    parts = iter(parser.next_event, h11.EndOfMessage())
    return b"".join(part.data for part in parts if isinstance(part, h11.Data))
