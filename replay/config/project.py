"""A folder with endpoints.yaml: its entries, resolved, and its scenarios."""

import re
import shlex
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from replay.config.contracts import load_contract
from replay.config.endpoints import EndpointsFile, Entry
from replay.config.scenarios import load_scenarios
from replay.config.schema import suggestion
from replay.config.yamlfile import SUFFIXES, YamlFile
from replay.contracts import Contract
from replay.dialects import DEFAULT_DIALECT, DIALECTS
from replay.errors import InputError
from replay.model import Scenario
from replay.model.result import Known

JOINER = "@"
"""It stands between an entry's name and a contract's."""
_DIRECT_HOP = "outbound"
_ANY_MODEL = "scripted"


@dataclass(frozen=True)
class Target:
    """An entry under one contract, with what it takes from its upstream filled in."""

    name: str
    entry: Entry
    model: str
    contract: Contract
    upstream: "Target | None" = None
    speaks: Contract | None = None
    known: tuple[Known, ...] = ()
    suffix: str = ""
    """What follows the entry's name in `name`: `@CONTRACT` if the entry has several contracts."""
    any_contract: bool = False
    """Whether the scripted model chooses the contract by each request's path and model name."""

    @property
    def named_contract(self) -> Contract | None:
        return None if self.any_contract else self.contract

    @property
    def entry_name(self) -> str:
        return self.name.removesuffix(self.suffix)

    @property
    def names(self) -> tuple[str, ...]:
        """The names by which it can be chosen."""
        return (self.entry_name, self.name) if self.suffix else (self.name,)

    @property
    def client_contract(self) -> Contract:
        return self.speaks or self.contract

    @property
    def served_by(self) -> "Target":
        return self.upstream or self

    @property
    def has_scripted_engine(self) -> bool:
        """Whether a live run's answers come from a server with a scripted engine."""
        elsewhere = self.entry.is_chain and self.entry.beyond
        return bool(self.served_by.entry.engine and not elsewhere)

    @property
    def has_versions(self) -> bool:
        entry = self.served_by.entry
        return bool(entry.container or (entry.process and entry.process.mentions("{version}")))


def resolve_targets(file: YamlFile, scenario_names: Callable[[], list[str]]) -> dict[str, Target]:
    """Return the file's targets by name. `scenario_names` is called only if an entry names one."""
    entries = file.parse(EndpointsFile).entries

    def resolve(name: str) -> Iterator[Target]:
        entry = entries[name]
        upstreams = [*resolve(entry.upstream)] if entry.upstream else []
        owner = name if entry.contract else entry.upstream or name
        contracts = _contracts(file, owner, entries[owner])
        speaks = _loaded(file, entry.speaks, name, "speaks") if entry.speaks else None
        for at, word in enumerate(entry.scenarios):
            if word not in (names := scenario_names()):
                message = f"no scenario is named {word!r}. {suggestion(word, names)}"
                raise file.error(("entries", name, "scenarios", at), message)
        known = [*_known(file, name, entry, contracts, scenario_names)]
        for label, contract in contracts.items():
            upstream = max(upstreams, key=lambda each: each.contract == contract, default=None)
            model = entry.model or (upstream.model if upstream else _ANY_MODEL)
            suffix = f"{JOINER}{label}" if len(contracts) > 1 else ""
            own = tuple(item for item, labels in known if label in labels)
            target = Target(name + suffix, entry, model, contract, upstream, speaks, own, suffix)
            yield replace(target, any_contract=not entries[owner].contract)

    targets: dict[str, Target] = {}
    for name in entries:
        for target in resolve(name):
            if target.suffix and target.name in (*entries, *targets):
                message = f"under that contract it is named {target.name!r}, as another entry is"
                raise file.error(("entries", name, "contract"), message)
            targets[target.name] = target
    return targets


def _label(word: str) -> str:
    """Return a contract's name, or its file's without the suffix, fit for a folder's name."""
    name = Path(word).stem if word.lower().endswith(SUFFIXES) else word
    return re.sub(r"[^\w.-]", "-", name.lower())


def _loaded(file: YamlFile, word: str, *at: str | int) -> Contract:
    try:
        return load_contract(word, file.path.parent)
    except InputError as error:
        raise file.error(("entries", *at), str(error)) from None


def _contracts(file: YamlFile, name: str, entry: Entry) -> dict[str, Contract]:
    found: dict[str, Contract] = {}
    for at, word in enumerate(entry.contract or [DIALECTS[DEFAULT_DIALECT].usual_contract]):
        if (label := _label(word)) in found:
            message = f"two contracts are named {label!r}, and would share their cassettes"
            raise file.error(("entries", name, "contract", at), message)
        found[label] = _loaded(file, word, name, "contract", at)
    return found


def _known(
    file: YamlFile,
    name: str,
    entry: Entry,
    contracts: dict[str, Contract],
    scenario_names: Callable[[], list[str]],
) -> Iterator[tuple[Known, list[str]]]:
    """Yield each item of the entry's `known`, with the labels of the contracts that it is for."""

    def require(number: int, key: str, word: str, among: Sequence[str]) -> None:
        if word not in among:
            message = f"{name} has no {key} named {word!r}. {suggestion(word, among)}"
            raise file.error(("entries", name, "known", number, key), message)

    hops = [hop.name for hop in entry.all_hops] or [_DIRECT_HOP]
    for at, spec in enumerate(entry.known):
        labels = [*contracts]
        if spec.hop is not None:
            require(at, "hop", spec.hop, [*hops, "endpoint"])
        if spec.scenario is not None and spec.scenario not in (names := scenario_names()):
            require(at, "scenario", spec.scenario.removesuffix(".stream"), names)
        if spec.contract is not None:
            by_name = {_label(each.name): label for label, each in contracts.items()}
            by_name |= {label: label for label in labels}
            require(at, "contract", _label(spec.contract), [*by_name])
            labels = [by_name[_label(spec.contract)]]
        place, reason = file.place(("entries", name, "known", at)), " ".join(spec.reason.split())
        yield Known(at + 1, place, reason, spec.kind, spec.hop, spec.field, spec.scenario), labels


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
