"""A YAML loader without YAML 1.1's surprises, and with limits on nesting and aliases."""

import re
from contextlib import suppress
from itertools import chain
from typing import Any, ClassVar, NamedTuple

import yaml

from replay import limits
from replay.wire import aws_events

_JSON_TAGS = ("map", "seq", "str", "int", "float", "bool", "null")
_STR, _SEQ, _MAP = (f"tag:yaml.org,2002:{tag}" for tag in ("str", "seq", "map"))
_UNTAGGED = {yaml.ScalarNode: "str", yaml.SequenceNode: "seq", yaml.MappingNode: "map"}


class _Spelled(float):
    """A number that remembers how it was typed, so that `1.10` as text stays `1.10`."""

    text: str


class Loader(yaml.CSafeLoader):
    """Safe YAML, in which `no`, `on`, `12:30` and dates stay text and a key can't be repeated."""

    yaml_implicit_resolvers: ClassVar[dict[Any, Any]] = {}  # type: ignore[misc]

    def __init__(self, content: bytes) -> None:
        super().__init__(content)
        self._depth = self._written = 0
        self._may_alias = b"&" in content and b"*" in content
        self._longest = max(limits.FILE, len(content))  # our own cassettes may be longer

    def descend_resolver(self, parent: Any, index: Any) -> None:
        """Limit the nesting.

        libyaml calls this for each node, and would recurse until it crashed.
        """
        if self._depth > limits.DEPTH:
            raise _fault(limits.TOO_DEEP, parent)
        self._depth += 1
        self._written += 1

    def ascend_resolver(self) -> None:
        self._depth -= 1

    def resolve(self, kind: Any, value: Any, implicit: Any) -> str:
        """Return a node's tag, without the path resolvers and wildcards that make PyYAML's slow."""
        if kind is not yaml.ScalarNode:
            return _MAP if kind is yaml.MappingNode else _SEQ
        if implicit[0]:
            for tag, pattern in self.yaml_implicit_resolvers.get(value[:1], ()):
                if pattern.match(value):
                    return str(tag)
        return _STR

    def construct_document(self, node: yaml.Node) -> Any:
        if self._may_alias and not isinstance(node, yaml.ScalarNode):
            _expanded_size(node, {}, self._written + limits.ALIASED_VALUES, self._longest)
        return super().construct_document(node)

    def construct_object(self, node: yaml.Node, deep: bool = False) -> Any:
        if node.tag == _MAP and isinstance(node, yaml.MappingNode):
            return self.construct_mapping(node, deep)
        if node.tag == _SEQ and isinstance(node, yaml.SequenceNode):
            return [self.construct_object(each, deep) for each in node.value]
        with suppress(LookupError, ValueError):
            if node.tag.removeprefix("tag:yaml.org,2002:") in _JSON_TAGS:
                return super().construct_object(node, deep)
        if node.tag == "tag:yaml.org,2002:binary" and isinstance(node, yaml.ScalarNode):
            content = self.construct_yaml_binary(node)
            if aws_events.starts_with_frame(content):  # the one kind of bytes that a cassette holds
                return aws_events.as_text(content)
        raise _fault("this value can't be read with its tag: leave the tag out", node)

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        if node.flow_style:
            _rejoin_commas(node)
        seen = set()
        for key, _ in node.value:
            if isinstance(key, yaml.ScalarNode) and key.value != "<<":
                if key.value in seen:
                    raise _fault(f"the key {key.value!r} is given twice", key)
                seen.add(key.value)
        return self._pairs(node, deep)

    def flatten_mapping(self, node: yaml.MappingNode) -> None:
        """Merge `<<` in place, and drop overridden keys, since an alias reads the node again."""
        if any(key.value == "<<" for key, _ in node.value):
            super().flatten_mapping(node)
            last = {(key.tag, str(key.value)): (key, value) for key, value in node.value}
            node.value = list(last.values())

    def _pairs(self, node: yaml.MappingNode, deep: bool) -> dict[Any, Any]:
        """Build a mapping. Plain text skips PyYAML's constructors, which are slow."""
        if not isinstance(node, yaml.MappingNode) or not all(
            key.tag == _STR and type(key.value) is str for key, _ in node.value
        ):
            return yaml.CSafeLoader.construct_mapping(self, node, deep)
        return {
            key.value: each.value
            if each.tag == _STR and type(each.value) is str
            else self.construct_object(each, deep)
            for key, each in node.value
        }

    def construct_spelled(self, node: yaml.ScalarNode) -> float:
        number = _Spelled(node.value)
        number.text = node.value
        return number


class ForeignLoader(Loader):
    """A loader for other recorders' files. It reads bytes, and ignores any other tag."""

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
        return self._pairs(node, deep)


def _rejoin_commas(node: yaml.MappingNode) -> None:
    """Read `{result: 24 °C, rain}` as one text, where YAML sees a second key with no value."""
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


class _Size(NamedTuple):
    """The size of a value with its aliases expanded."""

    values: int
    characters: int
    depth: int


def _expanded_size(
    node: yaml.Node, sizes: dict[yaml.Node, _Size], most: int, longest: int
) -> _Size:
    """Return a node's expanded size, or raise if it is over a limit.

    An anchor precedes its aliases, so this recurses no deeper than the file is nested.
    """
    if node not in sizes:
        sizes[node] = _Size(most, 0, 0)  # until it is known, so that a cycle is too large
        values, characters, depth = 1, 0, 0
        for part in chain(*node.value) if isinstance(node, yaml.MappingNode) else node.value:
            if isinstance(part, yaml.ScalarNode):
                values, characters = values + 1, characters + len(part.value)
            else:
                inner = _expanded_size(part, sizes, most, longest)
                values, characters = values + inner.values, characters + inner.characters
                depth = max(depth, inner.depth)
        if values > most:
            raise _fault(
                f"aliases add more than the limit of {limits.ALIASED_VALUES:,} values", node
            )
        if characters > longest:
            raise _fault(limits.too_large("with each alias written out, this", limits.FILE), node)
        if depth >= limits.DEPTH:
            raise _fault(limits.TOO_DEEP, node)
        sizes[node] = _Size(values, characters, depth + 1)
    return sizes[node]


def _fault(problem: str, node: yaml.Node) -> yaml.MarkedYAMLError:
    return yaml.MarkedYAMLError(problem=problem, problem_mark=node.start_mark)


for _tag, _pattern, _first in (
    ("null", r"~|null|Null|NULL|", ["~", "n", "N", ""]),
    ("bool", r"true|True|TRUE|false|False|FALSE", "tTfF"),
    ("int", r"0|-?[1-9][0-9]{0,99}", "-0123456789"),
    ("float", r"-?(0|[1-9][0-9]{0,99})(\.[0-9]+([eE][-+]?[0-9]{1,2})?)", "-0123456789"),
    ("merge", r"<<", "<"),
):
    Loader.add_implicit_resolver(
        f"tag:yaml.org,2002:{_tag}", re.compile(f"(?:{_pattern})$"), list(_first)
    )
Loader.add_constructor("tag:yaml.org,2002:float", Loader.construct_spelled)
