"""What a difference is, and the differences in a turn's leaves, whatever those are called.

A change to known state or to a call is left to `compare`, which finds those in any shape.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import reduce
from operator import getitem
from typing import NamedTuple

from replay.dialects import DIALECTS, Harmless, standard_base64
from replay.model import JSON, Kind, Message, Value
from replay.tracking import thresholds
from replay.wire import shapes
from replay.wire.shapes import Leaf

_Path = tuple[str | int, ...]
_OPAQUE = re.compile(rf"[A-Za-z0-9+/_=.:-]{{{thresholds.SHORTEST_OPAQUE},}}")
_ID = re.compile(r"(?i)(^|_)ids?$|(?-i:Id)$|ur[il]$|hash|digest|path|file|name$")
_STATE = re.compile(r"(?i)signature|encrypted|opaque")
_NOTES = {
    "dropped": "{} dropped",
    "nulled": "{} set to null",
    "emptied": "{} emptied",
    "altered": "{} altered",
    "added": "{} added, which was never issued",
    "order": "the blocks are in another order",
}


class Difference(NamedTuple):
    """What became of one value, of the calls, or of another leaf or block of a turn."""

    kind: Kind | None = None
    """None if it is intact."""
    note: str = ""
    names: tuple[str, ...] = ()
    """The fields in which a value came back whole."""
    filler: str | None = None
    """The text that stands in a value's place."""
    remains: str | None = None
    """What is left of a value."""
    field: str = ""
    """Another leaf's own key, or the type of a whole block."""
    path: str = ""
    harmless: bool = False
    lost_state: str | None = None
    """Another leaf's text, if it is gone and looks like reasoning or a signature."""


class _Change(NamedTuple):
    kind: Kind
    path: _Path
    before: JSON = None
    after: JSON = None

    @property
    def keys(self) -> tuple[str, ...]:
        return tuple(step for step in self.path if isinstance(step, str))

    @property
    def value(self) -> JSON:
        return self.after if self.kind == "added" else self.before

    @property
    def is_block(self) -> bool:
        return isinstance(self.value, dict) and bool(self.value) and isinstance(self.path[-1], int)

    def difference(self, field: str | None = None) -> Difference:
        """Without a `field`, a block is named by its type, and any other value by its key."""
        if field is None and self.is_block:
            field = str(self.value.get("type") or next(iter(self.value)))
        elif field is None:
            field = self.keys[-1]
        note = _NOTES[self.kind].format(field)
        return Difference(self.kind, note, field=field, path=_dotted(self.path))


def leaf_differences(issued: Message, returned: Message, dialect: str) -> list[Difference]:
    if issued.raw == returned.raw:
        return []
    rules = DIALECTS[dialect].harmless
    turn = rules.plain_form(issued.raw)
    changes = _changes(turn, rules.plain_form(returned.raw), ())
    others = (each for each in changes if not _is_in_arguments(each.path, turn, issued, rules))
    found = (_as_difference(each, issued, returned, dialect) for each in others)
    return [each for each in found if each]


def unlisted_state(issued: Message, dialect: str) -> tuple[str, ...]:
    """Return the texts of a turn that look like state, in fields that its dialect does not list."""

    def blank(value: JSON) -> JSON:
        if isinstance(value, dict):
            return {key: each if key == "type" else blank(each) for key, each in value.items()}
        if isinstance(value, list):
            return [*map(blank, value)]
        return "" if isinstance(value, str) else value

    lost = leaf_differences(issued, replace(issued, raw=blank(issued.raw), state=()), dialect)
    return tuple(each.lost_state for each in lost if each.lost_state)


def path_to(issued: Message, value: Value | None) -> str | None:
    """Return where a value is in the turn that issued it. For None, where its first call is."""
    call = next(iter(issued.calls), None)
    text = value.text if value else call and (call.id or call.name)
    found = [(at, each) for at, each in _strings(issued.raw, ()) if text and each]
    whole = (at for at, each in found if standard_base64(each) == standard_base64(text or ""))
    pieces = (at for at, each in found if value and len(each) > 8 and each in (text or ""))
    path = next(whole, None) or next(pieces, None)
    if path is None:
        return value.field if value else None
    return _dotted(path if value else path[:-1])


def _strings(value: JSON, path: _Path) -> Iterator[tuple[_Path, str]]:
    if isinstance(value, str):
        yield path, value
    elif isinstance(value, dict | list):
        for step, each in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _strings(each, (*path, step))


