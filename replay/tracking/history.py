"""The messages of one request or one snapshot, searchable by the texts in them."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from replay.dialects import DIALECTS, MALFORMED
from replay.dialects.parts import standard_base64
from replay.model import Message
from replay.wire import shapes


@dataclass(frozen=True, eq=False)
class History:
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
    body = {DIALECTS[dialect].HISTORY: shapes.items_of(messages)}
    with suppress(*MALFORMED):
        return DIALECTS[dialect].read_request("", body).messages
    return ()
