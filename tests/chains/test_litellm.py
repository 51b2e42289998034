"""examples/litellm on the real library: the table of docs/litellm.md, cell by cell."""

import shutil

import pytest

from tests.chains.environments import environment, on_path
from tests.support.folder import ROOT

pytestmark = pytest.mark.slow

# A verdict, then each finding's kind, hop, the last good hop, and fix.
PASS = ["pass"]
STRIPPED = ["fail", ("dropped", "outbound", "memory", "adapter")]
RENAMED = ["fail", ("renamed", "outbound", "memory", "adapter")]
UNPARSED = ["fail", ("dropped", "sdk", "outbound", "sdk")]


@pytest.fixture
def example(folder):
    for name in ("client.py", "endpoints.yaml"):
        shutil.copy(ROOT / "examples/litellm" / name, folder.path)
    folder.scenarios("tool-loop")
    return folder


def run(example, version, entry):
    path = on_path(environment(f"litellm-{version}", f"litellm=={version}"))
    # Without cached bytecode, each start compiles LiteLLM again.
    return example.hopreplay(
        "run", "--entry", entry, "--json", PATH=path, PYTHONDONTWRITEBYTECODE=""
    )


def cell(result):
    blame = [(f["kind"], f["hop"], f["after"], f["fix"]) for f in result["findings"]]
    return [result["verdict"], *blame]


@pytest.mark.parametrize(
    ("version", "entry", "unstreamed", "streamed"),
    [
        ("1.80.0", "deepseek", PASS, PASS),
        ("1.80.0", "deepseek-fixed", PASS, PASS),
        ("1.80.0", "vllm", RENAMED, UNPARSED),
        ("1.80.0", "vllm-fixed", PASS, UNPARSED),
        ("1.99.0", "deepseek", PASS, PASS),
        ("1.99.0", "deepseek-fixed", PASS, PASS),
        ("1.99.0", "vllm", RENAMED, RENAMED),
        ("1.99.0", "vllm-fixed", PASS, PASS),
        ("1.100.0", "deepseek", STRIPPED, STRIPPED),
        ("1.100.0", "deepseek-fixed", PASS, PASS),
        ("1.100.0", "vllm", RENAMED, STRIPPED),
        ("1.100.0", "vllm-fixed", PASS, PASS),
        ("1.108.22", "deepseek", PASS, PASS),
        ("1.108.22", "deepseek-fixed", PASS, PASS),
        ("1.108.22", "vllm", RENAMED, RENAMED),
        ("1.108.22", "vllm-fixed", PASS, PASS),
    ],
)
def test_each_release_is_blamed_only_for_what_it_loses(
    example, version, entry, unstreamed, streamed
):
    done = run(example, version, entry)
    cells = {each["stream"]: cell(each) for each in done.results}
    assert cells == {False: unstreamed, True: streamed}
    assert done.code == (0 if unstreamed == streamed == PASS else 1)


def test_the_upgrade_that_strips_reasoning_is_drift_in_the_chain(example):
    assert run(example, "1.99.0", "deepseek").code == 0
    assert example.hopreplay("accept").code == 0

    upgraded = run(example, "1.100.0", "deepseek")

    assert upgraded.code == 1
    unstreamed, streamed = (result["drift"] for result in upgraded.results)
    for drift in (unstreamed, streamed):
        assert {each["cause"] for each in drift} == {"chain"}
        assert {
            "cause": "chain",
            "hop": "outbound",
            "path": "message[1].reasoning_content",
            "before": "present",
            "after": "absent",
        } in drift

    repaired = run(example, "1.108.22", "deepseek")
    assert [(result["verdict"], result["drift"]) for result in repaired.results] == [
        ("pass", [])
    ] * 2
