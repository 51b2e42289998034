"""Adds to a result's replay command the `--config` or the path that the user gave."""

import shlex
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from replay.config.project import Project
from replay.config.yamlfile import SUFFIXES
from replay.model import Result
from replay.report.wording import replay_command
from replay.runner.outcome import Outcome
from replay.runner.recordings.reported import Reported


def with_config(result: Result, config: Path | None) -> Result:
    """Return the result with `--config` in its command, if that command is `run`."""
    command = replay_command(result)
    if config is None or command.split()[:2] != ["hopreplay", "run"]:
        return result
    return replace(result, command=f"{command} --config {shlex.quote(str(config))}")


def with_path(outcome: Outcome, project: Project, words: Sequence[str]) -> Outcome:
    """Return the outcome with its scenario's path in its command, if the name would not find it."""
    scenario = outcome.scenario
    path = scenario.file if isinstance(scenario, Reported) else _path(scenario.name, project, words)
    if path is None:
        return outcome
    command = replay_command(replace(outcome.result, scenario=path, file=None))
    return replace(outcome, result=replace(outcome.result, command=command))


def _path(name: str, project: Project, words: Sequence[str]) -> str | None:
    for given in map(Path, words):
        if given.resolve() == (project.root / "scenarios").resolve():
            continue
        for path in given.rglob("*") if given.is_dir() else [given]:
            if path.stem == name and path.suffix.lower() in SUFFIXES and path.is_file():
                return str(path)
    return None
