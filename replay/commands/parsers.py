"""Judging a server's parsers and template with a scripted engine, and saving it for `run`."""

import shlex
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path

from replay.config.catalogue import catalogue
from replay.config.contracts import load_contract
from replay.config.endpoints import Entry
from replay.config.project import CONFIG_FILES, Project, load_project, resolve_targets
from replay.config.yamlfile import YamlFile
from replay.engine.command import REFUSAL
from replay.engine.faults import Judged, judged
from replay.engine.scripted import ScriptedEngine
from replay.engine.trials import Played, Server, play
from replay.errors import Inconclusive, InfrastructureError, InputError
from replay.files.project import with_entry
from replay.files.writing import as_yaml
from replay.model import JSON, Result, Scenario
from replay.net.client import Client
from replay.runner.endpoints import adapters
from replay.runner.endpoints.adapters.adapter import Routes
from replay.runner.endpoints.endpoint import start_server
from replay.runner.endpoints.launch import Launch, public_words
from replay.runner.keys import output_for
from replay.runner.options import Options

ENTRY = "server"
_LIKELY_CONTRACT = "vllm"
_TIMEOUT_SECONDS = 60


@dataclass(frozen=True)
class Candidate:
    """The server that the user asked `parsers` to judge."""

    command: tuple[str, ...]
    """With an image, the arguments of its entry point."""
    image: str | None = None
    scenarios: tuple[str, ...] = ()
    """The user's own, to try in place of the catalogue."""

    def entry(self, model: str = "scripted", contract: str = _LIKELY_CONTRACT) -> JSON:
        """Return the entry as endpoints.yaml would have it."""
        words = list(self.command)
        container = {"container": {"image": self.image, "args": words}}
        server = container if self.image else {"process": {"command": words}}
        return server | {"engine": "scripted", "model": model, "contract": contract}

    def checked_entry(self) -> Entry:
        text = as_yaml({"version": 1, "entries": {ENTRY: self.entry()}})
        file = YamlFile(Path("--image" if self.image else "COMMAND"), text.encode())
        return resolve_targets(file, list)[ENTRY].entry

    def command_line(self) -> str:
        """Return the command line that judges it, without its keys."""
        flags = ["--image", self.image] if self.image else []
        flags += [word for each in self.scenarios for word in ("--scenario", each)]
        line = shlex.join(["hopreplay", "parsers", *flags, "--", *public_words(self.command)])
        return output_for(self.checked_entry()).output(line)


def judge_parsers(candidate: Candidate, notify: Callable[[str], None]) -> list[Judged]:
    """Start the server, and return each scenario's result, with no key in it."""
    entry, scenarios = candidate.checked_entry(), _scenarios(candidate.scenarios)
    output = output_for(entry, *(each.document for each in scenarios))
    try:
        with ExitStack() as stack:
            server = _started(stack, entry, notify)
            found = _tried(server, scenarios, notify)
    except (Inconclusive, InfrastructureError) as error:
        _, refused, why = str(error).partition(REFUSAL)
        undecided = refused or isinstance(error, Inconclusive)
        reason = refused + why.partition("\n")[0] if refused else str(error)
        result = Result(scenarios[0].name, ENTRY, "error", "scripted-engine", reason=reason)
        found = [Judged(replace(result, verdict="inconclusive") if undecided else result, None)]
    line = candidate.command_line()
    return [
        Judged(
            replace(output.result(result), command=line), recording and output.recording(recording)
        )
        for result, recording in found
    ]


def _scenarios(own: Sequence[str]) -> list[Scenario]:
    """Return the plainest call, and then the user's scenarios or else the rest of the catalogue."""
    plain, *others = catalogue("parsers")
    if not own:
        return [plain, *others]
    chosen = [each for each in Project(Path(), {}).scenarios(own) if not each.twin]
    if not chosen:
        raise InputError(f"there is no scenario in {', '.join(own)}")
    if unwritten := [e.name for e in chosen if e.improvises or not e.steps[0].answer]:
        raise InputError(f"{unwritten[0]} writes no turn for the engine to generate")
    if any(each.name == plain.name for each in chosen):
        plain = replace(plain, name=f"hopreplay-{plain.name}")
    return [plain, *chosen]


