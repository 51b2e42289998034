"""How long the command takes to say anything."""

import sys
from collections.abc import Iterator

from benchmarks.processes import HOPREPLAY, finish
from benchmarks.row import Row, medians


def _help() -> float:
    finished = finish(HOPREPLAY, "--help")
    assert "Usage: hopreplay" in finished.output
    return finished.seconds * 1000


def _import() -> float:
    return finish(sys.executable, "-c", "import httpx").seconds * 1000


def rows() -> Iterator[Row]:
    ours, theirs = medians(21, _help, _import)
    yield Row("`hopreplay --help`", "ms", ours, "`import httpx`", theirs, "at most", 1)
