"""What has become of one issued value in one message."""

import json
import re
from collections.abc import Container, Sequence
from typing import NamedTuple

from replay.dialects import DIALECTS
from replay.dialects.parts import standard_base64
from replay.model import Call, Kind, Message, Value
from replay.tracking.history import History, as_wire
from replay.wire import shapes
from replay.wire.shapes import Leaf

_BLOB = re.compile(r"[A-Za-z0-9+/_-]+=*")
_SMALLEST_BLOB = 44
_SHORTEST_REMNANT = 8
"""A shorter text is a filler, even if the reasoning happens to begin or end with it."""


class Comparison(NamedTuple):
    """What became of a value. The fields are those of `HopObservation`."""

    fault: Kind | None = None
    note: str = ""
    names: tuple[str, ...] = ()
    filler: str | None = None
    remains: str | None = None


def of_state(
    value: Value,
    origin: Message,
    message: Message,
    history: History,
    issued: Container[str | None],
) -> Comparison:
    """Return what became of a reasoning text in `message`, which is a part of `history`.

    `origin` is the turn as it was issued, and `issued` holds every text that the model has issued.
    """
    text = value.text or ""
    beside = {each for other in origin.state for each in other.texts}
    if names := tuple(each.field for each in message.state if each.text == text):
        others = [v.text for v in message.state if v.text != text and v.kind == value.kind]
        listed = (
            v.text for v in message.state if v.block and v.field == value.field and not v.opaque
        )
        rival = next((each for each in listed if each and each not in issued), None)
        if rival and value.field not in names:  # an endpoint prefers its list to a plain field
            return Comparison("altered", f"{value.kind} {damage(rival, text)}", remains=rival)
        return Comparison(names=names, filler=next(iter(others), None), remains=text)
    leaves = [
        leaf
        for leaf in shapes.leaves(message.raw)
        if not (_is_call(leaf) or (leaf.text and leaf.text != text and leaf.text in beside))
    ]
    aside = [leaf for leaf in leaves if not shapes.is_content(leaf.path)]
    slots = [leaf for leaf in aside if shapes.is_state(leaf.path)]
    filler = max((leaf.text for leaf in slots if leaf.text is not None), key=len, default=None)
    if holders := _holders(text, slots, aside):
        names = tuple(dict.fromkeys(leaf.path[0] for leaf in holders))
        rivals = [leaf.text for leaf in slots if leaf.path[0] not in names]
        return Comparison(names=names, filler=next(iter(rivals), None), remains=text)

    word = value.kind
    if not text.strip() and (message.text or "").startswith(f"<think>{text}</think>"):
        return Comparison("moved", f"{word} moved into content", filler=filler)
    if text.strip():
        if any(text.strip() in (leaf.text or "") for leaf in leaves if leaf not in aside):
            return Comparison("moved", f"{word} moved into content", filler=filler)
        for other in history.holders(text):
            if other is not message:
                if other.role == "unknown" and not other.calls:  # an item of its own, by design
                    return Comparison()
                return Comparison(
                    "order", f"{word} is on another message than its call", filler=filler
                )
        if filler and filler.strip() and filler in issued:
            return Comparison("order", f"it holds another turn's {word}")
        for leaf in aside:
            if leaf.text and is_remnant(leaf.text, text, named=leaf in slots):
                return Comparison("altered", f"{word} {damage(leaf.text, text)}", remains=leaf.text)
    if filler:
        shown = json.dumps(filler) if filler.isspace() else f"of {len(filler)} characters"
        return Comparison("placeholder", f"placeholder {shown}", filler=filler)
    if filler == "":
        return Comparison("emptied", f"{word} emptied", filler=filler)
    nulls = (leaf.path[-1] != "reasoning" or value.field == "reasoning" for leaf in slots)
    if any(nulls) or Leaf((value.field,), None) in leaves:
        return Comparison("nulled", f"{word} set to null")
    return Comparison("dropped", f"{word} dropped")


