"""What the scripted model says to each request. It keeps a place for each conversation."""

import json
import uuid
from dataclasses import replace
from itertools import groupby, takewhile

from replay.dialects import answer_schema, client_tools, demands_of, final_answer_tools
from replay.fake.improvising import improvised
from replay.fake.safe_tools import call_to, choose_calls
from replay.fake.schema_values import sample
from replay.model import Answer, Call, Place, Reply, Request, Scenario
from replay.tracking.fingerprint import digest_of
from replay.tracking.issued_turns import IssuedTurns, Search
from replay.tracking.matching import Policy
from replay.tracking.places import Places
from replay.tracking.turns import Origin, Party

_UNSCRIPTED = Answer("The script has no turn for this request.", "Done.")
_MOST_CONVERSATIONS = 50


class Script:
    def __init__(self, scenario: Scenario, *, endless: bool = False) -> None:
        """An `endless` script serves any number of clients, which may bring their own history."""
        self._scenario, self._endless = scenario, endless
        self._turns, self._places = IssuedTurns(policy=Policy.SCENARIO), Places(scenario)
        self._openings_left = _MOST_CONVERSATIONS

    def search(self, request: Request) -> Search:
        return self._turns.search(digest_of(request))

    def place(self, search: Search) -> Place | None:
        """Return where the request stands in the scenario, or None for a side request."""
        return self._places.of(search)

    def round(self, search: Search) -> int:
        """Return the request's round within its user turn, from 1."""
        place = self.place(search)
        return place.round if place else 1

    def answer(self, search: Search, whole: Request, *, hard_rounds: int = 0) -> Answer:
        """Return the next turn. `whole` is the request with what the server holds filled in.

        Its ids and signature are new each time, as a real model's are, so that neither another
        conversation's nor those of an earlier run can pass for them. An improvised script opens
        with `hard_rounds` rounds of the hardest turn. With none, all its turns are plain.
        """
        place, request = self._places.of(search), search.digest.request
        if place and self._endless and not search.returned:
            place = _counted_place(whole)
        if place and not self._goes_on(search):
            place = None
        seed = uuid.uuid4().hex
        if self._scenario.improvises:
            answer = improvised(place, whole, self._scenario.wanted_calls, hard_rounds, seed)
        else:
            step = self._scenario.by_place.get(place) if place else None
            answer = (step and step.answer) or _UNSCRIPTED
            if step and step.params:
                answer = self._as_chosen(answer, request)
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

    def _as_chosen(self, answer: Answer, request: Request) -> Answer:
        """Return a written answer with only such calls as the request's choice of tool allows."""
        demands = demands_of(request)
        allowed = demands.tools.keys() if demands.allowed is None else demands.allowed
        calls = tuple(call for call in answer.calls if call.name in allowed)
        if demands.must_call and not calls:
            tools = [tool for tool in client_tools(request) if tool.name in allowed]
            wanted = [Call("", each.name, "") for each in self._scenario.tools]
            if chosen := choose_calls(tools, wanted, range(1)):
                return replace(answer, content="", calls=tuple(chosen))
        if answer.calls and not calls:
            return replace(answer, calls=(), content=answer.content or _UNSCRIPTED.content)
        return replace(answer, calls=calls)


def _in_asked_form(answer: Answer, request: Request) -> Answer:
    """Return a final answer as JSON or as a call, if the request leaves no other way to give it."""
    if (schema := answer_schema(request)) is not None and not _is_json(answer.content):
        return replace(answer, content=json.dumps(sample({"type": "object"} | schema)))
    calls: list[Call] = [call_to(tool) for tool in final_answer_tools(request)]
    return replace(answer, content="", calls=tuple(calls[:1])) if calls else answer


def _is_json(text: str | None) -> bool:
    return (text or "").lstrip().startswith(("{", "["))


def _counted_place(request: Request) -> Place:
    """Return the place that the roles of a request show, where the script issued none of it."""
    spoken = (each.role for each in request.messages if each.role != "system")
    roles = [role for role, _ in groupby(spoken)]
    current = list(takewhile(lambda role: role != "user", reversed(roles)))
    return Place(max(roles.count("user"), 1), current.count("assistant") + 1)
