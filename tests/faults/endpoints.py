"""A scripted endpoint in any dialect, whose answers can be spoiled on the wire, and its client."""

import json
import socketserver
import threading
from http.server import BaseHTTPRequestHandler

import httpx

from replay.config.scenarios import load_scenarios
from replay.dialects import DIALECTS, read_reply
from replay.fake.scripted import ScriptedModel
from replay.model import Exchange
from tests.support.core import load_contract

PROVIDERS = {
    "chat": ("deepseek", "deepseek-v4-pro"),
    "messages": ("anthropic", "claude-opus-5-5"),
    "responses": ("openai-responses", "gpt-5.5"),
    "gemini": ("gemini", "gemini-3.5-flash"),
}
ERROR_EVENTS = {
    "chat": b'data: {"error": {"message": "Overloaded"}}\n\ndata: [DONE]\n\n',
    "messages": b'event: error\ndata: {"type": "error", "error": {"message": "Overloaded"}}\n\n',
    "responses": b'event: response.failed\ndata: {"type": "response.failed", "response": '
    b'{"status": "failed", "output": [], "error": {"message": "Overloaded"}}}\n\n',
    "gemini": b'data: {"error": {"code": 503, "message": "Overloaded"}}\n\n',
}
PAGE = b"<html><head><title>Bad Gateway</title></head><body>nginx</body></html>"
SCENARIO = """
version: 1
stream: true
tools: [{name: get_weather, description: Weather, parameters: {type: object, properties: {}}}]
steps:
  - user: Weather?
  - assistant: {reasoning: 先查天氣, tool_calls: [{name: get_weather, arguments: {city: 台北}}]}
  - tool: {name: get_weather, result: rain}
  - assistant: {reasoning: 下雨, content: 台北正在下雨，記得帶傘出門。}
"""


def head(status=200, kind="text/event-stream", more=""):
    return (
        f"HTTP/1.1 {status} X\r\ncontent-type: {kind}\r\nconnection: close\r\n{more}\r\n".encode()
    )


def first_event(body):
    return body[: body.index(b"\n\n") + 2]


def in_a_character(body):
    return body[: next(at for at, byte in enumerate(body) if byte > 127) + 1]


def unfinished_chunks(body):
    event = first_event(body)
    return head(more="transfer-encoding: chunked\r\n") + b"%x\r\n%b\r\n" % (len(event), event)


CUTS = {
    "mid-event": lambda body, _: head() + body[: len(first_event(body)) + 20],
    "at an event's end": lambda body, _: head() + first_event(body),
    "mid-character": lambda body, _: head() + in_a_character(body),
    "error event": lambda body, dialect: head() + first_event(body) + ERROR_EVENTS[dialect],
    "page with 200": lambda *_: head(200, "text/html") + PAGE,
}
"""What each dialect has to read for itself."""
BREAKS = {
    "page with 502": lambda *_: head(502, "text/html") + PAGE,
    "login page": lambda *_: head(302, "text/html", "location: /login\r\n") + PAGE,
    "no last chunk": lambda body, _: unfinished_chunks(body),
    "no body": lambda *_: head(),
    "no response": lambda *_: b"",
    "not HTTP": lambda *_: b"SSH-2.0\r\n\r\n",
}
STALLS = {
    "before headers": (lambda _: b"", b""),
    "in the headers": (lambda _: b"HTTP/1.1 200 X\r\nx-wait: ", b"."),
    "in 102s": (lambda _: b"", b"HTTP/1.1 102 Processing\r\n\r\n"),
    "mid-stream": (lambda body: head() + first_event(body), b""),
    "dripping": (lambda body: head() + first_event(body), b": keep-alive\n\n"),
}
"""What is sent first, and what is then sent again and again."""


class Endpoint:
    """Once `spoil` has been called, it gives `after` more good answers, and then only bad ones."""

    def __init__(self, scenario, dialect):
        self.dialect, (self.contract, self.model) = dialect, PROVIDERS[dialect]
        [self.scenario] = load_scenarios(scenario)
        model = ScriptedModel(self.scenario, load_contract(self.contract), self.model, endless=True)
        self.stalled, self.hung_up = threading.Event(), threading.Event()
        self._fault, self._good, endpoint = None, 0, self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                self.wfile.write(head(404))

            def do_POST(self):
                request = self.rfile.read(int(self.headers["content-length"])).decode()
                answer = model(Exchange(self.path, request))
                assert answer.ok, answer.response
                endpoint._send(self.connection, answer.response.encode())

        self._server = socketserver.ThreadingTCPServer(("127.0.0.1", 0), Handler)
        self._server.daemon_threads = True
        self.url = f"http://127.0.0.1:{self._server.server_address[1]}"
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()

    def entry(self, **more):
        return {
            "url": self.url,
            "model": self.model,
            "contract": self.contract,
            "retries": 0,
        } | more

    def spoil(self, fault, after=0):
        self._fault, self._good = fault, after

    def close(self):
        self._server.shutdown()
        self._server.server_close()

    def _send(self, connection, body):
        self._good -= 1
        if self._fault is None or self._good >= 0:
            connection.sendall(head() + body)
        elif self._fault in STALLS:
            self._stall(connection, STALLS[self._fault][0](body), STALLS[self._fault][1])
        else:
            connection.sendall((CUTS | BREAKS)[self._fault](body, self.dialect))

    def _stall(self, connection, first, drip):
        connection.sendall(first)
        self.stalled.set()
        connection.settimeout(0.02)
        while not self.hung_up.is_set():
            try:
                connection.sendall(drip)
                connection.recv(1)
            except TimeoutError:
                continue
            except OSError:
                pass
            self.hung_up.set()


def opening(endpoint, origin, history=None):
    """The URL and the body of a request, by default the first."""
    dialect = DIALECTS[endpoint.dialect]
    history = history or dialect.write_user("Weather?")
    body = dialect.write_request(endpoint.scenario, endpoint.model, history)
    body |= load_contract(endpoint.contract).params_for(endpoint.model)
    return dialect.route(origin, endpoint.model, True), json.dumps(body)


def converse(endpoint, origin, http):
    """One sound tool loop. Whether it got to its end."""
    dialect = DIALECTS[endpoint.dialect]
    history = dialect.write_user("Weather?")
    while True:
        url, body = opening(endpoint, origin, history)
        try:
            got = http.post(url, content=body)
        except httpx.TransportError:
            return False
        reply = read_reply(Exchange(url, body, got.status_code, got.text), dialect)
        if not (reply.message and reply.message.calls):
            return bool(reply.message)
        history += dialect.echo(reply.body, load_contract(endpoint.contract).reads[0])
        history += dialect.write_results([(call, "rain") for call in reply.message.calls])
