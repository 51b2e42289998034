"""Writing a file whole or not at all."""

import os
import uuid
from pathlib import Path

import yaml

from replay.errors import InfrastructureError
from replay.model import JSON


def write_atomically(path: Path, text: str) -> None:
    draft = path.with_name(f".{path.name}.{uuid.uuid4().hex[:8]}.tmp")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with draft.open("w", encoding="utf-8", newline="\n") as file:
                file.write(text)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InfrastructureError(f"can't write {path}: {error.strerror}") from None


class Inline(dict[str, JSON]):
    """A mapping that is written on one line."""


class _Dumper(yaml.CSafeDumper):
    def ignore_aliases(self, data: JSON) -> bool:
        return True

    def represent_text(self, text: str) -> yaml.ScalarNode:
        style = "|" if "\n" in text or len(text) > 200 else None
        return self.represent_scalar("tag:yaml.org,2002:str", text, style)

    def represent_inline(self, mapping: Inline) -> yaml.MappingNode:
        return self.represent_mapping("tag:yaml.org,2002:map", dict(mapping), flow_style=True)


_Dumper.add_representer(str, _Dumper.represent_text)
_Dumper.add_representer(Inline, _Dumper.represent_inline)


def as_yaml(document: JSON) -> str:
    return yaml.dump(document, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=1 << 20)
