"""Long tokens, `Connection`, and what the environment says about proxies and passwords."""

import os
import socket
import sys
import threading
from contextlib import ExitStack, closing

import httpx
import pytest

from replay import limits
from replay.errors import InfrastructureError
from replay.model import Exchange
from replay.net import client
from replay.net.authority import Authority
from replay.net.client import Client
from replay.net.environment import proxy_for
from replay.net.forwarder import Forwarder
from replay.net.upstreams import Tap
from tests.support.listening import LOOP, listening
from tests.support.live import model
from tests.support.tried import PLAIN

TOKEN = "Bearer eyJ" + "0123456789ab" * 1024
ASKED = {"model": "deepseek-v4-pro", "messages": [{"role": "user", "content": "Weather?"}]}
FAR = "http://model.invalid"
"""Only the test's own proxy is ever asked for this name."""


@pytest.fixture(autouse=True)
def no_proxies(monkeypatch):
    for name in [*os.environ]:
        if name.lower().endswith("_proxy"):
            monkeypatch.delenv(name)


def through_tap(url, headers):
    with ExitStack() as stack:
        forwarder = stack.enter_context(closing(Forwarder(lambda path: url + path)))
        tap = stack.enter_context(closing(Tap("tap")))
        tap.serve(forwarder, None)
        return httpx.post(f"{tap.origin}/v1", headers=headers, trust_env=False, timeout=60)


def from_client(url, headers):
    with closing(Client(url, 60, 0)) as send:
        return send(Exchange(f"{url}/v1", "{}", request_headers=headers))


def test_a_long_token_passes_a_tap_in_both_directions(serve):
    server = serve(lambda _: (200, {}, {"x-renewed": TOKEN}))
    answer = through_tap(server.url, {"authorization": TOKEN})
    assert server.posts[0].headers["authorization"] == answer.headers["x-renewed"] == TOKEN


@pytest.mark.parametrize("command", ["record", "serve"])
def test_a_long_token_is_taken_and_one_past_the_limit_is_refused(folder, serve, command):
    server = serve(model())
    arguments = ("--to", server.url, "-o", "out.yaml") if command == "record" else (LOOP,)
    with listening(folder.path, command, *arguments) as running:
        statuses = [
            running.http.post("/v1/chat/completions", json=ASKED, headers={"authorization": each})
            for each in (TOKEN.ljust(limits.HEADER + 1, "0"), TOKEN)
        ]
        said = running.stop().err
    assert [each.status_code for each in statuses] == [400, 200]
    assert "larger than the limit of 1 MB" in said
    assert TOKEN[7:40] not in said + str(folder.files())


def test_an_app_with_a_long_token_passes_under_try(folder):
    token = f"urllib.request._opener.addheaders = [('Authorization', {TOKEN!r})]"
    folder.write(
        "app.py",
        "import runpy, urllib.request\n"
        f"urllib.request.install_opener(urllib.request.build_opener())\n{token}\n"
        f"runpy.run_path({PLAIN[-1]!r}, run_name='__main__')",
    )
    run = folder.call("try", "--", *PLAIN[:-1], "app.py", XDG_CACHE_HOME=str(folder.path))
    assert run.code == 0, run.out + run.err


def test_headers_named_in_connection_go_no_further_in_either_direction(serve):
    sent = {"connection": "close, X-Hop ,x-too", "x-hop": "1", "x-too": "2", "x-kept": "3"}
    server = serve(lambda _: (200, {}, sent))
    answer = through_tap(server.url, sent)
    for headers in (server.posts[0].headers, answer.headers):
        assert [name for name in headers if name.startswith("x-")] == ["x-kept"]


@pytest.mark.parametrize("send", [through_tap, from_client])
@pytest.mark.parametrize("headers", [{"authorization": "Bearer mine"}, {"x-api-key": "mine"}])
def test_the_http_proxy_is_used_and_a_netrc_adds_nothing(serve, folder, monkeypatch, send, headers):
    proxy = serve(lambda _: (200, {}))
    monkeypatch.setenv("NETRC", str(folder.write("netrc", "default login me password other")))
    monkeypatch.setenv("http_proxy", proxy.url.replace("//", "//user:pass@"))
    monkeypatch.setenv("all_proxy", proxy.url.replace("http", "socks5"))
    send(FAR, headers)
    (received,) = proxy.received
    assert received.path == f"{FAR}/v1"
    assert received.headers.get("authorization") == headers.get("authorization")
    assert received.headers["proxy-authorization"] == "Basic dXNlcjpwYXNz"


