"""The habits of real agents against the scripted model, each with a loss and without."""

import json
from dataclasses import replace

import pytest

from replay.config.scenarios import ScenarioFile, build
from replay.dialects import DIALECTS, read_request
from replay.fake.scripted import ScriptedModel
from replay.model import Exchange, Recording
from tests.support.core import Session, judge, load_contract, scripted_contracts
from tests.support.wires import WIRES, RecordedTurn

LONG = " ".join([*map(str, range(200)), "get_tide", *map(str, range(200, 400))])
NAMES = "chat", "messages", "responses", "gemini"
each_wire = pytest.mark.parametrize("wire", [WIRES[name] for name in NAMES], ids=NAMES)
with_and_without_loss = pytest.mark.parametrize("loses", [False, True], ids=["kept", "lost"])


class Model:
    """The scripted model as `try` starts it, and all that it was sent."""

    def __init__(self, contract=None):
        self.contract = contract and load_contract(contract)
        self.scenario = build("try", ScenarioFile.model_validate({"improvise": {}}), stream=False)
        self._answer, self.exchanges = ScriptedModel(self.scenario, self.contract, "m"), []

    def __call__(self, wire, body):
        at = len(self.exchanges)
        answered = self._answer(Exchange(f"http://127.0.0.1{wire.url.split(wire.host)[1]}", body))
        self.exchanges.append(replace(answered, started=at, ended=at + 0.5))
        return answered

    def result(self, **more):
        facts = {"contract": self.contract.name} if self.contract else {}
        recording = Recording(
            "scripted", facts, tuple(self.exchanges), scenario=self.scenario, **more
        )
        return judge(Session(recording, scripted_contracts(self.contract)))


class Agent:
    def __init__(self, model, wire, prompt="When is high tide?", tool="get_tide", loses=False):
        self.model, self.wire, self.loses = model, wire, loses
        self.history, self.called = wire.user(prompt), []
        self.tools = json.loads(json.dumps(wire.tools).replace("tide", tool))

    def ask(self, history, **parameters):
        """Return the answer as a neutral message and as items of a history, or Nones if refused."""
        body = self.wire.body(history, **{"tools": self.tools} | parameters)
        body = {key: value for key, value in body.items() if value is not None}
        if "input" in body:
            body["include"] = ["reasoning.encrypted_content"]
        exchange = self.model(self.wire, json.dumps(body))
        if not exchange.ok:
            return None, None
        reply = json.loads(exchange.response)
        message = DIALECTS[read_request(exchange).dialect].read_reply(reply).message
        items = reply.get("output") or [
            reply["choices"][0]["message"]
            if "choices" in reply
            else reply["candidates"][0]["content"]
            if "candidates" in reply
            else {"role": "assistant", "content": reply["content"]}
        ]
        return message, items

    def step(self):
        """Play one round. Return whether the model called a tool."""
        message, items = self.ask(self.history)
        if message is None:
            return False
        self.called += [call.name for call in message.calls]
        turn = RecordedTurn(None, None, tuple((call.id, "") for call in message.calls))
        self.history += without_state(items) if self.loses else items
        results = json.dumps(self.wire.results(turn))
        self.history += json.loads(results.replace('"tide"', json.dumps((self.called or [""])[-1])))
        return bool(message.calls)

    def run(self):
        while self.step():
            pass
        return self

    def aside(self, text):
        return self.ask(self.wire.user(text), tools=None)[1]


def without_state(value):
    if isinstance(value, list):
        state = ("thinking", "reasoning")
        return [without_state(e) for e in value if not (e.get("type") in state or e.get("thought"))]
    if isinstance(value, dict):
        keys = value.keys() - {"reasoning_content", "thoughtSignature"}
        return {key: without_state(value[key]) for key in keys}
    return value


def assert_judged(result, loses):
    errors = {each.kind for each in result.findings if each.severity == "error"}
    assert (result.verdict, errors) == (("fail", {"dropped"}) if loses else ("pass", set()))
    assert loses or not result.findings


@each_wire
@with_and_without_loss
def test_the_model_calls_a_reading_tool_in_three_rounds_and_then_answers(wire, loses):
    agent = Agent(model := Model(), wire, loses=loses).run()
    assert_judged(model.result(), loses)
    assert loses or agent.called == ["get_tide"] * 4


@each_wire
@with_and_without_loss
def test_an_app_that_stops_after_one_returned_round_is_judged_on_it(wire, loses):
    agent = Agent(model := Model(), wire, loses=loses)
    agent.step()
    agent.step()
    assert_judged(model.result(), loses)


@each_wire
@pytest.mark.parametrize("tool", ["delete_order", "get_and_delete", "listen", "findOrCreateUser"])
def test_a_tool_that_does_not_say_that_it_only_reads_is_never_called(wire, tool):
    agent = Agent(model := Model(), wire, tool=tool).run()
    result = model.result()
    assert (agent.called, result.verdict) == ([], "inconclusive")
    assert tool in result.reason


@each_wire
@with_and_without_loss
def test_a_router_and_a_title_do_not_shift_the_script(wire, loses):
    agent = Agent(model := Model(), wire, loses=loses)
    agent.aside("Which model should answer this? When is high tide?")
    assert agent.step()
    agent.aside("Give this chat a title.")
    agent.run()
    assert_judged(model.result(), loses)
    assert loses or len(agent.called) == 4


