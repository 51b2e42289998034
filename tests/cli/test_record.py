import json
import os
import random
import signal
import socket
import subprocess
import sys
import threading
import time
from contextlib import suppress
from functools import partial
from itertools import count

import httpx
import psutil
import pytest
from vcr.persisters.filesystem import FilesystemPersister
from vcr.serializers import yamlserializer

from replay.config.scenarios import load_scenarios
from replay.dialects import DIALECTS
from replay.wire.urls import forwarded
from tests.dialects import clients
from tests.dialects.clients import on_anthropic, on_gemini, on_responses
from tests.support.core import read_traffic
from tests.support.folder import COMMAND, ROOT
from tests.support.listening import KEY, LOOP, listening, on_openai

CHAT = "/v1/chat/completions"
ASK = {"model": "m", "messages": [{"role": "user", "content": "Hi"}]}


def said(text):
    message = {"role": "assistant", "content": text}
    return {"choices": [{"index": 0, "message": message, "finish_reason": "stop"}]}


def recording(folder, to, *more):
    return listening(folder.path, "record", "--to", to, "-o", "out.yaml", *more)


def saved(folder):
    """The file's exchanges, once vcrpy has read as many."""
    path = folder.path / "out.yaml"
    exchanges = read_traffic(path).exchanges
    assert len(FilesystemPersister.load_cassette(path, yamlserializer)[0]) == len(exchanges)
    return exchanges


@pytest.fixture(scope="module")
def model():
    """An endpoint that lets a loss pass."""
    with listening(ROOT, "serve", LOOP, "--contract", "vllm") as server:
        yield server.origin


def on_sdk(loop, dialect, stream, origin):
    tools = DIALECTS[dialect].write_tools(load_scenarios(LOOP)[0])
    turns = [{"user": "Weather?", "tool_results": [{"result": "rain"}]}]
    return loop(origin, {"tools": tools, "stream": stream, "turns": turns})


def test_the_sdks_get_the_same_from_the_endpoint_and_from_its_recording(folder, model):
    clients = [
        on_openai,
        partial(on_openai, stream=True),
        partial(on_sdk, on_anthropic, "messages", True),
        partial(on_sdk, on_gemini, "gemini", True),
        partial(on_sdk, on_responses, "responses", False),
    ]
    with recording(folder, f"{model}/v1") as recorder:
        live = [client(recorder.origin) for client in clients]
        ended = recorder.stop(signal.SIGINT)
    assert (ended.code, ended.err) == (0, "hopreplay: out.yaml holds 10 model requests: pass\n")
    assert {each.url[: len(model)] for each in saved(folder)} == {model}
    assert [len(each) for each in live[:2]] == [2, 2]
    assert live[2:] == ["It is 24 °C and raining."] * 3
    with listening(folder.path, "serve", "out.yaml") as server:
        assert [client(server.origin) for client in clients] == live
        ended = server.stop()
    assert (ended.code, ended.err.count("the client returned what was issued")) == (0, 5)


@pytest.mark.parametrize("name", ["ollama", "cohere", "interactions"])
def test_a_native_api_is_recorded_and_played_in_either_form(folder, model, name):
    client = partial(on_sdk, getattr(clients, f"on_{name}"), name)
    with recording(folder, model) as recorder:
        live = client(name == "ollama", recorder.origin)
        ended = recorder.stop(signal.SIGINT)
    assert (ended.code, ended.err) == (0, "hopreplay: out.yaml holds 2 model requests: pass\n")
    assert len(saved(folder)) == 2
    with listening(folder.path, "serve", "out.yaml", "--loose") as server:
        assert [client(stream, server.origin) for stream in (False, True)] == [live] * 2


@pytest.fixture
def forgiving(serve):
    call = {"id": "call_0123456789abcdef", "function": {"name": "get_weather", "arguments": "{}"}}

    def answer(received):
        reply = said("Rain.")
        if received.body["messages"][-1]["role"] == "user":
            turn = {"reasoning_content": "A private thought.", "tool_calls": [call]}
            reply["choices"][0]["message"] |= turn
        return 200, reply

    return serve(answer).url


