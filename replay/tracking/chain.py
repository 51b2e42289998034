"""A recording's hops: what each one showed, and which layer to fix for a fault there."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from typing import Literal, NamedTuple

from replay.model import Hop, Layer, Message, Recording, Snapshot
from replay.model.recording import KEPT_RUNNING
from replay.tracking.exchanges import RequestPath
from replay.tracking.history import History
from replay.tracking.turns import IssuedTurn
from replay.wire import shapes

KEEPS_ANSWERS = "keep_answer_format"
"""In a bundle's provenance, it says that the masked answers have the faults of the real ones."""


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


_Unknown = Literal["unknown"]
_FAMILIAR: dict[Layer, str] = {
    "storage": "database db storage store stored sql sqlite postgres postgresql mysql redis mongo "
    "mongodb queue kafka checkpoint checkpointer serializer table cache",
    "memory": "memory history",
    "gateway": "gateway proxy router litellm",
    "adapter": "adapter outbound wire",
    "sdk": "sdk client parser merger",
}


def layer_of(name: str, hops: Sequence[Hop], *, response: bool = False) -> Layer | _Unknown:
    at, hop = next((at, hop) for at, hop in enumerate(hops) if hop.name == name)
    behind_a_tap = any(each.tap for each in hops[:at])
    if response:
        return "gateway"
    if hop.layer:
        return hop.layer
    if hop.tap and behind_a_tap:
        return "gateway"
    words = set(re.findall(r"[a-z]+", name.lower()))
    familiar = (layer for layer, names in _FAMILIAR.items() if words & set(names.split()))
    if layer := next(familiar, None):
        return layer
    if behind_a_tap:
        return "gateway"
    return "adapter" if hop.tap else "unknown"


class Chain:
    def __init__(self, recording: Recording) -> None:
        self.scenario = scenario = recording.scenario
        self.improvises = bool(self.scenario and self.scenario.improvises)
        self.hops = _in_travel_order(recording.hops)
        self.snapshots = {
            hop.name: HopSnapshots([each for each in recording.snapshots if each.hop == hop.name])
            for hop in self.hops
            if not hop.tap
        }
        self.proofs = {(each.place, each.names): each for each in recording.proofs}
        self.is_masked = recording.masked and KEEPS_ANSWERS not in recording.provenance
        """Whether stand-ins may have changed the form of its answers."""
        self.restarts = recording.restarts
        self._keeps_memory = KEPT_RUNNING in recording.provenance
        self.is_scripted = recording.is_scripted
        self.sends_written_turns = bool(scenario and scenario.frozen and recording.direct)
        """Whether the scenario's own turns were sent back, in place of the model's answers."""

    def is_after_restart(self, turn: IssuedTurn, path: RequestPath | None) -> bool:
        """Return whether the app lost what it held in memory between the turn and the request."""
        if path is None or self._keeps_memory:
            return False
        return any(turn.origin.moment < at < path.moment for at in self.restarts)

    def add_outer_tap(self, name: str) -> None:
        """Put a tap before the others. A log tells of it only when a line has both sides."""
        if all(hop.name != name for hop in self.hops):
            self.hops.insert(0, Hop(name, tap=True, layer="adapter"))


def _in_travel_order(hops: tuple[Hop, ...]) -> list[Hop]:
    """Only the endpoint is behind the last tap, so hops listed after it belong to the app."""
    taps = [at for at, hop in enumerate(hops) if hop.tap]
    first, end = taps[0], taps[-1] + 1
    return [*hops[:first], *hops[end:], *hops[first:end]]
