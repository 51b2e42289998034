"""The process in which a `callable:` runs: `host.py MODULE:FUNCTION PORT`. Each POST is one job."""

import asyncio
import inspect
import json
import pkgutil
import sys
import traceback
from collections.abc import Awaitable, Callable
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path


def load(name: str) -> Callable[..., object]:
    sys.path.insert(0, str(Path.cwd()))
    where, _, attribute = name.rpartition(":")
    if where.endswith(".py"):
        sys.path.insert(0, str(Path(where).resolve().parent))
        name = f"{Path(where).stem}:{attribute}"
    function: Callable[..., object] = pkgutil.resolve_name(name)
    return function


def serve(function: Callable[..., object], port: int) -> None:
    # One loop for every job, since async clients are bound to the loop that first used them.
    runner = asyncio.Runner()

    async def awaited(result: Awaitable[object]) -> None:
        await result

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            job = json.loads(self.rfile.read(int(self.headers["content-length"])))
            try:
                result = function(job) if inspect.signature(function).parameters else function()
                if inspect.isawaitable(result):
                    runner.run(awaited(result))
                raised = ""
            except (Exception, SystemExit) as error:
                raised = "".join(traceback.format_exception_only(error)).strip()[:500]
            self.send_response(500 if raised else 200)
            self.end_headers()
            self.wfile.write(raised.encode(errors="replace"))

        def log_message(self, format: str, *args: object) -> None:
            """The output is the function's, and is shown if it fails."""

    HTTPServer(("127.0.0.1", port), Handler).serve_forever()


if __name__ == "__main__":
    serve(load(sys.argv[1]), int(sys.argv[2]))