def test_a_loss_is_told_at_once_and_once_and_becomes_a_scenario(folder, forgiving):
    with recording(folder, forgiving, "--scenario", "loss.yaml") as recorder:
        on_openai(recorder.origin, lose=True)
        recorder.hear("request 2: reasoning_content dropped")
        on_openai(recorder.origin, lose=True)
        ended = recorder.stop()
    assert (ended.code, ended.err.count("Lost between")) == (1, 1)
    assert "private thought" not in ended.err
    (result,) = folder.call("check", "out.yaml", "--json").results
    assert [each["kind"] for each in result["findings"]] == ["dropped"]
    scenario = load_scenarios(folder.path / "loss.yaml")[0]
    assert scenario.steps[0].answer.reasoning == "A private thought."


APP = """
import json, os, sys, urllib.request as web
url, fault, code = sys.argv[1:]
assert os.environ["OPENAI_BASE_URL"] == os.environ["ANTHROPIC_BASE_URL"] + "/v1" == url
def ask(*messages):
    body = json.dumps({"model": "m", "messages": messages}).encode()
    return json.load(web.urlopen(url + "/chat/completions", body))["choices"][0]["message"]
if fault != "silent":
    turn = ask(user := {"role": "user", "content": "Hi"})
    turn.pop(fault, None)
    print(ask(user, turn, {"role": "tool", "tool_call_id": turn["tool_calls"][0]["id"]})["content"])
sys.exit(int(code))
"""


@pytest.mark.parametrize(
    ("fault", "own", "code"),
    [("", 0, 0), ("reasoning_content", 0, 1), ("reasoning_content", 7, 7), ("silent", 0, 4)],
)
def test_around_a_command(folder, forgiving, fault, own, code):
    app = (sys.executable, "-c", APP, "{url}/v1", fault, own)
    run = folder.hopreplay("record", "--to", forgiving, "-o", "out.yaml", "--", *app)
    assert (run.code, run.out) == (code, "" if fault == "silent" else "Rain.\n"), run.err


def test_sigterm_reaches_the_command(folder, forgiving):
    app = "import sys, time; print(sys.argv[1], flush=True); time.sleep(600)"
    with recording(folder, forgiving, "--", sys.executable, "-c", app, "{url}") as recorder:
        on_openai(recorder.origin)
        assert recorder.stop().code == 128 + signal.SIGTERM
    assert len(saved(folder)) == 2


def test_the_first_byte_arrives_before_the_upstream_has_finished(folder, serve):
    arrived = threading.Event()

    def pieces():
        yield b"data: 1\n\n"
        if arrived.wait(60):
            yield b"data: 2\n\n"

    with (
        recording(folder, serve(lambda _: (200, pieces())).url) as recorder,
        recorder.http.stream("POST", CHAT, json=ASK) as response,
    ):
        raw = response.iter_raw()
        assert next(raw) == b"data: 1\n\n"
        arrived.set()
        assert b"".join(raw) == b"data: 2\n\n"


@pytest.mark.parametrize("seed", range(3))
def test_kill_9_keeps_every_finished_exchange(folder, serve, seed):
    draw, finished, numbers = random.Random(seed), [], count()
    last = draw.randrange(4, 30)

    def answer(received):
        if next(numbers) == last:
            recorder.process.kill()
        body = json.dumps(said(received.body["user"] + "雨🌧" * draw.randrange(5000))).encode()
        return 200, body, {"content-length": str(len(body))}

    def client(name):
        with suppress(httpx.TransportError):
            for number in count():
                body = ASK | {"user": f"{name}{number}"}
                finished.append(recorder.http.post(CHAT, json=body).text)

    with recording(folder, serve(answer).url) as recorder:
        (judge,) = psutil.Process(recorder.process.pid).children()
        clients = [threading.Thread(target=client, args=name) for name in "abc"]
        for step in (threading.Thread.start, threading.Thread.join):
            for each in clients:
                step(each)
    assert len(finished) >= last - 2
    with suppress(psutil.NoSuchProcess):
        while judge.status() != psutil.STATUS_ZOMBIE:
            assert time.time() < judge.create_time() + 120
            time.sleep(0.02)
    assert set(finished) <= {each.response for each in saved(folder)}


