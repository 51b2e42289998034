"""The scripted model: it plays a scenario's turns, and refuses what a contract refuses."""

import json
import re
import uuid
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import groupby, takewhile
from urllib.parse import urlsplit

from replay.analysis.tracking.digest import digest_of
from replay.analysis.tracking.issued_turns import IssuedTurns, Search
from replay.analysis.tracking.places import Places
from replay.analysis.tracking.turns import Origin, Party
from replay.contracts import Contract, Violation, violations
from replay.contracts.case import Issue, issues_of
from replay.contracts.violation import MISSING
from replay.dialects import DIALECTS, dialect_at, read_request, written_reply
from replay.dialects.server_store import NotStored, Store
from replay.model import JSON, Answer, Exchange, Place, Request, Scenario

_UNSCRIPTED = Answer("The script has no turn for this request.", "Done.")
_DOUBLED = re.compile(r"(/v\d+(?:(?:alpha|beta)\d*)?)(/v\d+(?:(?:alpha|beta)\d*)?)/")


class ScriptedModel:
    def __init__(self, scenario: Scenario, contract: Contract, model: str) -> None:
        self._scenario, self._contract, self._model = scenario, contract, model
        self._issued_turns = IssuedTurns(closed=True)
        self._places = Places(scenario)
        self._issues: dict[str | None, Issue] = {}
        self._store = Store()
        # Fresh ids for each run, so that rows left in a database by an earlier one can't pass.
        self._seed = uuid.uuid4().hex
        self._turns_left = 10 * len(scenario.steps) + 20

    def __call__(self, incoming: Exchange) -> Exchange:
        path = urlsplit(incoming.url).path.rstrip("/")
        if doubled := _DOUBLED.search(path):
            cure = f"The SDK adds {doubled[2]} itself, so take {doubled[1]} off its base URL"
            return self._error(incoming, 404, f"{path} has the version twice. {cure}")
        request = read_request(incoming)
        if request is None:
            if path.endswith("/models"):
                model = {"id": self._model, "object": "model", "created": 0, "owned_by": "script"}
                return answered(incoming, 200, {"object": "list", "data": [model]})
            if incoming.method == "POST" and (
                kept := self._store.conversations(path, incoming.request)
            ):
                return answered(incoming, 200, kept)
            if dialect_at(incoming.url):
                return self._error(incoming, 400, "invalid request body")
            return self._error(incoming, 404, f"hopreplay's scripted model does not serve {path}")
        return self._answer(incoming, request)

    def _answer(self, incoming: Exchange, request: Request) -> Exchange:
        contract = self._contract.in_dialect(request.dialect)
        whole = request
        if not (violation := self._refused(request, contract)):
            try:
                whole = self._store.whole(request)
            except NotStored as error:
                return self._error(incoming, error.status, str(error))
            violation = self._refused(whole, contract) if request.on_server else None
        if violation and (rule := violation.refusal):
            words = {"id": violation.call_id, "index": violation.index, "field": violation.field}
            words["message"] = _filled(rule.message, words)
            refusal = _filled(rule.error_body or contract.error_body, words)
            return answered(incoming, rule.status, refusal)
        dialect = DIALECTS[request.dialect]
        names = contract.emits if contract.thinks(request) else ()
        turn = self._next_turn(request)
        body = dialect.write_reply(turn, request, names)
        self._remember(request, body)
        self._store.keep(whole, body)
        if turn.native and turn.native.issuer == (contract.name, request.model):
            # The provider knows its own signatures again, however long ago it made them.
            native = written_reply(turn, request, names).message
            self._issues |= issues_of(native, request, contract) if native else {}
        if request.stream:
            return streamed(incoming, dialect.split(body, request))
        return answered(incoming, 200, body)

    def _refused(self, request: Request, contract: Contract) -> Violation | None:
        # A turn that the script wrote without reasoning needs none.
        bare = {
            held.message.index
            for turn, held in self._search(request).returned.items()
            if held.message and not turn.message.state
        }
        for each in violations(request, contract, self._issues):
            if each.refusal and not (each.check in MISSING and each.index in bare):
                return each
        return None

    def _next_turn(self, request: Request) -> Answer:
        """A chain that loops without end runs out of script, and gets a plain answer."""
        self._turns_left -= 1
        place = self._places.of(self._search(request)) if self._turns_left >= 0 else None
        return (self._scenario.written(place, self._seed) if place else None) or _UNSCRIPTED

    def _remember(self, request: Request, body: JSON) -> None:
        reply, search = DIALECTS[request.dialect].read_reply(body), self._search(request)
        if message := reply.message:
            self._issues |= issues_of(message, request, self._contract)
        self._issued_turns.note(search)
        if message and (place := self._places.of(search)):
            origin = Origin(Party(request.model, "", "", self._contract), request.dialect)
            self._places.issued(self._issued_turns.issue(search, reply, message, origin, place))

    def _search(self, request: Request) -> Search:
        return self._issued_turns.search(digest_of(request))

    def _error(self, incoming: Exchange, status: int, message: str) -> Exchange:
        return answered(incoming, status, _filled(self._contract.error_body, {"message": message}))


class EndlessModel(ScriptedModel):
    """For any number of conversations at once: a request's own messages tell its place."""

    def _next_turn(self, request: Request) -> Answer:
        if self._places.of(self._search(request)) is None:
            return _UNSCRIPTED
        spoken = (each.role for each in self._store.whole(request).messages)
        roles = [role for role, _ in groupby(role for role in spoken if role != "system")]
        current = list(takewhile(lambda role: role != "user", reversed(roles)))
        place = Place(max(roles.count("user"), 1), current.count("assistant") + 1)
        return self._scenario.written(place, uuid.uuid4().hex) or _UNSCRIPTED


def answered(incoming: Exchange, status: int, body: JSON) -> Exchange:
    text = json.dumps(body, ensure_ascii=False)
    headers = {"content-type": "application/json"}
    return replace(incoming, status=status, response=text, response_headers=headers)


def streamed(incoming: Exchange, events: Sequence[str]) -> Exchange:
    return replace(
        incoming,
        status=200,
        response="".join(events),
        response_headers={"content-type": "text/event-stream; charset=utf-8"},
        chunks=tuple((len(event.encode()), 0) for event in events),
    )


def _filled(template: JSON, words: Mapping[str, object]) -> JSON:
    if isinstance(template, dict):
        return {key: _filled(value, words) for key, value in template.items()}
    if isinstance(template, list):
        return [_filled(value, words) for value in template]
    for name, word in words.items() if isinstance(template, str) else ():
        template = template.replace(f"{{{name}}}", str(word))
    return template
