"""Having templates rendered in a child process, so that one that runs wild harms no other."""

import json
import subprocess
import sys
import time
from contextlib import ExitStack, suppress
from dataclasses import asdict
from datetime import datetime

import msgspec

from replay import limits
from replay.errors import InputError
from replay.model.template import Template, TemplateFacts

# -P keeps the current folder, which may be a stranger's model, out of the child's import path.
_COMMAND = (sys.executable, "-P", "-m", "replay.processes.template_sandbox")


class TemplateRenderer(ExitStack):
    """One child serves every template, and is replaced when a template ends it."""

    def __init__(self) -> None:
        super().__init__()
        self._now = datetime.now().isoformat()
        self._child: subprocess.Popen[bytes] | None = None
        self.callback(self._stop)

    def examine(self, template: Template) -> TemplateFacts:
        """Return what the template does. One that can't be rendered raises `InputError`."""
        child = self._child = self._child or subprocess.Popen(
            [*_COMMAND, self._now],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        assert child.stdin and child.stdout
        start = time.monotonic()
        with suppress(BrokenPipeError):
            child.stdin.write(json.dumps(asdict(template)).encode() + b"\n")
            child.stdin.flush()
        line = child.stdout.readline()
        if not line.endswith(b"\n"):
            self._stop()
            if time.monotonic() - start >= limits.TEMPLATE_SECONDS:
                raise InputError(f"it did not end within the limit of {limits.TEMPLATE_SECONDS} s")
            raise InputError(f"the process that rendered it ended with code {child.returncode}")
        answer = json.loads(line)
        if isinstance(answer, str):
            raise InputError(answer)
        return msgspec.convert(answer, TemplateFacts)

    def _stop(self) -> None:
        if child := self._child:
            self._child = None
            child.kill()
            child.communicate()
