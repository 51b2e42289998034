"""Driving a chain that is a command: it runs once, and its `resume` runs after each restart."""

import json
from collections.abc import Iterator, Sequence
from itertools import pairwise

from replay.model import JSON
from replay.processes.process import Process
from replay.runner.chain.live_output import wait_showing_output
from replay.runner.chain.scenario_run import Failure, ScenarioRun


def drive_command(run: ScenarioRun) -> Failure | None:
    entry = run.target.entry
    first, *later = _jobs(run)
    if failure := _run(run, "the command", entry.command or (), first):
        return failure
    for job in later:
        run.running.drain()
        run.restarts.append(run.running.collector.opened())
        if failure := _run(run, "the `resume` command", entry.resume or (), job):
            return failure
    return None


def _jobs(run: ScenarioRun) -> Iterator[JSON]:
    """Yield a job for each start of the app, with the user turns that this start is to send.

    A scenario that marks no restart has one before each further turn, if the entry can resume.
    """
    job, scenario = run.job(), run.scenario
    if not run.target.entry.resume:
        yield job
        return
    turns = job["turns"] * (2 if scenario.improvises else 1)
    starts = [turn - 1 for turn in scenario.restarts] or range(1, len(turns))
    for start, end in pairwise([0, *starts, len(turns)]):
        yield job | {"turns": turns[start:end], "resumed": start > 0}


def _run(run: ScenarioRun, name: str, command: Sequence[str], job: JSON) -> Failure | None:
    running, terminal = run.running, run.terminal
    env = {"HOPREPLAY_CONVERSATION": run.conversation} | running.env()
    given = b"" if run.target.entry.standalone else json.dumps(job).encode() + b"\n"
    if terminal:
        env["PYTHONUNBUFFERED"] = "1"  # or a Python app's output would come only at its end
    stdin = terminal.stdin if terminal else given
    with Process(running.words(command), running.root, env, stdin) as process:
        running.push(process)
        status = wait_showing_output(process, run) if terminal else process.wait(run.timeout)
        if terminal and terminal.interruption:
            return Failure(f"{name} was interrupted")
        if status is None:
            late = f"still running after {run.timeout:g} s (`{'--' * bool(terminal)}timeout`)"
            return Failure(f"{name} was {late}, and was stopped")
        said = process.last_lines(3)
    return Failure(f"{name} exited with status {status}\n{said}".strip()) if status else None
