"""`engine: scripted`, on a toy server. tests/vllm_bench has the same on real ones."""

from pathlib import Path

import pytest
import yaml

from tests.support.folder import ROOT

TOY = str(Path(__file__).with_name("toy_server.py"))


def toy(*faults, **more):
    server = {"process": {"command": ["{python}", TOY, *faults]}, "engine": "scripted"}
    return server | {"model": "toy", "contract": "vllm", "proof": False} | more


def live(folder, *arguments):
    run = folder.call("run", "--live", "--json", *arguments)
    return run.code, run.results[0]


def test_a_sound_server_passes_with_no_key_and_no_port_in_its_command(loop):
    loop.entries(toy=toy(key_env="NO_SUCH_KEY"))
    code, result = live(loop)
    assert (code, result["source"], result["exchanges"]) == (0, "scripted-engine", 2), result
    assert result["provenance"]["engine"] == "scripted"


def test_a_changed_argument_fails_live_and_from_its_cassette(loop):
    loop.entries(toy=toy("shouts"))
    for flags in (["--live"], []):
        [finding] = loop.call("run", "--json", *flags).results[0]["findings"]
        assert [finding[key] for key in ("kind", "field", "fix", "severity")] == [
            *("altered", "tool_calls", "endpoint", "error")
        ]


def test_a_turn_that_the_template_cannot_write_is_counted_and_is_no_pass(loop):
    loop.entries(toy=toy("writes-no-call"))
    code, result = live(loop)
    assert (code, result["verdict"]) == (4, "inconclusive")
    assert result["reason"] == "turn 1.1 can't be scripted: the template does not write the call"
    assert [(e["why"], e["count"]) for e in result["coverage"]["unjudged"]] == [("unscripted", 1)]


def test_reasoning_that_the_template_never_writes_is_not_expected(loop):
    loop.entries(toy=toy("writes-no-reasoning"))
    code, result = live(loop)
    assert (code, result["findings"]) == (0, []), result
    assert result["provenance"]["scripted_turns"]["1.1"].startswith("without reasoning")


@pytest.mark.parametrize("name", ["tool-choice-required", "tool-choice-none", "structured-output"])
def test_a_chosen_tool_or_format_needs_a_real_model(folder, name):
    folder.scenarios(name)
    folder.entries(vllm=toy())
    _, result = live(folder)
    assert result["verdict"] == "skipped" and "need a real model" in result["reason"]


def test_a_real_models_baseline_is_no_drift_where_only_that_model_can_answer(folder):
    folder.scenarios("tool-choice-required")
    name = "cassettes/vllm/tool-choice-required.yaml"
    folder.write(name, (ROOT / name).read_bytes())
    folder.entries(vllm=toy(model="Qwen/Qwen3-0.6B"))
    assert folder.call("run", "--json").results[0]["verdict"] == "pass"
    assert folder.call("accept").code == 0
    _, result = live(folder)
    assert (result["verdict"], result["drift"]) == ("skipped", [])


def test_a_client_that_begins_to_force_its_calls_drifts(loop):
    loop.entries(toy=toy())
    assert live(loop)[0] == loop.call("accept").code == 0
    loop.entries(toy=toy(params={"tool_choice": "required"}))
    assert live(loop)[0] == 1


def test_a_server_that_keeps_its_engine_is_no_pass(loop):
    loop.entries(toy=toy("keeps-its-engine"))
    code, result = live(loop)
    assert code == 4 and "engine was not replaced" in result["reason"]


@pytest.mark.parametrize(("faults", "verdict"), [((), "pass"), (("shouts",), "fail")])
def test_each_request_of_a_chain_gets_its_own_scenarios_turn(loop, faults, verdict):
    loop.write("scenarios/other.yaml", (loop.path / "scenarios/loop.yaml").read_bytes())
    loop.edit("scenarios/other.yaml", "Taipei", "Tainan")
    chain = yaml.safe_load((ROOT / "endpoints.yaml").read_bytes())["entries"]["chain"]
    chain |= {"command": ["{python}", str(ROOT / "examples/chain/app.py")], "upstream": "toy"}
    chain["env"]["APP_REASONING_FIELD"] = "reasoning"
    server = toy(*faults)
    del server["engine"]
    server["process"] |= {"env": {"PORT": "{port}"}}
    loop.entries(toy=server, chain=chain)
    run = loop.call("run", "-e", "chain", "--set", "engine=scripted", "--json")
    assert [(e["verdict"], e["source"]) for e in run.results] == [(verdict, "scripted-engine")] * 2


def test_only_a_server_that_hopreplay_starts_takes_an_engine(loop):
    loop.entries(
        toy={"url": "http://127.0.0.1:1", "engine": "scripted", "model": "m", "contract": "vllm"}
    )
    run = loop.call("run")
    assert run.code == 2 and "`container` or `process`" in run.err
