"""The guard's proxy on real sockets, in front of small servers."""

import gzip
import json
import socket
from base64 import urlsafe_b64encode
from http.client import HTTPConnection
from urllib.parse import urlsplit

import httpx
import psutil
import pytest

from replay.net.environment import free_port
from replay.wire import aws_events, sse
from tests.guard.turns import (
    CHAT,
    EVENTS,
    KEY,
    MISSED,
    RESTORED,
    STREAM,
    UNTOUCHED,
    answer,
    lingering,
    post,
    read,
    stream_of,
)
from tests.support.wires import FIRST, WIRES, R

each_wire = pytest.mark.parametrize("wire", WIRES.values(), ids=WIRES)


@pytest.fixture
def model(serve):
    return serve(lambda _: answer())


def once(*answered):
    answers = iter([answered])
    return lambda _: next(answers, (500, ""))


def lossy(http, origin, wire):
    """Return the header for the unstreamed request that has lost the first turn's state."""
    body = wire.body(wire.loop(FIRST.bare))
    return http.post(origin + urlsplit(wire.url).path, json=body).headers["x-hopreplay"]


@pytest.mark.parametrize(
    "body",
    [
        json.dumps(CHAT.body(CHAT.loop(FIRST), user="台北"), indent=3).encode() + b"\r\n",
        json.dumps(CHAT.body(CHAT.loop(FIRST.bare), model="another"), indent=1).encode(),
        b'{"messages": [{"role": "assistant", "tool_calls": 7}, null]}',
        b'{"messages": ',
        b"[" * 5000,
        b"\xff\xfe",
        b"",
    ],
    ids=["intact", "missed", "misshapen", "cut", "deep", "binary", "empty"],
)
def test_a_request_with_nothing_to_restore_and_its_answer_keep_their_bytes(
    http, guarding, serve, body
):
    sent = json.dumps(answer()[1], indent=5).encode()
    model = serve(lambda _: (200, sent, {"x-request-id": "7", "x-hopreplay": "another guard's"}))
    post(http, origin := guarding(model.url))
    got = http.post(f"{origin}{CHAT.path}?a=%2F", content=body, headers={"authorization": KEY})
    last = model.received[-1]
    assert (last.content, last.path, last.headers["authorization"]) == (
        body,
        f"{CHAT.path}?a=%2F",
        KEY,
    )
    assert (got.content, got.headers["x-request-id"]) == (sent, "7")
    assert got.headers["x-hopreplay"].startswith("restored=0, ")


def test_observing_counts_and_changes_nothing(http, guarding, model):
    origin = guarding(model.url, observe=True)
    assert [post(http, origin), post(http, origin, FIRST.bare)] == [UNTOUCHED, RESTORED]
    assert model.received[-1].body["messages"] == CHAT.loop(FIRST.bare)


ANN = {"authorization": "Bearer one", "x-user": "ann"}


def token(expires, subject="app", user="ann"):
    claims = json.dumps({"iss": "https://login.example", "sub": subject, "exp": expires})
    jwt = f"eyJhbGciOiJub25lIn0.{urlsafe_b64encode(claims.encode()).decode().rstrip('=')}.c2ln"
    return {"authorization": f"Bearer {jwt}"} | ({"x-user": user} if user else {})


GOOGLES = [ANN | {"authorization": f"Bearer ya29.{each}"} for each in ("one", "two")]
CALLERS = {
    "a renewed token": (token(1), token(2), RESTORED),
    "a renewed token of Google's": (*GOOGLES, RESTORED),
    "a token of another subject": (token(1), token(2, subject="other"), MISSED),
    "a renewed token of another user": (token(1), token(2, user="bob"), MISSED),
    "a token's claims alone": (token(1, user=""), token(2, user=""), MISSED),
    "the same": (ANN, ANN, RESTORED),
    "another key": (ANN, ANN | {"authorization": "Bearer two"}, MISSED),
    "another user": (ANN, ANN | {"x-user": "bob"}, MISSED),
    "no user": (ANN, {"authorization": "Bearer one"}, MISSED),
    "no key": (ANN, {}, MISSED),
    "neither, twice": ({}, {}, RESTORED),
    "a new cookie and request id": (ANN, ANN | {"cookie": "a=1", "idempotency-key": "2"}, RESTORED),
    "users that read like one AWS key": (
        {"x-user": "Credential=a/ann"},
        {"x-user": "Credential=a/bob"},
        MISSED,
    ),
    **{
        name: ({name: "one"}, {name: "two"}, MISSED)
        for name in ("x-api-key", "api-key", "x-goog-api-key")
    },
}


