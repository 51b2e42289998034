"""Writing a contract file."""

from pathlib import Path

from replay.contracts import Contract
from replay.files.writing import as_yaml, write_atomically


def write_contract(path: Path, contract: Contract) -> None:
    document = contract.model_dump(mode="json", exclude_defaults=True)
    write_atomically(path, as_yaml({"version": contract.version} | document))
