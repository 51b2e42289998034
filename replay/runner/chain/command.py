"""Driving a chain that is a command: it runs once, and its `resume` runs after each restart."""

import codecs
import json
import re
import shlex
import time
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

from replay.config.schema import as_typed
from replay.errors import InfrastructureError
from replay.model import JSON
from replay.processes.process import Process
from replay.redaction.credentials import sent_secrets
from replay.runner.chain.late_work import wait_for_late_work
from replay.runner.chain.scenario_run import Failure, ScenarioRun
from replay.runner.keys import output_for

_POLL_SECONDS = 0.03
_SERVER_SECONDS = 4
"""After this long without a request, a command that listens on a port is told of `--service`."""
_LONGEST_KEY = 4096
_TAIL = re.compile(r"[!-~\x1b]*")


def _shown_until_exit(
    process: Process, run: ScenarioRun, echo: Callable[[str], None]
) -> int | None:
    """Give the output to `echo` as it comes, and return the exit status, or None if it must stop.

    A line is masked as a whole. One that has no end yet, such as a prompt, is shown up to its last
    word, which may be half of a key.
    """
    redactor = output_for(run.target.entry)
    decode = codecs.getincrementaldecoder("utf-8")(errors="replace").decode
    deadline, line = time.monotonic() + run.timeout, ""
    offset = shown = searched = 0
    look_at = time.monotonic() + _SERVER_SECONDS
    while True:
        status = process.wait(_POLL_SECONDS)
        new = process.output_from(offset)
        offset += len(new)
        over = time.monotonic() > deadline or (status is not None and not new)
        over = over or bool(run.running.services.exited())
        if time.monotonic() > look_at and not (run.advice or line or over):
            look_at += _SERVER_SECONDS
            if advice := _advise_on_server(process, run):
                echo(redactor.output(f"hopreplay: no model request has come yet. {advice}\n"))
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


def _advise_on_server(process: Process, run: ScenarioRun) -> str | None:
    """Return what to type instead, and keep it in `run`, if the command listens and is silent."""
    entry = run.target.entry
    if entry.services or run.requests_since(0) or not (ports := process.ports()):
        return None
    words = [re.sub(rf"\b{ports[0]}\b", "{port}", word) for word in entry.command or ()]
    if "{port}" not in "".join(words):
        words += ["--port", "{port}"]
    service = shlex.quote(as_typed(words))
    run.advice = (
        f"The command listens on port {ports[0]}, so it is a server. Start it with --service,\n"
        "on {port}, and end with a command that calls it, such as:\n"
        f"hopreplay try --service {service} -- curl http://127.0.0.1:{{port}}/YOUR/ROUTE"
    )
    return run.advice


def drive_command(run: ScenarioRun) -> Failure | None:
    entry, running = run.target.entry, run.running
    for number, job in enumerate(_jobs(run)):
        name, command = "the command", entry.command
        try:
            if number:
                name, command = "the `resume` command", entry.resume
                running.drain()
                run.restarts.append(running.collector.now())
                if entry.restart:
                    running.services.restart()
            since = running.collector.now()
            failure = _run(run, name, command or (), job)
            if not failure and _may_work_later(run):
                turns = 1 if run.scenario.improvises else len(job["turns"])
                failure = wait_for_late_work(run, since, turns)
        except (KeyboardInterrupt, SystemExit) as interruption:
            if not run.terminal:
                raise
            run.terminal.interruption = interruption
            return Failure(f"{name} was interrupted")
        except InfrastructureError as error:
            if not number:
                raise
            return Failure(str(error), unfinished=True)  # what came before is still judged
        if failure or run.doubt:
            return failure
    return None


def _may_work_later(run: ScenarioRun) -> bool:
    """Return whether a program that outlives the command may know a tap's address."""
    entry = run.target.entry
    return bool(entry.services or entry.wait or any(h.tap and h.tap.listen for h in entry.hops))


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
        if terminal:
            status = _shown_until_exit(process, run, terminal.echo)
        else:
            status = process.wait(run.timeout)
        if status is None:
            _advise_on_server(process, run)
            late = f"{name} was still running after {run.time_limit}, and was stopped"
            return Failure(late, unfinished=True)
        said = process.last_lines(3)
    if status and running.services.none_awaited and not running.collector.exchanges():
        run.advice = "No service was waited for. To wait for a server, make it listen on {port}."
    return Failure(f"{name} exited with status {status}\n{said}".strip()) if status else None
