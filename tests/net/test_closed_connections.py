"""A server that closes a kept-alive connection, as llama.cpp does after a stream."""

import socket
import struct
import threading
import time
from contextlib import ExitStack, closing
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import httpx
import pytest

from replay.errors import InfrastructureError
from replay.model import Exchange
from replay.net.client import Client
from replay.net.forwarder import Forwarder
from replay.net.upstreams import Tap

WORK = object()
"""In place of an answer: the server works on the request for a while, and then hangs up."""
WHOLE = b"HTTP/1.1 200 OK\r\nkeep-alive: timeout=5\r\ncontent-length: 2\r\n\r\n{}"


@pytest.fixture(params=["client", "tap"])
def sender(request):
    """Return `send`, which says whether it was answered, and the connection of each request."""
    with ExitStack() as stack:

        def start(answers, reset):
            left, connections = list(answers), []

            class Handler(BaseHTTPRequestHandler):
                def do_POST(self):
                    self.rfile.read(int(self.headers["content-length"]))
                    connections.append(self.client_address)
                    if (answer := left.pop(0)) is WORK:
                        time.sleep(0.3)
                    else:
                        self.wfile.write(answer)
                    self.close_connection = answer != WHOLE
                    if self.close_connection and reset:
                        time.sleep(0.05 if answer else 0)  # a reset discards what has not been read
                        abort = struct.pack("ii", 1, 0)
                        self.connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, abort)
                        self.connection.close()

            server = stack.enter_context(ThreadingHTTPServer(("127.0.0.1", 0), Handler))
            threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
            stack.callback(server.shutdown)
            url = f"http://127.0.0.1:{server.server_port}"
            return (through_tap if request.param == "tap" else directly)(stack, url), connections

        yield start


def directly(stack, url):
    client = stack.enter_context(closing(Client(url, 30, retries=0)))

    def send():
        try:
            return client(Exchange(url, "{}")).ok
        except InfrastructureError:
            return False

    return send


def through_tap(stack, url):
    forwarder = stack.enter_context(closing(Forwarder(lambda path: url + path)))
    tap = stack.enter_context(closing(Tap("tap")))
    tap.serve(forwarder, SimpleNamespace(opened=float, closed=lambda _: None))
    http = stack.enter_context(httpx.Client(trust_env=False))

    def send():
        try:
            return http.post(tap.origin, content="{}").is_success
        except httpx.HTTPError:
            return False

    return send


@pytest.mark.parametrize("reset", [False, True], ids=["closed", "reset"])
@pytest.mark.parametrize(
    ("answers", "answered", "connections"),
    [
        pytest.param([WHOLE, b"", WHOLE], [True, True], 2, id="reused"),
        pytest.param([WHOLE, b"", b""], [True, False], 2, id="the new one dies too"),
        pytest.param([WHOLE, WORK], [True, False], 1, id="worked on"),
        pytest.param([b""], [False], 1, id="fresh"),
        pytest.param([WHOLE, WHOLE[:6]], [True, False], 1, id="part of the status line"),
        pytest.param([WHOLE, WHOLE[:30]], [True, False], 1, id="part of the headers"),
        pytest.param([WHOLE, WHOLE[:-1]], [True, False], 1, id="part of the body"),
    ],
)
def test_a_request_is_sent_again_only_if_a_reused_connection_died_at_once_and_unanswered(
    sender, answers, answered, connections, reset
):
    send, seen = sender([*answers, WHOLE], reset)
    assert [send() for _ in answered] == answered
    assert (len(seen), len(set(seen))) == (len(answers), connections)