@each_wire
@with_and_without_loss
def test_a_summary_that_is_kept_and_sent_back_is_accepted(wire, loses):
    agent = Agent(model := Model(), wire, loses=loses)
    summary = agent.aside("Summarise the work so far.")
    agent.history = wire.user("Summarise the work so far.") + summary + agent.history
    assert agent.step()
    agent.run()
    assert_judged(model.result(), loses)


@each_wire
@with_and_without_loss
def test_a_reminder_after_the_tool_result_does_not_end_the_tool_turn(wire, loses):
    agent = Agent(model := Model(), wire, loses=loses)
    while agent.step():
        agent.history += wire.user("<reminder>Your to-do list is empty.</reminder>")
    assert_judged(model.result(), loses)
    assert loses or len(agent.called) == 4


@each_wire
@with_and_without_loss
def test_a_sub_agent_plays_its_own_turns(wire, loses):
    parent = Agent(model := Model(), wire)
    parent.step()
    child = Agent(model, wire, "Find the chart.", "read_chart", loses).run()
    parent.run()
    assert_judged(model.result(), loses)
    assert parent.called == ["get_tide"] * 4 and set(child.called) == {"read_chart"}


@each_wire
@with_and_without_loss
@pytest.mark.parametrize("prompt", [LONG, "And at Wick?"], ids=["same", "other"])
def test_interleaved_conversations_keep_their_places(wire, loses, prompt):
    model = Model()
    active = [Agent(model, wire, LONG), Agent(model, wire, prompt, loses=loses)]
    while active:
        active = [each for each in active if each.step()]
    assert_judged(model.result(), loses)
    assert model.result().coverage.conversations == 2


@each_wire
@pytest.mark.parametrize("loses, verdict", [(False, "inconclusive"), (True, "fail")])
def test_a_conversation_that_never_sends_its_result_is_no_pass(wire, loses, verdict):
    Agent(model := Model(), wire, loses=loses).run()
    Agent(model, wire, "And at Wick?").step()
    assert model.result().verdict == verdict


@pytest.mark.parametrize("wire", [WIRES[name] for name in ("chat", "messages", "gemini")])
@with_and_without_loss
def test_a_summary_of_the_round_so_far_may_leave_its_state_out(wire, loses):
    """Responses refuses such a summary, since its calls name their reasoning."""
    agent = Agent(model := Model(), wire, loses=loses)
    agent.step()
    agent.ask(without_state(agent.history) + wire.user("Summarise this."), tools=None)
    agent.run()
    assert_judged(model.result(), loses)


FLATTENED = {
    "in the model's role": lambda wire, call: (
        wire.turn(RecordedTurn(None, None, text=f"Calling tools: {call.name}({call.arguments})"))
        + wire.user("Observation: six")
    ),
    "in the user's role": lambda wire, call: wire.user(f"Call {call.id} returned: six"),
    "in other words": lambda wire, call: (
        wire.turn(RecordedTurn(None, None, text="I looked it up.")) + wire.user("It is at six.")
    ),
    "without the call": lambda wire, call: wire.user("Observation: six"),
}


@each_wire
@pytest.mark.parametrize("form", FLATTENED)
def test_a_round_flattened_to_text_has_lost_its_state(wire, form):
    agent = Agent(model := Model(), wire)
    message, _ = agent.ask(agent.history)
    agent.ask(agent.history + FLATTENED[form](wire, message.calls[0]))
    assert_judged(model.result(), loses=True)


@each_wire
def test_a_round_written_into_one_growing_prompt_has_lost_its_state(wire):
    agent, prompt = Agent(model := Model(), wire), "Use get_tide. When is high tide?"
    while (message := agent.ask(wire.user(prompt))[0]).calls:
        prompt += f"\nAction: {message.calls[0].name}\nObservation: six"
    assert_judged(model.result(), loses=True)
    assert len(model.exchanges) == 4


@each_wire
def test_a_second_question_that_names_the_tool_is_no_flattened_round(wire):
    Agent(model := Model(), wire).run()
    Agent(model, wire, "When is high tide? Use get_tide.").run()
    assert_judged(model.result(), loses=False)


@each_wire
@with_and_without_loss
def test_a_resumed_conversation_is_judged_on_its_earlier_turns(wire, loses):
    agent = Agent(model := Model(), wire).run()
    restart = len(model.exchanges) - 0.25
    stored = without_state(agent.history) if loses else agent.history
    agent.history = stored + wire.user("And tomorrow?")
    agent.run()
    assert_judged(result := model.result(restarts=(restart,)), loses)
    assert {each.fix for each in result.findings} <= {"storage"}


def test_a_contract_for_another_api_than_the_apps_is_no_pass():
    Agent(model := Model("anthropic"), WIRES["chat"]).run()
    result = model.result()
    assert result.verdict == "inconclusive" and "another API" in result.reason


@each_wire
def test_a_resumed_final_answer_without_its_state_is_at_most_a_warning(wire):
    agent = Agent(model := Model(), wire)
    for _ in range(3):
        agent.step()
    agent.loses = True
    agent.step()
    restart = len(model.exchanges) - 0.25
    agent.ask(agent.history + wire.user("And tomorrow?"))
    result = model.result(restarts=(restart,))
    refused = not model.exchanges[-1].ok
    assert result.verdict == ("fail" if refused else "pass")