@pytest.mark.parametrize("ending", [signal.SIGKILL, signal.SIGTERM])
def test_no_credential_is_written_and_binary_traffic_passes(folder, serve, ending):
    blob = bytes(range(256)) * 99

    def answer(received):
        if "/files" in received.path:
            return 200, received.content
        if "/token" in received.path:
            return 200, {"access_token": "SECRET-issued"}
        echo = f"{received.headers} {received.path} {received.content}"
        return 401, {"error": {"message": echo}}, {"set-cookie": "id=SECRET-set"}

    upstream = serve(answer)
    to = upstream.url.replace("//", "//me:SECRET-password@") + "?token=SECRET-base"
    headers = {"x-api-key": KEY, "cookie": "id=SECRET-cookie", "user-agent": b"caf\xe9"}
    with recording(folder, to) as recorder:
        post = partial(recorder.http.post, headers=headers)
        assert post("/v1/files", content=blob).content == blob
        assert post("/token", json={}).json() == {"access_token": "SECRET-issued"}
        echo = post(f"{CHAT}?key=SECRET-query", json=ASK | {"api_key": "SECRET-body"}).text
        ended = recorder.stop(ending)
    assert (echo.count("SECRET"), echo.count(KEY)) == (4, 1)
    assert [each.url for each in saved(folder)] == [f"{upstream.url}/token", upstream.url + CHAT]
    shown = (folder.path / "out.yaml").read_text("utf-8") + ended.out + ended.err
    assert "SECRET" not in shown and KEY not in shown


def test_a_dead_upstream_is_a_502_and_no_pass(folder):
    with socket.socket() as dead:
        dead.bind(("127.0.0.1", 0))
        with recording(folder, f"http://127.0.0.1:{dead.getsockname()[1]}") as recorder:
            assert recorder.http.post(CHAT, json=ASK).status_code == 502
            recorder.hear("got no answer from")
            assert recorder.stop().code == 3


def test_what_stops_it_from_starting_leaves_an_old_recording_alone(folder, serve):
    folder.write("out.yaml", "old")
    to = serve(lambda _: (200, {})).url
    port = to.rpartition(":")[2]
    for more, code, words in [
        ((), 2, "add --force"),
        (("--force", "--listen", port), 3, f"record can't listen on port {port}"),
        (("--force", "--", "./absent"), 2, "no such command"),
        (("--force", "--to", "localhost:8000"), 2, "takes a URL"),
        (("--force", "--scenario", "out.yaml"), 2, "the same file"),
        (("-o", "out.json"), 2, "ends in .yaml"),
    ]:
        run = folder.call("record", "--to", to, "-o", "out.yaml", *more)
        assert (run.code, words in run.err) == (code, True), run.err
    assert folder.files() == {"out.yaml": b"old"}


@pytest.mark.parametrize(
    ("base", "target", "url"),
    [
        ("", CHAT, CHAT),
        ("/", "/health", "/health"),
        ("/v1/", CHAT, CHAT),
        ("/v1", "/chat/completions", CHAT),
        ("/api/v1", CHAT, f"/api{CHAT}"),
        ("/api/v1", f"/api{CHAT}", f"/api{CHAT}"),
        ("/v1beta/openai", CHAT, "/v1beta/openai/chat/completions"),
        ("/anthropic", "/v1/messages?beta=true", "/anthropic/v1/messages?beta=true"),
        ("/v1?api-version=2", f"{CHAT}?a=%20", f"{CHAT}?a=%20&api-version=2"),
    ],
)
def test_a_path_goes_under_the_base_url(base, target, url):
    assert forwarded(f"https://host.test{base}", target) == f"https://host.test{url}"


def test_the_command_keeps_the_terminal_and_gets_ctrl_c(folder, forgiving):
    app = (
        "import os, time; print('tty', all(map(os.isatty, range(3))), flush=True); time.sleep(600)"
    )
    words = [*COMMAND, "record", "--to", forgiving, "-o", "out.yaml", sys.executable, "-c", app]
    login = "import os, sys; os.login_tty(0); os.execv(sys.argv[1], sys.argv[1:])"
    ours, theirs = os.openpty()
    with (
        os.fdopen(ours, "r+b", buffering=0) as terminal,
        subprocess.Popen(
            [sys.executable, "-c", login, *words], cwd=folder.path, stdin=theirs
        ) as run,
    ):
        os.close(theirs)
        assert next(line for line in terminal if line.startswith(b"tty")).strip() == b"tty True"
        terminal.write(b"\x03")
        assert run.wait(60) == 128 + signal.SIGINT
    assert saved(folder) == ()
