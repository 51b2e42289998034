"""Judging an app that has no entry and no scenario, and saving both for `run`."""

import json
import shlex
from collections.abc import Callable, Iterator
from contextlib import closing, nullcontext
from dataclasses import dataclass, replace
from itertools import chain, count
from pathlib import Path
from typing import NamedTuple

from replay.config.contracts import load_contract
from replay.config.endpoints import Entry
from replay.config.project import CONFIG_FILES, Project, Target, load_project, resolve_targets
from replay.config.scenarios import ScenarioFile, build
from replay.config.schema import as_typed
from replay.config.yamlfile import YamlFile
from replay.errors import InputError
from replay.files.project import with_entry
from replay.files.writing import as_yaml, write_atomically
from replay.locating.findings import is_a_loss, with_libraries
from replay.locating.python_apps import is_python
from replay.model import JSON, Exchange, Scenario
from replay.net.providers import model_keys
from replay.processes.ownership import scratch_folder
from replay.processes.process import RepeatedInput
from replay.runner.keys import output_for
from replay.runner.options import Options, Outcome, Terminal
from replay.runner.suite import run_suite

ENTRY, SCENARIO = "app", "try"
_TRACED_SECONDS = 600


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
    services: tuple[tuple[str, ...], ...] = ()
    wait: float | None = None
    locate: bool = False
    restart: bool = False

    def entry(self) -> JSON:
        """Return the entry as endpoints.yaml would have it."""
        entry = {
            "services": {
                f"service-{number}": list(words) for number, words in enumerate(self.services, 1)
            },
            "command": list(self.command),
            "resume": list(self.resume),
            "restart": self.restart,
            "standalone": True,
            "guard": self.guard,
            "contract": self.contracts[0] if len(self.contracts) == 1 else list(self.contracts),
            "timeout": self.timeout,
            "wait": self.wait,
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
            *(("--service", as_typed(each)) for each in self.services),
            ("--resume", as_typed(self.resume)),
            ("--wait", f"{self.wait:g}" if self.wait else ""),
            ("--timeout", f"{self.timeout:g}" if self.timeout else ""),
        ]
        given = (word for flag in flags if flag[1] for word in flag)
        switches = {"--guard": self.guard, "--locate": self.locate, "--restart": self.restart}
        chosen = (switch for switch, is_on in switches.items() if is_on)
        line = shlex.join(["hopreplay", "try", *chosen, *given, "--", *self.command])
        arguments = [json.loads(text) for _, text in self.tools if text]
        output = output_for(Entry.model_validate(self.entry()), arguments)
        return output.output(line) if masked else line


def try_app(attempt: Attempt, terminal: Terminal, warn: Callable[[str], None]) -> list[Outcome]:
    """Run the app once for each contract, or until Ctrl-C."""
    for name in attempt.contracts:
        load_contract(name)  # so that a mistake is not blamed on a line of the file below
    targets = _targets(attempt.entry())
    scenario = build(SCENARIO, ScenarioFile.model_validate(attempt.scenario()), stream=False)
    piped = RepeatedInput(0) if len(targets) > 1 and not terminal.interactive else None
    warn(_about_keys())
    outcomes: list[Outcome] = []
    for contract, target in zip(attempt.contracts or [""], targets.values(), strict=True):
        one = replace(attempt, contracts=(contract,) if contract else ())
        # The project is an empty folder, so no baseline of the user's is read, and no file written.
        with scratch_folder() as root, piped.from_the_start() if piped else nullcontext() as stdin:
            terminal.stdin = stdin
            play = _traced if attempt.locate else _untraced
            played = play(one, Project(root, {target.name: target}), scenario, terminal)
            line = one.command_line()
            outcomes += (replace(e, result=replace(e.result, command=line)) for e in played)
        if terminal.interruption:
            break
    return outcomes


def _targets(entry: JSON) -> dict[str, Target]:
    text = as_yaml({"version": 1, "entries": {ENTRY: entry}})
    return resolve_targets(YamlFile(Path("--contract"), text.encode()), list)


