"""The real command, run in a folder as a user would run it."""

import json
import os
import subprocess
import sys
from contextlib import chdir
from dataclasses import dataclass
from pathlib import Path

import yaml
from click.testing import CliRunner

from replay.cli import hopreplay

ROOT = Path(__file__).parents[2]
COMMAND = (sys.executable, "-m", "replay")


@dataclass
class Run:
    code: int
    out: str
    err: str

    @property
    def results(self):
        return json.loads(self.out)["results"]


@dataclass
class Folder:
    path: Path

    def write(self, name, content):
        """Text and bytes are written as they are, anything else as YAML."""
        if not isinstance(content, str | bytes):
            content = yaml.safe_dump(content, sort_keys=False, allow_unicode=True)
        target = self.path / name
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_bytes(content.encode() if isinstance(content, str) else content)
        return target

    def entries(self, **entries):
        return self.write("endpoints.yaml", {"version": 1, "entries": entries})

    def scenarios(self, *names):
        """Copy shipped scenarios in."""
        for name in names:
            self.write(f"scenarios/{name}.yaml", (ROOT / f"scenarios/{name}.yaml").read_bytes())

    def hopreplay(self, *arguments, **env):
        done = subprocess.run(
            [*COMMAND, *map(str, arguments)],
            cwd=self.path,
            env=environment(**env),
            capture_output=True,
            encoding="utf-8",
            timeout=300,
        )
        assert "Traceback" not in done.stderr, done.stderr
        return Run(done.returncode, done.stdout, done.stderr)

    def call(self, *arguments, **env):
        """As `hopreplay`, but in this process, which saves the time of starting one."""
        runner = CliRunner(env=dict.fromkeys(os.environ) | environment(**env))
        with chdir(self.path):
            done = runner.invoke(hopreplay, [*map(str, arguments)], catch_exceptions=False)
        return Run(done.exit_code, done.stdout, done.stderr)

    def edit(self, name, old, new):
        text = (self.path / name).read_text("utf-8")
        assert old in text
        self.write(name, text.replace(old, new))

    def files(self, pattern="*"):
        found = (path for path in sorted(self.path.rglob(pattern)) if path.is_file())
        return {path.relative_to(self.path).as_posix(): path.read_bytes() for path in found}


def environment(**extra):
    """The developer's own key and colour settings must not reach a test."""
    hidden = ("DEEPSEEK_API_KEY", "FORCE_COLOR", "NO_COLOR", "CHAIN_FAULT")
    return {name: value for name, value in os.environ.items() if name not in hidden} | extra
