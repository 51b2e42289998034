"""Finding a contract: the user's own file, or a shipped one by name."""

from functools import cache
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BeforeValidator

import replay.contracts
from replay.config.schema import AnyVersioned, Schema, Text, suggestion
from replay.config.yamlfile import SUFFIXES, YamlFile
from replay.contracts import Contract, Rule
from replay.contracts.contract import Check
from replay.contracts.scripted import ScriptedContracts
from replay.errors import InputError
from replay.model import JSON, Recording

_SHIPPED = Path(replay.contracts.__file__).with_name("data")
CHOSEN_BY = "contract_chosen_by"
"""The provenance has this key if no contract was named, so that each request chose its own."""


class _Removal(Schema):
    check: Check
    field: Text | None = None

    def names(self, rule: Rule) -> bool:
        return self.check == rule.check and self.field in (None, rule.field)


_Bare = BeforeValidator(lambda value: {"check": value} if isinstance(value, str) else value)


class ContractFile(Contract):
    version: Annotated[Literal[1], BeforeValidator(int)] = 1
    extends: Text | None = None
    remove: tuple[Annotated[_Removal, _Bare], ...] = ()


def load_contract(name: str, root: Path = Path()) -> Contract:
    if name.lower().endswith(SUFFIXES):
        return _parse(YamlFile.read(root / name))
    return _shipped(_known(name))


@cache
def shipped() -> tuple[Contract, ...]:
    return tuple(map(_shipped, shipped_names()))


@cache
def shipped_names() -> tuple[str, ...]:
    return tuple(sorted(path.stem for path in _SHIPPED.glob("*.yaml")))


def for_cassette(contract: Contract) -> JSON:
    """Return a user's contract as JSON to store, or None for a shipped one, which has a name."""
    if contract.name in shipped_names() and contract == _shipped(contract.name):
        return None
    return contract.model_dump(mode="json", exclude_defaults=True)


def recorded_contract(recording: Recording) -> Contract | None:
    """Return the contract that a cassette was recorded under, whatever its host was."""
    if recording.contract:
        return Contract.model_validate(recording.contract | {"hosts": ()})
    name = recording.provenance.get("contract")
    return _shipped(str(name)) if name in shipped_names() else None


def _known(name: str) -> str:
    if name.lower() not in shipped_names():
        raise InputError(f"no contract is named {name!r}. {suggestion(name, shipped_names())}")
    return name.lower()


@cache
def _shipped(name: str) -> Contract:
    return _parse(YamlFile.read(_SHIPPED / f"{name}.yaml"))


def _parse(file: YamlFile) -> Contract:
    """Parse a contract file.

    Its keys replace those of the contract that it extends, and its rules replace those with the
    same check and field.
    """
    file.parse(AnyVersioned)
    inherited: tuple[Rule, ...] = ()
    if isinstance(file.data, dict) and (extends := file.data.get("extends")):
        try:
            base = _shipped(_known(str(extends)))
        except InputError as error:
            raise file.error(("extends",), str(error)) from None
        inherited = base.rules
        file.data = dict(base) | {"name": file.path.stem, "rules": ()} | file.data
    own = file.parse(ContractFile)
    for at, removal in enumerate(own.remove):
        if not any(map(removal.names, inherited)):
            raise file.error(("remove", at), "no such rule is inherited through `extends`")
    replaced = {(rule.check, rule.field) for rule in own.rules}
    kept = (
        rule
        for rule in inherited
        if (rule.check, rule.field) not in replaced
        if not any(removal.names(rule) for removal in own.remove)
    )
    keys = {key: getattr(own, key) for key in Contract.model_fields}
    return Contract.model_validate(keys | {"rules": (*own.rules, *kept)})


def scripted_contracts(*named: Contract | None, improvised: bool = False) -> ScriptedContracts:
    """Return what chooses the contract for each request of one play by the scripted model."""
    return ScriptedContracts(shipped(), *filter(None, named), improvised=improvised)
