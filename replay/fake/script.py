"""What the scripted model says to each request. It keeps a place for each conversation."""

import json
import uuid
from dataclasses import replace
from itertools import groupby, takewhile

from replay.analysis.tracking.digest import digest_of
from replay.analysis.tracking.issued_turns import IssuedTurns, Search
from replay.analysis.tracking.places import Places
from replay.analysis.tracking.turns import Origin, Party
from replay.dialects import portable
from replay.fake.schema_values import sample
from replay.fake.tool_choice import call_to, choose_call
from replay.model import Answer, Call, Place, Reply, Request, Scenario

_UNSCRIPTED = Answer("The script has no turn for this request.", "Done.")
_MOST_CONVERSATIONS = 50


class Script:
    def __init__(self, scenario: Scenario, *, endless: bool = False) -> None:
        """An `endless` script serves any number of clients, which may bring their own history."""
        self._scenario, self._endless = scenario, endless
        self._turns, self._places = IssuedTurns(closed=True), Places(scenario)
        self._openings_left = _MOST_CONVERSATIONS

    def search(self, request: Request) -> Search:
        return self._turns.search(digest_of(request))

    def round(self, search: Search) -> int:
        """Return the request's round within its user turn, from 1."""
        place = self._places.of(search)
        return place.round if place else 1

    def answer(self, search: Search, whole: Request, *, rounds: int = 1) -> Answer:
        """Return the next turn. `whole` is the request with what the server holds filled in.

        Its ids and signature are new each time, as a real model's are, so that neither another
        conversation's nor those of an earlier run can pass for them. An improvised script calls a
        tool in at least as many `rounds`.
        """
        place, request = self._places.of(search), search.digest.request
        if place and self._endless and not search.returned:
            place = _counted_place(whole)
        if place and self._scenario.improvises and place.turn == 1 and place.round <= rounds:
            place = Place(1, 1)
        step = self._scenario.by_place.get(place) if place and self._goes_on(search) else None
        answer = (step and step.answer) or _UNSCRIPTED
        seed = uuid.uuid4().hex
        if self._scenario.improvises:
            answer = self._improvised(answer, request, seed)
        return (answer if answer.calls else _in_asked_form(answer, request)).issued(seed)

    def remember(self, search: Search, reply: Reply, issuer: Party) -> bool:
        """Keep the answer to a request. Return False for a side request, whose answer is not."""
        if not (reply.message and (place := self._places.of(search))):
            return False
        self._turns.note(search)
        origin = Origin(issuer, search.digest.request.dialect)
        self._places.issued(self._turns.issue(search, reply, reply.message, origin, place))
        return True

    def _goes_on(self, search: Search) -> bool:
        """Return False after too many new conversations, so that an app in a loop ends."""
        self._openings_left -= not (search.returned or self._endless)
        return bool(search.returned) or self._openings_left >= 0

    def _improvised(self, answer: Answer, request: Request, seed: str) -> Answer:
        answer = replace(answer, reasoning=f"{answer.reasoning} This is thought {seed[:8]}.")
        if not answer.calls:
            return answer
        tools, wanted = list(portable.tools(request)), self._scenario.wanted_calls
        forced = [tool for tool in tools if tool.name == portable.forced_tool(request)]
        call = choose_call(forced or tools, wanted)
        return (
            replace(answer, calls=(call,)) if call else replace(answer, calls=(), content="Done.")
        )


def _in_asked_form(answer: Answer, request: Request) -> Answer:
    """Return a final answer as JSON or as a call, if the request leaves no other way to give it."""
    if (schema := portable.answer_schema(request)) is not None and not _is_json(answer.content):
        return replace(answer, content=json.dumps(sample({"type": "object"} | schema)))
    calls: list[Call] = [call_to(tool) for tool in portable.final_answer_tools(request)]
    return replace(answer, content="", calls=tuple(calls[:1])) if calls else answer


def _is_json(text: str | None) -> bool:
    return (text or "").lstrip().startswith(("{", "["))


def _counted_place(request: Request) -> Place:
    """Return the place that the roles of a request show, where the script issued none of it."""
    spoken = (each.role for each in request.messages if each.role != "system")
    roles = [role for role, _ in groupby(spoken)]
    current = list(takewhile(lambda role: role != "user", reversed(roles)))
    return Place(max(roles.count("user"), 1), current.count("assistant") + 1)
