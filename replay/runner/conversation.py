"""Plays a scenario as a correct client, which sends back all that the endpoint issued."""

import json
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from itertools import groupby

from replay.config.project import Target
from replay.dialects import DIALECTS, read_reply, read_request, with_step_params, written_reply
from replay.errors import Skipped
from replay.model import (
    JSON,
    Call,
    Exchange,
    Expectation,
    Place,
    Purpose,
    Recording,
    Request,
    Scenario,
    Step,
    ToolResult,
)
from replay.wire import json_text, shapes

Send = Callable[[Exchange], Exchange]
JSON_HEADERS = {"content-type": "application/json"}

_SPARE_ROUNDS = 4
"""How many more rounds of tool calls a real model may make than the scenario writes."""
_OPAQUE = ("signature", "encrypted")


@dataclass(frozen=True)
class _Round:
    """An answer in wire form, and the results of its calls."""

    reply: JSON
    results: Sequence[tuple[Call, str]]


class Conversation:
    def __init__(self, scenario: Scenario, target: Target, send: Send, base: str) -> None:
        self._scenario, self._target, self._send = scenario, target, send
        self._dialect = DIALECTS[target.contract.dialect]
        self._url = self._dialect.route(base, target.model, scenario.stream)
        self._past: list[str | _Round] = []
        self._exchanges: list[Exchange] = []
        self._start = time.monotonic()

    def play(self) -> list[Exchange]:
        if self._scenario.frozen:
            _require_native(self._scenario, self._target)
        for _, steps in groupby(self._scenario.steps, key=lambda step: step.place.turn):
            if not self._turn(list(steps)):
                break
        return self._exchanges

    def _turn(self, steps: list[Step]) -> bool:
        """Play one user turn, and return whether the conversation can go on."""
        self._past.append(steps[0].user or "")
        results = [result for step in steps for result in step.results]
        unused = [*results]
        for number in range(1, len(steps) + _SPARE_ROUNDS + 1):
            place = Place(steps[0].place.turn, number)
            expect = self._scenario.expectation(place)
            needs_script = expect.breaks or self._scenario.frozen
            written = self._scenario.written(place) if needs_script else None
            if expect.breaks:
                self._request(place, expect, "break")
                if written is None:
                    return False
            exchange = self._request(place, Expectation(), "turn")
            reply = read_reply(exchange, self._dialect)
            request = read_request(exchange) if self._scenario.frozen else None
            if reply.message and written and request:
                reply = written_reply(written, request, self._target.contract.emits)
            if reply.message is None:
                return False
            answers = [(call, _result(call, unused, results)) for call in reply.message.calls]
            self._past.append(_Round(reply.body, answers))
            if not answers:
                return True
        return False

    def _request(self, place: Place, damage: Expectation, purpose: Purpose) -> Exchange:
        body = self._dialect.write_request(
            self._scenario, self._target.model, self._history(damage)
        )
        asking = self._target.contract.params_for(self._target.model)
        layers = asking, self._target.entry.params, self._scenario.params
        body = reduce(shapes.merged, layers, body)
        body = with_step_params(body, self._scenario.params_at(place), self._dialect.name)
        outgoing = as_exchange(self._url, body)
        started = time.monotonic() - self._start
        exchange = self._send(outgoing)
        ended = time.monotonic() - self._start
        self._exchanges.append(replace(exchange, started=started, ended=ended, purpose=purpose))
        return exchange

    def _history(self, damage: Expectation) -> list[JSON]:
        """Return the history to send.

        `damage.without` strips every turn of its state, and any other damage is done to the latest
        round.
        """
        reads = self._target.contract.reads
        name = None if damage.without else self._target.entry.sends or next(iter(reads), None)
        history: list[JSON] = []
        for item in self._past:
            if isinstance(item, str):
                history += self._dialect.write_user(item)
                continue
            latest, results = item is self._past[-1], list(item.results)
            if latest and damage.tool_call_id:
                results[0] = replace(results[0][0], id=damage.tool_call_id), results[0][1]
            turn = self._dialect.echo(item.reply, name)
            answers = self._dialect.write_results(results) if results else []
            history += answers + turn if latest and damage.order else turn + answers
        return history


def _require_native(scenario: Scenario, target: Target) -> None:
    """Raise `Skipped` if a frozen turn needs opaque state that this model did not issue."""
    contract = target.contract
    request = Request(contract.dialect, target.model, False, (), parameters={})
    for step in scenario.steps[:-1]:
        if not (answer := scenario.written(step.place)):
            continue
        if answer.native and answer.native.issuer != (contract.name, target.model):
            raise Skipped(
                f"its frozen turns hold state that only {answer.native.model} accepts "
                f"(contract {answer.native.contract}). Take out `history: frozen` to run it here"
            )
        reply = written_reply(answer, request, contract.emits)
        if reply.message is None:
            raise Skipped(f"the `native` answer to request {step.place} is unusable: {reply.error}")
        if not answer.native and any(each.kind in _OPAQUE for each in reply.message.state):
            raise Skipped(
                f"its frozen turns have no `native` form, and under the contract {contract.name} "
                "a turn holds a signature or encrypted state that only the model can issue"
            )


def _result(call: Call, unused: list[ToolResult], written: list[ToolResult]) -> str:
    """Return the next unused result for the call's tool, or else its last result again."""
    for result in unused:
        if result.name == call.name:
            unused.remove(result)
            return result.result
    again = (result.result for result in reversed(written) if result.name == call.name)
    return next(again, "This tool has no result.")


def as_exchange(url: str, body: JSON) -> Exchange:
    text = json_text.escaped(json.dumps(body, ensure_ascii=False))
    return Exchange(url, text, request_headers=JSON_HEADERS)


def controls(
    failed: Exchange, served: Sequence[Exchange], target: Target, send: Send, base: str
) -> tuple[Exchange, ...]:
    """Send a request that should be served and, if it is, the one that got a 500 again.

    The first is the latest of `served`, or else a plain question.
    """
    dialect = DIALECTS[target.contract.dialect]

    def sent(exchange: Exchange) -> Exchange:
        request = read_request(exchange)
        url = dialect.route(base, target.model, bool(request and request.stream))
        answered = send(replace(as_exchange(url, {}), request=exchange.request))
        return replace(answered, hop=failed.hop, purpose="control")

    question = dialect.write_request(Scenario("", ()), target.model, dialect.write_user("Say hi."))
    plain = as_exchange(failed.url, shapes.merged(question, target.entry.params))
    other = sent(served[-1] if served else plain)
    return (other, sent(failed)) if other.ok else (other,)


def with_controls(recording: Recording, target: Target, send: Send, base: str) -> Recording:
    """Add the controls for the last request that the endpoint only ever answered with 500."""
    hop = recording.last_tap
    asked = [each for each in recording.exchanges if each.hop == hop and each.purpose != "proof"]
    served = [each for each in asked if each.ok and read_request(each)]
    bodies = {each.request for each in served}
    failed = [each for each in asked if each.status == 500 and each.request not in bodies]
    if not (failed and read_request(failed[-1])):
        return recording
    added = controls(failed[-1], served, target, send, base)
    return replace(recording, exchanges=recording.exchanges + added)
