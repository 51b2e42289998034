"""Messages in an app's own shape: nested objects, typed parts, JSON inside strings.

Nothing here knows a framework. It relies only on the few words that they all use for roles and ids.
"""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple, TypeVar

from replay.model import JSON, Call, Message

_T = TypeVar("_T")
_ROLE_KEYS = ("role", "type", "kind", "message_type", "messageType", "sender", "author")
_ROLES = {
    **dict.fromkeys(("system", "developer"), "system"),
    **dict.fromkeys(("user", "human"), "user"),
    **dict.fromkeys(("assistant", "ai", "model", "bot", "function_call"), "assistant"),
    **dict.fromkeys(("tool", "tool_result", "function_call_output"), "tool"),
}
_ROLES_OF_PARTS = {"request": "user", "response": "assistant"}
"""Roles only beside `parts`, since log lines are called that too."""
LISTS = ("messages", "parts")
"""The keys under which apps keep a list of messages, or the parts of one."""
_CALL_ID = re.compile(r"(tool_?)?(call|use)_?id", re.IGNORECASE)
_ARGUMENTS = re.compile(r"(tool_)?(arguments|args|input)")


class Leaf(NamedTuple):
    path: tuple[str, ...]
    """The keys that lead to it. A typed part adds its type, and lists add nothing."""
    text: str | None


def objects(value: JSON) -> list[dict[str, JSON]]:
    """Return the objects in a list."""
    return [each for each in value if isinstance(each, dict)] if isinstance(value, list) else []


def unpacked(value: JSON) -> JSON:
    """`value`, or the object or array that it holds as a string."""
    if isinstance(value, str) and value.lstrip()[:1] in ("{", "["):
        try:
            return json.loads(value)
        except (ValueError, RecursionError):
            pass
    return value


def at(value: JSON, dotted: str) -> JSON:
    """What a dotted path such as `data.0.id` leads to, or None."""
    for key in dotted.split("."):
        if type(value) is not dict:
            value = unpacked(value)
            if isinstance(value, list):
                value = {str(number): each for number, each in enumerate(value)}
            elif not isinstance(value, dict):
                return None
        value = value.get(key)
    return value


def merged(body: JSON, extra: JSON) -> JSON:
    """Return `body` with `extra` laid over it. Objects are joined, and all else is replaced."""
    if not (isinstance(body, dict) and isinstance(extra, dict)):
        return extra
    return body | {key: merged(body.get(key), value) for key, value in extra.items()}


def leaves(value: JSON, path: tuple[str, ...] = ()) -> Iterator[Leaf]:
    """Every string and null inside `value`."""
    if isinstance(value, str | None):
        yield Leaf(path, value)
    inner = unpacked(value)
    if isinstance(inner, dict):
        label = inner.get("type") or inner.get("part_kind") or inner.get("block_type")
        label = "thought" if inner.get("thought") is True else label
        here = (*path, label) if path and isinstance(label, str) else path
        for key, each in inner.items():
            yield from leaves(each, (*here, key))
    elif isinstance(inner, list):
        for each in inner:
            yield from leaves(each, path)


def runs(items: Iterable[_T], kind_of: Callable[[_T], object]) -> Iterator[list[_T]]:
    """Neighbours of one kind, together. An item whose kind is false stands alone."""
    for kind, run in groupby(items, kind_of):
        alike = list(run)
        yield from [alike] if kind else ([item] for item in alike)


def read_messages(shown: JSON) -> tuple[Message, ...]:
    """The messages in whatever a hop showed: one, a list, or a document that holds a list."""
    turns = list(runs(enumerate(_items(shown)), lambda each: _is_output(each[1])))
    return tuple(
        _read_turn([item for _, item in turn], turn[0][0] if turns[1:] else None) for turn in turns
    )


def _is_output(item: dict[str, JSON]) -> bool:
    """Whether this is one of the items that, in a row, make one turn of the model's."""
    said = (item.get("type"), item.get("role")) == ("message", "assistant")
    return said or item.get("type") in ("reasoning", "function_call")


def _read_turn(items: list[dict[str, JSON]], index: int | None) -> Message:
    if len(items) == 1:
        return _read_message(items[0], index)
    turn = _read_message({"role": "assistant", "items": items}, index)
    return replace(turn, fields=tuple(dict.fromkeys(item["type"] for item in items)))