@pytest.mark.parametrize("scheme", ["socks5", "socks5h", "socks"])
def test_a_socks_proxy_is_named_in_an_error_and_spares_this_machine(serve, monkeypatch, scheme):
    server = serve(lambda _: (200, {}))
    monkeypatch.setitem(sys.modules, "socksio", None)
    monkeypatch.setenv("http_proxy", server.url.replace("http://", f"{scheme}://me:hidden@"))
    with pytest.raises(InfrastructureError, match=f"proxy {scheme}://127"):
        from_client(FAR, {})
    answer = through_tap(FAR, {})
    assert answer.status_code == 502
    assert f"proxy {scheme}://127" in answer.text
    assert through_tap(server.url, {}).status_code == from_client(server.url, {}).status == 200


@pytest.mark.parametrize(
    ("no_proxy", "host", "direct"),
    [
        ("", "shop.invalid", False),
        ("*", "shop.invalid", True),
        ("a.invalid, .shop.invalid", "eu.shop.invalid", True),
        ("*.Shop.invalid", "me:secret@EU.shop.invalid", True),
        ("shop.invalid", "workshop.invalid", False),
        ("shop.invalid:8443", "shop.invalid", False),
        ("shop.invalid:8443", "shop.invalid:8443", True),
        ("shop.invalid:443", "shop.invalid", True),
        ("192.0.2.0/24", "192.0.2.7:8000", True),
        ("192.0.2.0/24", "198.51.100.7", False),
        ("2001:db8::1", "[2001:db8::1]", True),
        ("[2001:db8::1]:8000", "[2001:db8::1]:8000", True),
        *(("", host, True) for host in ("127.0.0.2", "[::1]", "0.0.0.0:8000", "api.LOCALHOST.")),
        *(("", host, False) for host in ("localhost.invalid", "127.0.0.1.invalid")),
    ],
)
def test_this_machine_and_the_hosts_in_no_proxy_get_no_proxy(no_proxy, host, direct):
    env = {"HTTPS_PROXY": "other.invalid", "https_proxy": "own.invalid:3128", "NO_PROXY": no_proxy}
    assert proxy_for(f"https://{host}/v1", env) == (None if direct else "http://own.invalid:3128")


@pytest.mark.parametrize(("host", "only_local"), [("localhost", True), ("0.0.0.0", False)])
def test_a_port_on_every_address_is_not_on_loopback(host, only_local):
    with closing(Tap("tap", host=host)) as tap:
        assert tap.on_loopback == only_local


@pytest.fixture
def roots_unread():
    client._certificates.cache_clear()
    yield
    client._certificates.cache_clear()


def test_the_users_roots_hold_for_this_machine_too(tmp_path, monkeypatch, roots_unread):
    own = Authority(tmp_path)
    monkeypatch.setenv("SSL_CERT_FILE", own.variables({}, tmp_path)["NODE_EXTRA_CA_CERTS"])

    def answer():
        context = own.context_for("127.0.0.1")
        with context.wrap_socket(port.accept()[0], server_side=True) as server:
            server.sendall(b"HTTP/1.1 204 No Content\r\n\r\n")
            while server.recv(999):
                pass

    with socket.create_server(("127.0.0.1", 0)) as port:
        threading.Thread(target=answer, daemon=True).start()
        assert from_client(f"https://127.0.0.1:{port.getsockname()[1]}", {}).status == 204


def test_missing_roots_are_named_and_stop_no_plain_request(serve, monkeypatch, roots_unread):
    server = serve(lambda _: (200, {}))
    monkeypatch.setenv("SSL_CERT_FILE", "gone.pem")
    assert from_client(server.url, {}).status == 200
    with pytest.raises(InfrastructureError, match="SSL_CERT_FILE"):
        from_client(server.url.replace("http", "https"), {})
