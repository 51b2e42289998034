"""A server that answers as a real one did: `tape.py FILE [COMMAND...] --host HOST --port PORT`.

With a COMMAND it starts that server, passes requests on, and writes FILE. Without one it plays
FILE, and gives each route its answers in the order in which they were recorded.
"""

import gzip
import json
import os
import signal
import socket
import subprocess
import sys
from contextlib import suppress
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

file, *command, _, host, _, port = sys.argv[1:]
answers = {} if command else json.loads(gzip.decompress(Path(file).read_bytes()))


def played(route, _):
    left = answers.get(route) or [(404, "text/plain", "")]
    return left.pop(0) if len(left) > 1 else left[0]


def recorded(route, body):
    connection = HTTPConnection(host, real_port)
    with suppress(ConnectionError):
        connection.request(*route.split(), body, {"content-type": "application/json"})
        response = connection.getresponse()
        answer = response.status, response.getheader("content-type", ""), response.read().decode()
        answers.setdefault(route, []).append(answer)
        return answer
    return 503, "text/plain", ""


def save(*_):
    text = json.dumps(answers).replace(str(Path.home()), "~")  # a refusal may hold a traceback
    Path(file).write_bytes(gzip.compress(text.encode(), mtime=0))
    sys.exit()


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_POST(self):
        body = self.rfile.read(int(self.headers.get("content-length", 0)))
        status, kind, text = (recorded if command else played)(f"{self.command} {self.path}", body)
        self.send_response(status)
        self.send_header("content-type", kind)
        self.send_header("content-length", str(len(text.encode())))
        self.end_headers()
        self.wfile.write(text.encode())

    do_GET = do_POST


if command:
    with socket.create_server((host, 0)) as free:
        real_port = free.getsockname()[1]
    subprocess.Popen(command, env=os.environ | {"HOPREPLAY_ENGINE": f"{host}:{real_port}"})
    signal.signal(signal.SIGTERM, save)
ThreadingHTTPServer((host, int(port)), Handler).serve_forever()
