"""A folder with endpoints.yaml: its entries, resolved, and its scenarios."""

import shlex
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from replay.config.contracts import load_contract
from replay.config.endpoints import EndpointsFile, Entry
from replay.config.scenarios import load_scenarios
from replay.config.schema import suggestion
from replay.config.yamlfile import SUFFIXES, YamlFile
from replay.contracts import Contract
from replay.errors import InputError
from replay.model import Scenario


@dataclass(frozen=True)
class Target:
    """An entry, with what it takes from its upstream filled in."""

    name: str
    entry: Entry
    model: str
    contract: Contract
    upstream: "Target | None" = None
    speaks: Contract | None = None
    any_contract: bool = False
    """Whether the scripted model chooses the contract by each request's path and model name."""

    @property
    def named_contract(self) -> Contract | None:
        return None if self.any_contract else self.contract

    @property
    def client_contract(self) -> Contract:
        return self.speaks or self.contract

    @property
    def served_by(self) -> "Target":
        return self.upstream or self

    @property
    def has_versions(self) -> bool:
        entry = self.served_by.entry
        return bool(entry.container or (entry.process and entry.process.mentions("{version}")))


@dataclass(frozen=True)
class Project:
    root: Path
    targets: dict[str, Target]

    def select(self, names: Sequence[str]) -> list[Target]:
        for name in names:
            if name not in self.targets:
                raise InputError(f"no entry is named {name!r}. {suggestion(name, [*self.targets])}")
        return [self.targets[name] for name in dict.fromkeys(names or self.targets)]

    def applies(self, scenario: Scenario, entry: str) -> bool:
        """Return whether the scenario gets a result on this entry.

        One that names only unknown entries applies to all, so that it is reported as skipped.
        """
        return entry in scenario.entries or self.targets.keys().isdisjoint(scenario.entries)

    def scenarios(self, wanted: Sequence[str] = ()) -> list[Scenario]:
        """`wanted` holds names, files or folders. Empty means all."""
        known = _by_name(_files_in(self.root / "scenarios"))
        paths: list[Path] = []
        for word in wanted:
            if word in known:
                paths.append(known[word])
            elif word in self.targets and not (Path(word).is_file() or _files_in(Path(word))):
                flag = shlex.join(["-e", word])
                raise InputError(f"{word!r} is an entry, not a scenario: choose it with `{flag}`")
            elif Path(word).exists():
                paths += _files_in(Path(word)) if Path(word).is_dir() else [Path(word)]
            else:
                raise InputError(f"no scenario is named {word!r}. {suggestion(word, [*known])}")
        chosen = _by_name(paths) if wanted else known
        return [scenario for path in chosen.values() for scenario in load_scenarios(path)]


def find_config(path: Path | None) -> Path:
    usual = [Path(f"endpoints{suffix}") for suffix in SUFFIXES]
    for candidate in [path] if path else usual:
        if candidate.exists():
            return candidate
    for depth in range(0 if path else len(Path.cwd().parents)):
        for above in (Path(*[".."] * (depth + 1), name) for name in usual):
            if above.is_file():
                raise InputError(
                    f"endpoints.yaml is not here, but {above} is. Work there, or add `-c {above}`"
                )
    raise InputError(f"{path or 'endpoints.yaml'} is not there. `hopreplay init` writes a starter")


def load_project(path: Path | None = None) -> Project:
    file = YamlFile.read(find_config(path))
    entries = file.parse(EndpointsFile).entries

    def named(name: str, key: str) -> Contract | None:
        word = getattr(entries[name], key)
        try:
            return load_contract(word, file.path.parent) if word else None
        except InputError as error:
            raise file.error(("entries", name, key), str(error)) from None

    def resolve(name: str) -> Target:
        entry = entries[name]
        upstream = resolve(entry.upstream) if entry.upstream else None
        contract = named(name, "contract") or (upstream and upstream.contract)
        model = entry.model or (upstream and upstream.model)
        assert contract and model
        return Target(name, entry, model, contract, upstream, named(name, "speaks"))

    return Project(file.path.parent, {name: resolve(name) for name in entries})


def _files_in(folder: Path) -> list[Path]:
    found = (path for path in folder.rglob("*") if path.suffix.lower() in SUFFIXES)
    return sorted(path for path in found if not path.name.startswith("."))


def _by_name(paths: Sequence[Path]) -> dict[str, Path]:
    named: dict[str, Path] = {}
    for path in paths:
        if (first := named.setdefault(path.stem, path)) is not path and not first.samefile(path):
            raise InputError(f"{first} and {path} have one name, and would share a cassette")
    return named
