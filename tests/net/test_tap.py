import asyncio
import gzip
import threading
from contextlib import ExitStack, closing, nullcontext
from queue import Queue
from types import SimpleNamespace

import httpx
import pytest

from replay.errors import InfrastructureError
from replay.net.forwarder import Forwarder
from replay.net.upstreams import Response, Tap

ODD = '{ "b":1,\r\n"a" : "雨\u2028\\u00e9" }'


@pytest.fixture
def tapped(serve):
    with ExitStack() as stack:

        def start(answer):
            server, seen = serve(answer), Queue()
            forwarder = stack.enter_context(closing(Forwarder(lambda path: server.url + path)))
            tap = stack.enter_context(closing(Tap("tap")))
            tap.serve(forwarder, SimpleNamespace(opened=float, closed=seen.put))
            http = stack.enter_context(httpx.Client(base_url=tap.origin, trust_env=False))
            return http, server, seen

        yield start


@pytest.mark.parametrize(
    ("content", "headers"),
    [(ODD.encode(), {}), (gzip.compress(ODD.encode()), {"content-encoding": "gzip"})],
    ids=["plain", "gzip"],
)
def test_bytes_pass_unchanged_both_ways_and_are_recorded_as_text(tapped, content, headers):
    headers = headers | {"x-trace": "1"}
    http, server, seen = tapped(lambda _: (418, content, headers))
    with http.stream("POST", "/a%2Fb?q=%20", content=content, headers=headers) as response:
        assert (response.status_code, b"".join(response.iter_raw())) == (418, content)
    (received,) = server.received
    assert (received.path, received.content) == ("/a%2Fb?q=%20", content)
    for name, value in headers.items():
        assert received.headers[name] == response.headers[name] == value
    exchange = seen.get(timeout=30)
    assert exchange.request == exchange.response == ODD


@pytest.mark.parametrize("headers", [{}, {"content-encoding": "gzip"}], ids=["plain", "gzip"])
def test_a_piece_is_passed_on_before_the_next_exists(tapped, headers):
    content = gzip.compress(ODD.encode()) if headers else ODD.encode()
    arrived = threading.Event()

    def pieces():
        yield content[:1]
        if arrived.wait(30):
            yield content[1:]

    http, _, _ = tapped(lambda _: (200, pieces(), headers))
    with http.stream("POST", "/", timeout=60) as response:
        raw = response.iter_raw()
        assert next(raw) == content[:1]
        arrived.set()
        assert b"".join(raw) == content[1:]


@pytest.mark.parametrize(
    "last",
    [b"data: [DONE]", b'data: {"type":"message_stop"}', b'data: {"type": "response.completed"}'],
)
def test_an_exchange_is_reported_before_the_client_gets_its_last_event(last, monkeypatch):
    monkeypatch.setattr("replay.net.relay._LAST_EVENT_WAITS", 30)
    order = Queue()

    async def pieces():
        yield last + b"\n\n"
        await asyncio.sleep(0.1)

    with closing(Tap("tap")) as tap:
        listener = SimpleNamespace(opened=float, closed=order.put)
        tap.serve(lambda *_: nullcontext(Response(200, [], pieces())), listener)
        with httpx.stream("POST", tap.origin, trust_env=False) as response:
            raw = response.iter_raw()
            assert next(raw).decode() == order.get_nowait().response


def test_a_last_event_passes_though_the_response_goes_on(tapped):
    arrived = threading.Event()

    def pieces():
        yield b"data: [DONE]\n\n"
        if arrived.wait(30):
            yield b"data: more\n\n"

    http, _, seen = tapped(lambda _: (200, pieces(), {}))
    with http.stream("POST", "/", timeout=60) as response:
        raw = response.iter_raw()
        assert next(raw) == b"data: [DONE]\n\n"
        arrived.set()
        assert b"".join(raw) == b"data: more\n\n"
    assert seen.get(timeout=30).response == "data: [DONE]\n\ndata: more\n\n"


def test_a_stream_that_breaks_is_not_passed_on_as_finished(tapped):
    http, _, _ = tapped(lambda _: (200, b"5\r\nhello\r\n", {"transfer-encoding": "chunked"}))
    with pytest.raises(httpx.TransportError):
        http.post("/")


def test_a_port_in_use_is_named():
    with closing(Tap("first")) as first, pytest.raises(InfrastructureError, match=f"{first.port}"):
        Tap("second", first.port)
