"""The turns that a model has issued, and where each one turns up in a later request.

Messages are recognised by call id and by value, never by index: frameworks put system prompts in
front and trim old turns.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass

from replay.model import Message, Place, Request, Scenario

_Anchor = tuple[str | None, int]
"""The user's text that opened a turn, and the tool rounds since."""

_UNIQUE_ID = 13
"""Shorter ids (`call_0`) repeat between conversations, so they need a second sign."""


@dataclass(frozen=True, eq=False, slots=True)
class Turn:
    """One assistant message, as it was issued."""

    message: Message
    place: Place
    index: int
    anchor: _Anchor
    previous: "Turn | None"
    """The round before it in the same user turn."""


@dataclass(frozen=True, slots=True)
class Carried:
    """An issued turn within a later request."""

    message: Message | None
    """None where only its results are left."""
    current: bool
    answered: bool


class Ledger:
    def __init__(self, scenario: Scenario | None = None) -> None:
        self.turns: list[Turn] = []
        self._scenario = scenario
        self._by_clue: dict[Hashable, list[Turn]] = defaultdict(list)
        self._places: dict[int, Place] = {}
        self._finished = 0

    def issue(self, request: Request, place: Place, message: Message) -> Turn:
        current = [turn for turn, held in self.carried(request).items() if held.current]
        *_, anchor = _anchors(request.messages)
        index = sum(each.role != "system" for each in request.messages)
        turn = Turn(message, place, index, anchor, current[-1] if current else None)
        self.turns.append(turn)
        for _, clue in _clues(message, anchor[0]):
            self._by_clue[clue].append(turn)
            self._by_clue[clue, anchor].append(turn)
        if not message.calls:
            self._by_clue[anchor].append(turn)
            self._finished = max(self._finished, place.turn)
        return turn

    def carried(self, request: Request) -> dict[Turn, Carried]:
        """The issued turns that `request` holds, in its order."""
        homes: dict[Turn, tuple[int, int, Message | None]] = {}
        called: dict[str, Turn | None] = {}
        answered: set[Turn] = set()
        messages = request.messages
        for at, (message, anchor) in enumerate(zip(messages, _anchors(messages), strict=False)):
            if message.role == "assistant":
                rank, turn = self._recognise(message, anchor)
                called |= {call.id: turn for call in message.calls}
                if turn and (turn not in homes or rank < homes[turn][0]):
                    homes[turn] = rank, at, message
            for id_ in message.answers:
                turn = called[id_] if id_ in called else self._last(("id", id_))
                if turn:
                    answered.add(turn)
                    homes.setdefault(turn, (_UNRANKED, at, None))
        return {
            turn: Carried(message, at >= request.turn_start, turn in answered)
            for turn, (_, at, message) in sorted(homes.items(), key=lambda home: home[1][1])
        }

    def place(self, request: Request) -> Place | None:
        """Where `request` stands in the conversation. None for a side request, such as a title."""
        if self._is_aside(request):
            return None
        key = hash(tuple((each.role, each.text, each.answers) for each in request.messages))
        if key not in self._places:  # a retry stands where the first try did
            self._places[key] = self._next_place(request)
        return self._places[key]

    def _next_place(self, request: Request) -> Place:
        opens = request.turn_start == len(request.messages)
        known = list(self.carried(request)) or ([] if opens else self.turns)
        if not known:
            return Place(self._finished + 1, 1)
        last = known[-1]
        if last.message.calls and not (opens and last.place.turn <= self._finished):
            return Place(last.place.turn, last.place.round + 1)
        return Place(last.place.turn + 1, 1)

    def _is_aside(self, request: Request) -> bool:
        scenario, messages = self._scenario, request.messages
        if not (scenario and scenario.tools and messages) or request.offers_tools:
            return False
        bare = messages[0].role == "user" and any(
            step.user and step.user == messages[-1].text for step in scenario.steps
        )
        return messages[-1].role != "tool" and not bare

    def _recognise(self, message: Message, anchor: _Anchor) -> tuple[int, Turn | None]:
        for rank, clue in _clues(message, anchor[0]):
            found = self._by_clue.get((clue, anchor))
            if not found and (rank or len(clue[1]) >= _UNIQUE_ID):
                found = self._by_clue.get(clue)
            if found:
                # Retries issue look-alikes. The one whose values came back is the one meant.
                return rank, max(reversed(found), key=lambda turn: _alike(turn.message, message))
        # A plain answer may come back with its reasoning written in front of it.
        said = (message.text or "").rstrip()
        for turn in reversed(self._by_clue.get(anchor, ())):
            if (
                (text := (turn.message.text or "").strip())
                and said.endswith(text)
                and not message.calls
            ):
                return 4, turn
        return _UNRANKED, None

    def _last(self, clue: Hashable) -> Turn | None:
        found = self._by_clue.get(clue)
        return found[-1] if found else None


_UNRANKED = 9


def _alike(issued: Message, returned: Message) -> bool:
    texts = {value.text for value in returned.state}
    return any(value.text in texts for value in issued.state) or not (texts or issued.state)


def _clues(message: Message, user: str | None) -> Iterator[tuple[int, tuple[str, ...]]]:
    """What a message can be recognised by, surest first."""
    yield from ((0, ("id", call.id)) for call in message.calls if call.id)
    yield from ((1, ("call", *call.meaning, user or "")) for call in message.calls)
    yield from ((2, ("state", each.text, user or "")) for each in message.state if each.text)
    if message.text and message.text.strip():
        yield 3, ("text", message.text.strip(), user or "")


def _anchors(messages: Sequence[Message]) -> Iterator[_Anchor]:
    """The anchor of each message, then that of the answer to come."""
    user, rounds = None, 0
    for message in messages:
        yield user, rounds
        if message.role == "user":
            user, rounds = message.text, 0
        rounds += bool(message.calls)
    yield user, rounds
