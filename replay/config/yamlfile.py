"""Reading a YAML file into a schema, with errors that point at the line."""

import difflib
import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import Annotated, Any, ClassVar, Self, TypeVar, get_args

import yaml
from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationError, model_validator
from pydantic_core import PydanticCustomError

from replay.errors import InputError
from replay.model import JSON

Location = Sequence[str | int]
SUFFIXES = (".yaml", ".yml")

_MOST_VALUES = 1_000_000
_VALUE = re.compile(r"([\w-]+:(?=\s|$)|- )|[^\s,\[\]{}]+")
"""A word on a line of YAML. The group matches if it is no value, but a key or a dash."""
_SLIPS = {
    "\t": "YAML is indented with spaces, not tabs",
    "\N{NO-BREAK SPACE}": "There is a no-break space here or on the line above: retype it",
    "```": "Take out the Markdown fence",
}
_JSON_TAGS = ("map", "seq", "str", "int", "float", "bool", "null")
_UNTAGGED = {yaml.ScalarNode: "str", yaml.SequenceNode: "seq", yaml.MappingNode: "map"}


class _Spelled(float):
    """A number that remembers how it was typed, so that `1.10` as text stays `1.10`."""

    text: str


class _Loader(yaml.CSafeLoader):
    """Safe YAML, in which `no`, `on`, `12:30` and dates stay text and a key can't be repeated."""

    yaml_implicit_resolvers: ClassVar[dict[Any, Any]] = {}  # type: ignore[misc]

    def construct_document(self, node: yaml.Node) -> Any:
        _weigh(node, {})
        return super().construct_document(node)

    def construct_object(self, node: yaml.Node, deep: bool = False) -> Any:
        with suppress(LookupError, ValueError):
            if node.tag.removeprefix("tag:yaml.org,2002:") in _JSON_TAGS:
                return super().construct_object(node, deep)
        problem = "this value can't be read with its tag: leave the tag out"
        raise yaml.MarkedYAMLError(problem=problem, problem_mark=node.start_mark)

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        if node.flow_style:
            _rejoin_commas(node)
        seen = set()
        for key, _ in node.value:
            if isinstance(key, yaml.ScalarNode) and key.value != "<<":
                if key.value in seen:
                    problem = f"the key {key.value!r} is given twice"
                    raise yaml.MarkedYAMLError(problem=problem, problem_mark=key.start_mark)
                seen.add(key.value)
        return super().construct_mapping(node, deep)

    def construct_spelled(self, node: yaml.ScalarNode) -> float:
        number = _Spelled(node.value)
        number.text = node.value
        return number


class _ForeignLoader(_Loader):
    """For other recorders' files. Bytes are read, and any other tag is passed over."""

    def construct_object(self, node: yaml.Node, deep: bool = False) -> Any:
        tag = node.tag.removeprefix("tag:yaml.org,2002:")
        if tag in ("binary", "!binary", "python/bytes") and isinstance(node, yaml.ScalarNode):
            return self.construct_yaml_binary(node)
        if tag.startswith("python/object") and isinstance(node, yaml.SequenceNode):
            for first in node.value[:1]:  # a header's name of aiohttp's, or an iterator's list
                return self.construct_object(first, deep)
        if tag not in _JSON_TAGS:
            node.tag = "tag:yaml.org,2002:" + _UNTAGGED[type(node)]
        return super().construct_object(node, deep)

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        return yaml.CSafeLoader.construct_mapping(self, node, deep)


def _rejoin_commas(node: yaml.MappingNode) -> None:
    """In `{result: 24 °C, rain}` YAML sees a key `rain` with no colon. People mean one text."""
    pairs: list[tuple[yaml.Node, yaml.Node]] = []
    for key, value in node.value:
        last = pairs[-1][1] if pairs else None
        bare = value.value == "" and value.end_mark.index == key.end_mark.index
        if bare and last and _unquoted(last) and _unquoted(key):
            touching = key.start_mark.index == last.end_mark.index + 1
            last.value += f"{',' if touching else ', '}{key.value}"
            last.tag, last.end_mark = "tag:yaml.org,2002:str", key.end_mark
        else:
            pairs.append((key, value))
    node.value = pairs


def _unquoted(node: yaml.Node) -> bool:
    return isinstance(node, yaml.ScalarNode) and not node.style


def _weigh(node: yaml.Node, weights: dict[yaml.Node, int]) -> int:
    """How many values `node` holds with its aliases written out, which must not be too many."""
    if isinstance(node, yaml.ScalarNode):
        return 1
    if node not in weights:
        weights[node] = _MOST_VALUES  # until it is known, so that a cycle is too heavy
        parts = chain(*node.value) if isinstance(node, yaml.MappingNode) else node.value
        weights[node] = 1 + sum(_weigh(part, weights) for part in parts)
    if weights[node] > _MOST_VALUES:
        problem = "this value is too large, or endless, once each alias is written out"
        raise yaml.MarkedYAMLError(problem=problem, problem_mark=node.start_mark)
    return weights[node]


