"""Judging an app that has no entry and no scenario: both are made up, and played as `run` does."""

import json
import shlex
from collections.abc import Callable
from contextlib import closing, nullcontext
from dataclasses import dataclass, replace
from pathlib import Path

from replay.config.contracts import load_contract
from replay.config.endpoints import Entry
from replay.config.project import Project
from replay.config.scenarios import ScenarioFile, build
from replay.config.targets import resolve_targets
from replay.config.yamlfile import YamlFile
from replay.files.writing import as_yaml
from replay.model import JSON
from replay.net.providers import model_keys
from replay.processes.repeated_input import RepeatedInput
from replay.processes.scratch import scratch_folder
from replay.redaction.credentials import ambient_secrets, data_secrets
from replay.redaction.redactor import Redactor
from replay.runner.keys import entry_secrets
from replay.runner.options import Options, Terminal
from replay.runner.outcome import Outcome
from replay.runner.suite import run_suite

ENTRY, SCENARIO = "app", "try"


@dataclass(frozen=True)
class Attempt:
    """What the user asked `try` to do."""

    command: tuple[str, ...]
    contracts: tuple[str, ...] = ()
    tools: tuple[tuple[str, str], ...] = ()
    """Each tool's name and its arguments, which may be empty."""
    resume: tuple[str, ...] = ()
    timeout: float | None = None
    guard: bool = False

    def entry(self) -> JSON:
        """Return the entry as endpoints.yaml would have it."""
        entry = {
            "command": list(self.command),
            "resume": list(self.resume),
            "standalone": True,
            "guard": self.guard,
            "contract": self.contracts[0] if len(self.contracts) == 1 else list(self.contracts),
            "timeout": self.timeout,
            "hops": [{"name": "outbound", "tap": {}}],
        }
        return {key: value for key, value in entry.items() if value}

    def scenario(self) -> JSON:
        """Return the scenario as its file would have it."""
        tools = [
            {"name": name} | ({"arguments": text} if text else {}) for name, text in self.tools
        ]
        return {"version": 1, "improvise": {"tools": tools} if tools else {}}

    def command_line(self, *, masked: bool = True) -> str:
        """Return the command line that makes this attempt."""
        flags = [
            *(("--contract", each) for each in self.contracts),
            *(("--tool", f"{name}={text}" if text else name) for name, text in self.tools),
            ("--resume", shlex.join(self.resume)),
            ("--timeout", f"{self.timeout:g}" if self.timeout else ""),
        ]
        given = (word for flag in flags if flag[1] for word in flag)
        line = shlex.join(
            ["hopreplay", "try", *["--guard"] * self.guard, *given, "--", *self.command]
        )
        secrets = ambient_secrets() | entry_secrets(Entry.model_validate(self.entry()))
        secrets |= data_secrets([json.loads(text) for _, text in self.tools if text])
        return Redactor(secrets).output(line) if masked else line


def try_app(attempt: Attempt, terminal: Terminal, warn: Callable[[str], None]) -> list[Outcome]:
    """Run the app once for each contract, or until Ctrl-C."""
    for name in attempt.contracts:
        load_contract(name)  # so that a mistake is not blamed on a line of the file below
    text = as_yaml({"version": 1, "entries": {ENTRY: attempt.entry()}})
    targets = resolve_targets(YamlFile(Path("--contract"), text.encode()), list)
    scenario = build(SCENARIO, ScenarioFile.model_validate(attempt.scenario()), stream=False)
    piped = RepeatedInput(0) if len(targets) > 1 and not terminal.interactive else None
    warn(_about_keys())
    outcomes: list[Outcome] = []
    for contract, target in zip(attempt.contracts or [""], targets.values(), strict=True):
        line = replace(attempt, contracts=(contract,) * bool(contract)).command_line()
        # The project is an empty folder, so no baseline of the user's is read, and no file written.
        with scratch_folder() as root, piped.from_the_start() if piped else nullcontext() as stdin:
            terminal.stdin = stdin
            project, options = Project(root, targets), Options(terminal=terminal)
            with closing(run_suite(project, [scenario], [target], options)) as running:
                outcomes += (replace(e, result=replace(e.result, command=line)) for e in running)
        if terminal.interruption:
            break
    return outcomes


def _about_keys() -> str:
    names = ", ".join(model_keys())
    replaced = f"dummies in place of {names}" if names else "dummy keys"
    return (
        f"the app gets {replaced}. A key in the app's own files can't be replaced: "
        "an app that has one and ignores the address will make paid calls"
    )
