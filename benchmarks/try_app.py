"""The time that `try` adds to an app's own."""

import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.processes import HOPREPLAY, finish
from benchmarks.row import Row, medians
from replay.net.environment import free_port

_SUPPORT = Path(__file__).parents[1] / "tests/support"
_APPS = {
    "an app on the openai SDK": (sys.executable, str(_SUPPORT / "sdk_app.py"), "openai"),
    "an app that starts at once": (sys.executable, "-S", str(_SUPPORT / "plain_app.py")),
}


def _tried(app: tuple[str, ...], cache: str) -> float:
    finished = finish(HOPREPLAY, "try", "--", *app, XDG_CACHE_HOME=cache)
    assert "3 of 3 values came back intact" in finished.output
    return finished.seconds


def _alone(app: tuple[str, ...], url: str) -> float:
    return finish(*app, OPENAI_BASE_URL=url, OPENAI_API_KEY="offline").seconds


def rows() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        scenario, port = Path(folder, "try.yaml"), free_port()
        scenario.write_text("version: 1\nimprovise: {}\n")
        serve = [HOPREPLAY, "serve", str(scenario), "--port", str(port)]
        with subprocess.Popen(serve, stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as server:
            try:
                assert server.stdout and server.stdout.readline()
                url = f"http://127.0.0.1:{port}/v1"
                for name, app in _APPS.items():
                    sides = partial(_tried, app, folder), partial(_alone, app, url)
                    tried, alone = medians(5, *sides)
                    peer = "the app alone, plus 1 s"
                    yield Row(f"`try` on {name}", "s", tried, peer, alone + 1, "at most", 1)
            finally:
                server.terminate()
