"""Puts into a result's replay command the flags, the `--config` and the path that the user gave."""

import shlex
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from replay.baselines.last_run import StoredResult
from replay.config.project import Project
from replay.config.yamlfile import SUFFIXES
from replay.model import Result
from replay.report.wording import replay_command
from replay.runner.endpoints.launch import public_setting
from replay.runner.keys import output_for
from replay.runner.options import Options, Outcome
from replay.runner.reported import Reported


def with_config(result: Result, config: Path | None) -> Result:
    """Return the result with `--config` in its command, if that command is `run`."""
    command = replay_command(result)
    if config is None or command.split()[:2] != ["hopreplay", "run"]:
        return result
    return replace(result, command=f"{command} --config {shlex.quote(str(config))}")


def given_flags(
    project: Project, options: Options, settings: Sequence[str], repeat: int | None
) -> list[str]:
    """Return the flags that decide what a run plays against, with any key in them masked."""
    flags = ["--at", options.version] if options.version else ["--live"] if options.live else []
    for key, _, text in (each.partition("=") for each in settings):
        flags += ["--set", output_for(project).output(public_setting(key, text))]
    if repeat and repeat > 1:
        flags += ["--repeat", str(repeat)]
    if options.proof is not None:
        flags.append("--proof" if options.proof else "--no-proof")
    return flags


def as_given(
    outcome: Outcome, project: Project, words: Sequence[str], flags: Sequence[str]
) -> Outcome:
    """Return the outcome with the command that plays it again in the same way.

    The result itself can't tell that: one whose server never started has no facts about it.
    """
    scenario, result = outcome.scenario, outcome.result
    path = scenario.file if isinstance(scenario, Reported) else _path(scenario.name, project, words)
    if path is None and not flags:
        return outcome
    command = ["hopreplay", "run", path or result.scenario, "--entry", result.entry, *flags]
    return replace(outcome, result=replace(result, command=shlex.join(command)))


def with_flags(stored: StoredResult, flags: Sequence[str]) -> StoredResult:
    """Return a result that no scenario gave, with the flags of the run that found it."""
    entry = ["--entry", stored.entry] if stored.stale else []
    command = shlex.join(["hopreplay", "run", *entry, *flags])
    return stored.model_copy(update={"command": command})


def _path(name: str, project: Project, words: Sequence[str]) -> str | None:
    for given in map(Path, words):
        if given.resolve() == (project.root / "scenarios").resolve():
            continue
        for path in given.rglob("*") if given.is_dir() else [given]:
            if path.stem == name and path.suffix.lower() in SUFFIXES and path.is_file():
                return str(path)
    return None
