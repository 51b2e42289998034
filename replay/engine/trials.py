"""Sends each turn of a scenario through each of a server's routes, at each chunk size."""

import json
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from itertools import count
from typing import NamedTuple

from replay.analysis import Session
from replay.analysis import scripted_turn as keys
from replay.analysis.scripted_turn import ONE_DELTA, UNSTREAMED, judge_scripted_turn
from replay.contracts import Contract
from replay.dialects import ALL_KEYS, CHAT, DIALECTS, Dialect, read_reply
from replay.engine.scripted import Generated, ScriptedEngine, Unwritable, holds, is_written, paired
from replay.model import JSON, Call, Exchange, Finding, Proof, Recording, Reply, Scenario, Step
from replay.model.recording import CALLS, RESULTS
from replay.wire import json_text, shapes

ROUTES = (CHAT.name, "responses", "messages")
"""The dialects that a server may have. It builds the others on the first."""
CHUNKS = (UNSTREAMED, "1", "2", "3", "5", ONE_DELTA)
_CONSTRAINTS = (*CHAT.layout.tool_choice, *CHAT.layout.json_mode)
_SPARE_TOKENS = 256
_ID = re.compile(r'(id|signature)": "[^"]*"')


class Attempt(NamedTuple):
    """One turn on one route at one chunk size."""

    recording: Recording
    finding: Finding | None


@dataclass
class Played:
    """What became of a scenario's turns."""

    scenario: Scenario
    attempts: list[Attempt] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)
    """Why each turn that was not tried was left out."""
    requests: int = 0
    without_reasoning: bool = False
    """Whether the template left out the reasoning of a turn, so that none was expected."""


@dataclass(frozen=True)
class _Turn:
    step: Step
    generated: Generated
    following: Step | None
    reference: str
    """The next prompt, as the template makes it of the scenario's own history."""


class _Returned(NamedTuple):
    exchange: Exchange
    proofs: tuple[Proof, ...]
    prompt_end: str


@dataclass(frozen=True)
class Server:
    """A running server with a scripted engine."""

    engine: ScriptedEngine
    send: Callable[[Exchange], Exchange]
    contract: Contract
    entry: str
    provenance: dict[str, JSON]

    def routes(self) -> list[Dialect]:
        """Return the dialects that it serves."""
        urls = {DIALECTS[name]: DIALECTS[name].route(self.engine.url, "", False) for name in ROUTES}
        return [each for each, url in urls.items() if self.post(url, {}).status not in (404, 405)]

    def post(self, url: str, body: JSON) -> Exchange:
        text = json_text.escaped(json.dumps(body, ensure_ascii=False))
        return self.send(Exchange(url, text, request_headers={"content-type": "application/json"}))


def play(server: Server, scenario: Scenario, routes: list[Dialect]) -> Played:
    """Try the scenario's turns, up to the first that the template can't write."""
    played, turns = Played(scenario), []
    written = [step for step in scenario.steps if step.answer]
    try:
        for step, following in zip(written, [*scenario.steps[1:], None], strict=False):
            turns.append(_derived(server.engine, scenario, step, following))
    except Unwritable as error:
        played.left_out = [str(error)] * (len(written) - len(turns))
    played.without_reasoning = any(
        each.step.answer and each.step.answer.reasoning != each.generated.answer.reasoning
        for each in turns
    )
    named = set(scenario.params).union(*(step.params for step in scenario.steps))
    own = named - set(ALL_KEYS.token_limit)
    for dialect in routes:
        if not own or scenario.params_for or dialect is CHAT:  # or its parameters are Chat's
            _Route(server, played, dialect).play(turns)
    return played


def _derived(engine: ScriptedEngine, scenario: Scenario, step: Step, then: Step | None) -> _Turn:
    assert step.answer
    request = engine.request_at(scenario, step.place)
    if any(shapes.at(request, key) not in (None, "auto") for key in _CONSTRAINTS):
        raise Unwritable("the scripted engine ignores the grammar that the request asks for")
    generated = engine.derive(request, step.answer)
    try:
        reference = engine.prompt_for(engine.request_at(scenario, then.place)) if then else ""
    except Unwritable:  # each route will show that refusal as a finding
        reference = ""
    return _Turn(step, generated, then, reference)


