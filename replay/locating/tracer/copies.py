"""Finding the copies of an issued turn in the app's objects, whatever their classes and keys."""

import gc
import json
import re
import types
from collections import defaultdict
from collections.abc import Container, Iterable, Sequence
from typing import Any, NamedTuple

from .marks import INTACT, ROLE, Marks, Sign, digest

_QUICK_LOOK, _FULL_LOOK = 60, 12_000
"""How many objects are visited, nearest first."""
_REACH = {"id": 4, "value": 2}
"""How far above a sign an object still counts as its holder: up to the owner of a history."""
_NO_DATA = (
    *(type, int, float, set, frozenset, type(None)),
    *(types.ModuleType, types.FunctionType, types.MethodType),
    *(types.BuiltinFunctionType, types.CodeType, types.FrameType, types.TracebackType),
    *(types.GeneratorType, types.CoroutineType, types.AsyncGeneratorType),
)
_MACHINERY = re.compile(
    r"_?(asyncio|anyio|aiohttp|httpx|httpcore|urllib3|logging|thread|ssl|socket|contextvars|typing"
    r"|pydantic_core|opentelemetry|rich|tiktoken|jinja2|weakref|pathlib|concurrent)"
)
_ROLE_IN_CLASS_NAME = re.compile(r"AI(?![a-z])(?<!OpenAI)|Assistant")
_NAME, _MODULE, _MRO, _MEMBERS = (
    type.__dict__[each].__get__ for each in ("__name__", "__module__", "__mro__", "__dict__")
)

Value = tuple[int, int]
"""The number of a turn, and of a value within it."""


class Copy(NamedTuple):
    """The smallest object that holds a turn's calls together with its role, text or values."""

    turn: int
    holder: Any
    """The object, or the digest of a text that holds the turn as JSON."""
    states: dict[int, str]
    """The state of each value that it has."""
    beside: dict[int, str]
    """The values that travel next to it, and not in a second copy."""
    whole: bool
    """False for a mere list of calls."""
    has_text: bool
    parts: list[Any]
    """The objects within it that hold a call."""
    call_ids: dict[int, tuple[int, str]]


class Contents:
    """What some objects hold of the issued turns."""

    def __init__(self) -> None:
        self.copies: list[Copy] = []
        self.values: dict[Value, set[str]] = defaultdict(set)
        self.call_ids: dict[int, tuple[int, str]] = {}
        """Each call's turn and id, by the identity of the string, which a mere copy keeps."""
        self.holders: set[int] = set()
        """The identity of each object that holds a call or a value near by."""
        self.first: set[Sign] = set()
        """The signs in the first of the objects, which may be a method's `self`."""
        self.after_first: set[Sign] = set()
        self.has_role = False
        self.visited = 0


class _Class(NamedTuple):
    itself: type
    """Kept, so that no other class gets its identity."""
    kind: str
    has_role: bool
    attributes: Any
    """Python's own getter of an instance's `__dict__`, or None."""


_classes: dict[int, _Class] = {}


def _learn(cls: type) -> _Class:
    module = _MODULE(cls) if "__module__" in _MEMBERS(cls) else ""
    if issubclass(cls, (str, bytes)):
        kind = "text"
    elif issubclass(cls, _NO_DATA) or (type(module) is str and _MACHINERY.match(module)):
        kind = "nothing"
    else:
        kind = "list" if issubclass(cls, (list, tuple)) else "object"
    getters = (_MEMBERS(each).get("__dict__") for each in _MRO(cls))
    getter = next((each for each in getters if type(each) is types.GetSetDescriptorType), None)
    learnt = _Class(cls, kind, bool(_ROLE_IN_CLASS_NAME.search(_NAME(cls))), getter)
    _classes[id(cls)] = learnt
    return learnt


def _class_of(thing: object) -> _Class:
    return _classes.get(id(type(thing))) or _learn(type(thing))


def _plain(text: Any) -> str:
    if issubclass(type(text), str):
        return str.__str__(text)
    try:
        return bytes.decode(text)
    except UnicodeDecodeError:  # such as a signature's raw bytes
        return bytes.decode(text, "latin-1")


def _members(thing: object, cls: _Class) -> list[Any]:
    if cls.attributes is None:
        return gc.get_referents(thing)
    attributes = cls.attributes.__get__(thing)
    members = [*gc.get_referents(attributes), *gc.get_referents(thing)]
    return [each for each in members if each is not attributes]


