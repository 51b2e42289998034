"""An entry whose server is a `process`."""

import signal
import subprocess
import time

import psutil
import pytest

from tests.support.folder import COMMAND, ROOT, environment
from tests.support.live import chain

SERVER = """
import json, os, sys, time
from http.server import BaseHTTPRequestHandler, HTTPServer
from tests.support.live import model
from tests.support.server import Received

class Handler(BaseHTTPRequestHandler):
    def reply(self, status, body):
        self.send_response(status)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def do_GET(self):
        self.reply(200, {"version": os.environ["RELEASE"]})

    def do_POST(self):
        content = self.rfile.read(int(self.headers["content-length"]))
        self.reply(*model(field="reasoning")(Received("POST", self.path, {}, content)))

print("loading with", os.environ["HUB_TOKEN"], flush=True)
with open("starts", "a") as file:
    print(os.getpid(), file=file)
"""
SERVE = 'HTTPServer(("127.0.0.1", int(sys.argv[1])), Handler).serve_forever()'
TOKEN = "hf_written_down"


def server(folder, ending=SERVE, **more):
    folder.write("server.py", SERVER + ending)
    env = {"PYTHONPATH": str(ROOT), "RELEASE": "{version}", "HUB_TOKEN": TOKEN}
    process = {"command": ["{python}", "server.py", "{port}"], "env": env, "version": "0.22.0"}
    return {"process": process | more, "model": "m", "contract": "vllm", "proof": False}


def running(folder):
    """For each start, whether it still runs."""
    starts = folder.files("starts").get("starts", b"")
    return [psutil.pid_exists(int(pid)) for pid in starts.split()]


def test_an_entry_and_its_chain_share_one_start(loop):
    loop.entries(app=chain(loop, upstream="local"), local=server(loop))
    run = loop.call("run", "--live", "--json")
    assert (run.code, running(loop)) == (0, [False])
    facts = [each["provenance"] for each in run.results]
    assert [each["vllm_version"] for each in facts] == ["0.22.0", "0.22.0"]
    assert facts[1]["launch_arguments"] == ["{python}", "server.py", "{port}"]


def test_another_version_is_tried_without_recording_it(loop):
    loop.entries(local=server(loop))
    [result] = loop.call("run", "--at", "0.16.0", "--json").results
    assert (result["verdict"], result["provenance"]["vllm_version"]) == ("pass", "0.16.0")
    assert not (loop.path / "cassettes").exists()


@pytest.mark.parametrize(
    ("ending", "timeout", "words"),
    [("sys.exit(7)", 60, "exited with status 7"), ("time.sleep(120)", 2, "not ready within 2 s")],
)
def test_a_failed_start_shows_its_log_without_its_secrets(loop, ending, timeout, words):
    loop.scenarios("tool-loop")
    loop.entries(local=server(loop, ending, start_timeout=timeout))
    run = loop.call("run", "--live", "--json")
    reason = run.results[0]["reason"]
    assert words in reason and reason.endswith(f"loading with {'*' * len(TOKEN)}")
    assert (run.code, running(loop)) == (3, [False])


def test_a_port_in_use_is_not_mistaken_for_the_server(loop, serve):
    other = serve(lambda _: (200, {}))
    loop.entries(local=server(loop, port=int(other.url.rpartition(":")[2])))
    run = loop.call("run", "--live", "--json")
    assert "already in use" in run.results[0]["reason"]
    assert (run.code, running(loop), other.received) == (3, [], [])


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_stops_a_server_that_is_still_loading(loop, number):
    loop.entries(local=server(loop, "time.sleep(120)", start_timeout=60))
    with subprocess.Popen([*COMMAND, "run", "--live"], cwd=loop.path, env=environment()) as run:
        while not running(loop) and run.poll() is None:
            time.sleep(0.05)
        run.send_signal(number)
    assert (run.returncode, running(loop)) == (128 + number, [False])


@pytest.mark.parametrize(
    ("flags", "intended"),
    [
        (["--at", "0.16.0"], {"provenance.vllm_version"}),
        (["--set", "params.top_p=1", "--set", "model=n"], {"top_p", "model", "provenance.model"}),
    ],
)
def test_what_a_run_was_asked_to_change_is_shown_and_is_no_drift(loop, flags, intended):
    loop.entries(local=server(loop))
    loop.call("run", "--live")
    loop.call("accept")
    run = loop.call("run", *flags)
    diff = loop.call("diff", "--json")
    assert (run.code, diff.code) == (0, 0)
    assert {each["path"] for each in diff.results[0]["intended"]} == intended
    assert all(path in run.out for path in intended)

    finish = """.replace('"tool_calls"}', '"stop"}').encode())"""
    loop.write("server.py", SERVER.replace(".encode())", finish) + SERVE)
    run = loop.call("run", *flags, "--json")
    drift = [(each["cause"], each["path"]) for each in run.results[0]["drift"]]
    assert (run.code, drift) == (1, [("endpoint", "answer[1.1].finish")])
