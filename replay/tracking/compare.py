"""How a turn that came back differs from the turn that was issued.

The checks grade these differences, the guard undoes them, and vcrpy's matcher prints them.
"""

import json
import re
from collections import Counter
from collections.abc import Container, Iterable, Iterator
from itertools import dropwhile, takewhile

from replay.dialects import DIALECTS, standard_base64, without_tags
from replay.model import Call, Message, Value
from replay.tracking.differences import Difference, leaf_differences, path_to
from replay.tracking.history import History, as_wire, opaque_holders, text_holders
from replay.tracking.likeness import Likeness, is_filler, likeness
from replay.wire import shapes
from replay.wire.shapes import Leaf

Texts = Container[str | None]
_ALONE = History()
_WORDS = {"signature": "signature", "encrypted": "encrypted content", "reference": "reasoning id"}
SLOTS = {
    "signature": r"(?i)signature$",
    "encrypted": r"(?i)encrypted(_?content)?$|redacted_?content$|(redacted|encrypted)\S* data$",
    "reference": r"reasoning id$",
}
"""By a value's kind, the paths at which an app may keep it."""


def compare(
    issued: Message,
    returned: Message,
    followed: Iterable[Value | None] = (),
    *,
    dialect: str | None = None,
    history: History = _ALONE,
    known: Texts | None = None,
) -> Iterator[Difference]:
    """Yield what became of each `followed` value in turn. None stands for the calls.

    If both turns are in one `dialect`, then yield each difference in the rest of the turn.
    `history` is what came with `returned`, and `known` has every text that the model has issued.
    """
    if known is None:
        known = {text for value in issued.state for text in value.texts if text}
    for value in followed:
        if value is None:
            found = _of_calls(issued, returned, history)
            yield found if found.kind else _of_text_beside_calls(issued, returned, history)
        elif value.opaque:
            yield _of_opaque(value, issued, returned, history, known)
        else:
            yield _of_state(value, issued, returned, history, known)
    if dialect:
        yield from leaf_differences(issued, returned, dialect)
        yield from _of_equal_calls(issued, returned)


def _of_state(
    value: Value, origin: Message, message: Message, history: History, issued: Texts
) -> Difference:
    text = value.text or ""
    beside = {each for other in origin.state for each in other.texts}
    if names := tuple(each.field for each in message.state if each.text == text):
        others = [v.text for v in message.state if v.text != text and v.kind == value.kind]
        listed = (
            v.text for v in message.state if v.block and v.field == value.field and not v.opaque
        )
        rival = next((each for each in listed if each and each not in beside), None)
        if rival and value.field not in names:  # an endpoint prefers its list to a plain field
            return Difference("altered", f"{value.kind} {damage(rival, text)}", remains=rival)
        return Difference(names=names, filler=next(iter(others), None), remains=text)
    leaves = [
        leaf
        for leaf in shapes.leaves(message.raw)
        if not (_is_call(leaf) or (leaf.text and leaf.text != text and leaf.text in beside))
    ]
    aside = [leaf for leaf in leaves if not shapes.is_content(leaf.path)]
    slots = [leaf for leaf in aside if shapes.is_state(leaf.path)]
    filler = max((leaf.text for leaf in slots if leaf.text is not None), key=len, default=None)
    if holders := text_holders(text, slots, aside):
        names = tuple(dict.fromkeys(leaf.path[0] for leaf in holders))
        rivals = [leaf.text for leaf in slots if leaf.path[0] not in names]
        return Difference(names=names, filler=next(iter(rivals), None), remains=text)

    word = value.kind
    if not text.strip() and (message.text or "").startswith(f"<think>{text}</think>"):
        return Difference("moved", f"{word} moved into content", filler=filler)
    if text.strip():
        if any(text.strip() in (leaf.text or "") for leaf in leaves if leaf not in aside):
            return Difference("moved", f"{word} moved into content", filler=filler)
        for other in history.holders(text):
            if other is not message:
                if other.role == "unknown" and not other.calls:  # an item of its own, by design
                    return Difference()
                return Difference(
                    "order", f"{word} is on another message than its call", filler=filler
                )
        if filler and filler.strip() and filler in issued:
            return Difference("order", f"it holds another turn's {word}")
        copies = [(leaf.text, leaf in slots) for leaf in aside]
        if value.field == "content":  # a cut may have taken the closing tag
            tagged = (message.text or "").partition("<think>")[2].partition("</think>")[0]
            copies.append((tagged.strip(), True))
        for copy, named in copies:
            if copy and likeness(copy, text, named=named) >= Likeness.SIMILAR:
                return Difference("altered", f"{word} {damage(copy, text)}", remains=copy)
    if filler:
        return _placeholder(filler)
    if filler == "":
        return Difference("emptied", f"{word} emptied", filler=filler)
    nulls = (leaf.path[-1] != "reasoning" or value.field == "reasoning" for leaf in slots)
    if any(nulls) or Leaf((value.field,), None) in leaves:
        return Difference("nulled", f"{word} set to null")
    return Difference("dropped", f"{word} dropped")