def _started(stack: ExitStack, entry: Entry, notify: Callable[[str], None]) -> Server:
    started = start_server(stack, entry, Path(), Options(live=True, notify=notify))
    assert started
    engine = stack.enter_context(closing(ScriptedEngine(started.url)))
    client = stack.enter_context(closing(Client(started.url, _TIMEOUT_SECONDS, retries=0)))
    routes = Routes(client.once, started.url)
    adapter = adapters.recognised(routes, _LIKELY_CONTRACT)
    adapter = adapter or adapters.assumed(routes, _LIKELY_CONTRACT)
    contract = adapter.CONTRACTS[0]
    launch = Launch(started.arguments, Path() if entry.process else None)
    facts = {"endpoint": "scripted engine", "model": engine.model, "contract": contract}
    facts |= adapter.provenance(routes, engine.model, launch)
    return Server(engine, client.once, load_contract(contract), ENTRY, facts | started.facts)


def _tried(
    server: Server, scenarios: list[Scenario], notify: Callable[[str], None]
) -> list[Judged]:
    """The other scenarios are tried only if the plainest call comes out of Chat unstreamed."""
    routes = server.routes()
    server = replace(server, provenance=server.provenance | {"routes": [e.name for e in routes]})
    plain = play(server, scenarios[0], routes)
    if not plain.attempts:
        [(result, _)] = judged(server, [plain])
        reason = f"no call can be scripted for this model: {result.reason}"
        return [Judged(replace(result, verdict="inconclusive", reason=reason), None)]
    first = plain.attempts[0]
    if first.finding and first.finding.direction == "response":
        [(result, recording)] = judged(server, [replace(plain, attempts=[first])])
        reason = (
            "The server's parsers do not fit the model's template, so nothing harder was tried. "
            "Check the flags that choose them."
        )
        return [Judged(replace(result, reason=reason), recording)]
    plays: list[Played] = [plain]
    for scenario in scenarios[1:]:
        notify(scenario.name)
        plays.append(play(server, scenario, routes))
    return list(judged(server, plays))


def refuse_keys(candidate: Candidate) -> None:
    line = candidate.command_line()
    if "***" in line or not line.endswith(shlex.join(public_words(candidate.command))):
        raise InputError(f"--save would write a key to a file, so nothing ran. Take it out: {line}")


def files_to_save(entry: JSON, tried: Sequence[str]) -> dict[Path, str]:
    """Return the texts that give this folder the entry, and the catalogue's scenarios for it.

    It is empty if the entry is there already. A name that is in use gets a number.
    """
    config = next(filter(Path.exists, CONFIG_FILES), CONFIG_FILES[0])
    project = load_project(config) if config.exists() else Project(Path(), {})
    entries = {each.entry_name: each.entry for each in project.targets.values()}
    if Entry.model_validate(entry) in entries.values():
        return {}
    names = (f"{ENTRY}-{number}" if number > 1 else ENTRY for number in count(1))
    files = project.scenario_files()
    name = next(
        e for e in names if e not in entries and not any(f.startswith(f"{e}-") for f in files)
    )
    texts = {}
    for scenario in catalogue("run"):
        if scenario.name in tried:
            steps = scenario.document["steps"]
            closing_step = [] if scenario.steps[-1].answer else [{"assistant": _LAST_ANSWER}]
            written = {"version": 1, "entries": [name], "stream": "both"} | scenario.document
            path = Path("scenarios", f"{name}-{scenario.name}.yaml")
            texts[path] = as_yaml(written | {"steps": [*steps, *closing_step]})
    return texts | {config: with_entry(config, name, entry)}


_LAST_ANSWER = {"reasoning": "That is all that I needed.", "content": "Done."}
