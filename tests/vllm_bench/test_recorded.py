"""The bench's cases, replayed from cassettes. `make record-vllm` records them again."""

import shutil

import pytest

from tests.support.folder import ROOT

RECORDED = ROOT / "tests/vllm_bench/recorded"


@pytest.fixture
def recorded(folder):
    shutil.copytree(RECORDED, folder.path, dirs_exist_ok=True)
    return folder


@pytest.mark.parametrize(
    ("entry", "scenario", "faults"),
    [
        ("old-name-0.15.1", "loop", []),
        ("old-name-0.16.0", "loop", [("ignored", "reasoning_content", "adapter")]),
        ("old-name-0.22.0", "loop", []),
        ("old-name-0.22.0", "streamed", [("moved", "reasoning", "endpoint")]),
        ("misparsing", "loop", [("moved", "tool_calls", "endpoint")]),
        ("misparsing", "call-only", [("moved", "tool_calls", "endpoint")]),
        ("bare", "greeting", [("dropped", "reasoning", "endpoint")]),
        ("bare", "loop", [("status", None, "endpoint")]),
    ],
)
def test_a_recorded_release_is_judged_as_it_was_live(recorded, entry, scenario, faults):
    [result] = recorded.call("run", scenario, "-e", entry, "--json").results
    assert [(each["kind"], each["field"], each["fix"]) for each in result["findings"]] == faults
    assert result["verdict"] == ("fail" if faults else "pass")
    assert (result["source"], result["provenance"]["engine"]) == ("cassette", "scripted")


def test_the_upgrade_to_0_16_drifts_by_the_endpoints_doing(recorded):
    assert recorded.call("run", "-e", "old-name-0.15.1").code == recorded.call("accept").code == 0
    upgraded = (RECORDED / "cassettes/old-name-0.16.0/loop.yaml").read_bytes()
    recorded.write("cassettes/old-name-0.15.1/loop.yaml", upgraded)
    [result] = recorded.call("run", "-e", "old-name-0.15.1", "--json").results
    assert {each["cause"] for each in result["drift"]} == {"endpoint"}
    changes = {each["path"]: (each["before"], each["after"]) for each in result["drift"]}
    assert changes["message[1].reasoning"] == ("present", "ignored")
    assert changes["provenance.vllm_version"] == ("0.15.1", "0.16.0")
