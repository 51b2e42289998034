"""Faults planted in a real chain. DeepSeek refuses most of them, and vLLM answers 200 to all."""

from itertools import product

import pytest

from tests.support.chains import blame, play_mutable

# Where a change is planted: the hop that shows it, the last good one, the direction and the layer.
PLACES = {
    "response": ("outbound", "gateway", "response", "gateway"),
    "sdk": ("sdk", "outbound", "request", "sdk"),
    "memory": ("memory", "sdk", "request", "memory"),
    "database": ("database", "memory", "request", "storage"),
    "outbound": ("outbound", "database", "request", "adapter"),
    "gateway": ("gateway", "outbound", "request", "gateway"),
}
ANYWHERE = tuple(PLACES)
HISTORY = ("memory", "database", "outbound", "gateway")
WIRE = ("outbound", "gateway")
BOTH = ("deepseek", "vllm")
LOUD = ("deepseek",)

FAULTS = [
    # change, kind, places, contracts, scenario
    ("drop", "dropped", ANYWHERE, BOTH, "tool-loop"),
    ("null", "nulled", ("sdk", *HISTORY), BOTH, "tool-loop"),
    ("empty", "emptied", ANYWHERE, LOUD, "tool-loop"),
    ("space", "placeholder", WIRE, BOTH, "tool-loop"),
    ("filler", "placeholder", ANYWHERE, LOUD, "tool-loop"),
    ("cut", "altered", ANYWHERE, BOTH, "tool-loop"),
    ("twice", "altered", ("sdk", "response"), LOUD, "tool-loop"),
    ("behead", "altered", ("sdk", "response"), LOUD, "tool-loop"),
    ("pad", "altered", ("database",), LOUD, "tool-loop"),
    ("ascii", "altered", ("database",), LOUD, "chinese-emoji"),
    ("quote", "altered", ("database", "outbound"), LOUD, "tool-loop"),
    ("wrap", "altered", WIRE, BOTH, "tool-loop"),
    ("list", "altered", WIRE, BOTH, "tool-loop"),
    ("rename", "renamed", WIRE, BOTH, "tool-loop"),
    ("leak-neutral", "renamed", ("outbound",), BOTH, "tool-loop"),
    ("think-tags", "moved", ANYWHERE, BOTH, "tool-loop"),
    ("drop-if-empty", "dropped", ANYWHERE, BOTH, "empty-reasoning"),
    ("drop", "dropped", ("database",), BOTH, "second-turn"),
    ("latest-only", "dropped", HISTORY, BOTH, "sequential-calls"),
    ("first-for-all", "order", HISTORY, LOUD, "sequential-calls"),
    ("split", "order", HISTORY, BOTH, "tool-loop"),
    ("result-first", "order", HISTORY, BOTH, "tool-loop"),
    ("wrong-id", "pairing", HISTORY, BOTH, "tool-loop"),
    ("no-results", "pairing", WIRE, BOTH, "tool-loop"),
    ("no-turns", "pairing", HISTORY, BOTH, "tool-loop"),
    ("no-calls", "pairing", HISTORY, BOTH, "tool-loop"),
    ("repeat", "pairing", ("memory", "gateway"), BOTH, "tool-loop"),
    ("first-call-only", "pairing", ANYWHERE, BOTH, "parallel-calls"),
    ("invent", "pairing", HISTORY, LOUD, "tool-loop"),
    ("new-ids", "altered", ANYWHERE, LOUD, "parallel-calls"),
    ("no-arguments", "altered", ANYWHERE, LOUD, "tool-loop"),
]


def cases():
    for change, kind, places, contracts, scenario in FAULTS:
        for place, contract in product(places, contracts):
            # Streaming changes only what comes back, so only those hops are run both ways.
            streams = (False, True) if place in ("sdk", "response") else (False,)
            for stream in streams if contract == "deepseek" else streams[-1:]:
                yield change, place, contract, scenario, stream, kind


@pytest.mark.parametrize("change, place, contract, scenario, stream, kind", [*cases()])
def test_a_fault_is_one_finding_at_its_hop(folder, change, place, contract, scenario, stream, kind):
    result = play_mutable(folder, f"{place}:{change}", contract, scenario, stream)

    hop, after, direction, fix = PLACES[place]
    if kind in ("order", "pairing") and direction == "request":
        fix = "messages"
    if place == "memory" and change in ("result-first", "wrong-id", "repeat", "invent"):
        after = None  # the SDK shows no history, so it is not known to be good
    found = blame(result, "kind", "hop", "after", "direction", "fix", "masked_at")
    assert found == [(kind, hop, after, direction, fix, None)], result.reason
    assert result.verdict == "fail"


@pytest.mark.parametrize("contract, status", [("deepseek", 400), ("vllm", 200)])
def test_one_loss_is_loud_or_silent_by_the_contract(folder, contract, status):
    result = play_mutable(folder, "database:drop", contract)
    assert blame(result, "status", "severity", "message") == [(status, "error", 1)]