def _played(project: Project, scenario: Scenario, options: Options) -> list[Outcome]:
    with closing(run_suite(project, [scenario], [*project.targets.values()], options)) as running:
        return list(running)


def _untraced(
    attempt: Attempt, project: Project, scenario: Scenario, terminal: Terminal
) -> Iterator[Outcome]:
    """Play the scenario. A Python app that loses a value gets the command that locates it."""
    requests: list[Exchange] = []
    words = chain(attempt.command, attempt.resume, *attempt.services)
    for each in _played(project, scenario, Options(terminal=terminal, on_answer=requests.append)):
        if any(map(is_a_loss, each.result.findings)) and is_python(words, requests):
            command = replace(attempt, locate=True).command_line()
            each = replace(each, result=replace(each.result, locate_command=command))
        yield each


def _traced(
    attempt: Attempt, project: Project, scenario: Scenario, terminal: Terminal
) -> Iterator[Outcome]:
    """Play the scenario with the tracer in each of the app's Python processes."""
    from replay.locating.tracing import Tracing

    tracing = Tracing(project.root / "tracer")
    traced = replace(
        attempt,
        command=tracing.command(attempt.command),
        resume=tracing.command(attempt.resume),
        services=tuple(map(tracing.command, attempt.services)),
        timeout=attempt.timeout or _TRACED_SECONDS,
    )
    (target,) = _targets(traced.entry() | {"env": tracing.env()}).values()
    (name,) = project.targets
    project = Project(project.root, {name: replace(target, name=name)})
    for each in _played(project, scenario, Options(terminal=terminal, on_answer=tracing.watch)):
        result = tracing.located(each.result)
        recording = each.recording and with_libraries(each.recording, result)
        yield replace(each, result=result, recording=recording)


def _about_keys() -> str:
    names = ", ".join(model_keys())
    replaced = f"dummies in place of {names}" if names else "dummy keys"
    return (
        f"the app gets {replaced}. A key in the app's own files is still spent if its client "
        "ignores HTTPS_PROXY, or calls a host that no contract lists"
    )


class FilesToSave(NamedTuple):
    entry: str
    scenario: str
    texts: dict[Path, str]
    """Empty if the project has both already."""

    def write(self) -> None:
        for path, text in self.texts.items():
            write_atomically(path.resolve(), text, keep_mode=True)


def plan_saving(attempt: Attempt) -> FilesToSave:
    """Return what is to be written in this folder, or raise if something would be lost by it.

    A name that is in use for something else gets a number.
    """
    _refuse_keys(attempt)
    config = next(filter(Path.exists, CONFIG_FILES), CONFIG_FILES[0])
    project = load_project(config) if config.exists() else Project(Path(), {})
    entries = {each.entry_name: each.entry for each in project.targets.values()}
    scenarios = project.scenario_files()
    for number in count(1):
        name, stem = (f"{word}-{number}" if number > 1 else word for word in (ENTRY, SCENARIO))
        # Each is kept from the project's others, whose scenarios call tools that this app may have.
        entry = attempt.entry() | ({"scenarios": [stem]} if scenarios.keys() - {stem} else {})
        scenario = attempt.scenario() | {"entries": [name]}
        if name not in entries and stem not in scenarios:
            file = Path("scenarios", f"{stem}.yaml")
            texts = {file: as_yaml(scenario), config: with_entry(config, name, entry)}
            return FilesToSave(name, stem, texts)
        same_entry = entries.get(name) in [*map(Entry.model_validate, (entry, attempt.entry()))]
        if same_entry and stem in scenarios:
            saved = YamlFile.read(scenarios[stem]).parse(ScenarioFile)
            if saved == ScenarioFile.model_validate(scenario):
                break
    return FilesToSave(name, stem, {})


def _refuse_keys(attempt: Attempt) -> None:
    if (masked := attempt.command_line()) != attempt.command_line(masked=False):
        raise InputError(
            "--save would write a key to a file, so nothing ran. Take it out, or put a short "
            f"dummy such as `none` in its place: {masked}"
        )
