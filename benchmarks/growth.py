"""How the time and the memory of `check`, `diff` and `bundle` grow with their input.

A command runs on a minimal input, and then on the real one in the same process. The figures are the
second run's processor time and added peak memory, so start-up hides no growth. Every request
repeats the history, so ten times the turns is nearly a hundred times the bytes, and that row
compares the time for each megabyte.
"""

import json
import sys
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple

from benchmarks.processes import HOPREPLAY, finish
from benchmarks.projects import ENTRY, write_project
from benchmarks.row import Row
from replay.files.cassettes import write_cassette
from replay.model import Recording

_ROUNDS = 3
_SMALLEST = "smallest"
_FILES = 200, 2000
_TURNS = 16, 50, 160
"""Each request repeats the history, so each step is ten times the bytes."""
_GOOD, _BAD = f"cassettes/{ENTRY}/loop-00000.yaml", "lossy.yaml"

# The command runs on the smallest input first, so that start-up is left out and hides no growth.
# It runs in a fork, since a program that is started takes its peak memory over from its parent.
_WARMED = """
import os, resource, sys
if child := os.fork():
    sys.exit(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))
from replay.cli import main
folders, sys.argv[1:] = sys.argv[1:3], sys.argv[3:]
for folder in folders:
    os.chdir(folder)
    print(end="\\f", flush=True)
    before = resource.getrusage(resource.RUSAGE_SELF)
    try:
        main()
    except SystemExit as ending:
        code = ending.code
after = resource.getrusage(resource.RUSAGE_SELF)
print("\\f", sum(after[:2]) - sum(before[:2]), after.ru_maxrss - before.ru_maxrss)
sys.exit(code)
"""
_MEGABYTE = 1 << (20 if sys.platform == "darwin" else 10)


class _Input(NamedTuple):
    root: Path
    files: int
    turns: int

    @property
    def megabytes(self) -> float:
        return (self.root / _GOOD).stat().st_size / 1e6


class _Cost(NamedTuple):
    seconds: float
    megabytes: float


def _session(root: Path, turns: int) -> _Input:
    """The cassette, and a copy whose last request has lost the latest reasoning."""
    [recording] = write_project(root, 1, turns)
    write_cassette(root / _BAD, _lossy(recording))
    return _Input(root, 1, turns)


def _lossy(recording: Recording) -> Recording:
    *earlier, last = recording.exchanges
    body = json.loads(last.request)
    del body["messages"][-2]["reasoning_content"]
    return replace(recording, exchanges=(*earlier, replace(last, request=json.dumps(body))))


def _suite(root: Path, files: int) -> _Input:
    """With a last run and its baselines."""
    write_project(root, files, turns=2)
    finish(HOPREPLAY, "run", folder=root)
    finish(HOPREPLAY, "accept", folder=root)
    return _Input(root, files, 2)


def _run(given: _Input, *arguments: str, code: int = 0) -> tuple[str, _Cost]:
    folders = str(given.root.with_name(_SMALLEST)), str(given.root)
    done = finish(sys.executable, "-c", _WARMED, *folders, *arguments, code=code)
    *_, output, figures = done.output.split("\f")
    seconds, peak = map(float, figures.split())
    return output, _Cost(seconds, peak / _MEGABYTE)


def _check_file(given: _Input) -> _Cost:
    output, cost = _run(given, "check", "--json", _BAD, code=1)
    [result] = json.loads(output)["results"]
    assert (result["exchanges"], result["findings"][0]["kind"]) == (given.turns, "dropped")
    return cost


def _diff_files(given: _Input) -> _Cost:
    output, cost = _run(given, "diff", _GOOD, _BAD, code=1)
    assert f"message[{2 * given.turns - 3}].reasoning_content" in output
    return cost


def _bundle_file(given: _Input) -> _Cost:
    _, cost = _run(given, "bundle", _BAD, "-o", "bundle.yaml")
    assert "kind: dropped" in (given.root / "bundle.yaml").read_text(encoding="utf-8")
    return cost


def _check_folder(given: _Input) -> _Cost:
    output, cost = _run(given, "check", "--json", "cassettes")
    assert [each["verdict"] for each in json.loads(output)["results"]] == ["pass"] * given.files
    return cost


def _diff_run(given: _Input) -> _Cost:
    output, cost = _run(given, "diff")
    assert f"{given.files} compared, 0 changed" in output
    return cost


def _bundle_run(given: _Input) -> _Cost:
    _, cost = _run(given, "bundle", "--scenario", "loop-00000", "-o", "bundle.yaml")
    assert "interactions:" in (given.root / "bundle.yaml").read_text(encoding="utf-8")
    return cost


def _costs(command: Callable[[_Input], _Cost], inputs: list[_Input]) -> list[_Cost]:
    rounds = [[command(each) for each in inputs] for _ in range(_ROUNDS)]
    return [_Cost(*map(median, zip(*runs, strict=True))) for runs in zip(*rounds, strict=True)]


def _tenfold(work: str, small: _Cost, large: _Cost) -> Iterator[Row]:
    yield Row(f"{work}: time", "s", large.seconds, "a tenth", small.seconds, "at most", 12)
    yield Row(f"{work}: memory", "MB", large.megabytes, "a tenth", small.megabytes, "at most", 12)


def rows() -> Iterator[Row]:
    with TemporaryDirectory() as folder:
        _session(Path(folder, "turns", _SMALLEST), 2)
        sessions = [_session(Path(folder, "turns", str(n)), n) for n in _TURNS]
        assert sessions[2].megabytes >= 9.5 * sessions[1].megabytes
        for name, command in (
            ("check", _check_file),
            ("diff", _diff_files),
            ("bundle", _bundle_file),
        ):
            short, middle, long = _costs(command, sessions)
            yield from _tenfold(f"`{name}`, ten times the bytes by turns", middle, long)
            yield Row(
                f"`{name}`, ten times the turns: time for each MB",
                "ms",
                long.seconds * 1000 / sessions[-1].megabytes,
                "a tenth",
                short.seconds * 1000 / sessions[0].megabytes,
                "at most",
                1.2,
            )
        _suite(Path(folder, "files", _SMALLEST), 1)
        suites = [_suite(Path(folder, "files", str(n)), n) for n in _FILES]
        for name, command in ("check", _check_folder), ("diff", _diff_run), ("bundle", _bundle_run):
            yield from _tenfold(f"`{name}`, ten times the files", *_costs(command, suites))
