"""`check` on large logs. `LOG_MB=20` makes a quick run, with logs a tenth of the size.

Each check must count every request and find exactly the planted losses. "Time for a request" leaves
out the time for the smallest log, which is start-up, and may grow by a tenth to allow for noise.
The older commit is taken from git, and checks a tenth of the log in the same run. Memory is the
peak resident size, with the log coming through a pipe.
"""

import json
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from shutil import unpack_archive
from tempfile import TemporaryDirectory
from typing import NamedTuple

from benchmarks._traffic import Traffic
from benchmarks.processes import HOPREPLAY, finish
from benchmarks.row import Row, medians

_MB = float(os.environ.get("LOG_MB", 200))
_EARLIER = "4987590"
"""The last commit that gave every request to the tracker."""

_AGAINST_PARSING = {
    "short": ("short conversations with unique ids", 8),
    "kimi": ("short conversations with Kimi's ids", 8),
    "busy": ("busy traffic with unique ids", 10),
    "busy-kimi": ("busy traffic with Kimi's ids", 10),
    "long": ("long conversations", 2),
}
_AGAINST_EARLIER = {
    "lossy": "a log that loses every turn",
    "streamed": "streamed answers",
    "messages": "Messages",
    "responses": "Responses",
}


class _Log(NamedTuple):
    path: Path
    traffic: Traffic

    def name(self, work: str) -> str:
        return f"`check`, {self.path.stat().st_size >> 20} MB of {work}"


def rows() -> Iterator[Row]:
    for kind, (work, goal) in _AGAINST_PARSING.items():
        with _written(kind, _MB) as log:
            yield from _against_parsing(kind, log, log.name(work), goal)
    with _earlier_code() as earlier:
        for kind, work in _AGAINST_EARLIER.items():
            yield _against_earlier(kind, work, earlier)
    for kind, work in ("long", "long conversations"), ("medium", "ten times as many"):
        name = f"`check`, peak memory on {10 * _MB:,.0f} MB of {work}"
        yield Row(name, "MB", _peak(kind, 10 * _MB), "the bound", 300, "at most", 1)


def _against_parsing(kind: str, log: _Log, name: str, goal: int) -> Iterator[Row]:
    samples = 3 if kind == "long" else 1
    ours, theirs = medians(samples, partial(_check, log), partial(_parse, log.path))
    yield Row(name, "s", ours, "`json.loads` on each line", theirs, "at most", goal)
    if kind in ("short", "long"):
        (two,) = medians(samples, partial(_check, log, "-j", "2"))
        yield Row("the same with `-j 2`", "s", two, "one core", ours, "at least", 1.6, speedup=True)
    if kind == "short":
        start_up = _start_up()
        with _written(kind, _MB / 10) as tenth:
            (seconds,) = medians(3, partial(_check, tenth))
        large, small = _each(log, ours - start_up), _each(tenth, seconds - start_up)
        yield Row("the same, time for a request", "µs", large, "a tenth", small, "at most", 1.1)


def _against_earlier(kind: str, work: str, earlier: Path) -> Row:
    with _written(kind, _MB) as log:
        name = f"{log.name(work)}, time for a request"
        ours = _each(log, _check(log) - _start_up())
    start_up = _start_up(earlier)
    with _written(kind, _MB / 10) as tenth:
        theirs = _each(tenth, _check(tenth, version=earlier) - start_up)
    return Row(name, "µs", ours, f"{_EARLIER} on a tenth", theirs, "at least", 3, speedup=True)


@contextmanager
def _written(kind: str, megabytes: float) -> Iterator[_Log]:
    with TemporaryDirectory() as folder:
        log = _Log(Path(folder, "log.jsonl"), Traffic(kind))
        with log.path.open("w", encoding="utf-8") as file:
            file.writelines(log.traffic.lines(megabytes))
        yield log


@contextmanager
def _earlier_code() -> Iterator[Path]:
    with TemporaryDirectory() as folder:
        archive = Path(folder, "code.zip")
        git = "git", "archive", "-o", str(archive), _EARLIER, "replay", "_hopreplay"
        finish(*git, folder=Path(__file__).parents[1])
        unpack_archive(archive, folder)
        yield Path(folder)


def _each(log: _Log, seconds: float) -> float:
    """Return the microseconds for a request."""
    return seconds / log.traffic.requests * 1e6


def _start_up(version: Path | None = None) -> float:
    """Return the time for the smallest log. Its first run may compile, which the median hides."""
    with _written("short", 0) as log:
        return medians(3, partial(_check, log, version=version))[0]


def _parse(path: Path) -> float:
    start = time.perf_counter()
    with path.open("rb") as file:
        for line in file:
            json.loads(line)
    return time.perf_counter() - start


def _check(log: _Log, *options: str, version: Path | None = None) -> float:
    """`version` is the folder of other code, which Python then finds first."""
    command = (sys.executable, "-m", "replay") if version else (HOPREPLAY,)
    arguments = "check", "--json", *options, str(log.path)
    code = 1 if log.traffic.losses else 0
    output, seconds = finish(*command, *arguments, folder=version, code=code)
    _require_what_was_planted(output, log.traffic)
    return seconds


def _peak(kind: str, megabytes: float) -> float:
    """Return the peak resident memory of a check that reads its log from a pipe."""
    command, pipe, traffic = [HOPREPLAY, "check", "--json", "-"], subprocess.PIPE, Traffic(kind)
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, encoding="utf-8") as check:
        assert check.stdin
        assert check.stdout
        check.stdin.writelines(traffic.lines(megabytes))
        check.stdin.close()
        _require_what_was_planted(check.stdout.read(), traffic)
        peak = os.wait4(check.pid, 0)[2].ru_maxrss
    return peak / 2 ** (20 if sys.platform == "darwin" else 10)


def _require_what_was_planted(output: str, traffic: Traffic) -> None:
    (result,) = json.loads(output)["results"]
    assert result["verdict"] == ("fail" if traffic.losses else "pass"), result
    assert result["exchanges"] == traffic.requests, result
    # Among equal turns with equal ids, a few may be taken for each other. No loss may go missing.
    coverage = result["coverage"]
    unreturned = sum(each["count"] for each in coverage["unjudged"] if each["why"] == "unreturned")
    assert traffic.values - coverage["values"] == unreturned <= traffic.values / 10_000, result
    assert coverage["values"] - coverage["intact"] == traffic.losses, result
    assert all(each["kind"] == "dropped" for each in result["findings"]), result
    assert sum(each["count"] for each in result["findings"]) == traffic.losses, result
