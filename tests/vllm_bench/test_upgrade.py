"""Upgrades and bad launches, against real vLLM code. It starts eight servers."""

import hashlib
import json
import shutil

import pytest
import yaml

from tests.support.folder import ROOT, Folder
from tests.vllm_bench.entries import BENCH, scripted
from tests.vllm_bench.layout import Release

pytestmark = pytest.mark.slow
RECORDED = BENCH / "recorded"
CLIENTS = ["direct", "chain"]


def faults(result):
    return [(each["kind"], each["field"], each["fix"]) for each in result["findings"]]


def example_chain(name):
    entry = yaml.safe_load((ROOT / "endpoints.yaml").read_bytes())["entries"]["chain"]
    command = ["{python}", str(ROOT / "examples/chain/app.py")]
    env = entry["env"] | {"APP_REASONING_FIELD": name}
    return entry | {"command": command, "env": env, "upstream": "direct reasoning"}


@pytest.fixture(scope="module")
def upgrade(tmp_path_factory):
    """Results by version and entry, with the baseline taken on the first version."""
    folder = Folder(tmp_path_factory.mktemp("upgrade"))
    folder.write("scenarios/loop.yaml", (RECORDED / "scenarios/loop.yaml").read_bytes())
    results = {}
    for version in ("0.15.1", "0.16.0", "0.22.0"):
        entries = {}
        for name in ("reasoning", "reasoning_content"):
            entries[f"direct {name}"] = scripted(version, sends=name)
            entries[f"chain {name}"] = example_chain(name)
        folder.entries(**entries)
        run = folder.hopreplay("run", "--live", "--json")
        if not results:
            assert folder.call("accept").code == 0
        results[version] = {each["entry"]: each for each in run.results}
    return results


@pytest.mark.parametrize("client", CLIENTS)
@pytest.mark.parametrize(
    ("name", "version"),
    [
        ("reasoning_content", "0.15.1"),
        ("reasoning_content", "0.22.0"),
        ("reasoning", "0.15.1"),
        ("reasoning", "0.16.0"),
        ("reasoning", "0.22.0"),
    ],
)
def test_a_name_that_reaches_the_prompt_passes(upgrade, client, name, version):
    result = upgrade[version][f"{client} {name}"]
    assert (result["verdict"], faults(result), result["proof"]) == ("pass", [], "token ids")
    assert (result["source"], result["provenance"]["vllm_version"]) == ("scripted-engine", version)


@pytest.mark.parametrize("client", CLIENTS)
def test_the_old_name_is_ignored_on_0_16_and_the_drift_is_the_endpoints(upgrade, client):
    result = upgrade["0.16.0"][f"{client} reasoning_content"]
    assert result["verdict"] == "fail"
    assert faults(result) == [("ignored", "reasoning_content", "adapter")]
    assert result["findings"][0]["status"] == 200
    assert {each["cause"] for each in result["drift"]} == {"endpoint"}
    assert ("present", "ignored") in [(each["before"], each["after"]) for each in result["drift"]]


def recorded_project(path):
    """A copy of the recorded project, with its cassettes, that can start servers from there."""
    shutil.copytree(RECORDED, path, dirs_exist_ok=True)
    folder = Folder(path)
    folder.edit("endpoints.yaml", "../serve.py", str(BENCH / "serve.py"))
    return folder


def test_missing_and_mismatched_parsers_are_the_endpoints_fault(tmp_path):
    run = recorded_project(tmp_path).hopreplay("run", "--live", "--json", "-e", "misparsing")
    assert {each["scenario"]: faults(each) for each in run.results} == {
        "call-only": [("moved", "tool_calls", "endpoint")],
        "loop": [("moved", "tool_calls", "endpoint")],
    }


@pytest.fixture(scope="module")
def candidate(tmp_path_factory):
    """The entry `bare`, tried on another version than its pinned 0.35.0."""
    folder = recorded_project(tmp_path_factory.mktemp("candidate"))
    before = folder.files("cassettes/*/*")
    run = folder.hopreplay("run", "--at", "0.22.0", "--json", "-e", "bare")
    return {each["scenario"]: each for each in run.results}, before, folder.files("cassettes/*/*")


def test_a_candidate_leaves_the_cassettes_alone(candidate):
    results, before, after = candidate
    assert results["greeting"]["provenance"]["vllm_version"] == "0.22.0"
    assert "cassettes/bare/greeting.yaml" in before
    assert after == before


def test_thinking_that_the_launch_turns_off_is_the_endpoints_fault(candidate):
    assert faults(candidate[0]["greeting"]) == [("dropped", "reasoning", "endpoint")]


def test_a_launch_without_a_tool_parser_is_the_endpoints_fault(candidate):
    assert faults(candidate[0]["loop"]) == [("status", None, "endpoint")]


def test_provenance_comes_from_the_launch_and_the_server(candidate):
    facts = candidate[0]["greeting"]["provenance"]
    config = json.loads((Release("0.22.0").model / "tokenizer_config.json").read_bytes())
    digest = hashlib.sha256(config["chat_template"].encode()).hexdigest()
    assert facts["chat_template_hash"] == f"sha256:{digest[:16]}"
    assert facts["reasoning_parser"] == "qwen3"
    assert facts["template_defaults"] == '{"enable_thinking": false}'
    assert facts["launch_arguments"][2:5] == ["0.22.0", "--reasoning-parser", "qwen3"]
