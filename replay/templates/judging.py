"""Judging chat templates in child processes, so that one that hangs or grows can be stopped."""

import json
import os
import subprocess
import time
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, suppress
from dataclasses import asdict
from datetime import datetime
from pathlib import Path

import msgspec

from replay import limits
from replay.errors import InputError
from replay.model.template import Template, TemplateFacts, TemplateResult
from replay.processes.process import command_for
from replay.templates.sources import read_template, template_paths
from replay.templates.verdict import judge

_COMMAND = command_for("replay.templates.sandbox")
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


def judge_templates(paths: Iterable[Path]) -> Iterator[TemplateResult]:
    """Yield a result for each template. One that can't be read or rendered is an `error`."""
    found = [(str(path), _read(path)) for given in paths for path in template_paths(given)]
    with closing(examine([each for _, each in found if isinstance(each, Template)])) as answers:
        for file, template in found:
            if isinstance(template, str):
                yield TemplateResult(file, "error", reason=template)
            elif isinstance(facts := next(answers), str):
                yield TemplateResult(file, "error", template, reason=facts)
            else:
                yield judge(file, template, facts)


def _read(path: Path) -> Template | str:
    """Return the template, or why it can't be read."""
    try:
        return read_template(path)
    except (InputError, OSError) as error:
        return str(error)
