"""Writing a file whole or not at all."""

import os
import re
import uuid
from contextlib import suppress
from pathlib import Path

import yaml

from replay.dialects import surrogates
from replay.errors import InfrastructureError
from replay.model import JSON


def write_atomically(path: Path, text: str, *, keep_mode: bool = False) -> None:
    content = text.encode(errors="backslashreplace")  # a model can issue half an emoji
    try:
        if path.exists() and not path.is_file():  # a pipe or a device must stay one
            path.write_bytes(content)
            return
        path.parent.mkdir(parents=True, exist_ok=True)
        while not _replaced(path, content, keep_mode):
            pass
        _clear_drafts(path)
    except OSError as error:
        raise InfrastructureError(f"can't write {path}: {error.strerror}") from None


def _replaced(path: Path, content: bytes, keep_mode: bool) -> bool:
    """Write a draft and rename it. Return False if another run cleared the draft away first."""
    draft = path.with_name(f".{path.name}.{uuid.uuid4().hex[:8]}.tmp")
    try:
        with draft.open("xb") as file:
            if keep_mode and path.exists():
                os.fchmod(file.fileno(), path.stat().st_mode)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        with suppress(FileNotFoundError):
            draft.replace(path)
            return True
        return False
    finally:
        draft.unlink(missing_ok=True)


def _clear_drafts(path: Path) -> None:
    """Remove the drafts of this file that killed runs left behind."""
    prefix = f".{path.name}."
    with suppress(OSError):
        for name in os.listdir(path.parent):  # noqa: PTH208 (a Path for each name is slow)
            if name.startswith(prefix) and re.fullmatch(r"[0-9a-f]{8}\.tmp", name[len(prefix) :]):
                path.with_name(name).unlink(missing_ok=True)


class Inline(dict[str, JSON]):
    """A mapping that is written on one line."""


class _Dumper(yaml.CSafeDumper):
    def ignore_aliases(self, data: JSON) -> bool:
        return True

    def represent_text(self, text: str) -> yaml.ScalarNode:
        style = "|" if "\n" in text or len(text) > 200 else None
        return self.represent_scalar("tag:yaml.org,2002:str", surrogates.escaped(text), style)

    def represent_inline(self, mapping: Inline) -> yaml.MappingNode:
        return self.represent_mapping("tag:yaml.org,2002:map", dict(mapping), flow_style=True)


_Dumper.add_representer(str, _Dumper.represent_text)
_Dumper.add_representer(Inline, _Dumper.represent_inline)


def as_yaml(document: JSON) -> str:
    return yaml.dump(document, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=1 << 20)
