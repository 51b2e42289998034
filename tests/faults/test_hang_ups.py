"""A client that leaves early, and a port that is taken."""

import socket
from urllib.parse import urlsplit

from tests.faults.endpoints import converse, opening
from tests.support.core import read_traffic
from tests.support.listening import listening
from tests.support.live import chain


def half_asked(api, origin, short=0):
    """A connection on which the first request has been sent, but for its last `short` bytes."""
    url, body = opening(api, origin)
    head = f"POST {urlsplit(url).path} HTTP/1.1\r\nhost: h\r\ncontent-length: {len(body)}\r\n\r\n"
    connection = socket.create_connection(("127.0.0.1", urlsplit(origin).port))
    connection.sendall((head + body[: len(body) - short]).encode())
    return connection


def test_record_passes_a_hang_up_on_and_goes_on(folder, endpoint):
    api = endpoint()
    with listening(folder.path, "record", "--to", api.url, "-o", "out.yaml") as record:
        half_asked(api, record.origin, short=9).close()
        for stall in ("before headers", "mid-stream", "dripping"):
            api.spoil(stall)
            with half_asked(api, record.origin):
                assert api.stalled.wait(30)
            assert api.hung_up.wait(30)
            api.stalled.clear()
            api.hung_up.clear()
        api.spoil(None)
        assert converse(api, record.origin, record.http)
        assert record.stop().code == 0
    assert len(read_traffic(folder.path / "out.yaml").exchanges) == 5


def test_serve_outlives_clients_that_hang_up_or_speak_no_http(folder, endpoint):
    api = endpoint()
    with listening(folder.path, "serve", "scenarios/loop.yaml") as serve:
        for short in (9, 0):
            half_asked(api, serve.origin, short).close()
        with socket.create_connection(("127.0.0.1", urlsplit(serve.origin).port)) as connection:
            connection.sendall(b"\x16\x03\x01\x02\x00\x01\r\n\r\n")  # https:// by mistake
            assert b" 400 " in connection.recv(100)
        assert converse(api, serve.origin, serve.http)
        assert serve.stop().code == 0


LEAVES = """
tap = HTTPConnection(os.environ["BASE"].removeprefix("http://"))
asked = {"model": job["model"], "tools": job["tools"], "messages": history, "stream": True}
tap.request("POST", "/v1/chat/completions", json.dumps(asked))
tap.getresponse().read(1)
"""


def test_a_chain_that_hangs_up_mid_stream_and_exits_with_0_is_no_pass(folder, endpoint):
    api = endpoint()
    api.spoil("dripping")
    folder.entries(api=api.entry(), app=chain(folder, LEAVES, upstream="api"))
    run = folder.call("run", "--live", "-e", "app")
    assert (run.code, "the stream ended before the answer did" in run.out) == (3, True), run.out
    assert api.hung_up.wait(30)


def test_a_taps_port_in_use_is_an_error_and_its_owner_hears_nothing(loop, serve):
    other = serve(lambda _: (200, {}))
    port = urlsplit(other.url).port
    loop.entries(app=chain(loop, hops=[{"name": "outbound", "tap": {"listen": port}}]))
    run = loop.call("run")
    assert (run.code, f"port {port}" in run.out, other.received) == (3, True, [])
