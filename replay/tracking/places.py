"""Where a request stands in its conversation: which user turn, and which round within it."""

from collections import OrderedDict

from replay.dialects import allows_calls, answer_schema, offered_tool_names
from replay.model import Place, Request, Scenario
from replay.tracking.fingerprint import Context
from replay.tracking.issued_turns import Search
from replay.tracking.turns import IssuedTurn

_REMEMBERED = 10_000
_FIRST = Place(1, 1)


class Places:
    """The scripted model and the analysis each have one, and so agree on every request."""

    def __init__(self, scenario: Scenario | None) -> None:
        self._scenario = scenario
        self._given: OrderedDict[int, Place] = OrderedDict()
        self._latest: IssuedTurn | None = None
        self._finished = 0
        """The last user turn that got its final answer, in any conversation."""

    def of(self, search: Search, restart: float | None = None) -> Place | None:
        """Return the place of a request, or None for a side request such as a title.

        `restart` is when the app was last started again.
        """
        request = search.digest.request
        resumes = restart is not None and _resumes(search, restart)
        if self._scenario and not resumes and self._is_aside(self._scenario, search):
            return None
        opens = request.turn_start == len(request.messages)
        if last := next(reversed(search.returned), None):
            return _after(last, search)
        # Results that answer no known turn are taken for those of the latest.
        latest = None if opens else self._latest
        place = _after(latest, search) if latest else self._opening(request)
        return self.as_first_tried(search.digest.contexts[-1], place)

    @property
    def next_turn(self) -> Place:
        return Place(self._finished + 1, 1)

    def as_first_tried(self, context: Context, place: Place) -> Place:
        """Return `place`, unless the request is a retry. That stands where the first try did."""
        place = self._given.setdefault(hash(context.history), place)
        if len(self._given) > _REMEMBERED:
            self._given.popitem(last=False)
        return place

    def issued(self, turn: IssuedTurn) -> None:
        if not turn.message.only_compacts:
            self.answered(turn)

    def answered(self, turn: IssuedTurn) -> None:
        self._latest = turn
        if not turn.fingerprint.calls:
            self._finished = max(self._finished, turn.place.turn)

    def _opening(self, request: Request) -> Place:
        """A request with no history opens a conversation, unless its app keeps no history."""
        scenario, following = self._scenario, self.next_turn
        if scenario is None:
            return following
        if scenario.improvises or following not in scenario.by_place:
            return _FIRST
        asked = request.messages[-1].text or "" if request.messages else ""
        first, next_ = (scenario.by_place[place].user or "" for place in (_FIRST, following))
        return _FIRST if first in asked and next_ not in asked else following

    def _is_aside(self, scenario: Scenario, search: Search) -> bool:
        request = search.digest.request
        if not (request.messages and (scenario.tools or scenario.improvises)):
            return False
        if request.compacts:
            return not search.returned
        if request.messages[-1].role == "tool":
            return False
        if allows_calls(request):
            # A sub-agent has tools of its own, and can't play its parent's turn.
            offered = set(offered_tool_names(request))
            own = scenario.improvises or any(tool.name in offered for tool in scenario.tools)
            return not (own or search.returned or self._latest is None)
        if _brings_results(search):
            return False
        asked = request.messages[-1].text
        if request.offers_tools and any(e.params and e.user == asked for e in scenario.steps):
            return False  # the step itself may forbid calls
        # The app may have lost the tools. A router sends the user's words too, but adds to them.
        said = [step.user for step in scenario.steps if step.user]
        plain = request.messages[0].role == "user" and request.system in ("", scenario.system)
        plain = plain and answer_schema(request) is None and not request.offers_tools
        return not (plain and asked in said)


def _brings_results(search: Search) -> bool:
    """Return whether a request without tools goes on with a round, as a forced last answer does.

    A title, a summary or a check of a call may quote the round too. But it has a system prompt of
    its own, or it comes when the round has already been sent back.
    """
    systems = {context.system for context in search.digest.contexts[1:]}
    return any(
        (held.answered or held.as_text) and turn.context.system in systems and not turn.identified
        for turn, held in search.returned.items()
    )


def _resumes(search: Search, restart: float) -> bool:
    """Return whether a request takes up a stored conversation, which it may do with no tools."""
    last = next(reversed(search.returned), None)
    systems = {context.system for context in search.digest.contexts[1:]}
    return bool(last and last.origin.moment < restart and last.context.system in systems)


def _after(last: IssuedTurn, search: Search) -> Place:
    """A user message after a tool result is a reminder, unless the model has answered since."""
    request = search.digest.request
    opens = request.turn_start == len(request.messages)
    if last.message.only_compacts:
        return last.place  # the request that was compacted is still to be answered
    if (last.message.calls or search.paused) and not (opens and last.finished):
        return Place(last.place.turn, last.place.round + 1)
    return Place(last.place.turn + 1, 1)
