"""The turns that a model has issued, and where each one turns up in a later request.

Messages are recognised by call id and by value, never by index: frameworks put system prompts in
front and trim old turns.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import dataclass

from replay.dialects import portable
from replay.model import Message, Place, Request, Scenario

_Anchor = tuple[str | None, int]
"""The user's text that opened a turn, and the tool rounds since."""

UNIQUE_ID = 13
"""Shorter ids (`call_0`) repeat between conversations, so they need a second sign."""
_OWN_REASONING = 24
"""A shorter text may be a filler."""


@dataclass(frozen=True, eq=False, slots=True)
class IssuedTurn:
    """One assistant message, as it was issued."""

    message: Message
    place: Place
    index: int
    context: int
    """What the request held, leaving out its state."""
    previous: "IssuedTurn | None"
    """The round before it in the same user turn."""


@dataclass(frozen=True, slots=True)
class ReturnedTurn:
    """An issued turn within a later request."""

    message: Message | None
    """None where only its results are left."""
    current: bool
    answered: bool


class IssuedTurns:
    def __init__(self, scenario: Scenario | None = None) -> None:
        self.turns: list[IssuedTurn] = []
        self._scenario = scenario
        self._by_clue: dict[Hashable, list[IssuedTurn]] = defaultdict(list)
        self._places: dict[int, Place] = {}
        self._known: dict[Hashable, tuple[int, IssuedTurn | None]] = {}
        self._finished = 0
        self._resumed: dict[IssuedTurn, IssuedTurn] = {}
        """For an answer that went on from a paused one, that one."""
        self._sequels: dict[IssuedTurn, list[IssuedTurn]] = {}
        self._latest: tuple[Request, dict[IssuedTurn, ReturnedTurn]] | None = None
        """Each request is asked about several times in a row. It holds until a turn is issued."""

    def issue(self, request: Request, place: Place, message: Message) -> IssuedTurn:
        carried = self.returned(request)
        current = [turn for turn, held in carried.items() if held.current]
        *_, (anchor, context) = _settings(request)
        index = sum(each.role != "system" for each in request.messages)
        turn = IssuedTurn(message, place, index, context, current[-1] if current else None)
        self.turns.append(turn)
        self._latest = None
        if paused := _paused(request, carried):
            self._sequels.setdefault(paused, []).append(turn)
            if "compaction" not in message.fields:
                self._resumed[turn] = paused
        for _, clue in _clues(message, anchor[0]):
            self._by_clue[clue].append(turn)
            self._by_clue[clue, anchor].append(turn)
        if not message.calls:
            self._by_clue[anchor].append(turn)
            self._finished = max(self._finished, place.turn)
        return turn

    def returned(self, request: Request) -> dict[IssuedTurn, ReturnedTurn]:
        """The issued turns that `request` holds, in its order."""
        if not (self._latest and self._latest[0] is request):
            self._latest = request, self._search(request)
        return self._latest[1]

    def _search(self, request: Request) -> dict[IssuedTurn, ReturnedTurn]:
        homes: dict[IssuedTurn, tuple[int, int, Message | None]] = {}
        called: dict[str, IssuedTurn | None] = {}
        answered: set[IssuedTurn] = set()
        messages = request.messages
        for at, (message, setting) in enumerate(zip(messages, _settings(request), strict=False)):
            if message.role == "assistant":
                # Once placed, a message is never taken for a look-alike that is issued later.
                key = setting, message.text, message.calls, message.state, message.server_calls
                if key not in self._known:
                    self._known[key] = self._recognise(message, *setting)
                rank, turn = self._known[key]
                called |= {call.id: turn for call in message.calls}
                for each in self._joined_in(message, turn):
                    if each not in homes or rank < homes[each][0]:
                        homes[each] = rank, at, message
            for id_ in message.answers:
                turn = called[id_] if id_ in called else self._last(("id", id_))
                if turn:
                    answered.add(turn)
                    homes.setdefault(turn, (_UNRANKED, at, None))
        return {
            turn: ReturnedTurn(message, at >= request.turn_start, turn in answered)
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
        carried = self.returned(request)
        known = list(carried) or ([] if opens else self.turns)
        if not known:
            return Place(self._finished + 1, 1)
        last = known[-1]
        goes_on = last.message.calls or _paused(request, carried)
        if goes_on and not (opens and last.place.turn <= self._finished):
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

    def _recognise(
        self, message: Message, anchor: _Anchor, context: int
    ) -> tuple[int, IssuedTurn | None]:
        for rank, clue in _clues(message, anchor[0]):
            found = self._by_clue.get((clue, anchor))
            if not found and (rank or len(clue[1]) >= UNIQUE_ID):
                found = self._by_clue.get(clue)
            if found:
                turn = max(reversed(found), key=lambda each: _likeness(each, message, context))
                sure = self._scenario or (not rank and len(clue[1]) >= UNIQUE_ID)
                if sure or not _is_another(turn.message, message):
                    return rank, turn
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

    def _joined_in(self, message: Message, turn: IssuedTurn | None) -> list[IssuedTurn]:
        """A paused answer and those that went on from it come back as one message."""
        while turn in self._sequels and (
            held := [each for each in self._sequels[turn] if _shows(message, each.message)]
        ):
            turn = held[-1]
        joined = []
        while turn:
            joined.append(turn)
            turn = self._resumed.get(turn)
        return joined[::-1]

    def _last(self, clue: Hashable) -> IssuedTurn | None:
        found = self._by_clue.get(clue)
        return found[-1] if found else None


_UNRANKED = 9


def _paused(request: Request, carried: dict[IssuedTurn, ReturnedTurn]) -> IssuedTurn | None:
    """The answer that a request ends with, for the model to go on. Chat keeps the two apart."""
    turn = next(reversed(carried), None)
    ends = turn and carried[turn].message is request.messages[-1]
    return turn if turn and ends and not turn.message.calls and request.dialect != "chat" else None


def _shows(returned: Message, issued: Message) -> bool:
    said = (issued.text or "").strip()
    marks = [{*each.server_calls, *_texts(each)} for each in (returned, issued)]
    return bool(marks[0] & marks[1] or (said and said in (returned.text or "")))


def _likeness(turn: IssuedTurn, returned: Message, context: int) -> tuple[int, ...]:
    """Retries and other conversations issue look-alikes. The surest sign of the right one first."""
    issued, held = _texts(turn.message), _texts(returned)
    same_calls = _asks(turn.message) == _asks(returned)
    return same_calls, len(issued & held), turn.context == context, not (issued or held)


def _is_another(issued: Message, returned: Message) -> bool:
    """Other calls and reasoning of its own: a turn from before the recording began."""
    own = any(len(text) >= _OWN_REASONING for text in _texts(returned))
    ids = [{call.id for call in each.calls if call.id} for each in (issued, returned)]
    other_calls = _asks(issued) != _asks(returned) or (all(ids) and ids[0].isdisjoint(ids[1]))
    begins_alike = any(a[:16] == b[:16] for a in _texts(issued) for b in _texts(returned))
    return own and other_calls and not begins_alike


def _texts(message: Message) -> set[str]:
    return {text for value in message.state for text in value.texts if text}


def _asks(message: Message) -> object:
    return tuple(call.meaning for call in message.calls) or (message.text or "").strip()


def _clues(message: Message, user: str | None) -> Iterator[tuple[int, tuple[str, ...]]]:
    """What a message can be recognised by, surest first."""
    yield from ((0, ("id", call.id)) for call in message.calls if call.id)
    yield from ((0, ("id", id_)) for id_ in message.server_calls if not message.calls)
    yield from ((1, ("call", *call.meaning, user or "")) for call in message.calls)
    yield from ((2, ("state", each.text, user or "")) for each in message.state if each.text)
    if message.text and message.text.strip():
        yield 3, ("text", message.text.strip(), user or "")


def _settings(request: Request) -> Iterator[tuple[_Anchor, int]]:
    """The anchor and the context of each message, then those of the answer to come."""
    system = [request.parameters.get(key) for key in portable.SYSTEM]
    user, rounds, context = None, 0, hash((request.model, repr(system)))
    for message in request.messages:
        yield (user, rounds), context
        if message.role == "user":
            user, rounds = message.text, 0
        rounds += bool(message.calls)
        context = hash((context, message.role, _asks(message)))
    yield (user, rounds), context