def items_of(messages: Iterable[Message]) -> list[JSON]:
    """The messages as they were shown or sent."""
    raws = (message.raw for message in messages)
    return [item for raw in raws for item in (raw["items"] if _is_turn(raw) else [raw])]


def continues(earlier: Sequence[Message], shown: Sequence[Message]) -> bool:
    """Where items are shown one by one, the reasoning comes just before its calls."""
    kinds = [item.get("type") for item in items_of(earlier)[-1:] + items_of(shown)]
    return kinds in (["reasoning", "function_call"], ["function_call", "function_call"])


def _is_turn(raw: JSON) -> bool:
    return raw.keys() == {"role", "items"} and isinstance(raw["items"], list)


def _items(value: JSON) -> Iterator[dict[str, JSON]]:
    value = unpacked(value)
    if isinstance(value, list):
        for each in value:
            yield from _items(each)
    elif isinstance(value, dict):
        members = {} if _role(value) else {key: list(_items(each)) for key, each in value.items()}
        # A list of messages is kept whole: a reasoning item in it has no role.
        lists = {key: items for key, items in members.items() if any(map(_role, items))}
        found = [item for items in lists.values() for item in items]
        if len(found) == 1:  # a row, which may keep the reasoning in a column of its own
            columns = {key: value[key] for key in value if key not in lists and is_state((key,))}
            found = [columns | found[0]]
        yield from found or [value]


def _role(item: dict[str, JSON]) -> str | None:
    if isinstance(unpacked(item.get("messages")), list):
        return None
    roles = _ROLES | _ROLES_OF_PARTS if "parts" in item else _ROLES
    words = (item[key].lower() for key in _ROLE_KEYS if isinstance(item.get(key), str))
    return next((roles[word] for word in words if word in roles), None)


def _read_message(item: dict[str, JSON], index: int | None) -> Message:
    found = list(leaves(item))
    role = _role(item) or "unknown"
    if role in ("user", "tool"):
        answers = tuple(text for path, text in found if text and _CALL_ID.fullmatch(path[-1]))
        role = "tool" if answers else role
        return Message(index, role, tuple(item), _text(found), answers=answers, raw=item)
    return Message(index, role, tuple(item), _text(found), calls=tuple(_calls(item)), raw=item)


def is_call(item: dict[str, JSON]) -> bool:
    """Whether this is one call, and not something that holds calls."""
    return any(_ARGUMENTS.fullmatch(key) for key in item)


def name_of_calls(message: Message) -> str | None:
    """Return the key or block type of a message's calls, which follow those that a server ran."""
    names = [name for name in message.fields if re.search(r"(?i)(calls?|tool_?use)$", name)]
    return "tool_calls" if "tool_calls" in names else next(reversed(names), None)


def _text(found: list[Leaf]) -> str | None:
    return next((leaf.text for leaf in found if leaf.text and is_content(leaf.path)), None)


def _calls(value: JSON) -> Iterator[Call]:
    """A call is any object that has arguments, in itself or in its `function`."""
    value = unpacked(value)
    if isinstance(value, dict):
        flat = value | value["function"] if isinstance(value.get("function"), dict) else value
        given = [flat[key] for key in flat if _ARGUMENTS.fullmatch(key)]
        if given and given[0] is not None:
            ids = [flat[key] for key in flat if _CALL_ID.fullmatch(key)]
            name = flat.get("name") or flat.get("tool_name") or ""
            text = given[0] if isinstance(given[0], str) else json.dumps(given[0])
            yield Call(str((ids[0] if ids else flat.get("id")) or ""), str(name), text)
            return
        value = list(value.values())
    if isinstance(value, list):
        for each in value:
            yield from _calls(each)


def is_state(path: tuple[str, ...]) -> bool:
    """Whether a path is named like a place for reasoning, and not for facts about it."""
    about = r"(?i)(^|_)(id|type|kind|format|effort|status|signature|name|provider|details|data)$"
    about += r"|signature|encrypted"
    return bool(
        re.search(r"(?i)reasoning|think|thought|rationale", " ".join(path))
        and not re.search(about, path[-1])
    )


def is_reference(text: str) -> bool:
    """Whether `text` is the id of reasoning that a server keeps."""
    return text.startswith("rs_")


def is_content(path: tuple[str, ...]) -> bool:
    """Whether a path holds text that the user sees."""
    return path[-1] in ("content", "text") and not is_state(path)
