"""What has become of an opaque value. It is whole, in its place, or of no use."""

import re
from collections.abc import Collection, Sequence

from replay.analysis.fate import Fate, damage
from replay.dialects import shapes
from replay.dialects.parts import standard_base64
from replay.model import Message, Value

_WORDS = {"signature": "signature", "encrypted": "encrypted content", "reference": "reasoning id"}
_SLOTS = {
    "signature": r"(?i)signature$",
    "encrypted": r"(?i)encrypted(_?content)?$|(redacted|encrypted)\S* data$",
    "reference": r"reasoning id$",
}


def of_seal(
    value: Value,
    origin: Message,
    message: Message,
    history: Sequence[Message],
    issued: Collection[str | None],
) -> Fate:
    word, text = _WORDS[value.kind], value.text or ""
    if held := [each for each in message.state if each.text in value.texts]:
        return _placed(value, held[0], origin, message) or Fate(
            names=tuple(each.field for each in held), remains=text
        )
    siblings = {each for other in origin.state for each in other.texts}
    rivals = [v.text for v in message.state if v.kind == value.kind and v.text not in siblings]
    if not rivals:
        if names := _holders(value, message):
            return Fate(names=names, remains=text)
        for other in history:
            if other is not message and other.role != "tool" and _holders(value, other):
                if other.role == "unknown" and not other.calls:  # an item of its own, by design
                    return Fate()
                return Fate("order", f"{word} is on another message than its call")
        rivals = [
            found
            for path, found in shapes.leaves(message.raw)
            if re.search(_SLOTS[value.kind], " ".join(path))
            if not (found and {found, standard_base64(found)} & siblings)
        ]
    rival = max(rivals, key=lambda each: -1 if each is None else len(each), default=None)
    if rival is None:
        return (
            Fate("nulled", f"{word} set to null") if rivals else Fate("dropped", f"{word} dropped")
        )
    if not rival:
        return Fate("emptied", f"{word} emptied", filler=rival)
    if rival in issued:
        return Fate("order", f"it holds another turn's {word}")
    if len(rival) == len(text) or rival[:4] == text[:4] or rival[-6:] == text[-6:]:
        return Fate("altered", f"{word} {damage(rival, text)}", remains=rival)
    return Fate("placeholder", f"placeholder of {len(rival)} characters", filler=rival)


def _placed(value: Value, held: Value, origin: Message, message: Message) -> Fate | None:
    """A gateway that translates arranges things anew, so only the issued form is held to this."""
    if held.field != value.field:
        return None
    word = _WORDS[value.kind]
    signed, now = _text_beside(value, origin), _text_beside(held, message)
    if value.kind == "signature" and signed != now:
        return Fate("altered", f"the signed text was {damage(now, signed)}", remains=now)
    if len(origin.calls) == len(message.calls) and held.after_calls != value.after_calls:
        return Fate("order", f"{word} has changed places with a call")
    later = {v.text for v in origin.state if v.opaque and v.block > value.block}
    if any(each.text in later for each in message.state if each.block < held.block):
        return Fate("order", "the blocks are in another order")
    return None


def _text_beside(value: Value, message: Message) -> str:
    texts = (v.text for v in message.state if v.block == value.block and v.kind == "reasoning")
    return "".join(filter(None, texts))


def _holders(value: Value, message: Message) -> tuple[str, ...]:
    """An app may keep it under any name, inside other text, or as bytes in either alphabet."""
    wanted = [standard_base64(text).rstrip("=") for text in value.texts if text]
    found = (
        leaf.path[0]
        for leaf in shapes.leaves(message.raw)
        if leaf.text and any(text in standard_base64(leaf.text) for text in wanted)
    )
    return tuple(dict.fromkeys(found))
