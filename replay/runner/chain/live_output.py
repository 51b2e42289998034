"""Showing a command's output while it runs, with keys masked."""

import codecs
import re
import time
from collections.abc import Callable

from replay.processes.process import Process
from replay.redaction.credentials import ambient_secrets, sent_secrets
from replay.redaction.redactor import Redactor
from replay.runner.chain.scenario_run import ScenarioRun
from replay.runner.keys import entry_secrets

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
    redactor = Redactor(ambient_secrets() | entry_secrets(run.target.entry))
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
            echo(masked[shown:] + "\n" * (over and line != ""))
            done = max(line.rfind("\n", 0, end) + 1, end - _LONGEST_KEY)
            line, shown = line[done:], end - done
        if over:
            return status


def _last_word(text: str) -> int:
    """Return the length of the word that `text` ends in."""
    tail = _TAIL.match(text[-_LONGEST_KEY:][::-1])
    return tail.end() if tail else 0
