"""A loopback HTTP server whose answers a test writes."""

import json
import threading
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class Received:
    method: str
    path: str
    headers: dict
    content: bytes

    @property
    def body(self):
        return json.loads(self.content)


class Server:
    """`answer(received)` returns `(status, body)` or `(status, body, headers)`.

    A body is JSON data, text, bytes, or an iterator of bytes that are sent as they come.
    """

    def __init__(self, answer):
        self.received = received = []

        class Handler(BaseHTTPRequestHandler):
            def handle_one(self):
                content = self.rfile.read(int(self.headers.get("content-length") or 0))
                headers = {name.lower(): value for name, value in self.headers.items()}
                received.append(request := Received(self.command, self.path, headers, content))
                status, body, *more = answer(request)
                if isinstance(body, dict | list):
                    body = json.dumps(body)
                if isinstance(body, str):
                    body = body.encode()
                self.send_response(status)
                for name, value in ({"content-type": "application/json"} | dict(*more)).items():
                    self.send_header(name, value)
                self.end_headers()
                for piece in [body] if isinstance(body, bytes) else body:
                    self.wfile.write(piece)

            do_GET = do_POST = do_DELETE = handle_one

            def log_message(self, *arguments):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()

    @property
    def posts(self):
        return [each for each in self.received if each.method == "POST"]

    def close(self):
        self._server.shutdown()
        self._server.server_close()