def _of_opaque(
    value: Value, origin: Message, message: Message, history: History, issued: Texts
) -> Difference:
    word, text = _WORDS[value.kind], value.text or ""
    forms = [message]
    if not message.state:
        forms += (form for dialect in DIALECTS for form in as_wire([message], dialect))
    if held := [(each, form) for form in forms for each in form.state if each.text in value.texts]:
        faults = [_misplaced(value, e, origin, form) for e, form in held if e.field == value.field]
        names = tuple(dict.fromkeys(each.field for each, _ in held))
        # Some clients copy a signature onto every call. One that is in its place will do.
        return next(
            filter(None, faults if all(faults) else ()), Difference(names=names, remains=text)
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
        if names := opaque_holders(value, message):
            return Difference(names=names, remains=text)
        if any(
            other is not message
            for other in history.holders(text)
            if other.calls or other.role == "assistant"
        ):
            return Difference("order", f"{word} is on another message than its call")
        if any(opaque_holders(value, other) for other in history.loose):
            return Difference()
        nulled = (value.field,), None
        rivals = [
            found
            for path, found in shapes.leaves(message.raw)
            if re.search(SLOTS[value.kind], " ".join(path)) or (path, found) == nulled
            if not (found and {found, standard_base64(found)} & siblings)
        ]
    if not rivals:
        return Difference("dropped", f"{word} dropped")
    rival = max(rivals, key=lambda each: -1 if each is None else len(each))
    if rival is None:
        return Difference("nulled", f"{word} set to null")
    if not rival:
        return Difference("emptied", f"{word} emptied", filler=rival)
    if rival in issued:
        return Difference("order", f"it holds another turn's {word}")
    if likeness(rival, text, opaque=True) >= Likeness.SIMILAR:
        return Difference("altered", f"{word} {damage(rival, text)}", remains=rival)
    return _placeholder(rival)


def _placeholder(filler: str) -> Difference:
    """Quote the filler only if it is too slight to be a text of the conversation."""
    is_slight = filler.isspace() or len(filler) == 1
    shown = json.dumps(filler) if is_slight else f"of {len(filler)} characters"
    return Difference("placeholder", f"placeholder {shown}", filler=filler)


def _misplaced(value: Value, held: Value, origin: Message, message: Message) -> Difference | None:
    """A gateway that translates arranges things anew, so only the issued form is held to this."""
    word = _WORDS[value.kind]
    signed, now = _text_beside(value, origin), _text_beside(held, message)
    if value.kind == "signature" and signed != now:
        return Difference("altered", f"signed text {damage(now, signed)}", remains=now)
    if len(origin.calls) == len(message.calls):
        if held.after_calls != value.after_calls:
            return Difference("order", f"{word} has changed places with a call")
        if value.on_call and not held.on_call:
            return Difference("order", f"{word} is on another part than its call")
    later = {v.text for v in origin.state if v.opaque and v.block > value.block}
    later -= {v.text for v in origin.state if v.block <= value.block}  # xAI repeats an item's id
    if any(each.text in later for each in message.state if each.block < held.block):
        return Difference("order", "the blocks are in another order")
    return None


def _text_beside(value: Value, message: Message) -> str:
    texts = (v.text for v in message.state if v.block == value.block and v.kind == "reasoning")
    return "".join(filter(None, texts))


def _of_calls(issued: Message, message: Message, history: History) -> Difference:
    calls, by_id = issued.calls, {call.id: call for call in message.calls}
    for number, call in enumerate(calls):
        if call.id and call.id in by_id:
            held = by_id[call.id]
            if held.meaning[1] != call.meaning[1] or held.name not in ("", call.name):
                return Difference("altered", "a call's name or arguments changed")
        elif message.role != "unknown" or not _holds(message, call.id):
            alike = [each for each in message.calls if each.meaning == call.meaning]
            if len(message.calls) < len(calls):
                which = f"call {number + 1} of {len(calls)}"
                if _is_elsewhere(call, issued, message, history):
                    return Difference("order", f"{which} is in a message of its own")
                if not alike or _is_answered(call, message, history):
                    return Difference("pairing", f"{which} is gone")
                if sum(each.meaning == call.meaning for each in calls) > len(alike):
                    continue  # `_of_equal_calls` tells of it
            unnamed = alike and message.ids_optional and not alike[0].id
            if call.id and not (unnamed or _holds(message, call.id)):
                return Difference("altered", "a call id was rewritten")
            if not (call.id or alike):
                return Difference("altered", "a call's name or arguments changed")
    return Difference()


def _of_equal_calls(issued: Message, message: Message) -> Iterator[Difference]:
    """Some apps merge equal calls on purpose, so that is a difference like any other."""
    if len(message.calls) < len(issued.calls):
        kept = Counter(call.meaning for call in message.calls)
        for meaning, count in Counter(call.meaning for call in issued.calls).items():
            if 0 < kept[meaning] < count:
                note = f"{count} equal calls became {kept[meaning]}"
                path = path_to(issued, None) or ""
                yield Difference("dropped", note, field="tool_calls", path=path)


def _is_answered(call: Call, message: Message, history: History) -> bool:
    """Return whether a call that the message lacks has a result: by its id, or else by count."""
    onward = dropwhile(lambda each: each is not message, history.messages)
    results = takewhile(lambda each: each is message or each.role == "tool", onward)
    ids = [answer for each in results for answer in each.answers]
    return call.id in filter(None, ids) or len(ids) > len(message.calls)


def _is_elsewhere(call: Call, issued: Message, message: Message, history: History) -> bool:
    """An earlier turn may have made the same call with the same id, so that proves nothing."""
    _, after = _around(message, history)
    later = (each for other in after for each in other.calls)
    if call.id and any((each.id, each.meaning) == (call.id, call.meaning) for each in later):
        return True
    parts = _split_off(issued, message, history)
    return any(each.meaning == call.meaning for part in parts for each in part.calls)


def _of_text_beside_calls(issued: Message, message: Message, history: History) -> Difference:
    """Only a text that has moved is told here. One that is gone is a difference like any other."""
    text = without_tags(issued.text or "").strip()
    if text and text not in (message.text or ""):
        for other in _split_off(issued, message, history):
            if not other.calls and (other.text or "").strip() == text:
                return Difference("order", "the text beside the call is in a message of its own")
    return Difference()


def _split_off(issued: Message, message: Message, history: History) -> Iterator[Message]:
    """Yield the model's messages on both sides of this one, up to those of another turn."""
    missing = Counter(e.meaning for e in issued.calls) - Counter(e.meaning for e in message.calls)
    own = {text for value in (*issued.state, *message.state) for text in value.texts}

    def is_part(other: Message) -> bool:
        if not other.calls:
            return (other.text or "").strip() in (issued.text or "")
        foreign = any(v.text and v.text not in own and not is_filler(v) for v in other.state)
        return not foreign and all(call.meaning in missing for call in other.calls)

    for side in _around(message, history):
        yield from takewhile(is_part, side)


def _around(message: Message, history: History) -> tuple[list[Message], list[Message]]:
    """Return the model's messages before and after this one, each with the nearest first."""
    turns = [e for e in history.messages if e.calls or e.role == "assistant" or e is message]
    at = next((at for at, each in enumerate(turns) if each is message), None)
    return ([], turns) if at is None else (turns[:at][::-1], turns[at + 1 :])


def _is_call(leaf: Leaf) -> bool:
    return any(key in ("arguments", "args", "input", "name", "role", "type") for key in leaf.path)


def _holds(message: Message, text: str) -> bool:
    return any(leaf.text == text for leaf in shapes.leaves(message.raw))


def damage(found: str, text: str) -> str:
    sizes = f"{len(text)} characters became {len(found)}"
    if found.strip() == text.strip():
        return f"changed in its outer white space: {sizes}"
    if text.startswith(found):
        return f"cut short: {sizes}"
    return f"lost its beginning: {sizes}" if text.endswith(found) else f"altered: {sizes}"
