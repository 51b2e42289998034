"""As much of Docker's engine API as a run needs, on a socket of the test's own.

A started container is a loopback server, at the address that the request published.
"""

import json
import re
import struct
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from socketserver import ThreadingUnixStreamServer
from urllib.parse import parse_qsl, unquote, urlsplit

from tests.support.live import model
from tests.support.server import Received

DIGEST = "sha256:" + "d" * 64
IMAGE_ID = "sha256:" + "1" * 64


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def handle_one(self):
        content = self.rfile.read(int(self.headers.get("content-length") or 0))
        status, body, *headers = self.server.answer(Received(self.command, self.path, {}, content))
        self.send_response(status)
        for header in dict(*headers, connection="close").items():
            self.send_header(*header)
        if isinstance(body, tuple):  # a stream of events
            self.send_header("transfer-encoding", "chunked")
            chunks = [*(json.dumps(event).encode() + b"\r\n" for event in body), b""]
            body = b"".join(b"%x\r\n%b\r\n" % (len(chunk), chunk) for chunk in chunks)
        elif not isinstance(body, bytes):
            body = (body if isinstance(body, str) else json.dumps(body)).encode()
        self.end_headers()
        self.wfile.write(body)

    do_GET = do_POST = do_DELETE = handle_one

    def log_message(self, *arguments):
        pass


def _serving(kind, address, answer):
    server = kind(address, _Handler)
    server.answer, server.daemon_threads = answer, True
    server.handle_error = lambda *_: None  # a client that was killed on purpose
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    return server


def _stop(server):
    server.shutdown()
    server.server_close()


class Engine:
    def __init__(self, socket):
        self.host = f"unix://{socket}"
        self.images = {}
        """Each image that is here, with its registry digests."""
        self.containers, self.created, self.pulled = {}, [], []
        self.before = {}
        """What to do first, by the name of an operation. Anything it returns is the answer."""
        self.exit_status, self.healthy, self.log = None, True, ""
        self._servers = {}
        self._api = _serving(ThreadingUnixStreamServer, str(socket), self._route)

    def close(self):
        for server in (self._api, *self._servers.values()):
            _stop(server)

    def _route(self, request):
        url = urlsplit(request.path)
        line = f"{request.method} {re.sub(r'^/v1[.][0-9]+', '', unquote(url.path))}"
        for pattern, operation in {
            "GET /version": self.version,
            "GET /images/(.+)/json": self.image,
            "POST /images/create": self.pull,
            "GET /containers/json": self.list,
            "POST /containers/create": self.create,
            "POST /containers/(.+)/start": self.start,
            "GET /containers/(.+)/json": self.inspect,
            "GET /containers/(.+)/logs": self.logs,
            "DELETE /containers/(.+)": self.remove,
        }.items():
            if match := re.fullmatch(pattern, line):
                if planted := self.before.get(operation.__name__, lambda: None)():
                    return planted
                if match.groups() and "/containers/" in line and match[1] not in self.containers:
                    return 404, {"message": f"No such container: {match[1]}"}
                query = dict(parse_qsl(url.query))
                return operation(*match.groups(), request=request, **query)
        return 404, {"message": "page not found"}

    def version(self, **_):
        return 200, {"ApiVersion": "1.41"}

    def image(self, name, **_):
        if name not in self.images:
            return 404, {"message": f"No such image: {name}"}
        return 200, {"Id": IMAGE_ID, "RepoDigests": self.images[name]}

    def pull(self, tag, **query):
        repository = query["fromImage"]
        self.pulled.append(name := f"{repository}{'@' if ':' in tag else ':'}{tag}")
        self.images[name] = [f"mirror/other@sha256:{'e' * 64}", f"{repository}@{DIGEST}"]
        part = {"current": 10**9, "total": 4 * 10**9}
        return 200, (
            {"status": "Pulling fs layer", "id": "a", "progressDetail": {}},
            {"status": "Downloading", "id": "a", "progressDetail": part},
            {"status": "Downloading", "id": "b", "progressDetail": part},
            {"status": "Download complete", "id": "a", "progressDetail": {}},
        )

    def list(self, filters, **query):
        [label] = json.loads(filters)["label"]
        shown = self.containers if query["all"] == "1" else self._servers
        found = ({"Id": name, "Labels": self.containers[name]["Labels"]} for name in shown)
        return 200, [each for each in found if label in each["Labels"]]

    def create(self, name, request):
        self.containers[name] = request.body
        self.created.append(request.body)
        return 201, {"Id": name}

    def start(self, name, **_):
        if self.exit_status is None:
            [[binding]] = self.containers[name]["HostConfig"]["PortBindings"].values()
            address = ("127.0.0.1", int(binding["HostPort"]))
            self._servers[name] = _serving(ThreadingHTTPServer, address, self._vllm)
        return 204, b""

    def inspect(self, name, **_):
        state = {"Running": name in self._servers, "ExitCode": self.exit_status or 0}
        return 200, {"State": state, "Config": {"Tty": False}}

    def logs(self, name, tail, **_):
        lines = self.log.encode().splitlines(keepends=True)[-int(tail) :]
        return 200, b"".join(struct.pack(">BxxxL", 2, len(line)) + line for line in lines)

    def remove(self, name, force, **_):
        if name in self._servers:
            if force != "True":
                return 409, {"message": "You cannot remove a running container"}
            _stop(self._servers.pop(name))
        del self.containers[name]
        return 204, b""

    def _vllm(self, request):
        if request.method == "POST":
            return model(field="reasoning")(request)
        pages = {"/health": {}, "/version": {"version": "0.22.0"}} if self.healthy else {}
        return (200, pages[request.path]) if request.path in pages else (503, {})
