"""What the scripted model says to each request. It keeps a place for each conversation.

A real app's tools do real things, so a tool is chosen only if it says that it reads.
"""

import json
import re
import uuid
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import dropwhile, groupby, takewhile

from replay.dialects import (
    answer_schema,
    client_tools,
    demands_of,
    final_answer_tools,
    forced_tool,
)
from replay.fake.schema_values import sample
from replay.model import Answer, Call, Place, Reply, Request, Scenario, Tool
from replay.tracking.fingerprint import digest_of
from replay.tracking.issued_turns import IssuedTurns, Search
from replay.tracking.matching import Policy
from replay.tracking.places import Places
from replay.tracking.turns import Origin, Party

_READS = "get list read search find lookup show view describe glob grep ls"
_SERVICES = "aws browser confluence fs gdrive git github gitlab gmail jira linear mcp notion slack"
"""Names that are put before a tool's verb, as in `github_list_issues`."""
_LISTED = "all dir directory folder"
_DESTROYS = "delete destroy drop erase kill purge remove truncate wipe"
_WRITES = """
abort accept ack acknowledge acquire activate add adjust allocate alter and append apply approve
archive assign attach ban block book bump burn buy cancel change charge claim clean cleanup clear
clone close commit complete confirm consume copy create deactivate decline decrement dedupe
deduplicate del delete deploy dequeue destroy detach disable discard dismiss dispatch download
drain drop edit empty enable enqueue erase eval evict exec execute expire export finish fix flush
follow forward generate grant hide import increment insert install invalidate invite join kill
launch leave lock make mark merge migrate modify move mutate mute new notify nuke or overwrite
patch pause pay pin place pop post provision prune publish purchase purge push put rebuild redeem
refresh refund register reindex reject remove rename renew reorder repair replace reply reserve
reset resolve restart restore resume revert revoke rid rm rollback rotate run sale save schedule
sell send set share shred shuffle shutdown sign start stop store submit subscribe suspend sync take
terminate then toggle transfer trash trigger truncate update upload upsert void wipe withdraw write
"""
_WRITING_FORMS = {prefix + word for word in _WRITES.split() for prefix in ("", "un", "re")}


def choose_call(offered: Iterable[Tool], wanted: Sequence[Call]) -> Call | None:
    """Return a call to the first `wanted` tool on offer, or else to one that only reads."""
    tools = {tool.name: tool for tool in offered}
    for call in wanted:
        if call.name in tools:
            return call if call.arguments else call_to(tools[call.name])
    safe = min(filter(only_reads, tools.values()), key=_risk, default=None)
    return call_to(safe) if safe else None


def call_to(tool: Tool) -> Call:
    """Return a call with arguments made from the tool's schema."""
    arguments = sample({"type": "object"} | tool.parameters)
    return Call("", tool.name, arguments if isinstance(arguments, str) else json.dumps(arguments))


def only_reads(tool: Tool) -> bool:
    """Return whether the tool says that it reads, and nothing about it says otherwise."""
    words = _words(re.sub(r"^mcp__.+?__", "", tool.name))
    if tool.read_only is not None:
        return tool.read_only and set(_DESTROYS.split()).isdisjoint(words)
    phrase = _from_the_verb(tool.name)
    if not (phrase and phrase[0] in _READS.split() and tool.name.isascii()):
        return False
    verb, *rest = phrase
    if verb == "list" and rest and not any(_is_plural(e) or e in _LISTED.split() for e in rest):
        return False  # `list_rotate` does something to a list
    # A plural after the verb is what the tool reads, as in `list_updates`. Elsewhere it's a verb.
    verbs = [*words[: -len(phrase)], *_words(tool.description)[:1]]
    stems = (re.sub("e?s$", end, word) for word in verbs for end in ("", "e"))
    return _WRITING_FORMS.isdisjoint([*words, *stems])


def _from_the_verb(name: str) -> list[str]:
    """Return a name's words from its verb on. That is the first word after any namespace.

    A later word may be a noun, as in `order_shopping_list`, unless it follows a plural alone.
    """
    words = _words(re.split(r"__|[.:/]", name)[-1])
    if len(words) == 2 and (_is_plural(words[0]) or words[1] == "get"):
        return words[1:]
    return list(dropwhile(_SERVICES.split().__contains__, words))


def _is_plural(word: str) -> bool:
    return word.endswith("s") and not word.endswith(("ss", "us", "is"))


def _words(name: str) -> list[str]:
    return [word.lower() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", name)]


def _risk(tool: Tool) -> tuple[bool, bool, bool, int]:
    """Return a sort key. The safest tool is local, begins with its verb, and needs few arguments.

    A search comes after a plain read, since it may walk a whole disk or be paid for.
    """
    words, required = _words(tool.name), tool.parameters.get("required")
    verb_first = tool.read_only or words[0] in _READS.split()
    remote = bool({"web", "url", "http", "internet"} & set(words))
    searches = bool({"search", "find", "glob", "grep"} & set(words))
    return remote, not verb_first, searches, len(required) if isinstance(required, list) else 0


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
        elif step and step.params:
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
            if call := choose_call(tools, [Call("", e.name, "") for e in self._scenario.tools]):
                return replace(answer, content="", calls=(call,))
        if answer.calls and not calls:
            return replace(answer, calls=(), content=answer.content or _UNSCRIPTED.content)
        return replace(answer, calls=calls)

    def _improvised(self, answer: Answer, request: Request, seed: str) -> Answer:
        answer = replace(answer, reasoning=f"{answer.reasoning} This is thought {seed[:8]}.")
        if not answer.calls:
            return answer
        tools, wanted = list(client_tools(request)), self._scenario.wanted_calls
        forced = [tool for tool in tools if tool.name == forced_tool(request)]
        call = choose_call(forced or tools, wanted)
        return (
            replace(answer, calls=(call,)) if call else replace(answer, calls=(), content="Done.")
        )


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
