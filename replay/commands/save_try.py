"""`try --save`: writing the entry and the scenario, so that `run` and `accept` go on from there."""

from itertools import count
from pathlib import Path
from typing import NamedTuple

from replay.commands.try_app import ENTRY, SCENARIO, Attempt
from replay.config.endpoints import Entry
from replay.config.project import CONFIG_FILES, Project, load_project
from replay.config.scenarios import ScenarioFile
from replay.config.yamlfile import YamlFile
from replay.errors import InputError
from replay.files.entries import with_entry
from replay.files.writing import as_yaml, write_atomically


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
        name, stem = (word + f"-{number}" * (number > 1) for word in (ENTRY, SCENARIO))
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
