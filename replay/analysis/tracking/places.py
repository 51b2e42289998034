"""Where a request stands in a conversation: which user turn, and which round within it."""

from collections import OrderedDict

from replay.analysis.tracking.issued_turns import Search
from replay.analysis.tracking.turns import IssuedTurn
from replay.model import Place, Request, Scenario

_REMEMBERED = 10_000


class Places:
    def __init__(self, scenario: Scenario | None) -> None:
        self._scenario = scenario
        self._given: OrderedDict[int, Place] = OrderedDict()
        self._latest: IssuedTurn | None = None
        self._finished = 0
        """The last user turn that got its final answer."""

    def of(self, search: Search) -> Place | None:
        """Return the place of a request, or None for a side request such as a title."""
        request = search.digest.request
        if self._is_aside(request):
            return None
        answers = tuple(id_ for each in request.messages[-8:] for id_ in each.answers)
        key = hash((search.digest.contexts[-1].history, answers))
        if key not in self._given:  # a retry stands where the first try did
            self._given[key] = self._next(search)
            if len(self._given) > _REMEMBERED:
                self._given.popitem(last=False)
        return self._given[key]

    def issued(self, turn: IssuedTurn) -> None:
        self._latest = turn
        if not turn.message.calls:
            self._finished = max(self._finished, turn.place.turn)

    def _next(self, search: Search) -> Place:
        request = search.digest.request
        opens = request.turn_start == len(request.messages)
        last = next(reversed(search.returned), None if opens else self._latest)
        if last is None:
            return Place(self._finished + 1, 1)
        goes_on = last.message.calls or search.paused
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
