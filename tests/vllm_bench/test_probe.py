import re

import pytest

from tests.support.folder import ROOT, Folder

pytestmark = pytest.mark.slow

VERSIONS = ["0.15.1", "0.16.0", "0.21.0", "0.22.0", "0.35.0"]
IN, OUT = "in the prompt", "ignored"
ROWS = {
    "emits": ["both", *["reasoning"] * 4],
    "emits, streamed": ["both", *["reasoning"] * 4],
    "reasoning": [IN] * 5,
    "reasoning_content": [IN, OUT, OUT, IN, IN],
    "both names": ["reasoning wins"] * 5,
    "reasoning_content, reasoning: null": [IN, OUT, OUT, IN, IN],
    'reasoning_content, reasoning: ""': [IN, OUT, OUT, OUT, OUT],
    "an earlier turn": [OUT] * 5,
    "no reasoning": ["accepted"] * 5,
    "reasoning: null": ["accepted"] * 5,
    'reasoning: ""': ["accepted"] * 5,
    "a wrong id": ["accepted"] * 5,
    "a call with no result": ["accepted"] * 5,
    "a result with no call": ["accepted"] * 5,
}


@pytest.fixture(scope="module")
def table():
    config, versions = "tests/vllm_bench/endpoints.yaml", ",".join(VERSIONS)
    run = Folder(ROOT).call("probe", "-c", config, "--entry", "bench", "--at", versions)
    assert "Not measured" not in run.out, run.out
    return run.out.partition("In brackets")[0]


def test_five_releases_do_what_they_are_known_to_do(table):
    bare = re.sub(r" \(\d+\)", "", table)
    rows = {label: cells for label, *cells in (re.split("  +", row) for row in bare.splitlines())}
    assert rows[""] == VERSIONS
    assert {label: rows[label] for label in ROWS} == ROWS


def test_the_manual_shows_rows_as_they_are_measured(table):
    section = (ROOT / "docs/probe.md").read_text("utf-8").partition("### vLLM, by version")[2]
    heading, *rows = section.partition("```text\n")[2].partition("```")[0].splitlines()
    assert heading.split() == VERSIONS
    assert rows and set(rows) <= set(table.splitlines())