def blocks_in(holder: object) -> list[Any]:
    """Return the items of a copy that is a list, or else of the lists that it has."""
    is_list = _class_of(holder).kind == "list"
    members = [holder] if is_list else _members(holder, _class_of(holder))
    lists = (each for each in members if _class_of(each).kind == "list")
    return gc.get_referents(*lists)


def kind_of(thing: object) -> str:
    """Return `text`, `list`, `object`, or `nothing` for what holds no data."""
    return _class_of(thing).kind


def class_name(thing: object) -> str:
    return str(_NAME(type(thing)))


def may_hold_a_turn(things: Iterable[Any], marks: Marks, holders: Container[int]) -> bool:
    """Take a quick look for a call or a value, or for an object that is known to lead to one."""
    waiting = list(things)
    for thing in waiting:
        cls = _class_of(thing)
        if cls.kind == "text":
            if any(sign.kind in ("id", "value") for sign in marks.signs(_plain(thing))):
                return True
        elif cls.kind != "nothing":
            if id(thing) in holders:
                return True
            if len(waiting) < _QUICK_LOOK:
                waiting += _members(thing, cls)[-_QUICK_LOOK:]
    return False


def contents_of(things: Sequence[Any], marks: Marks) -> Contents:
    contents = Contents()
    if things:
        _Graph(things, marks, contents).find_copies()
    return contents


