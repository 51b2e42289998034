"""What HTTP asks of a proxy, seen on raw sockets at both of its sides."""

import socket
import socketserver
import threading
from contextlib import ExitStack, closing
from urllib.parse import urlsplit

import pytest

from replay.model import Exchange
from replay.net.client import Client
from replay.net.forwarder import Forwarder
from replay.net.upstreams import Tap
from tests.support.listening import listening

OK = b"HTTP/1.1 200 OK\r\ncontent-length: 0\r\n\r\n"
HINTS = b"HTTP/1.1 103 Early Hints\r\nLink: </a>\r\n\r\n"


@pytest.fixture
def relayed():
    """Send a request's head through a tap. Return what the endpoint and the client each got."""
    with ExitStack() as stack:

        def send(*headers, answer=OK, version=b"1.1"):
            got = []

            class Handler(socketserver.StreamRequestHandler):
                def handle(self):
                    got.extend(iter(self.rfile.readline, b"\r\n"))
                    self.wfile.write(answer)

            server = stack.enter_context(socketserver.TCPServer(("127.0.0.1", 0), Handler))
            threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
            stack.callback(server.shutdown)
            url = f"http://127.0.0.1:{server.server_address[1]}"
            tap = stack.enter_context(closing(Tap("tap")))
            tap.serve(stack.enter_context(closing(Forwarder(lambda path: url + path))), None)
            lines = [b"GET /v1 HTTP/" + version, b"host: tap", b"connection: close", *headers]
            with socket.create_connection(("127.0.0.1", tap.port), 30) as client:
                client.sendall(b"\r\n".join([*lines, b"\r\n"]))
                answered = client.makefile("rb").read()
            return b"".join(got), answered

        yield send


def test_a_proxys_password_stays_behind_and_the_endpoints_goes_on(relayed):
    got, _ = relayed(b"Proxy-Authorization: Basic cHJveHk=", b"Authorization: Bearer mine")
    assert b"cHJveHk=" not in got
    assert b"Bearer mine" in got


def test_cookie_lines_are_joined_with_a_semicolon_and_others_with_a_comma(relayed):
    got, _ = relayed(b"Cookie: a=1", b"Cookie: b=2", b"x-list: 1", b"x-list: 2")
    assert b"cookie: a=1; b=2\r\n" in got
    assert b"x-list: 1, 2\r\n" in got


@pytest.mark.parametrize("encoding", ["latin-1", "utf-8"])
def test_a_header_keeps_its_bytes_in_both_directions(relayed, encoding):
    line = "x-title: café".encode(encoding)
    got, answered = relayed(line, answer=OK.replace(b"\r\n", b"\r\n" + line + b"\r\n", 1))
    assert line + b"\r\n" in got
    assert line + b"\r\n" in answered


@pytest.mark.parametrize(
    ("version", "start"),
    [(b"1.1", b"HTTP/1.1 100 Continue\r\n\r\n" + HINTS + OK[:12]), (b"1.0", b"HTTP/1.0 200")],
    ids=["1.1", "1.0"],
)
def test_interim_answers_reach_only_a_client_that_knows_them(relayed, version, start):
    _, answered = relayed(b"expect: 100-continue", answer=HINTS + OK, version=version)
    assert answered.startswith(start)


@pytest.mark.parametrize(("protocol", "status"), [(b"WebSocket", b"426"), (b"h2c", b"200")])
def test_a_tap_refuses_a_websocket_and_ignores_another_upgrade(relayed, protocol, status):
    got, answered = relayed(b"connection: upgrade", b"upgrade: " + protocol)
    assert (answered.split()[1], bool(got)) == (status, status == b"200")


@pytest.mark.parametrize("command", [["guard"], ["record", "-o", "out.yaml"]], ids=" ".join)
def test_the_openai_sdk_gets_426_for_a_websocket(folder, serve, command):
    openai, websockets = pytest.importorskip("openai"), pytest.importorskip("websockets")
    server = serve(lambda _: (405, {}))
    with listening(folder.path, *command, "--to", server.url) as running:
        base = f"127.0.0.1:{running.http.base_url.port}/v1"
        client = openai.OpenAI(
            api_key="k", base_url=f"http://{base}", websocket_base_url=f"ws://{base}"
        )
        with client, pytest.raises(websockets.InvalidStatus, match="426"):
            client.responses.connect(websocket_connection_options={"proxy": None}).enter()
    assert server.received == []


@pytest.mark.skipif(not hasattr(socket, "TCP_KEEPIDLE"), reason="the option has this name on Linux")
@pytest.mark.parametrize("tapped", [False, True], ids=["client", "tap"])
def test_a_connection_that_waits_for_an_answer_has_tcp_keep_alive(serve, monkeypatch, tapped):
    opened, connect = {}, socket.socket.connect

    def noting(connection, address):
        opened[address[1]] = connection
        connect(connection, address)

    def answer(_):
        option = opened[urlsplit(server.url).port].getsockopt
        on = option(socket.SOL_SOCKET, socket.SO_KEEPALIVE)
        return 200, [on, option(socket.IPPROTO_TCP, socket.TCP_KEEPIDLE)]

    server = serve(answer)
    monkeypatch.setattr(socket.socket, "connect", noting)
    with closing(Forwarder(lambda _: server.url)) as forwarder, closing(Tap("tap")) as tap:
        tap.serve(forwarder, None)
        url = tap.origin if tapped else server.url
        with closing(Client(url, 30, 0)) as client:
            assert client(Exchange(url, "{}")).response == "[1, 60]"
