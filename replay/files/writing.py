"""Writing a file whole or not at all, and only where it may be written."""

import os
import re
import uuid
from contextlib import suppress
from pathlib import Path

import yaml

from replay.config.yamlfile import read_bytes
from replay.errors import InfrastructureError, InputError
from replay.model import JSON
from replay.wire import json_text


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
        return self.represent_scalar("tag:yaml.org,2002:str", json_text.escaped(text), style)

    def represent_inline(self, mapping: Inline) -> yaml.MappingNode:
        return self.represent_mapping("tag:yaml.org,2002:map", dict(mapping), flow_style=True)


_Dumper.add_representer(str, _Dumper.represent_text)
_Dumper.add_representer(Inline, _Dumper.represent_inline)


def as_yaml(document: JSON) -> str:
    return yaml.dump(document, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=1 << 20)


STATE_FOLDER = ".hopreplay"


def state_folder(root: Path) -> Path:
    """Return the folder, and make it if it is not there, with a file that has git ignore it."""
    folder = root / STATE_FOLDER
    if not (folder / ".gitignore").exists():
        write_atomically(folder / ".gitignore", "*\n")
    return folder


_MARKS = {
    "bundle": rb"(?m)^    made_by: hopreplay ",
    "measured contract": rb"""(?m)^source: ['"|]?-?\s*hopreplay probe of """,
    "JUnit report": rb'\A<\?xml[^>]*>\s*<testsuites name="hopreplay"',
    "Markdown report": rb"\A### hopreplay: ",
    "page": rb"\A\s*<!doctype html>\s*(<[^>]*>\s*)*<title>hopreplay ",
}
"""How an earlier output is known, for each kind that can be made again."""


def refuse_to_overwrite(path: Path, kind: str | None = None, *, force: bool | None = None) -> None:
    """Raise `InputError` if `path` exists, unless it is empty or an earlier output of `kind`.

    `force` is None where the command has no such flag.
    """
    if force or not os.path.lexists(path):
        return
    if path.is_file():
        if not path.stat().st_size or (kind and re.search(_MARKS[kind], read_bytes(path))):
            return
    elif kind:  # a pipe or a device loses nothing
        return
    foreign = f", and is not a {kind} that hopreplay wrote" if kind else ""
    way = "delete it first" if force is None else "add --force"
    raise InputError(f"{path} exists{foreign}. Choose another name, or {way}")
