"""The time that `try` adds to an app's own."""

import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.processes import HOPREPLAY, finish
from benchmarks.row import Row, medians

_APP = Path(__file__).parents[1] / "tests/support/plain_app.py"
_TIMED = """
import subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], check=True)
open("seconds", "w").write(str(time.perf_counter() - start))
"""
_ALLOWED_MS = 1000


def _added(folder: Path) -> float:
    """The app is timed within the same run, since alone it would have no model to talk to."""
    app = sys.executable, "-S", "-c", _TIMED, sys.executable, "-S", str(_APP)
    finished = finish(HOPREPLAY, "try", "--", *app, folder=folder, XDG_CACHE_HOME=str(folder))
    assert "2 of 2 values came back intact" in finished.output
    return (finished.seconds - float((folder / "seconds").read_text())) * 1000


def rows() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as name:
        [added] = medians(11, lambda: _added(Path(name)))
    yield Row("`try`, time added to the app's", "ms", added, "allowed", _ALLOWED_MS, "at most", 1)
