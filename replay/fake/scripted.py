"""The scripted model: it plays a scenario's turns, and refuses what a contract refuses."""

import re
import uuid
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from urllib.parse import urlsplit

from replay.config.contracts import scripted_contracts
from replay.contracts import Contract, Violation, violations
from replay.contracts.case import MISSING, Issue, issues_of
from replay.contracts.scripted import ScriptedContracts
from replay.dialects import (
    DEFAULT_DIALECT,
    DIALECTS,
    NotStored,
    Store,
    dialect_at,
    error_body,
    read_request,
    server_tools,
    side_answer,
    written_reply,
)
from replay.fake.player import answered, streamed
from replay.fake.script import Script
from replay.model import JSON, Answer, Exchange, Request, Scenario, Usage
from replay.tracking.issued_turns import Search
from replay.tracking.turns import Party

_DOUBLED = re.compile(r"(/v\d+(?:(?:alpha|beta)\d*)?)(/v\d+(?:(?:alpha|beta)\d*)?)/")
_SUMMARY = Usage(completion=100)


class ScriptedModel:
    def __init__(
        self,
        scenario: Scenario,
        contract: Contract | ScriptedContracts | None,
        model: str,
        *,
        endless: bool = False,
    ) -> None:
        """Without a `contract`, each request's dialect and model name choose one."""
        self._script, self._model = Script(scenario, endless=endless), model
        if not isinstance(contract, ScriptedContracts):
            contract = scripted_contracts(contract, improvised=scenario.improvises)
        self._contracts = contract
        self._issues: dict[str, dict[str | None, Issue]] = defaultdict(dict)
        """By contract, since one provider does not know another's signatures."""
        self._store = Store()

    def __call__(self, incoming: Exchange) -> Exchange:
        path = urlsplit(incoming.url).path.rstrip("/")
        if doubled := _DOUBLED.search(path):
            cure = f"The SDK adds {doubled[2]} itself, so take {doubled[1]} off its base URL"
            return self._error(incoming, 404, f"{path} has the version twice. {cure}")
        request = read_request(incoming)
        if request is None:
            if side := side_answer(incoming, self._model):
                return answered(incoming, *side)
            if incoming.method == "POST" and (
                kept := self._store.conversations(path, incoming.request)
            ):
                return answered(incoming, 200, kept)
            if dialect_at(incoming.url):
                return self._error(incoming, 400, "invalid request body")
            return self._error(incoming, 404, f"hopreplay's scripted model does not serve {path}")
        return self._answer(incoming, request)

    def _answer(self, incoming: Exchange, request: Request) -> Exchange:
        contract, search = self._contracts.of(request, incoming.url), self._script.search(request)
        whole = request
        if not (violation := self._refused(search, contract)):
            try:
                whole = self._store.whole(request)
            except NotStored as error:
                return self._error(incoming, error.status, str(error))
            if request.on_server:
                violation = self._refused(self._script.search(whole), contract)
        if violation and (rule := violation.refusal):
            words = {"id": violation.call_id, "index": violation.index, "field": violation.field}
            words["message"] = _filled(rule.message, words)
            refusal = _filled(rule.error_body or contract.error_body, words)
            return answered(incoming, rule.status, refusal)
        dialect = DIALECTS[request.dialect]
        likely = self._contracts.likely(request, incoming.url)
        played = likely[(self._script.round(search) - 1) % len(likely)]
        names = played.emits if played.thinks(request) else ()
        if request.compacts:
            turn = Answer(usage=_SUMMARY).issued(uuid.uuid4().hex)
        else:
            turn = self._script.answer(search, whole, hard_rounds=len(likely))
        hosted = server_tools(whole)
        turn = replace(turn, calls=tuple(call for call in turn.calls if call.name not in hosted))
        if dialect.redacted_field and dialect.redacted_field not in played.reads:
            turn = replace(turn, several_blocks=False)
        body = dialect.write_reply(turn, whole, names)
        self._remember(search, whole, body, contract)
        self._store.keep(whole, body)
        if turn.native and turn.native.issuer == (contract.name, request.model):
            # The provider knows its own signatures again, however long ago it made them.
            native = written_reply(turn, request, names).message
            self._issues[contract.name] |= issues_of(native, request, contract) if native else {}
        if request.stream:
            return streamed(incoming, dialect.split(body, request))
        return answered(incoming, 200, body)

    def _refused(self, search: Search, contract: Contract) -> Violation | None:
        # A turn that the script wrote without reasoning needs none.
        bare = {
            held.message.index
            for turn, held in search.returned.items()
            if held.message and not turn.message.state
        }
        for each in violations(search.digest.request, contract, self._issues[contract.name]):
            if each.refusal and not (each.check in MISSING and each.index in bare):
                return each
        return None

    def _remember(self, search: Search, whole: Request, body: JSON, contract: Contract) -> None:
        reply = DIALECTS[whole.dialect].read_reply(body)
        placed = self._script.remember(search, reply, Party(whole.model, "", "", contract))
        issues = issues_of(reply.message, whole, contract) if reply.message else {}
        for text, issue in issues.items():
            # An app may keep a title or a summary anywhere, so those are bound to nothing.
            self._issues[contract.name][text] = issue if placed else issue._replace(binding=None)

    def _error(self, incoming: Exchange, status: int, message: str) -> Exchange:
        dialect = dialect_at(incoming.url)
        named = self._contracts.named_for(dialect.name if dialect else DEFAULT_DIALECT)
        body = _filled(named.error_body, {"message": message}) if named else None
        return answered(incoming, status, body or error_body(status, message))


def _filled(template: JSON, words: Mapping[str, object]) -> JSON:
    if isinstance(template, dict):
        return {key: _filled(value, words) for key, value in template.items()}
    if isinstance(template, list):
        return [_filled(value, words) for value in template]
    for name, word in words.items() if isinstance(template, str) else ():
        template = template.replace(f"{{{name}}}", str(word))
    return template
