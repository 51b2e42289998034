"""An order desk with its own sessions: `app.py PORT`.

Every message goes onto a Redis queue, and each request to the model is built from PostgreSQL.
"""

import json
import os
import sys
import uuid
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import psycopg
from psycopg.rows import dict_row
from redis import Redis

MAX_ROUNDS = 10
ORDERS = {"1042": "shipped", "1043": "being packed"}
FIND_ORDER = {
    "name": "find_order",
    "description": "Where an order is",
    "parameters": {"type": "object", "properties": {"number": {"type": "string"}}},
}
queue = Redis.from_url(os.environ["REDIS_URL"])


def save(session: str, message: dict) -> None:
    queue.rpush("pending", json.dumps(message | {"session": session}))
    if not queue.blpop([f"stored:{session}"], timeout=4):
        raise TimeoutError("the consumer is not keeping up")


def history(session: str) -> list[dict]:
    with psycopg.connect(os.environ["DATABASE_URL"], row_factory=dict_row) as database:
        query = "SELECT * FROM messages WHERE session = %s ORDER BY position"
        rows = database.execute(query, [session]).fetchall()
    own = ("position", "session")
    return [{k: v for k, v in row.items() if v is not None and k not in own} for row in rows]


def complete(messages: list[dict]) -> dict:
    tools = [{"type": "function", "function": FIND_ORDER}]
    body = json.dumps({"model": "deepseek-v4-pro", "tools": tools, "messages": messages})
    url = f"{os.environ['MODEL_URL']}/chat/completions"
    request = Request(url, body.encode(), {"content-type": "application/json"})
    with urlopen(request, timeout=600) as response:
        return json.load(response)["choices"][0]["message"]


def answer(session: str, text: str) -> str:
    save(session, {"role": "user", "content": text})
    for _ in range(MAX_ROUNDS):
        save(session, reply := complete(history(session)))
        if not reply.get("tool_calls"):
            return reply["content"]
        for call in reply["tool_calls"]:
            number = json.loads(call["function"]["arguments"]).get("number")
            status = ORDERS.get(number, "no such order")
            save(session, {"role": "tool", "tool_call_id": call["id"], "content": status})
    return "Sorry, I could not find that out."


class Handler(BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        self.reply(200 if self.path == "/health" else 404, {})

    def do_POST(self) -> None:
        if self.path == "/sessions":
            return self.reply(201, {"id": uuid.uuid4().hex})
        body = json.loads(self.rfile.read(int(self.headers["content-length"])))
        try:
            self.reply(200, {"text": answer(self.path.removeprefix("/sessions/"), body["text"])})
        except (HTTPError, TimeoutError) as error:
            self.reply(502, {"error": str(error)})

    def reply(self, status: int, body: dict) -> None:
        self.send_response(status)
        self.send_header("content-type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())


if __name__ == "__main__":
    ThreadingHTTPServer(("127.0.0.1", int(sys.argv[1])), Handler).serve_forever()
