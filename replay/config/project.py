"""A folder with endpoints.yaml: its entries, resolved, and its scenarios."""

import shlex
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from replay.config.scenarios import load_scenarios
from replay.config.schema import suggestion
from replay.config.targets import Target as Target
from replay.config.targets import resolve_targets
from replay.config.yamlfile import SUFFIXES, YamlFile
from replay.errors import InputError
from replay.model import Scenario

CONFIG_FILES = tuple(Path(f"endpoints{suffix}") for suffix in SUFFIXES)


@dataclass(frozen=True)
class Project:
    root: Path
    targets: dict[str, Target]

    def select(self, names: Sequence[str]) -> list[Target]:
        """Return the targets with these names, or all. An entry's name gives each of its own."""
        chosen: dict[str, Target] = {}
        for name in names or self.targets:
            if not (found := {e.name: e for e in self.targets.values() if name in e.names}):
                raise InputError(f"no entry is named {name!r}. {suggestion(name, self._names)}")
            chosen |= found
        return [*chosen.values()]

    def select_one(self, name: str) -> Target:
        first, *others = found = self.select([name])
        if others:
            names = ", ".join(each.name for each in found)
            raise InputError(f"{name} has several contracts. Choose one of {names}")
        return first

    @cached_property
    def _names(self) -> list[str]:
        return [*dict.fromkeys(name for each in self.targets.values() for name in each.names)]

    def applies(self, scenario: Scenario, entry: str) -> bool:
        """Return whether the scenario gets a result on the target of this name.

        One that names only unknown entries applies to all, so that it is reported as skipped.
        """
        named, only = {*scenario.entries}, self.targets[entry].entry.scenarios
        if only and scenario.name not in only:
            return False
        return named.isdisjoint(self._names) or not named.isdisjoint(self.targets[entry].names)

    def scenario_files(self) -> dict[str, Path]:
        return _by_name(_files_in(self.root / "scenarios"))

    def scenarios(self, wanted: Sequence[str] = ()) -> list[Scenario]:
        """Return the scenarios with these names or in these files and folders, or else all."""
        known = self.scenario_files()
        paths: list[Path] = []
        for word in wanted:
            if word in known:
                paths.append(known[word])
            elif word in self._names and not (Path(word).is_file() or _files_in(Path(word))):
                flag = shlex.join(["-e", word])
                raise InputError(f"{word!r} is an entry, not a scenario: choose it with `{flag}`")
            elif Path(word).exists():
                paths += _files_in(Path(word)) if Path(word).is_dir() else [Path(word)]
            else:
                raise InputError(f"no scenario is named {word!r}. {suggestion(word, [*known])}")
        chosen = _by_name(paths) if wanted else known
        return [scenario for path in chosen.values() for scenario in load_scenarios(path)]


def find_config(path: Path | None) -> Path:
    for candidate in [path] if path else CONFIG_FILES:
        if candidate.exists():
            return candidate
    for depth in range(0 if path else len(Path.cwd().parents)):
        for above in (Path(*[".."] * (depth + 1), name) for name in CONFIG_FILES):
            if above.is_file():
                raise InputError(
                    f"endpoints.yaml is not here, but {above} is. Work there, or add `-c {above}`"
                )
    raise InputError(f"{path or 'endpoints.yaml'} is not there. `hopreplay init` writes a starter")


def load_project(path: Path | None = None) -> Project:
    return project_in(YamlFile.read(find_config(path)))


def project_in(file: YamlFile) -> Project:
    root = file.path.parent
    return Project(
        root, resolve_targets(file, lambda: [e.stem for e in _files_in(root / "scenarios")])
    )


def _files_in(folder: Path) -> list[Path]:
    found = (path for path in folder.rglob("*") if path.suffix.lower() in SUFFIXES)
    return sorted(path for path in found if not path.name.startswith("."))


def _by_name(paths: Sequence[Path]) -> dict[str, Path]:
    named: dict[str, Path] = {}
    for path in paths:
        if (first := named.setdefault(path.stem, path)) is not path and not first.samefile(path):
            raise InputError(f"{first} and {path} have the same name, and would share a cassette")
    return named
