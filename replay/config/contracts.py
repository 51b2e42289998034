"""Finding a contract by name."""

from functools import cache
from pathlib import Path

import replay.contracts
from replay.config.yamlfile import YamlFile, suggestion
from replay.contracts import Contract
from replay.errors import InputError

_SHIPPED = Path(replay.contracts.__file__).with_name("data")


def shipped_names() -> list[str]:
    return sorted(path.stem for path in _SHIPPED.glob("*.yaml"))


@cache
def load_contract(name: str) -> Contract:
    if name not in shipped_names():
        raise InputError(f"no contract is named {name!r}. {suggestion(name, shipped_names())}")
    return YamlFile.read(_SHIPPED / f"{name}.yaml").parse(Contract)
