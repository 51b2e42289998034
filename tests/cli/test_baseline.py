import pytest

from tests.support.live import chain, direct, in_turn, model, refusal

BASELINE, CASSETTE = "cassettes/api/loop.baseline.yaml", "cassettes/api/loop.yaml"
EXAMPLE = ("run", "tool-loop", "--entry", "chain", "--json")


def causes(run):
    return {each["cause"] for result in run.results for each in result["drift"]}


def accepted(folder, *arguments):
    assert folder.call(*arguments).code == 0
    assert folder.call("accept").code == 0
    return folder.files("*.baseline.yaml")


def test_two_equal_runs_give_identical_baselines_without_conversation_text(starter):
    seen = []
    for seed in "12":
        assert starter.hopreplay("run", "tool-loop", PYTHONHASHSEED=seed).code == 0
        starter.call("accept")
        seen.append(starter.files("*.baseline.yaml"))
    assert len(seen[0]) == 6
    assert seen[0] == seen[1]
    for word in (b"Taipei", b"live data", b"rain", b"call_0", b"chatcmpl"):
        assert word not in b"".join(seen[0].values())


def test_a_live_baseline_ignores_ports_ids_and_wording(loop, serve):
    seen = []
    for thought in ("Ask the marmot.", "A marmot would know, surely."):
        loop.entries(api=direct(serve(model(thought)).url), app=chain(loop, upstream="api"))
        seen.append(accepted(loop, "run", "--live"))
    assert len(seen[0]) == 2
    assert seen[0] == seen[1]
    assert b"marmot" not in b"".join(seen[0].values())


def test_a_deleted_column_is_the_chains_doing_and_accept_keeps_it_a_failure(starter):
    accepted(starter, *EXAMPLE)
    starter.edit("examples/chain/schema.sql", "reasoning_text TEXT,", "")
    run = starter.call(*EXAMPLE)
    assert (run.code, causes(run)) == (1, {"chain"})
    first = run.results[0]["drift"][0]
    assert (first["hop"], first["before"], first["after"]) == ("database", "present", "absent")

    assert "Not passing: 2" in starter.call("accept").out
    run = starter.call(*EXAMPLE)
    assert (run.code, causes(run)) == (1, set())
    assert {each["verdict"] for each in run.results} == {"fail"}


@pytest.mark.parametrize("entry", ["api", "app"])
@pytest.mark.parametrize("later", [model(annotations=[]), refusal(400)], ids=["field", "status"])
def test_another_answer_to_the_same_request_is_the_endpoints_doing(loop, serve, entry, later):
    server = serve(in_turn(model(), model(), model(), later))
    loop.entries(api=direct(server.url), app=chain(loop, upstream="api"))
    accepted(loop, "run", "--live", "-e", entry)
    run = loop.call("run", "--live", "-e", entry, "--json")
    assert (run.code, causes(run)) == (1, {"endpoint"})


@pytest.mark.parametrize(
    ("old", "new", "code", "expected"),
    [
        ("weather in Taipei", "weather in Tainan", 1, {"scenario"}),
        ("steps:", "params: {temperature: 0}\nsteps:", 1, {"scenario"}),
        ("steps:", "# a remark\nsteps:", 0, set()),
    ],
)
def test_only_an_edit_that_means_something_is_the_scenarios_doing(loop, old, new, code, expected):
    loop.entries(app=chain(loop))
    accepted(loop, "run")
    loop.edit("scenarios/loop.yaml", old, new)
    run = loop.call("run", "--json")
    assert (run.code, causes(run)) == (code, expected)


@pytest.mark.parametrize("stream", ["false", "true"])
def test_a_cassette_does_not_drift_from_the_live_run_that_made_it(loop, serve, stream):
    loop.edit("scenarios/loop.yaml", "stream: false", f"stream: {stream}")
    server = serve(model())
    loop.entries(api=direct(server.url))
    accepted(loop, "run", "--live")
    run = loop.call("run", "--json")
    assert (run.code, run.results[0]["source"], len(server.posts)) == (0, "cassette", 2)


@pytest.fixture
def changed(loop, serve):
    """`old.*` are from a good run. Since then the endpoint has begun to refuse."""
    loop.entries(api=direct(serve(model()).url))
    accepted(loop, "run", "--live")
    loop.write("old.baseline", loop.files()[BASELINE])
    loop.write("old.cassette", loop.files()[CASSETTE])
    loop.entries(api=direct(serve(in_turn(model(), refusal(400, "out of favour"))).url))
    assert loop.call("run", "--live").code == 1
    return loop


def test_diff_alone_compares_the_last_run_with_the_baseline(changed):
    run = changed.call("diff")
    assert run.code == 1
    for words in ("200 → 400", "out of favour", "cause endpoint"):
        assert words in run.out
    changed.call("accept")
    run = changed.call("diff")
    assert (run.code, run.out) == (0, "1 compared, 0 changed\n")


@pytest.mark.parametrize(
    ("before", "after", "expected"),
    [
        ("old.baseline", BASELINE, {"endpoint"}),
        ("old.cassette", CASSETTE, {"endpoint"}),
        ("old.baseline", CASSETTE, {"endpoint"}),
        ("old.cassette", "old.baseline", set()),
    ],
)
def test_diff_compares_any_two_baselines_or_cassettes(changed, before, after, expected):
    changed.call("accept")
    run = changed.call("diff", before, after, "--json")
    assert (run.code, causes(run)) == (len(expected), expected)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["accept"], "nothing has run"),
        (["diff"], "nothing has run"),
        (["diff", "endpoints.yaml"], "two files, or none"),
        (["diff", "gone.yaml", "gone.yaml"], "gone.yaml: No such file"),
        (["diff", "endpoints.yaml", "endpoints.yaml"], "endpoints.yaml:"),
    ],
)
def test_nothing_to_compare_is_bad_usage(loop, arguments, words):
    loop.entries(app=chain(loop))
    run = loop.call(*arguments)
    assert run.code == 2
    assert words in run.err
