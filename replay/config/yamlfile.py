"""Reading a YAML file into a schema, with errors that point at the line."""

import json
import re
from collections.abc import Sequence
from io import BufferedIOBase, BytesIO
from pathlib import Path
from typing import Any, Self, TypeVar, get_args

import yaml
from pydantic import BaseModel, ValidationError

from replay import limits
from replay.config.schema import suggestion
from replay.config.yaml_loader import ForeignLoader, Loader
from replay.errors import InputError
from replay.model import JSON

Location = Sequence[str | int]
SUFFIXES = (".yaml", ".yml")

_VALUE = re.compile(r"([\w-]+:(?=\s|$)|- )|[^\s,\[\]{}]+")
"""A word on a line of YAML. The group matches if it is no value, but a key or a dash."""
_SLIPS = {
    "\t": "YAML is indented with spaces, not tabs",
    "\N{NO-BREAK SPACE}": "There is a no-break space here or on the line above: retype it",
    "```": "Take out the Markdown fence",
}
_PLACEHOLDER = re.compile(r"\{[a-z_]+(\.[\w-]+)?\}")
_QUOTE = 'YAML reads a bare { as a mapping, so quote the whole value, as in "{taps.outbound}/v1"'
_Model = TypeVar("_Model", bound=BaseModel)


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return read_within_limit(file, f"{path}: this file")
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None


def read_within_limit(file: BufferedIOBase, what: str) -> bytes:
    """Read a file up to the size limit, in pieces, since a pipe or gzip file has no known size."""
    content = BytesIO()
    while piece := file.read(1 << 16):
        if content.tell() + len(piece) > limits.FILE:
            raise InputError(limits.too_large(what, limits.FILE))
        content.write(piece)
    return content.getvalue()


class YamlFile:
    def __init__(self, path: Path, content: bytes, *, foreign: bool = False) -> None:
        self.path, self._content = path, content
        loader = (ForeignLoader if foreign else Loader)(content)
        try:
            self._root = loader.get_single_node()
            self.data: JSON = loader.construct_document(self._root) if self._root else None
        except yaml.MarkedYAMLError as error:
            mark = error.problem_mark
            if "nesting depth" in str(error.problem):  # libyaml reads ahead, to a limit of its own
                raise self._error_at(mark, limits.TOO_DEEP) from None
            advice = self._advice(mark) if mark else ""
            raise self._error_at(mark, f"{error.problem}{advice}") from None
        except yaml.reader.ReaderError as error:
            line = content.count(b"\n", 0, error.position) + 1
            raise InputError(f"{path}:{line}: {error.reason}. Save it as UTF-8 text") from None

    @classmethod
    def read(cls, path: Path) -> Self:
        with limits.naming(path):
            return cls(path, read_bytes(path))

    def parse(self, model: type[_Model]) -> _Model:
        if not isinstance(self.data, dict):
            raise self.error((), "the file should be a mapping of keys to values")
        try:
            return model.model_validate(self.data)
        except ValidationError as failure:
            # A mistyped key also makes the right one missing. The typo is what to report.
            first = min(failure.errors(), key=lambda each: each["type"] != "extra_forbidden")
        at = [*first["loc"], *first.get("ctx", {}).get("at", ())]
        if first["type"] == "extra_forbidden":
            advice = suggestion(str(at[-1]), _keys(model, at[:-1]))
            raise self.error(at, f"unknown key {at[-1]!r}. {advice}")
        if first["type"] == "missing":
            raise self.error(at, f"the key {at[-1]!r} is missing")
        if _is_placeholder(first["input"]):
            raise self.error(at, _QUOTE)
        if first["type"] == "hopreplay":
            raise self.error(at, first["msg"])
        words = re.sub(r"dictionary( or instance of \w+)?", "mapping", first["msg"])
        key = next((part for part in reversed(at) if isinstance(part, str)), "the file")
        raise self.error(at, words.replace("Input", key, 1).replace("tuple", "list"))

    def error(self, at: Location, message: str) -> InputError:
        return self._error_at(self._mark(at), message)

    def place(self, at: Location) -> str:
        """Return the file and the line of a key, as `FILE:LINE`."""
        mark = self._mark(at)
        return f"{self.path}:{mark.line + 1 if mark else 1}"

    def _mark(self, at: Location) -> Any:
        node = marked = self._root
        for part in at:
            if isinstance(node, yaml.MappingNode):
                pairs = (pair for pair in node.value if pair[0].value == part)
                marked, node = next(pairs, (marked, node))
            elif isinstance(node, yaml.SequenceNode) and isinstance(part, int):
                marked = node = node.value[part]
        return marked.start_mark if marked else None

    def _error_at(self, mark: Any, message: str) -> InputError:
        if mark is None:
            return InputError(f"{self.path}:1: {message}")
        # Only the keys up to the one at fault are shown, because a value may be a credential.
        line = self._line(mark.line)
        keys = line[: line.find(":", mark.column) + 1 or mark.column + 1]
        shown = _VALUE.sub(lambda match: match[1] or "." * len(match[0]), keys)
        excerpt = f"\n    {shown}\n    {' ' * mark.column}^" if mark.column < 100 else ""
        return InputError(f"{self.path}:{mark.line + 1}: {message}{excerpt}")

    def _advice(self, mark: Any) -> str:
        """Return advice on a common slip in this line or the one above, or "" if there is none."""
        placeholders = _PLACEHOLDER.finditer(self._line(mark.line))
        if any(each.start() - 1 <= mark.column <= each.end() + 1 for each in placeholders):
            return f". {_QUOTE}"
        near = self._line(max(mark.line - 1, 0)) + self._line(mark.line)
        return next((f". {advice}" for slip, advice in _SLIPS.items() if slip in near), "")

    def _line(self, number: int) -> str:
        lines = self._content.decode(json.detect_encoding(self._content), "replace").splitlines()
        return lines[number] if number < len(lines) else ""


def _is_placeholder(value: JSON) -> bool:
    """Whether this is an unquoted placeholder: YAML reads `{port}` as a key with no value."""
    bare = isinstance(value, dict) and [*value.values()] == [None]
    return bare and bool(_PLACEHOLDER.fullmatch(f"{{{next(iter(value))}}}"))


def _keys(model: Any, at: Location) -> list[str]:
    """Return the keys of the schema that `at` leads to."""
    for part in at:
        if part in model.model_fields:
            model = _schema_in(model.model_fields[part].annotation) or model
    return [field.alias or name for name, field in model.model_fields.items()]


def _schema_in(annotation: Any) -> Any:
    if hasattr(annotation, "model_fields"):
        return annotation
    return next(filter(None, map(_schema_in, get_args(annotation))), None)
