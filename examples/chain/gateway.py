"""The gateway hop: a streaming proxy between the app and the model."""

import json
from contextlib import closing
from http.client import HTTPConnection, HTTPResponse, HTTPSConnection
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer
from threading import Thread
from urllib.parse import urlsplit

from adapter import REASONING_FIELD
from faults import PLANTED


class Gateway(ThreadingTCPServer):
    allow_reuse_address = True
    daemon_threads = True

    def __init__(self, port: int, upstream: str) -> None:
        super().__init__(("127.0.0.1", port), _Handler)
        self.upstream = urlsplit(upstream.rstrip("/"))

    def start(self) -> None:
        # A daemon thread ends with the app at once, where shutdown() would wait for its next poll.
        Thread(target=self.serve_forever, daemon=True).start()


class _Handler(BaseHTTPRequestHandler):
    server: Gateway
    disable_nagle_algorithm = True

    def do_POST(self) -> None:
        body = _rewrite(self.rfile.read(int(self.headers["Content-Length"])))
        headers = {n: v for n in ("Authorization", "Content-Type") if (v := self.headers[n])}
        upstream = self.server.upstream
        # http.client knows nothing of proxy variables, so the request goes where it is told to.
        connect = HTTPSConnection if upstream.scheme == "https" else HTTPConnection
        with closing(connect(upstream.netloc, timeout=600)) as connection:
            try:
                connection.request("POST", upstream.path + self.path, body, headers)
                response = connection.getresponse()
            except OSError as error:
                self._begin(502, "text/plain")
                self.wfile.write(f"the gateway's upstream did not answer: {error}".encode())
            else:
                self._relay(response)

    def _relay(self, response: HTTPResponse) -> None:
        self._begin(response.status, response.getheader("Content-Type", "application/json"))
        while chunk := response.read1():
            self.wfile.write(chunk)

    def _begin(self, status: int, content_type: str) -> None:
        self.send_response_only(status)
        self.send_header("Content-Type", content_type)
        self.end_headers()


def _rewrite(body: bytes) -> bytes:
    request = json.loads(body)
    for message in request["messages"]:
        if "gateway-strip" in PLANTED:
            message.pop(REASONING_FIELD, None)
        if "gateway-placeholder" in PLANTED and message.get("tool_calls"):
            message.setdefault(REASONING_FIELD, " ")
    return json.dumps(request).encode()
