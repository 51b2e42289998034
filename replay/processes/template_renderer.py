"""Renders templates in child processes, so that one that hangs or crashes affects no other."""

import json
import os
import subprocess
import time
from collections.abc import Generator, Sequence
from contextlib import ExitStack, suppress
from dataclasses import asdict
from datetime import datetime

import msgspec

from replay import limits
from replay.model.template import Template, TemplateFacts
from replay.processes.own_modules import command_for

_COMMAND = command_for("replay.processes.template_sandbox")
_MOST_CHILDREN, _WORTH_A_CHILD = 4, 10


def examine(templates: Sequence[Template]) -> Generator[TemplateFacts | str, None, None]:
    """Yield what each template does, in order, or why it can't be rendered."""
    now = datetime.now().isoformat()
    count = min(os.cpu_count() or 1, _MOST_CHILDREN, 1 + len(templates) // _WORTH_A_CHILD)
    children = [_Child(now) for _ in range(count)]
    with ExitStack() as stack:
        for child, template in zip(children, templates, strict=False):
            stack.callback(child.stop)
            child.send(template)
        for number in range(len(templates)):
            child = children[number % count]
            answer = child.receive()
            if number + count < len(templates):
                child.send(templates[number + count])
            yield answer


class _Child:
    """A process that takes one template at a time, and is started again if one ends it."""

    def __init__(self, now: str) -> None:
        self._now, self._sent = now, 0.0
        self._process: subprocess.Popen[bytes] | None = None

    def send(self, template: Template) -> None:
        self._process = self._process or subprocess.Popen(
            [*_COMMAND, self._now],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        assert self._process.stdin
        self._sent = time.monotonic()
        with suppress(BrokenPipeError):
            self._process.stdin.write(json.dumps(asdict(template)).encode() + b"\n")
            self._process.stdin.flush()

    def receive(self) -> TemplateFacts | str:
        process = self._process
        assert process and process.stdout
        line = process.stdout.readline()
        if line.endswith(b"\n"):
            answer = json.loads(line)
            return answer if isinstance(answer, str) else msgspec.convert(answer, TemplateFacts)
        self.stop()
        if time.monotonic() - self._sent >= limits.TEMPLATE_SECONDS:
            return f"it did not end within the limit of {limits.TEMPLATE_SECONDS} s"
        return f"the process that rendered it ended with code {process.returncode}"

    def stop(self) -> None:
        if process := self._process:
            self._process = None
            process.kill()
            process.communicate()
