import pytest

from tests.support.known import KNOWN, app
from tests.support.live import chain, direct, model

BOTH = ["deepseek", "vllm"]
NAMES = ["app@deepseek", "app@vllm"]


def entries(run):
    return [each["entry"] for each in run.results]


def test_each_contract_has_its_own_result_cassette_and_baseline(loop, serve):
    loop.write("rules/Own.yaml", {"extends": "deepseek"})
    api = direct(serve(model()).url, contract=["deepseek", "rules/Own.yaml"])
    loop.entries(api=api, app=chain(loop, upstream="api"))
    run = loop.call("run", "--live", "--json")
    names = ["api@deepseek", "api@own", "app@deepseek", "app@own"]
    assert (run.code, entries(run)) == (0, names)
    assert [each["provenance"]["contract"] for each in run.results] == ["deepseek", "Own"] * 2
    loop.call("accept")
    files = {f"cassettes/{name}/loop{end}.yaml" for name in names for end in ("", ".baseline")}
    assert {*loop.files("loop*.yaml")} == {*files, "scenarios/loop.yaml"}
    assert loop.call("run", "-e", "api").code == 0


@pytest.mark.parametrize(("name", "chosen"), [("app", NAMES), ("app@vllm", NAMES[1:])])
def test_a_flag_or_a_scenario_chooses_all_of_them_or_one(loop, name, chosen):
    app(loop, "False", contract=BOTH)
    assert entries(loop.call("run", "--json", "-e", name)) == chosen
    loop.edit("scenarios/loop.yaml", "steps:", f"entries: [{name}]\nsteps:")
    run = loop.call("run", "--json", "--strict")
    assert (run.code, entries(run)) == (0, chosen)


@pytest.mark.parametrize(("before", "after"), [(["vllm"], BOTH), (BOTH, "vllm")])
@pytest.mark.parametrize("flags", [(), ("-e", "app")])
def test_a_change_of_contracts_leaves_no_baseline_unnoticed(loop, before, after, flags):
    app(loop, "False", contract=before)
    loop.call("run"), loop.call("accept")
    app(loop, "False", contract=after)
    run = loop.call("run", "--json", *flags)
    missing = [each["entry"] for each in run.results if each["drift"]]
    assert (run.code, missing) == (1, NAMES if before == BOTH else ["app"])


def test_a_known_loss_may_show_under_one_contract_alone(loop):
    app(loop, "'reasoning' in history[1]", contract=BOTH, known=KNOWN)
    assert [loop.call("run", "-e", name).code for name in ("app", *NAMES)] == [0, 0, 0]
    app(loop, "'reasoning' in history[1]", contract=BOTH, known=KNOWN | {"contract": "deepseek"})
    run = loop.call("run", "--json")
    assert [(each["verdict"], each["expected"], each["stale"]) for each in run.results] == [
        ("pass", False, False),
        ("fail", False, False),
        ("fail", False, True),
    ]


@pytest.mark.parametrize(
    ("contract", "command", "words"),
    [
        (["vllm", "VLLM"], "run", "endpoints.yaml:8: two contracts are named 'vllm'"),
        (["vllm", "depseek"], "run", "endpoints.yaml:8: no contract is named 'depseek'"),
        ([], "run", "needs `model` and `contract`"),
        (BOTH, "probe -e api", "Choose one of api@deepseek, api@vllm"),
        (BOTH, "bisect -e api 1 2", "Choose one of api@deepseek, api@vllm"),
    ],
)
def test_a_mistake_is_refused(loop, serve, contract, command, words):
    loop.entries(api=direct(serve(model()).url, contract=contract))
    run = loop.call(*command.split())
    assert (run.code, words in run.err) == (2, True), run.err
