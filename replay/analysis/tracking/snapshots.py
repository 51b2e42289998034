"""What one hop inside the chain showed over time, searchable by issued turn."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from typing import NamedTuple

from replay.analysis.tracking.history import History
from replay.dialects import shapes
from replay.model import Message, Snapshot


class Held(NamedTuple):
    at: float
    order: int
    message: Message | None
    """None where a history holds the turn's results without the turn."""
    history: History


class HopSnapshots:
    def __init__(self, snapshots: Iterable[Snapshot]) -> None:
        self._moments: list[tuple[float, Sequence[Message]]] = []
        self._index: dict[Hashable, list[Held]] = defaultdict(list)
        for order, snapshot in enumerate(snapshots):
            shown = shapes.read_messages(snapshot.messages)
            if self._moments and shapes.continues(self._moments[-1][1], shown):
                shown = shapes.read_messages(shapes.items_of([*self._moments.pop()[1], *shown]))
            self._moments.append((snapshot.at, shown))
            history = History(shown)
            for clue, message in _clues(shown).items():
                self._index[clue].append(Held(snapshot.at, order, message, history))

    def __bool__(self) -> bool:
        return bool(self._moments)

    def find(self, issued: Message, moment: float) -> Held | None:
        """`issued` as the hop last held it before `moment`, or else as it first did afterwards."""
        ids = [call.id for call in issued.calls if call.id]
        tiers: list[list[Hashable]] = [
            [*ids],
            [call.meaning for call in issued.calls],
            [value.text for value in issued.state],
            [issued.text],
        ]
        for clues in tiers:
            hits = [held for clue in clues for held in self._index.get(clue, ())]
            found = [held for held in hits if held.message and held.message.role == "assistant"]
            if found := found or [held for held in hits if _could_be(held.message, issued)]:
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


def _could_be(message: Message | None, issued: Message) -> bool:
    """Without a role, it takes the turn's calls or its state. To mention an id is not enough."""
    if message is None:
        return False
    texts = {leaf.text for leaf in shapes.leaves(message.raw) if leaf.text}
    holds_calls = bool(message.calls) and not shapes.is_call(message.raw)
    return holds_calls or any(value.text in texts for value in issued.state)


def _clues(history: Sequence[Message]) -> dict[Hashable, Message | None]:
    clues: dict[Hashable, Message | None] = {}
    for message in sorted(history, key=lambda each: each.role == "unknown"):
        if message.role in ("assistant", "unknown"):
            for call in message.calls:
                clues.setdefault(call.meaning, message)
            for leaf in shapes.leaves(message.raw):
                if leaf.text and not {"arguments", "args", "input"} & {*leaf.path}:
                    clues.setdefault(leaf.text, message)
        elif any(each.role == "user" for each in history):
            clues |= dict.fromkeys(("result", id_) for id_ in message.answers)
    return clues
