"""Requests without tools that quote a conversation: which of them go on with it."""

from tests.analysis.wires import RecordedTurn
from tests.fake.test_habits import (
    Agent,
    Model,
    assert_judged,
    each_wire,
    with_and_without_loss,
)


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
    assert agent.called == ["get_tide"] * 2