def _dotted(path: _Path) -> str:
    return "".join(f"[{s}]" if isinstance(s, int) else f".{s}" for s in path).lstrip(".")


def _changes(before: JSON, after: JSON, path: _Path) -> Iterator[_Change]:
    if before == after:
        return
    if isinstance(before, dict) and isinstance(after, dict):
        for key in before | after:
            if key not in after or key not in before:
                kind: Kind = "dropped" if key in before else "added"
                yield _Change(kind, (*path, key), before.get(key), after.get(key))
            else:
                yield from _changes(before[key], after[key], (*path, key))
    elif isinstance(before, list) and isinstance(after, list):
        yield from _changes_in_list(before, after, path)
    elif _is_blank(before):
        yield _Change("altered" if _is_blank(after) else "added", path, before, after)
    else:
        kind = "nulled" if after is None else "emptied" if _is_blank(after) else "altered"
        yield _Change(kind, path, before, after)


def _changes_in_list(before: list[JSON], after: list[JSON], path: _Path) -> Iterator[_Change]:
    """Pair equal items first, then those of one type, then those that share most of their keys."""
    pairs: dict[int, int] = {}
    spare = dict(enumerate(after))
    for alike in (_is_equal, _has_same_id, _has_same_type, _has_same_keys):
        for at, item in enumerate(before):
            found = (to for to, other in spare.items() if alike(item, other))
            if at not in pairs and (to := next(found, None)) is not None:
                pairs[at] = to
                del spare[to]
    for at, item in enumerate(before):
        if at in pairs:
            yield from _changes(item, after[pairs[at]], (*path, at))
        else:
            yield _Change("dropped", (*path, at), item)
    yield from (_Change("added", (*path, to), None, item) for to, item in spare.items())
    if (order := [pairs[at] for at in sorted(pairs)]) != sorted(order):
        yield _Change("order", path)


def _is_equal(one: JSON, other: JSON) -> bool:
    return bool(one == other)


def _has_same_id(one: JSON, other: JSON) -> bool:
    if not (isinstance(one, dict) and _has_same_type(one, other)):
        return False
    return any(_ID.search(key) and one[key] and one[key] == other.get(key) for key in one)


def _has_same_type(one: JSON, other: JSON) -> bool:
    if not (isinstance(one, dict) and isinstance(other, dict)):
        return type(one) is type(other)
    if one.get("type") or other.get("type"):
        return one.get("type") == other.get("type")
    keys = [{key for key in each if each[key] is not None} for each in (one, other)]
    return bool(keys[0] & keys[1]) and _flags(one) == _flags(other)


def _flags(block: JSON) -> set[str]:
    """Return the flags that mark a block without a type as reasoning."""
    return {key for key, each in block.items() if each is True and shapes.is_state((key,))}


def _has_same_keys(one: JSON, other: JSON) -> bool:
    both = isinstance(one, dict) and isinstance(other, dict)
    return both and one.keys() - {"type"} == other.keys() - {"type"}


def _as_difference(
    change: _Change, issued: Message, returned: Message, dialect: str
) -> Difference | None:
    """Return None for a change that is about a followed value, and about nothing else."""
    rules, keys = DIALECTS[dialect].harmless, change.keys
    if _is_harmless(change, rules):
        return change.difference()._replace(harmless=True)
    of_server_call = bool(set(keys) & set(rules.arguments))
    if of_server_call or _is_beside_followed(change, issued, returned):
        return change.difference()

    followed = _followed(issued, ids=change.kind != "altered")
    before = list(shapes.leaves(change.before, keys))
    known = [leaf for leaf in before if _is_followed(leaf, followed, issued)]
    state = [leaf for leaf in before if leaf not in known and _is_like_state(leaf, issued, dialect)]
    if state and (found := _of_unfollowed_state(change, state, returned, dialect, bool(known))):
        return found
    by_own_name = change.kind == "added" and isinstance(change.path[-1], str)
    after = list(shapes.leaves(change.after, keys[-1:] if by_own_name else keys))
    return None if known or _holds_state(after, issued) else change.difference()


def _of_unfollowed_state(
    change: _Change, state: Sequence[Leaf], returned: Message, dialect: str, has_followed: bool
) -> Difference | None:
    """Return None where those leaves only go with a followed value, and none is a signature."""
    held = {each.text for each in shapes.leaves(returned.raw)}
    signed = [leaf for leaf in state if _STATE.search(leaf.path[-1]) and leaf.text not in held]
    listed = change.keys[-1] in DIALECTS[dialect].fields
    if has_followed and listed and not signed:
        return None
    leaf = max(signed or state, key=lambda each: len(each.text or ""))
    by_leaf = isinstance(change.value, dict) and not change.is_block
    unlisted = not listed or change.path[-1] != change.keys[0]
    lost = bool(signed) or (unlisted and leaf.text not in held)
    found = change.difference(leaf.path[-1] if by_leaf else None)
    return found._replace(lost_state=leaf.text if lost else None)


