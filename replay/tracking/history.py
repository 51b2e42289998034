"""Searching for an issued text in messages of any shape, such as an app's own."""

import re
from collections import defaultdict
from collections.abc import Container, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from replay.dialects import DIALECTS, MALFORMED, standard_base64
from replay.model import Message, Value
from replay.tracking import thresholds
from replay.wire import shapes
from replay.wire.shapes import Leaf

_BLOB = re.compile(r"[A-Za-z0-9+/_-]+=*")


@dataclass(frozen=True, eq=False)
class History:
    """The messages of one request or one snapshot."""

    messages: Sequence[Message] = ()

    def holders(self, text: str) -> Sequence[Message]:
        return self._by_text.get(standard_base64(text), ())

    @cached_property
    def loose(self) -> list[Message]:
        """Items with no role and no calls, where some apps keep the reasoning by design."""
        return [each for each in self.messages if each.role == "unknown" and not each.calls]

    @cached_property
    def _by_text(self) -> dict[str, list[Message]]:
        index = defaultdict(list)
        for message in self.messages:
            for leaf in shapes.leaves(message.raw):
                index[standard_base64(leaf.text or "")].append(message)
        return index


def as_wire(messages: Sequence[Message], dialect: str) -> Sequence[Message]:
    """Many apps keep messages in a wire's own form, and its reader sees more in them."""
    body = {DIALECTS[dialect].history: shapes.items_of(messages)}
    with suppress(*MALFORMED):
        return DIALECTS[dialect].read_request("", body).messages
    return ()


def text_holders(text: str, slots: list[Leaf], aside: list[Leaf]) -> list[Leaf]:
    """The leaves that hold `text` whole: under any name, in parts, or inside an unread blob."""
    if not text:
        return [leaf for leaf in slots or aside if leaf.text == "" and "id" not in leaf.path[-1]]
    if exact := [leaf for leaf in aside if leaf.text == text]:
        return exact
    if "".join(leaf.text or "" for leaf in slots) == text:
        return slots
    return [leaf for leaf in aside if leaf not in slots and text in (leaf.text or "")]


def opaque_holders(value: Value, message: Message) -> tuple[str, ...]:
    """Return the fields that hold a value, also inside other text or in the other alphabet."""
    wanted = [standard_base64(text).replace("=", "") for text in value.texts if text]
    found = (
        leaf.path[0]
        for leaf in shapes.leaves(message.raw)
        if (bare := standard_base64(leaf.text or "").replace("=", ""))
        if any(text in bare and text * 2 not in bare for text in wanted)
    )
    return tuple(dict.fromkeys(found))


def hiding_places(value: Value, message: Message, issued: Container[str | None]) -> list[str]:
    """Return the message's blobs that can't be read, and are large enough to hold `value`."""
    least = max(len(value.text or "") // 2, thresholds.SMALLEST_BLOB)
    return [
        text
        for path, text in shapes.leaves(message.raw)
        if text and len(text) >= least and text not in issued and _BLOB.fullmatch(text)
        if not re.search(r"(?i)id$|hash|digest|signature", path[-1])
    ]
