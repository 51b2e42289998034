"""An app with a queue, which is a folder. It has no dependencies, so it starts quickly.

`serve PORT` queues what is posted and answers at once, `work` takes the jobs, `post URL TEXT...`
is a client, and `enqueue` queues a chain's job. Flags give the worker habits and faults.
"""

import argparse
import json
import os
import socket
import sys
import time
import urllib.request
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

parser = argparse.ArgumentParser()
parser.add_argument("role")
parser.add_argument("words", nargs="*")
parser.add_argument("--status", type=int, default=202)
parser.add_argument("--at-once", action="store_true", help="the server does each job itself")
parser.add_argument("--url", default=os.environ.get("OPENAI_BASE_URL"))
parser.add_argument("--needs-port", type=int, help="wait until the server listens")
parser.add_argument("--before-job", default="", help="code, with `job` in scope")
parser.add_argument("--before-tool", default="", help="code, with `job`, `turn`, `rounds`")
parser.add_argument("--rounds", type=int, default=99)
parser.add_argument("--store-loses", action="store_true", help="in the file, and not in memory")
parser.add_argument("--one-job", action="store_true")
given = parser.parse_args()
QUEUE = Path("queue")
TOOLS = [
    {"type": "function", "function": {"name": name, "parameters": {}}}
    for name in ("get_weather", "next_train")
]
in_memory = {}


def post(url, body):
    request = urllib.request.Request(url, json.dumps(body).encode())
    request.add_header("content-type", "application/json")
    with urllib.request.urlopen(request) as response:
        return json.load(response)


def enqueue(job):
    Path("job").write_text(json.dumps(job))
    Path("job").rename(QUEUE / str(time.time_ns()))


def do(job):
    exec(given.before_job)
    store = Path(f"history-{job['id']}.json")
    stored = json.loads(store.read_text()) if store.exists() else []
    history = in_memory.setdefault(job["id"], stored)
    history.append({"role": "user", "content": job["text"]})
    for rounds in range(1, given.rounds + 1):  # noqa: B007
        body = {"model": "deepseek-v4-pro", "messages": history, "tools": TOOLS}
        turn = post(f"{given.url}/chat/completions", body)["choices"][0]["message"]
        history.append(turn)
        if not turn.get("tool_calls"):
            break
        exec(given.before_tool)
        for call in turn["tool_calls"]:
            history.append({"role": "tool", "tool_call_id": call["id"], "content": "done"})
    lost = "reasoning_content" if given.store_loses else None
    store.write_text(json.dumps([{k: v for k, v in e.items() if k != lost} for e in history]))


class Server(BaseHTTPRequestHandler):
    def do_POST(self):
        job = json.loads(self.rfile.read(int(self.headers["content-length"])))
        (do if given.at_once else enqueue)(job)
        self.send_response(given.status)
        self.end_headers()
        self.wfile.write(b'{"job": 1}')


def work():
    while given.needs_port and socket.socket().connect_ex(("127.0.0.1", given.needs_port)):
        time.sleep(0.02)
    while True:
        time.sleep(0.02)
        for file in sorted(QUEUE.iterdir()):
            job = json.loads(file.read_text())
            file.unlink()
            do(job)
            if given.one_job:
                return


QUEUE.mkdir(exist_ok=True)
with Path("pids").open("a") as pids:
    print(os.getpid(), file=pids)
if given.role == "serve":
    HTTPServer(("127.0.0.1", int(given.words[0])), Server).serve_forever()
elif given.role == "work":
    work()
elif given.role == "post":
    for text in given.words[1:]:
        post(given.words[0], {"id": given.words[0].rpartition(":")[2], "text": text})
else:
    described = json.load(sys.stdin)
    for each in described["turns"]:
        enqueue({"id": described["conversation"], "text": each["user"]})
