"""Adding an entry to endpoints.yaml, with everything else in the file left as the user wrote it."""

import textwrap
from contextlib import suppress
from pathlib import Path

import yaml

from replay.config.yamlfile import YamlFile, read_bytes
from replay.errors import InputError
from replay.files.writing import as_yaml
from replay.model import JSON


def with_entry(path: Path, name: str, entry: JSON) -> str:
    """Return the text of the file, which need not exist, with the entry after its others."""
    if not path.exists():
        return as_yaml({"version": 1, "entries": {name: entry}})
    written, before = as_yaml({name: entry}), YamlFile.read(path).data
    with suppress(UnicodeError, yaml.YAMLError, InputError, StopIteration):
        text = _inserted(read_bytes(path).decode(), written)
        added = YamlFile(path, written.encode()).data
        if YamlFile(path, text.encode()).data == before | {"entries": before["entries"] | added}:
            return text
    advice = f"Put this under `entries` yourself:\n{written}"
    raise InputError(f"{path} is laid out so that no entry can be added to it safely. {advice}")


def _inserted(text: str, entry: str) -> str:
    root = yaml.compose(text, Loader=yaml.SafeLoader)
    assert root
    entries = next(value for key, value in root.value if key.value == "entries")
    indent = " " * entries.value[0][0].start_mark.column
    newline = "\r\n" if "\r\n" in text else "\n"
    head, tail = text[: entries.end_mark.index].rstrip(" "), text[entries.end_mark.index :]
    head += newline * (not head.endswith("\n"))
    return head + textwrap.indent(entry, indent).replace("\n", newline) + tail