@pytest.mark.parametrize("first, second, expected", CALLERS.values(), ids=CALLERS)
def test_a_turn_goes_back_only_to_its_caller(http, guarding, model, first, second, expected):
    post(http, origin := guarding(model.url, caller_header="X-User"), headers=first)
    assert post(http, origin, FIRST.bare, headers=second) == expected
    assert (R.encode() in model.received[-1].content) == (expected == RESTORED)


def test_a_key_in_the_query_is_a_caller_and_the_caller_header_is_not_read_there(
    http, guarding, model
):
    def sent(query, *turns, **headers):
        return post(http, origin, *turns, headers=headers, path=f"{CHAT.path}?{query}")

    origin = guarding(model.url, caller_header="user")
    sent("key=one"), sent("", user="ann")
    found = [sent(query, FIRST.bare) for query in ("key=one", "key=two", "user=ann")]
    assert found == [RESTORED, MISSED, MISSED]


def test_a_turn_goes_to_no_other_model_or_upstream(http, guarding, model, serve, tmp_path):
    store = tmp_path / "guard.db"
    post(http, origin := guarding(model.url, store))
    assert post(http, origin, FIRST.bare, model="deepseek-v4-flash") == MISSED
    assert post(http, guarding(serve(lambda _: answer()).url, store), FIRST.bare) == MISSED
    assert post(http, guarding(f"{model.url}/other/v1", store), FIRST.bare) == MISSED
    assert post(http, guarding(f"{model.url}/v1", store), FIRST.bare) == RESTORED


def test_off_loopback_only_a_known_caller_is_restored(http, guarding, model):
    own = [
        a.address
        for each in psutil.net_if_addrs().values()
        for a in each
        if a.family == socket.AF_INET
    ]
    if not (host := next((each for each in own if not each.startswith("127.")), None)):
        pytest.skip("this machine has no address but loopback")
    origin = guarding(model.url, host=host)
    for headers, expected in [
        ({}, MISSED),
        ({"authorization": "Bearer"}, MISSED),
        (None, RESTORED),
    ]:
        post(http, origin, headers=headers)
        assert post(http, origin, FIRST.bare, headers=headers) == expected


def test_compressed_bodies_are_read_and_pass_as_they_came_unless_restored(http, guarding, serve):
    packed = {"content-encoding": "gzip"}
    model = serve(lambda _: (200, gzip.compress(json.dumps(answer()[1]).encode()), packed))
    url = guarding(model.url) + CHAT.path
    first, second = (
        gzip.compress(json.dumps(CHAT.body(CHAT.loop(*turns))).encode())
        for turns in ([], [FIRST.bare])
    )
    assert http.post(url, content=first, headers=packed).json() == answer()[1]
    assert http.post(url, content=second, headers=packed).headers["x-hopreplay"] == RESTORED
    before, after = model.received
    assert (before.content, before.headers["content-encoding"]) == (first, "gzip")
    assert (after.body["messages"], "content-encoding" in after.headers) == (
        CHAT.loop(FIRST),
        False,
    )


UNFINISHED = STREAM[: STREAM.rindex(b"data: {", 0, STREAM.index(b'"tool_calls"}'))]
ENDED_BADLY = {
    "an error status": (500, answer()[1]),
    "a stream that stops": (200, UNFINISHED, EVENTS),
    "an error in a stream": (200, UNFINISHED + b'data: {"error": "x"}\n\ndata: [DONE]\n\n', EVENTS),
    "the token limit": (200, STREAM.replace(b'"tool_calls"}', b'"length"}'), EVENTS),
    "a finish by error": (200, STREAM.replace(b'"tool_calls"}', b'"error"}'), EVENTS),
    "an aborted answer": (200, STREAM.replace(b'"tool_calls"}', b'"abort"}'), EVENTS),
}


