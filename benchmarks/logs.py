"""`check` on large logs. `LOG_MB=20` makes a quick run, with logs a tenth of the size."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks._traffic import SHAPES, lines
from benchmarks.processes import HOPREPLAY, finish
from benchmarks.row import Row, medians

_MB = float(os.environ.get("LOG_MB", 200))
_WORK = {
    "long": ("long agent conversations", 2),
    "short": ("short conversations with unique ids", 10),
    "kimi": ("short conversations with Kimi's ids", 10),
}


def rows() -> Iterator[Row]:
    for kind, (work, goal) in _WORK.items():
        with TemporaryDirectory() as folder:
            log = Path(folder, "log.jsonl")
            with log.open("w", encoding="utf-8") as file:
                file.writelines(lines(SHAPES[kind], _MB * 2**20))
            sides = [partial(_check, log, 1), partial(_parse, log)]
            ours, theirs, *two = medians(
                3 if kind == "long" else 1, *sides, *[partial(_check, log, 2)] * (kind == "long")
            )
            name = f"`check`, {log.stat().st_size >> 20} MB of {work}"
        yield Row(name, "s", ours, "`json.loads` on each line", theirs, "at most", goal)
        for each in two:
            yield Row(f"{name}, `-j 2`", "s", each, "one core", ours, "at least", 1.6, speedup=True)
    name = f"`check`, peak memory on {10 * _MB:,.0f} MB of long conversations"
    few, many = _peak("long", 10 * _MB), _peak("medium", 10 * _MB)
    yield Row(name, "MB", few, "the bound", 300, "at most", 1)
    yield Row(
        "the same, with ten times the conversations", "MB", many, "the bound", 300, "at most", 1
    )


def _parse(log: Path) -> float:
    start = time.perf_counter()
    with log.open("rb") as file:
        for line in file:
            json.loads(line)
    return time.perf_counter() - start


def _check(log: Path, jobs: int) -> float:
    output, seconds = finish(HOPREPLAY, "check", "--json", "-j", str(jobs), str(log))
    with log.open("rb") as file:
        _require_all_intact(output, sum(1 for _ in file))
    return seconds


def _peak(kind: str, megabytes: float) -> float:
    """Return the peak resident memory of a check that reads its log from a pipe."""
    command, pipe, count = [HOPREPLAY, "check", "--json", "-"], subprocess.PIPE, 0
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, encoding="utf-8") as check:
        assert check.stdin
        assert check.stdout
        for line in lines(SHAPES[kind], megabytes * 2**20):
            count += bool(check.stdin.write(line))
        check.stdin.close()
        _require_all_intact(check.stdout.read(), count)
        peak = os.wait4(check.pid, 0)[2].ru_maxrss
    return peak / 2 ** (20 if sys.platform == "darwin" else 10)


def _require_all_intact(output: str, requests: int) -> None:
    (result,) = json.loads(output)["results"]
    assert (result["verdict"], result["exchanges"]) == ("pass", requests), result
    assert result["coverage"]["intact"] == result["coverage"]["values"] > 0
