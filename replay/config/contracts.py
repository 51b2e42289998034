"""Finding a contract: the user's own file, or a shipped one by name."""

from functools import cache
from pathlib import Path

import replay.contracts
from replay.config.yamlfile import SUFFIXES, YamlFile, suggestion
from replay.contracts import Contract
from replay.errors import InputError

_SHIPPED = Path(replay.contracts.__file__).with_name("data")


def load_contract(name: str, root: Path = Path()) -> Contract:
    if name.lower().endswith(SUFFIXES):
        return YamlFile.read(root / name).parse(Contract)
    if name.lower() not in shipped_names():
        raise InputError(f"no contract is named {name!r}. {suggestion(name, shipped_names())}")
    return _shipped(name.lower())


@cache
def shipped() -> tuple[Contract, ...]:
    return tuple(map(_shipped, shipped_names()))


def shipped_names() -> list[str]:
    return sorted(path.stem for path in _SHIPPED.glob("*.yaml"))


@cache
def _shipped(name: str) -> Contract:
    return YamlFile.read(_SHIPPED / f"{name}.yaml").parse(Contract)
