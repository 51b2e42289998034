"""Titles, checks and routers beside a conversation, and the requests that only look like them."""

import pytest

from tests.fake.test_habits import (
    Agent,
    Model,
    assert_judged,
    each_wire,
    with_and_without_loss,
)
from tests.support.wires import RecordedTurn


def retold(wire):
    return wire.user("When is high tide?") + wire.turn(
        RecordedTurn(None, None, text="Calling get_tide")
    )


def with_system(wire, history, text):
    """Return a history and the parameters that put a system prompt before it."""
    body = wire.body(history)
    if "contents" in body:
        return history, {"systemInstruction": {"parts": [{"text": text}]}}
    if wire.url.endswith("/messages"):
        return history, {"system": text}
    return [{"role": "system", "content": text}, *history], {}


@each_wire
@with_and_without_loss
def test_a_title_that_retells_a_returned_round_is_no_loss(wire, loses):
    agent = Agent(model := Model(), wire)
    agent.step()
    agent.loses = loses
    agent.step()
    agent.ask(retold(wire) + wire.user("Give this chat a title."), tools=None)
    agent.run()
    assert_judged(model.result(), loses)


@each_wire
@with_and_without_loss
def test_a_check_of_a_call_before_it_runs_is_no_loss(wire, loses):
    agent = Agent(model := Model(), wire, loses=loses)
    agent.step()
    history, system = with_system(
        wire, retold(wire) + wire.user("Is it safe?"), "You review calls."
    )
    agent.ask(history, tools=None, **system)
    agent.run()
    assert_judged(model.result(), loses)


@each_wire
@with_and_without_loss
def test_a_last_answer_forced_by_taking_the_tools_away_is_judged(wire, loses):
    agent = Agent(model := Model(), wire, loses=loses)
    agent.step()
    agent.ask(agent.history + wire.user("No steps are left. Answer now."), tools=None)
    assert_judged(model.result(), loses)


@each_wire
def test_a_question_about_who_speaks_next_does_not_shift_the_script(wire):
    agent = Agent(model := Model(), wire)
    for _ in range(3):
        agent.step()
        history, system = with_system(
            wire, agent.history + wire.user("Who is next?"), "You decide."
        )
        assert not agent.ask(history, tools=None, **system)[0].calls
    agent.run()
    assert_judged(model.result(), loses=False)
    assert agent.called == ["get_tide"] * 4


def forcing(wire, name):
    """Return the parameters that demand a call to one tool."""
    body = wire.body([])
    if "contents" in body:
        config = {"mode": "ANY", "allowedFunctionNames": [name]}
        return {"toolConfig": {"functionCallingConfig": config}}
    if wire.url.endswith("/messages"):
        return {"tool_choice": {"type": "tool", "name": name}, "thinking": None}
    if "input" in body:
        return {"tool_choice": {"type": "function", "name": name}}
    named = {"type": "function", "function": {"name": name}}
    return {"tool_choice": named, "thinking": {"type": "disabled"}}


@each_wire
@with_and_without_loss
def test_a_router_that_takes_its_answer_as_a_forced_call_owes_no_result(wire, loses):
    router = Agent(model := Model(), wire, "Who should answer?", "get_route")
    assert router.ask(router.history, **forcing(wire, "get_route"))[0].calls
    Agent(model, wire, loses=loses).run()
    assert_judged(model.result(), loses)


@each_wire
def test_a_forced_call_alone_is_no_pass(wire):
    router = Agent(model := Model(), wire)
    router.ask(router.history, **forcing(wire, "get_tide"))
    assert model.result().verdict == "inconclusive"


@each_wire
@pytest.mark.parametrize("forced, called", [("search_log", ["search_log"]), ("delete_order", [])])
def test_a_forced_tool_is_the_only_choice_and_is_called_only_if_it_reads(wire, forced, called):
    agent = Agent(model := Model(), wire)
    agent.tools += Agent(model, wire, tool=forced).tools
    message, _ = agent.ask(agent.history, **forcing(wire, forced))
    assert [call.name for call in message.calls] == called
