"""Driving a chain that is a command: it runs once, and its `resume` runs after each restart."""

import codecs
import json
import re
import time
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

from replay.model import JSON
from replay.processes.process import Process
from replay.redaction.credentials import sent_secrets
from replay.runner.chain.scenario_run import Failure, ScenarioRun
from replay.runner.keys import output_for

_POLL_SECONDS = 0.03
_LONGEST_KEY = 4096
_TAIL = re.compile(r"[!-~\x1b]*")


def wait_showing_output(process: Process, run: ScenarioRun) -> int | None:
    """Return the exit status, or None at the timeout or on Ctrl-C."""
    assert run.terminal
    try:
        return _shown_until_exit(process, run, run.terminal.echo)
    except (KeyboardInterrupt, SystemExit) as interruption:
        run.terminal.interruption = interruption
        return None


def _shown_until_exit(
    process: Process, run: ScenarioRun, echo: Callable[[str], None]
) -> int | None:
    """Give the output to `echo` as it comes, and return the exit status.

    A line is masked as a whole. One that has no end yet, such as a prompt, is shown up to its last
    word, which may be half of a key.
    """
    redactor = output_for(run.target.entry)
    decode = codecs.getincrementaldecoder("utf-8")(errors="replace").decode
    deadline, line = time.monotonic() + run.timeout, ""
    offset = shown = searched = 0
    while True:
        status = process.wait(_POLL_SECONDS)
        new = process.output_from(offset)
        offset += len(new)
        over = time.monotonic() > deadline or (status is not None and not new)
        if new or over:
            for exchange in run.running.collector.exchanges()[searched:]:
                redactor.add(sent_secrets(exchange))
                searched += 1
            line += decode(new, over)
            end = len(line) if over else max(shown, len(line) - _last_word(line))
            masked = redactor.output(line[:end])
            echo(f"{masked[shown:]}\n" if over and line else masked[shown:])
            done = max(line.rfind("\n", 0, end) + 1, end - _LONGEST_KEY)
            line, shown = line[done:], end - done
        if over:
            return status


def _last_word(text: str) -> int:
    """Return the length of the word that `text` ends in."""
    tail = _TAIL.match(text[-_LONGEST_KEY:][::-1])
    return tail.end() if tail else 0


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
            setting = "--timeout" if terminal else "timeout"
            late = f"still running after {run.timeout:g} s (`{setting}`)"
            return Failure(f"{name} was {late}, and was stopped")
        said = process.last_lines(3)
    return Failure(f"{name} exited with status {status}\n{said}".strip()) if status else None