def _is_in_arguments(path: _Path, turn: JSON, issued: Message, rules: Harmless) -> bool:
    """Return whether a path leads into the arguments of a call that the client is to run."""
    at = next((at for at, step in enumerate(path) if step in rules.arguments), None)
    if at is None:
        return False
    block = reduce(getitem, path[:at], turn)
    marks = [mark for call in issued.calls for mark in (call.id, call.name) if mark]
    return any(each in marks for each in block.values())


def _is_beside_followed(change: _Change, issued: Message, returned: Message) -> bool:
    """Return whether a call lost its name, or one of two copies of a text was altered.

    The analysis finds the call or the text all the same, so it would not tell of these.
    """
    if change.kind != "altered":
        return change.path[-1] == "name" and change.before in [call.name for call in issued.calls]
    if standard_base64(str(change.before)) == standard_base64(str(change.after)):
        return False
    return all(change.before in [v.text for v in each.state] for each in (issued, returned))


def _is_harmless(change: _Change, rules: Harmless) -> bool:
    kind, path, before, after = change
    if set(change.keys) & set(rules.output_only):
        return True
    if kind in ("dropped", "nulled") and path[-1] in rules.may_be_left_out:
        return True
    if kind == "added":
        return path[-1] in rules.may_be_added or (isinstance(path[-1], str) and _is_blank(after))
    if isinstance(before, str) and isinstance(after, str):
        same_json = shapes.unpacked(before.strip()) == shapes.unpacked(after.strip())
        return same_json or (
            bool(_OPAQUE.fullmatch(before)) and standard_base64(before) == standard_base64(after)
        )
    return kind != "order" and _is_blank(before)


def _is_blank(value: JSON) -> bool:
    """Return whether a value holds nothing. A block that has only a type is blank too."""
    if isinstance(value, dict):
        return all(_is_blank(each) for key, each in value.items() if key != "type") and (
            len(value) > 1 or "type" not in value
        )
    if isinstance(value, list):
        return all(map(_is_blank, value))
    return value is None or value is False or (isinstance(value, str) and not value.strip())


def _followed(issued: Message, *, ids: bool) -> set[str]:
    """An item's id is followed only if the server stores the item, but it may never be changed."""
    calls = (text for call in issued.calls for text in (call.id, call.name, call.arguments))
    values = (value for value in issued.state if ids or value.kind != "reference")
    state = (text for value in values for text in value.texts)
    return {text for text in (*calls, *state) if text}


def _is_followed(leaf: Leaf, followed: set[str], issued: Message) -> bool:
    """A reasoning text may be issued in several pieces, and a signature in either alphabet."""
    text = leaf.text
    if not text or {text, standard_base64(text)} & followed:
        return bool(text)
    named = re.search(r"(?i)reason|think|thought|summary", " ".join(leaf.path))
    texts = (value.text or "" for value in issued.state if not value.opaque)
    return bool(named) and leaf.path[-1] != "type" and any(text in each for each in texts)


def _is_like_state(leaf: Leaf, issued: Message, dialect: str) -> bool:
    (path, text), rules = leaf, DIALECTS[dialect].harmless
    if not (text and text.strip()) or _ID.search(path[-1]) or set(path) & set(rules.never_state):
        return False
    is_summary = issued.compacts and any(
        each.text == text and not set(each.path[-2:-1]).isdisjoint(DIALECTS[dialect].fields)
        for each in shapes.leaves(issued.raw)
        if shapes.is_content(each.path)
    )
    named = shapes.is_state(path) or _STATE.search(path[-1]) or is_summary
    return bool(named or (_OPAQUE.fullmatch(text) and not shapes.is_content(path)))


def _holds_state(after: Sequence[Leaf], issued: Message) -> bool:
    """Return whether what came is the issued state in a new place, or a filler in its place."""
    texts = [value.text.strip() for value in issued.state if value.text and value.text.strip()]
    named = any(shapes.is_state(leaf.path) or _STATE.search(leaf.path[-1]) for leaf in after)
    moved = any(text in (leaf.text or "") for leaf in after for text in texts)
    return moved or (named and bool(issued.state))
