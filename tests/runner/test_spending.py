"""Tokens in `run`: its line of cost, budgets, and samples."""

import pytest

from tests.support.live import chain, direct, in_turn, model, refusal


def counting(reasoning, completion=100, prompt=500):
    def answer(received):
        status, body = model()(received)
        usage = {"prompt_tokens": prompt, "completion_tokens": completion}
        usage["completion_tokens_details"] = {"reasoning_tokens": reasoning}
        return status, body | {"usage": usage}

    return answer


def plays(*reasoning):
    """Two requests a play, each with this many reasoning tokens."""
    return in_turn(*(counting(each) for each in reasoning for _ in range(2)))


def budget(loop, text):
    loop.edit("scenarios/loop.yaml", "stream: false", f"stream: false\nbudget: {text}")


def test_counts_are_reported_and_leave_the_baseline_alone(loop, serve):
    loop.entries(api=direct(serve(plays(20, 70)).url))
    line = "cost of m: 1,000 prompt, 200 completion, 40 reasoning tokens; 20% of completion"
    assert line in loop.call("run", "--live").out
    loop.call("accept")
    baseline = loop.files("*.baseline.yaml")
    run = loop.call("run", "--live", "--json")
    assert (run.code, run.results[0]["cost"]["models"][0]["reasoning_tokens"]["total"]) == (0, 140)
    loop.call("accept")
    assert loop.files("*.baseline.yaml") == baseline != {}


@pytest.mark.parametrize("entry", ["api", "app"])
def test_a_script_has_no_cost_and_says_that_it_checks_no_budget(loop, entry):
    if entry == "api":
        pytest.importorskip("deepseek_recipe")
    budget(loop, "{total_tokens: 1}")
    loop.entries(api=direct("http://127.0.0.1:1"), app=chain(loop, upstream="api"))
    [result] = loop.call("run", "-e", entry, "--json").results
    found = [(each["kind"], each["severity"]) for each in result["findings"]]
    assert (result["verdict"], result["cost"], found) == ("pass", None, [("budget", "warning")])
    out = loop.call("run", "-e", entry).out
    assert ("not checked" in out, "cost of" in out) == (True, False)


@pytest.mark.parametrize(
    ("limit", "answers", "verdict"),
    [
        ("reasoning_tokens: 40", [counting(20)], "pass"),
        ("reasoning_tokens: 39", [counting(20)], "fail"),
        ("reasoning_tokens: 0", [counting(20)], "fail"),
        ("completion_tokens: 200", [counting(20)], "pass"),
        ("completion_tokens: 199", [counting(20)], "fail"),
        ("total_tokens: 1200", [counting(20)], "pass"),
        ("total_tokens: 1199", [counting(20)], "fail"),
        ("reasoning_tokens: 200", [counting(None)], "pass"),
        ("reasoning_tokens: 199", [counting(None)], "inconclusive"),
        ("reasoning_tokens: 199", [counting(0)], "inconclusive"),
        ("total_tokens: 9999", [counting(0, 0, 0)], "inconclusive"),
        ("total_tokens: 9999", [counting(20), model()], "inconclusive"),
        ("total_tokens: 599", [counting(20), model()], "fail"),
    ],
)
def test_a_budget_is_held_against_counts_live_and_recorded(loop, serve, limit, answers, verdict):
    budget(loop, f"{{{limit}}}")
    loop.entries(api=direct(serve(in_turn(*answers)).url))
    for command in (["run", "--live"], ["run"], ["check", "cassettes/api/loop.yaml"]):
        [result] = loop.call(*command, "--json").results
        kinds = [each["kind"] for each in result["findings"]]
        assert (result["verdict"], kinds) == (verdict, ["budget"] * (verdict == "fail"))
        assert ("budget" in (result["reason"] or "")) == (verdict == "inconclusive")


def test_a_chains_tokens_are_counted_once_however_many_taps_see_them(loop, serve):
    app = chain(loop, upstream="api")
    app["hops"] = [{"name": "outbound", "tap": {"to": "{taps.last}"}}, {"name": "last", "tap": {}}]
    loop.entries(api=direct(serve(plays(20)).url), app=app)
    [result] = loop.call("run", "--live", "-e", "app", "--repeat", 2, "--json").results
    assert result["samples"] == ["pass", "pass"]
    assert result["cost"]["models"][0]["reasoning_tokens"]["total"] == 80


@pytest.mark.parametrize("text", ["{}", "100", "{total_tokens: -1}", "{reasoning: 5}"])
def test_a_bad_budget_is_refused_with_its_line(loop, text):
    budget(loop, text)
    loop.entries(app=chain(loop))
    run = loop.call("run")
    assert (run.code, "loop.yaml:" in run.err) == (2, True)


def test_repeat_gives_percentiles_over_the_samples(loop, serve):
    server = serve(plays(10, 50, 30, 20, 40))
    loop.entries(api=direct(server.url))
    run = loop.call("run", "--live", "--repeat", 5, "--json")
    [result] = run.results
    assert (run.code, len(server.posts), result["samples"]) == (0, 10, ["pass"] * 5)
    spread = {"counted": 5, "total": 300, "p50": 60, "p95": 100, "max": 100}
    assert result["cost"]["per_sample"]["reasoning_tokens"] == spread
    assert [*loop.files("cassettes/**/*.yaml")] == ["cassettes/api/loop.yaml"]


@pytest.mark.parametrize("samples", [(90, 10, 10), (10, 90, 10), (10, 10, 90)])
def test_one_failing_sample_fails_and_is_the_one_recorded(loop, serve, samples):
    budget(loop, "{reasoning_tokens: 100}")
    loop.entries(api=direct(serve(plays(*samples)).url))
    run = loop.call("run", "--live", "--repeat", 3)
    assert run.code == loop.call("run").code == 1
    for words in ("2 pass, 1 fail", "p50 20, p95 180", "took 180 reasoning_tokens", "--repeat 3"):
        assert words in run.out


def test_a_sample_that_breaks_off_is_no_pass(loop, serve):
    loop.entries(api=direct(serve(in_turn(model(), model(), refusal(503))).url, retries=0))
    assert loop.call("run", "--live", "--repeat", 2).code == 3


@pytest.mark.parametrize("flags", [["--repeat", 1], ["--repeat", 3], ["--live", "--repeat", 0]])
def test_repeat_needs_live_and_a_sample(loop, serve, flags):
    server = serve(model())
    loop.entries(api=direct(server.url))
    run = loop.call("run", *flags)
    assert (run.code, "--repeat" in run.err, server.received) == (2, True, [])