def may_hide(value: Value, message: Message, issued: Container[str | None]) -> bool:
    """Whether the message has a blob that can't be read, large enough to hold `value`."""
    least = max(len(value.text or "") // 2, _SMALLEST_BLOB)
    return any(
        text and len(text) >= least and text not in issued and _BLOB.fullmatch(text)
        for path, text in shapes.leaves(message.raw)
        if not re.search(r"(?i)id$|hash|digest|signature", path[-1])
    )


def of_calls(calls: Sequence[Call], message: Message, history: History) -> Comparison:
    by_id = {call.id: call for call in message.calls}
    for number, call in enumerate(calls):
        if call.id and call.id in by_id:
            held = by_id[call.id]
            if held.meaning[1] != call.meaning[1] or held.name not in ("", call.name):
                return Comparison("altered", "a call's name or arguments changed")
        elif message.role != "unknown" or not _holds(message, call.id):
            alike = [each for each in message.calls if each.meaning == call.meaning]
            if not alike and len(message.calls) < len(calls):
                which = f"call {number + 1} of {len(calls)}"
                others = (each for other in history.messages for each in other.calls)
                if any((each.id, each.meaning) == (call.id, call.meaning) for each in others):
                    return Comparison("order", f"{which} is in a message of its own")
                return Comparison("pairing", f"{which} is gone")
            unnamed = alike and message.ids_optional and not alike[0].id
            if call.id and not (unnamed or _holds(message, call.id)):
                return Comparison("altered", "a call id was rewritten")
            if not (call.id or alike):
                return Comparison("altered", "a call's name or arguments changed")
    return Comparison()


def _is_call(leaf: Leaf) -> bool:
    return any(key in ("arguments", "args", "input", "name", "role", "type") for key in leaf.path)


def _holders(text: str, slots: list[Leaf], aside: list[Leaf]) -> list[Leaf]:
    """The leaves that hold `text` whole: under any name, in parts, or inside an unread blob."""
    if not text:
        return [leaf for leaf in slots or aside if leaf.text == "" and "id" not in leaf.path[-1]]
    if exact := [leaf for leaf in aside if leaf.text == text]:
        return exact
    if "".join(leaf.text or "" for leaf in slots) == text:
        return slots
    return [leaf for leaf in aside if leaf not in slots and text in (leaf.text or "")]


def _holds(message: Message, text: str) -> bool:
    return any(leaf.text == text for leaf in shapes.leaves(message.raw))


def is_remnant(found: str, text: str, *, named: bool) -> bool:
    """Whether `found` is `text` damaged, and not something put in its place.

    A field that is not named for reasoning needs stronger evidence.
    """
    if found.isspace() or len(found) < min(_SHORTEST_REMNANT, len(text)):
        return False
    if text.startswith(found) or text.endswith(found):
        return True
    if found in (text.encode("ascii", "replace").decode(), _as_latin1(text)):
        return True
    ours, theirs = _trigrams(text), _trigrams(found)
    scale = min(len(ours), len(theirs)) if named and len(theirs) > 8 else len(ours)
    return (named and text in found) or len(ours & theirs) > 0.6 * scale


def _as_latin1(text: str) -> str:
    return text.encode(errors="replace").decode("latin-1")


def _trigrams(text: str) -> set[str]:
    return {text[at : at + 3] for at in range(len(text) - 2)}


def damage(found: str, text: str) -> str:
    sizes = f"{len(text)} characters became {len(found)}"
    if found.strip() == text.strip():
        return f"changed in its outer white space: {sizes}"
    if text.startswith(found):
        return f"cut short: {sizes}"
    return f"lost its beginning: {sizes}" if text.endswith(found) else f"altered: {sizes}"


_WORDS = {"signature": "signature", "encrypted": "encrypted content", "reference": "reasoning id"}
SLOTS = {
    "signature": r"(?i)signature$",
    "encrypted": r"(?i)encrypted(_?content)?$|redacted_?content$|(redacted|encrypted)\S* data$",
    "reference": r"reasoning id$",
}


def of_opaque(
    value: Value,
    origin: Message,
    message: Message,
    history: History,
    issued: Container[str | None],
) -> Comparison:
    word, text = _WORDS[value.kind], value.text or ""
    forms = [message]
    if not message.state:
        forms += (form for dialect in DIALECTS for form in as_wire([message], dialect))
    if held := [(each, form) for form in forms for each in form.state if each.text in value.texts]:
        faults = [_misplaced(value, e, origin, form) for e, form in held if e.field == value.field]
        names = tuple(dict.fromkeys(each.field for each, _ in held))
        # Some clients copy a signature onto every call. One that is in its place will do.
        return next(
            filter(None, faults if all(faults) else ()), Comparison(names=names, remains=text)
        )
    # What is in the wire's own place counts before a spare copy, unless it wraps the value.
    siblings = {each for other in origin.state for each in other.texts}
    siblings |= {each.text for each in message.state if each.text and each.lasting != value.lasting}
    rivals = [
        each.text
        for form in forms
        for each in form.state
        if each.kind == value.kind and each.text not in siblings
        if form is message or (each.text and len(each.text) <= len(text))
    ]
    if not rivals:
        if names := _opaque_holders(value, message):
            return Comparison(names=names, remains=text)
        if any(
            other is not message
            for other in history.holders(text)
            if other.calls or other.role == "assistant"
        ):
            return Comparison("order", f"{word} is on another message than its call")
        if any(_opaque_holders(value, other) for other in history.loose):
            return Comparison()
        nulled = (value.field,), None
        rivals = [
            found
            for path, found in shapes.leaves(message.raw)
            if re.search(SLOTS[value.kind], " ".join(path)) or (path, found) == nulled
            if not (found and {found, standard_base64(found)} & siblings)
        ]
    if not rivals:
        return Comparison("dropped", f"{word} dropped")
    rival = max(rivals, key=lambda each: -1 if each is None else len(each))
    if rival is None:
        return Comparison("nulled", f"{word} set to null")
    if not rival:
        return Comparison("emptied", f"{word} emptied", filler=rival)
    if rival in issued:
        return Comparison("order", f"it holds another turn's {word}")
    if resembles(rival, text):
        return Comparison("altered", f"{word} {damage(rival, text)}", remains=rival)
    note = f"placeholder of {len(rival)} characters"
    return Comparison("placeholder", note, filler=rival)


def resembles(found: str, text: str) -> bool:
    return len(found) == len(text) or found[:4] == text[:4] or found[-6:] == text[-6:]


def _misplaced(value: Value, held: Value, origin: Message, message: Message) -> Comparison | None:
    """A gateway that translates arranges things anew, so only the issued form is held to this."""
    word = _WORDS[value.kind]
    signed, now = _text_beside(value, origin), _text_beside(held, message)
    if value.kind == "signature" and signed != now:
        return Comparison("altered", f"signed text {damage(now, signed)}", remains=now)
    if len(origin.calls) == len(message.calls):
        if held.after_calls != value.after_calls:
            return Comparison("order", f"{word} has changed places with a call")
        if value.on_call and not held.on_call:
            return Comparison("order", f"{word} is on another part than its call")
    later = {v.text for v in origin.state if v.opaque and v.block > value.block}
    later -= {v.text for v in origin.state if v.block <= value.block}  # xAI repeats an item's id
    if any(each.text in later for each in message.state if each.block < held.block):
        return Comparison("order", "the blocks are in another order")
    return None


def _text_beside(value: Value, message: Message) -> str:
    texts = (v.text for v in message.state if v.block == value.block and v.kind == "reasoning")
    return "".join(filter(None, texts))


def _opaque_holders(value: Value, message: Message) -> tuple[str, ...]:
    """An app may keep it under any name, inside other text, or as bytes in either alphabet."""
    wanted = [standard_base64(text).replace("=", "") for text in value.texts if text]
    found = (
        leaf.path[0]
        for leaf in shapes.leaves(message.raw)
        if (bare := standard_base64(leaf.text or "").replace("=", ""))
        if any(text in bare and text * 2 not in bare for text in wanted)
    )
    return tuple(dict.fromkeys(found))
