"""What one hop inside the chain showed over time, searchable by issued turn."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from typing import NamedTuple

from replay.dialects import shapes
from replay.model import Message, Snapshot


class Held(NamedTuple):
    at: float
    order: int
    message: Message | None
    """None where a history holds the turn's results without the turn."""
    history: Sequence[Message]


class Shown:
    def __init__(self, snapshots: Iterable[Snapshot]) -> None:
        self._moments = [(each.at, shapes.read_messages(each.messages)) for each in snapshots]
        self._index: dict[Hashable, list[Held]] = defaultdict(list)
        for order, (at, history) in enumerate(self._moments):
            for clue, message in _clues(history).items():
                self._index[clue].append(Held(at, order, message, history))

    def __bool__(self) -> bool:
        return bool(self._moments)

    def find(self, issued: Message, moment: float) -> Held | None:
        """`issued` as the hop last held it before `moment`, or else as it first did afterwards."""
        ids = [call.id for call in issued.calls]
        tiers: list[list[Hashable]] = [
            [*ids],
            [call.meaning for call in issued.calls],
            [value.text for value in issued.state],
            [issued.text],
        ]
        for clues in tiers:
            if found := [held for clue in clues for held in self._index.get(clue, ())]:
                break
        found += (held for id_ in ids for held in self._index.get(("result", id_), ()))
        # A stable sort: of one snapshot's entries, the message comes before its results.
        found.sort(key=lambda held: held.order)
        before = [held for held in found if held.at <= moment]
        if not before:
            return found[0] if found else None
        latest = [held for held in before if held.order == before[-1].order]
        return next((held for held in latest if held.message), latest[0])

    def history(self, moment: float) -> list[Message]:
        """The conversation at `moment`. Messages shown one at a time add up."""
        messages: list[Message] = []
        for at, shown in self._moments:
            if at <= moment or not messages:
                messages = [*shown] if len(shown) > 1 else [*messages, *shown]
        return messages


def _clues(history: Sequence[Message]) -> dict[Hashable, Message | None]:
    clues: dict[Hashable, Message | None] = {}
    for message in history:
        if message.role in ("assistant", "unknown"):
            for call in message.calls:
                clues.setdefault(call.meaning, message)
            for leaf in shapes.leaves(message.raw):
                if leaf.text:
                    clues.setdefault(leaf.text, message)
        elif any(each.role == "user" for each in history):
            clues |= dict.fromkeys(("result", id_) for id_ in message.answers)
    return clues
