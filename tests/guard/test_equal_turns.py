"""Two users who share a key get equal answers, and neither may get the other's state."""

import json

import pytest

from replay import Guard, limits
from replay.guard.repair import Repair
from tests.guard.turns import (
    CHAT,
    EVENTS,
    KEY,
    MISSED,
    RESTORED,
    answer,
    issue,
    lose,
    post,
    stream_of,
)
from tests.support.wires import FIRST, WIRES, R, ask, said

ANNS, BOBS = (said(text, ("call_0", "Oban")) for text in (R, "Bob sails at noon, so be exact."))


def passed(guard, wire, items, turn=None, **more):
    """Pass a request and its answer, and return the history that the endpoint got."""
    exchange = ask(wire, items, *filter(None, [turn]), **more)
    request = guard.restore(exchange.url, exchange.request, caller=KEY)
    if turn:
        request.remember(200, exchange.response)
    return json.loads(request.body)[wire.key]


@pytest.mark.parametrize("name", ["chat", "messages", "responses"])
def test_under_an_id_that_is_a_hash_of_the_call_each_gets_their_own_state(name):
    wire = WIRES[name]
    turns = {"High tide?": FIRST, "Low tide?": said(BOBS.reasoning, *FIRST.calls)}
    with Guard() as guard:
        for prompt, turn in turns.items():
            passed(guard, wire, wire.loop(prompt=prompt), turn)
        for prompt, turn in turns.items():
            whole = wire.loop(turn, prompt=prompt)
            assert passed(guard, wire, whole) == whole
            assert passed(guard, wire, wire.loop(turn.bare, prompt=prompt)) == whole


@pytest.mark.parametrize("turn", [ANNS, FIRST])
@pytest.mark.parametrize(
    "written",
    ['{"user": "WHO"}', '{"safety_identifier": "WHO"}', '{"metadata": {"user_id": "WHO"}}'],
)
def test_a_turn_goes_back_only_to_its_end_user(turn, written):
    ann, bob = (json.loads(written.replace("WHO", who)) for who in ("ann", "bob"))
    bobs, lossy = said(BOBS.reasoning, *turn.calls), CHAT.loop(turn.bare)
    with Guard() as guard:
        passed(guard, CHAT, CHAT.loop(), turn, **ann)
        assert passed(guard, CHAT, lossy, **bob) == passed(guard, CHAT, lossy) == lossy
        passed(guard, CHAT, CHAT.loop(), bobs, **bob)
        found = [passed(guard, CHAT, lossy, **each) for each in (ann, bob)]
    assert found == [CHAT.loop(turn), CHAT.loop(bobs)]


def test_a_turn_of_no_named_user_goes_to_no_named_one():
    with Guard() as guard:
        issue(guard)
        assert passed(guard, CHAT, CHAT.loop(FIRST.bare), user="bob") == CHAT.loop(FIRST.bare)


def endings(turn):
    whole = stream_of(CHAT, turn)[1]
    unfinished = whole[: whole.rindex(b"data: {", 0, whole.index(b'"tool_calls"}'))]
    return {
        "the token limit": whole.replace(b'"tool_calls"}', b'"length"}'),
        "a filter": whole.replace(b'"tool_calls"}', b'"content_filter"}'),
        "a stream that stops": unfinished,
        "a stream that stops within an event": unfinished + b'data: {"choi',
        "an error in a stream": unfinished + b'data: {"error": "x"}\n\n',
    }


@pytest.mark.parametrize("ending", endings(BOBS))
@pytest.mark.parametrize("bob_first", [False, True])
@pytest.mark.parametrize("port, expected", [("Oban", MISSED), ("Wick", RESTORED)])
def test_an_answer_that_ended_badly_makes_an_equal_turn_ambiguous(
    http, guarding, serve, ending, bob_first, port, expected
):
    answers = [answer(ANNS), (200, endings(BOBS.but(calls=(("call_0", port),)))[ending], EVENTS)]
    answers = iter(answers[::-1] if bob_first else answers)
    origin = guarding(serve(lambda _: next(answers, (500, ""))).url)
    post(http, origin), post(http, origin)
    assert post(http, origin, ANNS.bare) == expected


@pytest.mark.parametrize("turn, expected", [(ANNS, MISSED), (FIRST, RESTORED)])
def test_an_answer_too_large_to_read_may_equal_any_without_a_random_id(
    http, guarding, serve, monkeypatch, turn, expected
):
    answers = iter([answer(turn), answer(BOBS.but(reasoning="Think. " * 2000))])
    origin = guarding(serve(lambda _: next(answers, (500, ""))).url)
    monkeypatch.setattr(limits, "BODY", 10_000)
    post(http, origin), post(http, origin)
    assert post(http, origin, turn.bare) == expected


def test_so_may_an_answer_on_which_the_guard_failed(monkeypatch):
    with Guard() as guard:
        issue(guard, ANNS)
        monkeypatch.setattr(Repair, "entries", None)
        assert issue(guard, BOBS).failures == ["an answer was not kept (TypeError)"]
        assert lose(guard, BOBS).misses == ("ambiguous",)


@pytest.mark.parametrize("refusal", [(500, "Down."), (200, 'data: {"error": "busy"}\n\n')])
def test_a_refusal_is_no_answer(refusal):
    with Guard() as guard:
        assert not issue(guard, ANNS).remember(*refusal)
        assert lose(guard, ANNS).restored == 1