class _Graph:
    """The objects that can be reached from some roots, and the signs that each one leads to."""

    def __init__(self, roots: Sequence[Any], marks: Marks, contents: Contents) -> None:
        self._marks, self._contents = marks, contents
        self._things: dict[int, Any] = {id(roots): roots}
        self._found_in: dict[int, int] = {}
        self._parents: dict[int, list[int]] = defaultdict(list)
        self._children: dict[int, set[int]] = defaultdict(set)
        self._own: dict[int, set[Sign]] = defaultdict(set)
        self._signs: dict[int, set[Sign]] = defaultdict(set)
        self._visit(roots)
        for key, signs in self._own.items():
            contents.has_role |= ROLE in signs
            for sign in signs:
                if sign.kind == "value":
                    contents.values[sign.turn, sign.value].add(sign.state)
            if signs := signs - {ROLE}:
                self._pass_up(key, signs)

    def _visit(self, roots: Sequence[Any]) -> None:
        waiting: list[Any] = [roots]
        left = _FULL_LOOK
        for thing in waiting:
            key, cls = id(thing), _class_of(thing)
            if cls.has_role:
                self._own[key].add(ROLE)
            members = _members(thing, cls)[-_FULL_LOOK:]
            for member in members:
                kind = (_classes.get(id(type(member))) or _learn(type(member))).kind
                if kind == "text":
                    self._read(member, key)
                elif kind != "nothing":
                    self._parents[id(member)].append(key)
                    if id(member) not in self._things:
                        self._things[id(member)], self._found_in[id(member)] = member, key
                        waiting.append(member)
            if type(thing) is dict and (self._marks.empty or ROLE in self._own.get(key, ())):
                self._read_keys(thing, self._own[key])
            if (left := left - 1) < 0:
                break
        self._contents.visited = _FULL_LOOK - left

    def _read(self, text: Any, key: int) -> None:
        plain = text if type(text) is str else _plain(text)
        signs = self._marks.signs(plain)
        if not signs or (plain[0] in "[{" and self._read_json(plain, key)):
            return
        for sign in signs:
            if sign.kind == "id" and len(plain) > 200:
                continue  # a text that only tells of the call
            self._own[key].add(sign)
            if sign.kind == "id":
                self._contents.call_ids[id(text)] = sign.turn, text
                self._own[key].add(Sign("string", sign.turn, id(text)))

    def _read_keys(self, message: dict[Any, Any], signs: set[Sign]) -> None:
        """Add what only keys show: an empty value, and one that a message has under a wrong key."""
        texts = {k: text for k, text in [*message.items()] if type(k) is type(text) is str}
        signs |= {sign for field, sign in self._marks.empty if texts.get(field) == ""}
        if ROLE not in signs:
            return
        for sign in [each for each in signs if each.state == INTACT]:
            keys = sorted(k for k, text in texts.items() if sign in self._marks.signs(text))
            if keys and self._marks.field_of(sign) not in keys:
                signs.remove(sign)
                signs.add(sign._replace(state=digest(keys[0])))

    def _read_json(self, source: str, key: int) -> bool:
        try:
            parsed = json.loads(source)
        except (ValueError, RecursionError):
            return False
        inner = contents_of([parsed], self._marks)
        name = digest(source.strip())  # a line of a file has its line break
        wholes = {each.turn for each in inner.copies if each.whole}
        inner.copies = [each for each in inner.copies if each.whole or each.turn not in wholes]
        self._contents.copies += (
            each._replace(holder=name, parts=[], call_ids={}) for each in inner.copies
        )
        for value, states in inner.values.items():
            self._contents.values[value] |= states
            if not any(each.turn == value[0] for each in inner.copies):
                self._own[key] |= {Sign("value", *value, state) for state in states}
        if key in self._found_in:
            self._contents.holders.add(key)
        return True

    def _pass_up(self, start: int, signs: set[Sign]) -> None:
        waiting, distances = [start], {start: 0}
        reach = max(_REACH.get(sign.kind, -1) for sign in signs)
        for key in waiting:
            self._signs[key] |= signs
            near = distances[key] <= reach or (reach > 0 and len(self._things) < _QUICK_LOOK)
            if near and key in self._found_in:
                self._contents.holders.add(key)
            for parent in self._parents.get(key, ()):
                if not self._is_within(parent, key):  # as a message that points to its agent is
                    self._children[parent].add(key)
                    if parent not in distances:
                        distances[parent] = distances[key] + 1
                        waiting.append(parent)

    def _is_within(self, inner: int | None, outer: int) -> bool:
        while inner is not None and inner != outer:
            inner = self._found_in.get(inner)
        return inner is not None

    def find_copies(self) -> None:
        top, ids = next(iter(self._things)), self._contents.call_ids
        self._contents.first = self._signs.get(id(self._things[top][0]), set())
        later = (self._signs.get(id(each), ()) for each in self._things[top][1:])
        self._contents.after_first = self._own[top].union(*later)
        for turn in {sign.turn for sign in self._signs.get(top, ()) if sign.kind == "id"}:
            call = {Sign("id", turn), Sign("name", turn)}
            calling = {key for key, signs in self._signs.items() if call <= signs} - {top}
            below = {key: self._below(key, calling) for key in calling}
            wholes = {key for key in calling if self._is_whole(key, turn)}
            wholes = {key for key in wholes if wholes.isdisjoint(below[key])}
            taken = wholes.union(*(below[key] for key in wholes))
            lists = {k for k in calling - taken if _class_of(self._things[k]).kind == "list"}
            lists = {key for key in lists if (lists | wholes).isdisjoint(below[key])}
            if not self._marks.turns[turn]["ids"]:  # a list of names may just declare the tools
                wholes, lists = {key for key in wholes if self._may_be(key, turn)}, set()
            for key in wholes | lists:
                copy = Copy(
                    turn,
                    self._things[key],
                    _states(self._signs[key], turn),
                    _states(self._beside(key, calling), turn),
                    key in wholes,
                    Sign("text", turn) in self._signs[key],
                    [self._things[each] for each in below[key]],
                    {at: ids[at] for at in ids if Sign("string", turn, at) in self._signs[key]},
                )
                self._contents.copies.append(copy)

    def _below(self, start: int, among: set[int]) -> set[int]:
        found, waiting = {start}, [start]
        for key in waiting:
            waiting += (new := (self._children.get(key, set()) & among) - found)
            found |= new
        return found - {start}

    def _is_whole(self, key: int, turn: int) -> bool:
        others = (s for s in self._signs[key] if s.turn == turn and s.kind in ("text", "value"))
        return ROLE in self._own.get(key, ()) or any(others)

    def _may_be(self, key: int, turn: int) -> bool:
        turns = {sign.turn for sign in self._signs[key] if sign.kind in ("text", "value")}
        return turn in turns or not turns

    def _beside(self, key: int, calling: set[int]) -> set[Sign]:
        """Return the signs next to `key`, or to the object around it, in what holds no call."""
        signs: set[Sign] = set()
        parent = self._found_in[key]
        for around in (parent, self._found_in.get(parent)):
            if around in self._found_in:
                others = self._children.get(around, set()) - calling
                signs = signs.union(
                    self._own.get(around, ()), *map(self._signs.__getitem__, others)
                )
        return signs


def _states(signs: Iterable[Sign], turn: int) -> dict[int, str]:
    """Return the state of each of the turn's values. Where there are several, the intact one."""
    values = (sign for sign in signs if sign.kind == "value" and sign.turn == turn)
    ranked = sorted(values, key=lambda sign: (sign.state == INTACT, sign.state))
    return {sign.value: sign.state for sign in ranked}