class _Route:
    """Plays one scenario on one route."""

    def __init__(self, server: Server, played: Played, dialect: Dialect) -> None:
        self._server, self._played, self._dialect = server, played, dialect
        self._scenario = played.scenario
        self._returned: dict[str, _Returned] = {}
        """What came of sending each form of a turn back. Most chunk sizes give the same form."""
        self._moments = count()

    def play(self, turns: list[_Turn]) -> None:
        """Each turn goes on from the first exact answer to the one before, so faults stay apart."""
        history = self._dialect.write_user(self._scenario.steps[0].user or "")
        for number, turn in enumerate(turns, 1):
            continued = [self._attempt(turn, history, chunk) for chunk in CHUNKS]
            if not (history := next(filter(None, continued), [])):
                why = f"no answer before it on the {self._dialect.name} route was exact"
                self._played.left_out += [why] * (len(turns) - number)
                return

    def _attempt(self, turn: _Turn, history: list[JSON], chunk: str) -> list[JSON] | None:
        """Try the turn, and return the next request's history if the answer was exact."""
        generated, server = turn.generated, self._server
        server.engine.script(generated.ids, int(chunk) if chunk.isdigit() else 0)
        exchange = self._send(turn.step, history, stream=chunk != UNSTREAMED)
        facts = {keys.TURN: str(turn.step.place), keys.CHUNK: chunk, keys.GENERATED: generated.text}
        cut = self._limit(turn.step) <= len(generated.ids)
        recording = Recording(
            "scripted-engine",
            server.provenance | facts | ({keys.CUT: True} if cut else {}),
            (exchange,),
            scenario=replace(self._scenario, stream=chunk != UNSTREAMED),
            entry=server.entry,
            direct=True,
        )
        attempt, longer = self._judged(recording), None
        if not (attempt.finding or cut) and turn.following:
            reply = read_reply(exchange, self._dialect)
            longer = [*history, *self._sent_back(reply, turn.following)]
            form = _ID.sub("", json.dumps(longer))
            if form not in self._returned:
                self._returned[form] = self._next_prompt(turn, reply, longer)
            later, proofs, end = self._returned[form]
            if not (later.ok and all(each.reached for each in proofs)):
                moment = exchange.ended + 0.5
                exchanges = exchange, replace(later, started=moment, ended=moment)
                facts = recording.provenance | {keys.NEXT_PROMPT: end}
                recording = replace(recording, exchanges=exchanges, provenance=facts)
                attempt = self._judged(replace(recording, proofs=proofs, proof="engine"))
        self._played.attempts.append(attempt)
        return longer

    def _judged(self, recording: Recording) -> Attempt:
        session = Session(recording, self._server.contract.in_dialect(self._dialect.name))
        return Attempt(recording, next(iter(judge_scripted_turn(session).findings), None))

    def _send(self, step: Step, history: list[JSON], *, stream: bool) -> Exchange:
        dialect, engine = self._dialect, self._server.engine
        scenario = replace(self._scenario.in_dialect(dialect.name), stream=stream)
        given = scenario.params | scenario.params_at(step.place)
        params = {key: given[key] for key in given if key not in ALL_KEYS.token_limit}
        body = dialect.write_request(scenario, engine.model, history) | params
        body[dialect.layout.token_limit[0]] = self._limit(step)
        self._played.requests += 1
        moment = float(next(self._moments))
        exchange = self._server.post(dialect.route(engine.url, engine.model, stream), body)
        return replace(exchange, started=moment, ended=moment, chunks=())

    def _limit(self, step: Step) -> int:
        """Return the step's own limit on tokens, or else one that just leaves room for its answer.

        A dialect's usual limit may be more than a small context holds.
        """
        given = self._scenario.params | step.params
        limits = (given[key] for key in ALL_KEYS.token_limit if isinstance(given.get(key), int))
        return next(limits, _SPARE_TOKENS + len(repr(step.answer).encode()))

    def _sent_back(self, reply: Reply, following: Step) -> list[JSON]:
        """Return the answer as history, and then what the next request adds."""
        assert reply.message
        dialect, contract = self._dialect, self._server.contract.in_dialect(self._dialect.name)
        turn = dialect.echo(reply.body, contract.reads[0])
        if following.user is not None:
            return [*turn, *dialect.write_user(following.user)]
        return [*turn, *dialect.write_results(paired(reply.message.calls, following))]

    def _next_prompt(self, turn: _Turn, reply: Reply, history: list[JSON]) -> _Returned:
        """Send the turn back, and see what reaches the prompt."""
        assert turn.following and reply.message
        engine = self._server.engine
        engine.script(engine.short_answer, 0)
        later = self._send(turn.following, history, stream=False)
        if (prompt := engine.prompt()) is None:
            return _Returned(later, (), "")
        end = _from_the_input(prompt, turn.step)
        parts = _reached(turn, reply.message.calls, end)
        return _Returned(later, tuple(Proof(str(turn.step.place), *each) for each in parts), end)


def _from_the_input(prompt: str, step: Step) -> str:
    """Return what follows the question or the result that `step` answers, if that is there."""
    text = (step.results[-1].result if step.results else step.user or "").strip()
    return prompt.partition(text)[2] if text and text in prompt else prompt


def _reached(
    turn: _Turn, calls: tuple[Call, ...], end: str
) -> Iterator[tuple[tuple[str, ...], bool]]:
    """Yield each part of the turn, and whether the `end` of the next prompt has it.

    The template decides whether reasoning is kept, and how the whole is written.
    """
    assert turn.following
    answer, whole = turn.generated.answer, "".join(turn.generated.text.split())
    arguments = [shapes.unpacked(call.arguments) for call in calls]
    yield (
        CALLS,
        all(call.name in end for call in calls) and all(is_written(e, end) for e in arguments),
    )
    yield RESULTS, all(_has_result(end, each.result) for each in turn.following.results)
    yield keys.CONTENT, holds(end, answer.content or "")
    if holds(turn.reference, answer.reasoning or ""):
        yield keys.REASONING, holds(end, answer.reasoning or "")
    as_scripted = repr(arguments) == repr([shapes.unpacked(e.arguments) for e in answer.calls])
    has_ids = any(call.id in whole for call in answer.calls)  # the server gives ids of its own
    if as_scripted and not has_ids and whole in "".join(turn.reference.split()):
        yield keys.WHOLE_TURN, whole in "".join(end.split())


def _has_result(prompt: str, result: str) -> bool:
    """A server may parse a result that is JSON, and write it anew."""
    return holds(prompt, result) or is_written(shapes.unpacked(result), prompt)
