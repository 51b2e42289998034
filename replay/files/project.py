"""Writing a project's own files: those of `init`, and one more entry in endpoints.yaml."""

import textwrap
from contextlib import suppress
from pathlib import Path

import yaml

import replay
from replay.config.yamlfile import YamlFile, read_bytes
from replay.errors import InputError
from replay.files.writing import as_yaml, write_atomically
from replay.model import JSON

_PARTS = ("endpoints.yaml", "scenarios/*.yaml", "cassettes/vllm/*.yaml", "examples/chain/*.*")


def starter_folder() -> Path:
    """A wheel carries the files inside the package. In a checkout they are beside it."""
    package = Path(replay.__file__).parent
    return package / "starter" if (package / "starter").is_dir() else package.parent


def write_starter(folder: Path) -> list[Path]:
    """Write the files, or none if a different file is in the way. Return their paths."""
    source = starter_folder()
    texts = {
        folder / path.relative_to(source): path.read_bytes()
        for pattern in _PARTS
        for path in sorted(source.glob(pattern))
        if not path.name.endswith(".baseline.yaml")
    }
    for path, text in texts.items():
        differs = path.exists() and not (path.is_file() and path.read_bytes() == text)
        if obstacle := path if differs else next(filter(Path.is_file, path.parents), None):
            raise InputError(f"{obstacle} is in the way, so nothing was written. Name a new folder")
    for path, text in texts.items():
        write_atomically(path, text.decode())
    return list(texts)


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
    if not head.endswith("\n"):
        head += newline
    return head + textwrap.indent(entry, indent).replace("\n", newline) + tail
