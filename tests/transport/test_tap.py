import gzip
import threading
from contextlib import ExitStack, closing
from queue import Queue
from types import SimpleNamespace

import httpx
import pytest

from replay.errors import InfrastructureError
from replay.transport.tap import Tap
from replay.transport.upstreams import Forwarder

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


def test_a_stream_that_breaks_is_not_passed_on_as_finished(tapped):
    http, _, _ = tapped(lambda _: (200, b"5\r\nhello\r\n", {"transfer-encoding": "chunked"}))
    with pytest.raises(httpx.TransportError):
        http.post("/")


def test_a_port_in_use_is_named():
    with closing(Tap("first")) as first, pytest.raises(InfrastructureError, match=f"{first.port}"):
        Tap("second", first.port)
