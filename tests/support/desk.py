"""A small app in every form that a chain takes, and entries that run it.

As a program it is `desk.py app PORT` or `desk.py gateway PORT`. `AFTER` in the environment is
code to run once a job is over, with the `history` in scope. `INSTEAD` is code to run in place of
a job or a request.
"""

import json
import os
import sqlite3
import sys
import threading
import time  # noqa: F401  (for AFTER)
from contextlib import closing
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import urlsplit

TOOLS = [{"type": "function", "function": {"name": "get_weather", "parameters": {}}}]
TAP = {"name": "outbound", "tap": {}}


def entry(*hops, env=None, **more):
    """`hops` come before the tap. Without a driver in `more`, the desk is a command."""
    driven = more.keys() & {"url", "http", "callable"}
    driver = {} if driven else {"command": program("command")}
    common = {"model": "m", "contract": "deepseek", "hops": [*hops, TAP]}
    return driver | common | {"env": {"BASE": "{taps.outbound}"} | (env or {})} | more


def program(*arguments):
    return ["{python}", "-S", __file__, *arguments]


def post(url, body):
    parts = urlsplit(url)
    with closing(HTTPConnection(parts.netloc)) as connection:
        connection.request("POST", parts.path, json.dumps(body))
        response = connection.getresponse()
        return response.status, response.read()


def turn(history, text):
    history.append({"role": "user", "content": text})
    while True:
        body = {"model": "m", "tools": TOOLS, "messages": history}
        _, answer = post(f"{os.environ['BASE']}/v1/chat/completions", body)
        history.append(message := json.loads(answer)["choices"][0]["message"])
        if not message.get("tool_calls"):
            return
        for call in message["tool_calls"]:
            history.append({"role": "tool", "tool_call_id": call["id"], "content": "wet"})


def diverted():
    """Notes this process and a child of it in `pids`, for a test that neither is left."""
    if code := os.environ.get("INSTEAD"):
        append("pids", os.getpid(), os.spawnlp(os.P_NOWAIT, "sleep", "sleep", "120"))
        exec(code)
    return bool(code)


def run(job):
    if diverted():
        return
    history = []
    for each in job["turns"]:
        turn(history, each["user"])
    exec(os.environ.get("AFTER", ""), globals() | {"history": history, "job": job})


def sql(statement, *rows):
    with closing(sqlite3.connect("chat.db")) as database, database:
        database.execute("CREATE TABLE IF NOT EXISTS messages (session, body)")
        database.executemany(statement, rows or [()])


def store(history, session="", encode=json.dumps):
    sql("INSERT INTO messages VALUES (?, ?)", *((session, encode(each)) for each in history))


def append(path, *records):
    with open(path, "a") as file:  # noqa: PTH123
        file.writelines(f"{json.dumps(each)}\n" for each in records)


def bare(history):
    return [{k: v for k, v in each.items() if k != "reasoning_content"} for each in history]


def later(action, *arguments):
    threading.Timer(0.3, action, arguments).start()


class Gateway(BaseHTTPRequestHandler):
    def do_GET(self):
        self.reply(200 if self.path == "/health" else 404, b"{}")

    def do_POST(self):
        body = self.body()
        if diverted():
            self.reply(200, b"")
            return
        if os.environ.get("STRIP"):
            body["messages"] = bare(body["messages"])
        append("received.jsonl", dict(self.headers))
        self.reply(*post(os.environ["BASE"] + self.path, body))

    def body(self):
        return json.loads(self.rfile.read(int(self.headers["content-length"] or 0)) or "{}")

    def reply(self, status, content, **headers):
        self.send_response(status)
        for name, value in {"content-type": "application/json", **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(content)


class App(Gateway):
    """The session is the body's `id`, else the cookie's, else a new one."""

    sessions = {}

    def do_POST(self):
        body = self.body()
        if diverted():
            self.reply(200, b"")
            return
        seen = {"path": self.path, "headers": dict(self.headers), "body": body, "pid": os.getpid()}
        append("received.jsonl", seen)
        cookie = int(self.headers.get("cookie", "id=0").removeprefix("id="))
        session = body.get("id") or cookie or len(self.sessions) + 71
        history = self.sessions.setdefault(session, [])
        if "text" in body:
            turn(history, body["text"])
            exec(os.environ.get("AFTER", ""), globals() | {"history": history})
        headers = {"set-cookie": f"id={session}"} if os.environ.get("COOKIES") else {}
        self.reply(200, json.dumps({"data": {"id": session}}).encode(), **headers)


if __name__ == "__main__":
    if sys.argv[1] == "command":
        run(json.load(sys.stdin))
    else:
        handler = {"app": App, "gateway": Gateway}[sys.argv[1]]
        HTTPServer(("127.0.0.1", int(sys.argv[2])), handler).serve_forever()