@pytest.mark.parametrize("answered", ENDED_BADLY.values(), ids=ENDED_BADLY)
def test_an_answer_that_ended_badly_is_passed_on_and_not_kept(http, guarding, serve, answered):
    origin = guarding(serve(lambda _: answered).url)
    got = http.post(origin + CHAT.path, json=CHAT.body(CHAT.loop()))
    assert (got.status_code, got.headers["x-hopreplay"]) == (answered[0], UNTOUCHED)
    assert lossy(http, origin, CHAT) == MISSED


@each_wire
def test_a_broken_stream_breaks_for_the_client_and_is_not_kept(http, guarding, serve, wire):
    path, stream, headers = stream_of(wire)
    headers |= {"content-length": len(stream)}
    origin = guarding(serve(once(200, stream[: len(stream) // 2], headers)).url)
    with pytest.raises(httpx.RemoteProtocolError):
        http.post(origin + path, json=wire.body(wire.loop()))
    assert lossy(http, origin, wire) == MISSED


def test_an_answer_that_the_provider_stopped_is_not_kept(http, guarding, serve):
    wire = WIRES["gemini"]
    origin = guarding(serve(lambda _: (200, stream_of(wire)[1].replace(b"STOP", b"SAFETY"))).url)
    http.post(origin + stream_of(wire)[0], json=wire.body(wire.loop()))
    assert lossy(http, origin, wire) == MISSED


@pytest.mark.parametrize("step", [7, 1 << 20])
@each_wire
def test_a_turn_is_kept_before_its_last_event_goes_out(http, guarding, serve, wire, step):
    path, stream, headers = stream_of(wire, FIRST.but(reasoning=R + " [DONE]\n" * 12))
    pieces = (stream[at : at + step] for at in range(0, len(stream), step))
    body, over = lingering(pieces)
    origin = guarding(serve(once(200, body, headers)).url)
    with http.stream("POST", origin + path, json=wire.body(wire.loop())) as response:
        _open = read(response, len(stream))
        assert lossy(http, origin, wire) == RESTORED
        over.set()


@pytest.mark.parametrize("step", [7, 1 << 20])
def test_so_is_a_turn_whose_events_bedrock_has_encoded(http, guarding, serve, step):
    wire, path = WIRES["messages"], "/model/anthropic.claude-sonnet-4-6/invoke"
    events = map(sse.event, sse.documents(stream_of(wire)[1].decode()))
    stream = aws_events.as_bytes(aws_events.CHUNKS + "".join(events))
    body, over = lingering(stream[at : at + step] for at in range(0, len(stream), step))
    url = guarding(serve(once(200, body, {"content-type": aws_events.CONTENT_TYPE})).url) + path
    with http.stream("POST", f"{url}-with-response-stream", json=wire.body(wire.loop())) as got:
        _open = read(got, len(stream))
        assert (
            http.post(url, json=wire.body(wire.loop(FIRST.bare))).headers["x-hopreplay"] == RESTORED
        )
        over.set()


def test_a_turn_is_kept_if_the_client_leaves_at_its_finish_reason(http, guarding, serve):
    stream = STREAM.removesuffix(b"data: [DONE]\n\n")
    body, over = lingering([stream])
    origin = guarding(serve(once(200, body, EVENTS)).url)
    with http.stream("POST", origin + CHAT.path, json=CHAT.body(CHAT.loop())) as response:
        read(response, len(stream))
    assert RESTORED in (lossy(http, origin, CHAT) for _ in range(20))
    over.set()


def test_an_upstream_that_is_down_gives_502(http, guarding):
    got = http.post(guarding(f"http://127.0.0.1:{free_port()}") + CHAT.path, json={})
    assert (got.status_code, got.headers["x-hopreplay"]) == (502, UNTOUCHED)


def test_nothing_is_sent_to_another_server(guarding, serve):
    other = serve(lambda _: answer())
    model = serve(lambda _: (307, "", {"location": other.url}))
    guard, elsewhere = urlsplit(guarding(model.url)).netloc, urlsplit(other.url).netloc
    for target, status in [("/v1/models", 307), (f"//{elsewhere}/", 307), (f"{other.url}/", 400)]:
        connection = HTTPConnection(guard)
        connection.request("GET", target, headers={"host": elsewhere})
        assert connection.getresponse().status == status
        connection.close()
    assert (len(model.received), other.received) == (2, [])
