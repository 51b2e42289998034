"""What has become of an opaque value. It is whole, in its place, or of no use."""

import re
from collections.abc import Container

from replay.analysis.tracking.compare_text import Comparison, damage
from replay.analysis.tracking.history import History, as_wire
from replay.dialects import DIALECTS, shapes
from replay.dialects.parts import standard_base64
from replay.model import Message, Value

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
        if names := _holders(value, message):
            return Comparison(names=names, remains=text)
        if any(
            other is not message
            for other in history.holders(text)
            if other.calls or other.role == "assistant"
        ):
            return Comparison("order", f"{word} is on another message than its call")
        if any(_holders(value, other) for other in history.loose):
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


def _holders(value: Value, message: Message) -> tuple[str, ...]:
    """An app may keep it under any name, inside other text, or as bytes in either alphabet."""
    wanted = [standard_base64(text).replace("=", "") for text in value.texts if text]
    found = (
        leaf.path[0]
        for leaf in shapes.leaves(message.raw)
        if (bare := standard_base64(leaf.text or "").replace("=", ""))
        if any(text in bare and text * 2 not in bare for text in wanted)
    )
    return tuple(dict.fromkeys(found))
