"""The process in which a `callable:` runs: `callable_host.py MODULE:FUNCTION PORT`.

Each POST to it is one job.
"""

import asyncio
import inspect
import json
import pkgutil
import sys
import traceback
from collections.abc import AsyncIterable, Awaitable, Callable, Generator
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path


def load(name: str) -> Callable[..., object]:
    sys.path.insert(0, str(Path.cwd()))
    where, _, attribute = name.rpartition(":")
    if where.endswith(".py"):
        sys.path.insert(0, str(Path(where).resolve().parent))
        name = f"{Path(where).stem}:{attribute}"
    function: object = pkgutil.resolve_name(name)
    if not callable(function):
        raise TypeError(f"{attribute} is not a function")
    return function


async def finish(result: object) -> None:
    if isinstance(result, Awaitable):
        result = await result
    if isinstance(result, AsyncIterable):
        async for _ in result:
            pass


def described(error: BaseException) -> str:
    """Return the error's text, and the innermost line of the project's code that led to it."""
    frames = traceback.extract_tb(error.__traceback__)
    paths = ((Path(frame.filename), frame.lineno) for frame in frames if frame.filename != __file__)
    places = [
        f" ({path.relative_to(Path.cwd())}:{line})"
        for path, line in paths
        if path.is_relative_to(Path.cwd()) and "site-packages" not in path.parts
    ]
    return "".join(traceback.format_exception_only(error)).strip()[:500] + "".join(places[-1:])


def serve(function: Callable[..., object], port: int) -> None:
    # One loop for every job, since async clients are bound to the loop that first used them.
    runner = asyncio.Runner()

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            job = json.loads(self.rfile.read(int(self.headers["content-length"])))
            try:
                result = function(job) if inspect.signature(function).parameters else function()
                if isinstance(result, Generator):
                    list(result)
                runner.run(finish(result))
                raised = ""
            except BaseException as error:
                raised = described(error)
            self.send_response(500 if raised else 200)
            self.end_headers()
            self.wfile.write(raised.encode(errors="replace"))

        def log_message(self, format: str, *args: object) -> None:
            """Log nothing, so that the output shown after a failure is the function's alone."""

    HTTPServer(("127.0.0.1", port), Handler).serve_forever()


if __name__ == "__main__":
    try:
        loaded = load(sys.argv[1])
    except Exception as error:
        sys.exit(f"can't load {sys.argv[1]}: {described(error)}")
    serve(loaded, int(sys.argv[2]))
