"""Where a result may stand: by the contract's way of pairing, and for calls that still run."""

import json
from dataclasses import replace

import pytest

from replay.dialects import DIALECTS, read_request
from replay.fake.scripted import ScriptedModel
from replay.model import Exchange
from tests.support.chains import shipped
from tests.support.core import load_contract, violations
from tests.support.wires import FINAL, FIRST, PARALLEL, SECOND, WIRES, ask, found, judged

GPT, CLAUDE = WIRES["responses"], WIRES["messages"]
QUESTION, TURN, (RESULT,) = GPT.loop(), GPT.turn(FIRST), GPT.results(FIRST)
ASYNC = [TURN[0], TURN[1] | {"async": True}]
HOOK, MEANWHILE = {"role": "developer", "content": "Allowed."}, GPT.user("And the wind?")
NOTICE = {"type": "function_call_output", "name": "tide", "output": "The table is new."}
MISSING, STRAY, UNKNOWN = "missing_result", "stray_result", "unknown_result"
HISTORIES = {
    "in order": ([*TURN, RESULT], [], []),
    "a developer between": ([*TURN, HOOK, RESULT], [], [MISSING, STRAY]),
    "a round between": ([*TURN, HOOK, *GPT.loop(SECOND)[1:], RESULT], [], [MISSING, STRAY]),
    "never answered": ([*TURN, HOOK, *GPT.loop(SECOND)[1:]], [MISSING], [MISSING]),
    "one of two answered": ([*GPT.turn(PARALLEL), RESULT, *MEANWHILE], [MISSING], [MISSING]),
    "another id": ([*TURN, RESULT | {"call_id": "c"}], [UNKNOWN, MISSING], [UNKNOWN, MISSING]),
    "async and running": ([*ASYNC, *MEANWHILE], [], []),
    "async and answered later": ([*ASYNC, *MEANWHILE, *GPT.turn(FINAL), RESULT], [], []),
    "async and answered twice": ([*ASYNC, RESULT, RESULT], [STRAY], [STRAY]),
    "a named output": ([*GPT.turn(FINAL), NOTICE], [], [STRAY]),
    "an empty id": ([*GPT.turn(FINAL), NOTICE | {"call_id": ""}], [STRAY], [STRAY]),
    "no name and no id": ([*GPT.turn(FINAL), NOTICE | {"name": None}], [STRAY], [STRAY]),
    "a result that lost its id": ([*TURN, NOTICE], [MISSING], [UNKNOWN, MISSING]),
}


def broken(exchange, contract):
    every = violations(read_request(exchange), load_contract(contract))
    return [each.check for each in every if each.kind == "pairing" and each.refusal]


@pytest.mark.parametrize("items, by_id, by_position", HISTORIES.values(), ids=HISTORIES)
def test_the_contract_says_where_a_result_may_stand(items, by_id, by_position):
    exchange = ask(GPT, [*QUESTION, *items])
    assert broken(exchange, "openai-responses") == by_id
    assert broken(exchange, "deepseek-responses") == by_position


@pytest.mark.parametrize(
    "contract, status", [("openai-responses", 200), ("deepseek-responses", 400)]
)
def test_the_scripted_model_pairs_as_its_contract_does(contract, status):
    scenario = shipped("tool-loop")
    model = ScriptedModel(scenario, load_contract(contract), "m")
    tools = DIALECTS["responses"].write_tools(scenario)

    def send(items):
        body = GPT.body(items, tools=tools, model="m")
        return model(Exchange("http://127.0.0.1/v1/responses", json.dumps(body)))

    turn = json.loads(send(QUESTION).response)["output"]
    result = RESULT | {"call_id": turn[-1]["call_id"]}
    assert send([*QUESTION, *turn, HOOK]).status == 400
    assert send([*QUESTION, *turn, HOOK, result]).status == status


@pytest.mark.parametrize("host", ["api.openai.com", "gateway.test"])
def test_a_loop_with_a_late_result_passes_with_no_warning(host):
    wire = replace(GPT, host=host)
    later = [*QUESTION, *ASYNC, *MEANWHILE]
    hooked = [*later, *GPT.turn(SECOND), HOOK, *GPT.results(SECOND), RESULT]
    result = judged(ask(wire, QUESTION, ASYNC), ask(wire, later, SECOND), ask(wire, hooked))
    assert (result.verdict, result.findings) == ("pass", ())


def claude_loop(*statuses):
    """The first call gets a result with each status, with a round between each two."""
    (block,) = CLAUDE.results(FIRST)[0]["content"]
    first, second = ({"role": "user", "content": [block | {"status": s}]} for s in statuses)
    second["content"][:0] = CLAUDE.results(SECOND)[0]["content"]
    history = [*CLAUDE.loop(), *CLAUDE.turn(FIRST), first]
    last = ask(CLAUDE, [*history, *CLAUDE.turn(SECOND), second])
    return ask(CLAUDE, CLAUDE.loop(), FIRST), ask(CLAUDE, history, SECOND), last


@pytest.mark.parametrize(
    "statuses, findings",
    [
        (("running", "completed"), []),
        (("running", "running"), []),
        (("completed", "completed"), [("pairing",)]),
    ],
)
def test_only_a_running_call_takes_another_result(statuses, findings):
    assert found(judged(*claude_loop(*statuses)), "kind") == findings


def test_a_bundle_keeps_a_call_open():
    *earlier, last = claude_loop("running", "completed")
    lost = replace(last, request=last.request.replace(json.dumps(SECOND.signature), '""'))
    assert found(judged(*earlier, lost), "kind") == [("emptied",)]
    later = [*QUESTION, ASYNC[1], *MEANWHILE, *GPT.turn(FINAL), RESULT]
    assert "pairing" not in str(found(judged(ask(GPT, QUESTION, ASYNC), ask(GPT, later)), "kind"))