for _tag, _pattern, _first in (
    ("null", r"~|null|Null|NULL|", ["~", "n", "N", ""]),
    ("bool", r"true|True|TRUE|false|False|FALSE", "tTfF"),
    ("int", r"0|-?[1-9][0-9]{0,99}", "-0123456789"),
    ("float", r"-?(0|[1-9][0-9]{0,99})(\.[0-9]+([eE][-+]?[0-9]{1,2})?)", "-0123456789"),
    ("merge", r"<<", "<"),
):
    _Loader.add_implicit_resolver(
        f"tag:yaml.org,2002:{_tag}", re.compile(f"(?:{_pattern})$"), list(_first)
    )
_Loader.add_constructor("tag:yaml.org,2002:float", _Loader.construct_spelled)


def _as_text(value: object) -> object:
    if isinstance(value, bool | int | float):
        return getattr(value, "text", str(value).lower())
    return value


Text = Annotated[str, BeforeValidator(_as_text)]
Word = BeforeValidator(lambda value: value.lower() if isinstance(value, str) else value)
"""For a choice among keywords, in any letter case."""


class Schema(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Versioned(Schema):
    version: int = 1

    @model_validator(mode="before")
    @classmethod
    def _known_version(cls, data: Any) -> Any:
        if isinstance(data, dict) and str(data.get("version", 1)) not in ("1", "1.0"):
            raise problem(
                f"this file has format version {data['version']}, and this hopreplay reads "
                "version 1. Upgrade hopreplay",
                "version",
            )
        return data


def problem(message: str, *at: str | int) -> PydanticCustomError:
    """For a validator to raise. `at` leads from the validated object to the key at fault."""
    return PydanticCustomError("hopreplay", "{message}", {"message": message, "at": at})


def suggestion(word: str, known: Sequence[str]) -> str:
    close = difflib.get_close_matches(word.lower(), known, n=1)
    return f"Did you mean {close[0]!r}?" if close else f"Known: {', '.join(known) or 'none'}."


_Model = TypeVar("_Model", bound=BaseModel)


def read_bytes(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None


class YamlFile:
    def __init__(self, path: Path, content: bytes, *, foreign: bool = False) -> None:
        self.path, self._content = path, content
        loader = (_ForeignLoader if foreign else _Loader)(content)
        try:
            self._root = loader.get_single_node()
            self.data: JSON = loader.construct_document(self._root) if self._root else None
        except yaml.MarkedYAMLError as error:
            mark = error.problem_mark
            advice = self._advice(mark) if mark else ""
            raise self._error_at(mark, f"{error.problem}{advice}") from None
        except yaml.reader.ReaderError as error:
            line = content.count(b"\n", 0, error.position) + 1
            raise InputError(f"{path}:{line}: {error.reason}. Save it as UTF-8 text") from None

    @classmethod
    def read(cls, path: Path) -> Self:
        return cls(path, read_bytes(path))

    def parse(self, model: type[_Model]) -> _Model:
        if not isinstance(self.data, dict):
            raise self.error((), "the file should be a mapping of keys to values")
        try:
            return model.model_validate(self.data)
        except ValidationError as failure:
            # A mistyped key also makes the right one missing. The typo is the news.
            first = min(failure.errors(), key=lambda each: each["type"] != "extra_forbidden")
        at = [*first["loc"], *first.get("ctx", {}).get("at", ())]
        if first["type"] == "extra_forbidden":
            advice = suggestion(str(at[-1]), _keys(model, at[:-1]))
            raise self.error(at, f"unknown key {at[-1]!r}. {advice}")
        if first["type"] == "missing":
            raise self.error(at, f"the key {at[-1]!r} is missing")
        if first["type"] == "hopreplay":
            raise self.error(at, first["msg"])
        words = re.sub(r"dictionary( or instance of \w+)?", "mapping", first["msg"])
        key = next((part for part in reversed(at) if isinstance(part, str)), "the file")
        raise self.error(at, words.replace("Input", key, 1).replace("tuple", "list"))

    def error(self, at: Location, message: str) -> InputError:
        node = marked = self._root
        for part in at:
            if isinstance(node, yaml.MappingNode):
                pairs = (pair for pair in node.value if pair[0].value == part)
                marked, node = next(pairs, (marked, node))
            elif isinstance(node, yaml.SequenceNode) and isinstance(part, int):
                marked = node = node.value[part]
        return self._error_at(marked.start_mark if marked else None, message)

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
        """A syntax error often shows a line after its cause."""
        near = self._line(max(mark.line - 1, 0)) + self._line(mark.line)
        return next((f". {advice}" for slip, advice in _SLIPS.items() if slip in near), "")

    def _line(self, number: int) -> str:
        lines = self._content.splitlines()
        return lines[number].decode("utf-8-sig", "replace") if number < len(lines) else ""


def _keys(model: Any, at: Location) -> list[str]:
    """The keys of the schema that `at` leads to."""
    for part in at:
        if part in model.model_fields:
            model = _schema_in(model.model_fields[part].annotation) or model
    return [field.alias or name for name, field in model.model_fields.items()]


def _schema_in(annotation: Any) -> Any:
    if hasattr(annotation, "model_fields"):
        return annotation
    return next(filter(None, map(_schema_in, get_args(annotation))), None)
