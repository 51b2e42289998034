"""The one number that a report gives each request: its conversation, user turn and round."""

import re
from dataclasses import replace

from replay.analysis import Session
from replay.model import Place, Result
from replay.tracking.exchanges import RequestPath

_BY_ORDER = re.compile(r"(?<=request )\d+(?= got no whole answer| was not recorded)")


class Numbering:
    def __init__(self, session: Session) -> None:
        self._session = session
        self.conversation: dict[RequestPath, int] = {}
        """From 1, in the order in which they began."""
        self._by_dialogue: dict[int, RequestPath] = {}
        self._turns_before: list[int] = []
        """For each conversation, the user turns of others that the tracker's places count."""
        for path in session.paths:
            if earlier := self._continued(path):
                self.conversation[path] = self.conversation[earlier]
            else:
                place = None if session.scenario else path.place  # a scenario's are its own
                self._turns_before.append(place.turn - 1 if place else 0)
                self.conversation[path] = len(self._turns_before)
            self._by_dialogue[path.last.digest.contexts[-1].dialogue] = path

    def place(self, path: RequestPath) -> str:
        """Return the request's place within its conversation, such as `1.2`."""
        if path.place is None:
            return "aside"
        before = self._turns_before[self.conversation[path] - 1]
        return str(Place(max(path.place.turn - before, 1), path.place.round))

    def name(self, path: RequestPath) -> str:
        """Return the place, and the conversation if there are several."""
        place = self.place(path)
        return f"{place} of #{self.conversation[path]}" if self._turns_before[1:] else place

    def applied(self, result: Result) -> Result:
        """Return the result with these names, where the tracker counted the requests in order."""
        names = [self.name(path) for path in self._session.paths if path.arrived]
        by_order = {str(at): name for at, name in enumerate(names, 1)}

        def renamed(text: str) -> str:
            return _BY_ORDER.sub(lambda number: by_order.get(number[0], number[0]), text)

        unjudged = (replace(each, detail=renamed(each.detail)) for each in result.coverage.unjudged)
        coverage = replace(result.coverage, unjudged=tuple(unjudged))
        return replace(result, coverage=coverage, reason=result.reason and renamed(result.reason))

    def _continued(self, path: RequestPath) -> RequestPath | None:
        """Return an earlier request of the same conversation."""
        if turn := next(reversed(path.last.returned), None):
            return self._session.origin[turn]
        if self._session.scenario and path.place != Place(1, 1):
            return next(reversed(self.conversation), None)
        *history, own = (self._by_dialogue.get(e.dialogue) for e in path.last.digest.contexts)
        if own and not own.issued:  # a retry
            return own
        unanswered = (each for each in reversed(history) if each and not each.issued)
        return next(unanswered, None)