@pytest.mark.parametrize("stream, kind", [(False, "nulled"), (True, "dropped")])
def test_null_in_a_response_is_a_value_but_in_a_delta_is_none(folder, stream, kind):
    result = play_mutable(folder, "response:null", stream=stream)
    assert blame(result, "kind", "fix", "direction") == [(kind, "gateway", "response")]


def test_a_probe_that_may_predate_the_results_is_not_blamed_for_them(folder):
    result = play_mutable(folder, "memory:no-results")
    assert blame(result, "kind", "hop", "after") == [("pairing", "outbound", None)]


@pytest.mark.parametrize("contract", BOTH)
def test_deltas_that_a_gateway_repeats_alter_the_response(folder, contract):
    result = play_mutable(folder, "response:echo-deltas", contract, stream=True)
    assert blame(result, "kind", "fix", "direction") == [("altered", "gateway", "response")]


@pytest.mark.parametrize(
    "changes, kind, hop, masked_at",
    [
        ("sdk:drop gateway:fill", "dropped", "sdk", "gateway"),
        ("database:drop gateway:fill", "dropped", "database", "gateway"),
        ("memory:drop outbound:fill", "dropped", "memory", "outbound"),
        ("database:null outbound:filler", "nulled", "database", "outbound"),
        ("memory:null gateway:empty", "nulled", "memory", "gateway"),
        ("outbound:rename gateway:fill", "renamed", "outbound", "gateway"),
        ("outbound:think-tags gateway:fill", "moved", "outbound", "gateway"),
    ],
)
def test_a_filler_does_not_take_the_blame_for_an_earlier_loss(
    folder, changes, kind, hop, masked_at
):
    result = play_mutable(folder, changes)
    assert blame(result, "kind", "hop", "masked_at", "status") == [(kind, hop, masked_at, 200)]
    assert result.verdict == "fail"


@pytest.mark.parametrize(
    "changes",
    [
        "memory:system",
        "memory:nested database:nested",
        "memory:unfamiliar database:unfamiliar",
        "database:rows",
        "app:retry",
        "gateway:retry",
        "app:title-before app:summary-between app:title-after",
        "app:title-tool-between",
    ],
)
def test_a_harmless_change_does_not_hide_a_silent_loss(folder, changes):
    result = play_mutable(folder, f"database:drop {changes}", "vllm")
    assert blame(result, "kind", "hop", "after") == [("dropped", "database", "memory")]


@pytest.mark.parametrize("place", WIRE)
@pytest.mark.parametrize(
    "change, contract, scenario, kind, verdict",
    [
        ("both-names", "deepseek", "tool-loop", "duplicated", "pass"),
        ("both-names", "vllm", "tool-loop", "duplicated", "pass"),
        ("forget-finished", "deepseek", "second-turn", "dropped", "fail"),
        ("force-tool", "deepseek", "tool-loop", "parameter", "fail"),
        ("no-thinking", "deepseek", "tool-loop", "parameter", "fail"),
    ],
)
def test_the_contract_decides_how_bad_a_request_is(
    folder, place, change, contract, scenario, kind, verdict
):
    result = play_mutable(folder, f"{place}:{change}", contract, scenario)
    fix = "parameters" if kind == "parameter" else PLACES[place][3]
    assert (blame(result, "kind", "hop", "fix"), result.verdict) == ([(kind, place, fix)], verdict)


@pytest.mark.parametrize(
    "changes, hop, fix",
    [("", "outbound", "adapter"), ("outbound:drop gateway:fill", "gateway", "gateway")],
)
def test_reasoning_sent_to_r1_is_forbidden(folder, changes, hop, fix):
    result = play_mutable(folder, changes, "deepseek-r1")
    assert blame(result, "kind", "hop", "fix", "status") == [("forbidden", hop, fix, 400)]


@pytest.mark.parametrize(
    "changes, scenario, stream, verdict",
    [
        ("app:give-up", "tool-loop", False, "inconclusive"),
        ("app:give-up app:summary-after", "tool-loop", False, "inconclusive"),
        ("app:give-up app:title-tool-after", "tool-loop", False, "inconclusive"),
        ("app:give-up", "second-turn", False, "fail"),
        ("memory:no-turns memory:no-results", "tool-loop", False, "inconclusive"),
        ("gateway:no-turns gateway:no-results", "tool-loop", False, "fail"),
        ("response:no-calls", "tool-loop", False, "inconclusive"),
        ("response:cut-off", "tool-loop", True, "error"),
    ],
)
def test_a_loop_that_is_not_completed_never_passes(folder, changes, scenario, stream, verdict):
    result = play_mutable(folder, changes, "vllm", scenario, stream)
    assert result.verdict == verdict
    assert "exited with" not in (result.reason or "")
