import runpy

import pytest

from tests.support.chains import WIRE_NAMES, blame, play
from tests.support.folder import ROOT

EXAMPLE = ROOT / "examples/chain"
FAULTS = [
    # CHAIN_FAULT, scenario, kind, hop, fix, masked_at
    ("sdk-merge", "tool-loop", "altered", "sdk", "sdk", None),
    ("memory-rebuild", "tool-loop", "dropped", "memory", "memory", None),
    ("schema", "tool-loop", "dropped", "database", "storage", None),
    ("column-width", "tool-loop", "altered", "database", "storage", None),
    ("empty-as-absent", "empty-reasoning", "dropped", "outbound", "adapter", None),
    ("adapter-drop", "tool-loop", "dropped", "outbound", "adapter", None),
    ("adapter-rename", "tool-loop", "renamed", "outbound", "adapter", None),
    ("adapter-think-tags", "tool-loop", "moved", "outbound", "adapter", None),
    ("tool-choice", "tool-loop", "parameter", "outbound", "parameters", None),
    ("wrong-id", "tool-loop", "pairing", "outbound", "messages", None),
    ("gateway-strip", "tool-loop", "dropped", "gateway", "gateway", None),
    ("schema,gateway-placeholder", "tool-loop", "dropped", "database", "storage", "gateway"),
]


def play_example(folder, fault, contract="deepseek", **how):
    env = {
        "APP_BASE_URL": "{taps.outbound}",
        "APP_REASONING_FIELD": WIRE_NAMES[contract],
        "GATEWAY_PORT": "{ports.gateway}",
        "GATEWAY_UPSTREAM": "{taps.gateway}",
        "CHAIN_FAULT": fault,
    }
    return play(folder, [EXAMPLE / "app.py"], env, contract=contract, **how)


@pytest.mark.parametrize("fault, scenario, kind, hop, fix, masked_at", FAULTS)
def test_each_switch_of_the_example_is_one_finding(
    folder, fault, scenario, kind, hop, fix, masked_at
):
    result = play_example(folder, fault, scenario=scenario, stream=True)
    assert blame(result, "kind", "hop", "fix", "masked_at") == [(kind, hop, fix, masked_at)]
    assert result.verdict == "fail"


def test_the_table_covers_every_switch():
    switches = runpy.run_path(str(EXAMPLE / "faults.py"))["FAULTS"]
    assert {name for row in FAULTS for name in row[0].split(",")} == set(switches)


@pytest.mark.parametrize(
    "fault, contract",
    [("", "vllm"), ("sdk-merge", "deepseek"), ("empty-as-absent,gateway-placeholder", "deepseek")],
)
def test_a_switch_that_has_nothing_to_act_on_passes(folder, fault, contract):
    result = play_example(folder, fault, contract)
    assert (result.verdict, result.findings) == ("pass", ())
