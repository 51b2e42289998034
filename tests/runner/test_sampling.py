"""Baselines of a model that answers differently each time."""

import json

import pytest

from tests.support.live import chain, direct, refusal
from tests.support.sampled import CONTRACTS, habits

CHOICES = [{}, {"words": "Let me look."}, {"calls": 2}, {"rounds": 2}, {"rounds": 3, "calls": 2}]
LATER_TURN = "  - user: And tomorrow?\n  - assistant: {reasoning: Hm., content: The same.}\n"


@pytest.fixture
def playing(loop, serve):
    """Return a function that sets the model of each coming conversation. The last one stays."""
    coming = []
    now = []

    def answer(received):
        if received.method != "POST":
            return 404, {}
        history = received.body.get("messages") or received.body["input"]
        if not any(each.get("role", "assistant") == "assistant" for each in history):
            now[:] = [coming.pop(0) if coming[1:] else coming[0]]
        return now[0](received)

    url = serve(answer).url

    def play(*models, dialect="chat"):
        coming[:] = models
        api = direct(url, contract=CONTRACTS[dialect])
        loop.entries(api=api, app=chain(loop, _UNTIL_ANSWERED, upstream="api"))

    return play


_UNTIL_ANSWERED = "ask()\nwhile history[-1]['role'] == 'tool': ask()"


def run(loop, *more, entry="api"):
    return loop.call("run", "--live", "-e", entry, "--json", *more)


@pytest.mark.parametrize("dialect", CONTRACTS)
@pytest.mark.parametrize("accepted", [CHOICES[0], CHOICES[-1] | CHOICES[1]])
def test_a_models_choices_are_no_drift(loop, playing, dialect, accepted):
    path = "scenarios/loop.yaml"
    loop.write(path, loop.files("scenarios/*")[path].decode() + LATER_TURN)
    playing(habits(**accepted), dialect=dialect)
    assert (run(loop).code, loop.call("accept").code) == (0, 0)
    playing(*(habits(**each) for each in CHOICES), dialect=dialect)
    (result,) = run(loop, "--repeat", "5").results
    assert (result["samples"], result["drift"]) == (["pass"] * 5, [])
    assert [loop.call(*each).code for each in (["diff"], ["run", "-e", "api"])] == [0, 0]


def test_they_are_no_drift_through_a_chain(loop, playing):
    playing(habits())
    assert (run(loop, entry="app").code, loop.call("accept").code) == (0, 0)
    playing(habits(words="Wait.", calls=2, rounds=2))
    assert run(loop, entry="app").code == 0


@pytest.mark.parametrize("choice", [{}, {"calls": 2, "rounds": 2}])
@pytest.mark.parametrize(
    ("change", "path"),
    [
        ({"field": "reasoning"}, "answer[1.1].fields"),
        ({"thought": ""}, "answer[1.1].reasoning_content"),
        ({"last": ""}, "answer[1.2].reasoning_content"),
        ({"words": "</think>Let me look."}, "findings"),
        ({"rounds": 0}, "answer[1.1].calls"),
    ],
)
def test_a_change_of_the_server_is_drift_whatever_the_model_chooses(
    loop, playing, choice, change, path
):
    playing(habits())
    assert (run(loop).code, loop.call("accept").code) == (0, 0)
    playing(habits(**choice | change))
    later = run(loop)
    drift = later.results[0]["drift"]
    assert (later.code, {each["cause"] for each in drift}) == (1, {"endpoint"})
    assert path in [each["path"] for each in drift]


def test_a_refusal_after_an_extra_round_is_drift(loop, playing):
    playing(habits())
    assert (run(loop).code, loop.call("accept").code) == (0, 0)
    twice = habits(rounds=2)
    playing(lambda each: (refusal(400) if each.body["messages"][4:] else twice)(each))
    first = run(loop).results[0]["drift"][0]
    assert (first["path"], first["before"], first["after"]) == ("answer[1.2].status", 200, 400)


def test_what_the_accepted_samples_differed_in_is_no_drift(loop, playing):
    playing(habits(), habits(last=""), habits())
    assert (run(loop, "--repeat", "3").code, loop.call("accept").code) == (0, 0)
    playing(habits(last="", rounds=2), habits())
    assert run(loop, "--repeat", "2").code == 0
    playing(habits(field="reasoning"))
    assert run(loop).results[0]["drift"]


@pytest.mark.parametrize("fault", [{"words": "</think>"}, {"last": ""}], ids=["fail", "drift"])
def test_every_report_says_how_many_samples_had_the_fault(loop, playing, fault):
    playing(habits())
    assert (run(loop).code, loop.call("accept").code) == (0, 0)
    models = [habits(), habits(**fault), habits(), habits(**fault), habits()]
    playing(*models)
    flags = ["--junit", "out.xml", "--markdown", "out.md", "--html", "out.html"]
    shown = loop.call("run", "--live", "-e", "api", "--repeat", "5", *flags)
    reports = [shown.out.encode(), *loop.files("out.*").values()]
    assert (shown.code, [b"2 of 5" in each for each in reports]) == (1, [True] * 4)
    playing(*models)
    assert json.loads(run(loop, "--repeat", "5").out)["results"][0]["intermittent"] == "2 of 5"
