"""docs/findings.md explains every kind, verdict and reason, and its examples are true."""

import json
import re
from typing import get_args

import pytest

import replay
from replay.model.coverage import BLOCKING, Why
from replay.model.result import Kind, Verdict
from tests.support.folder import ROOT

PAGE = (ROOT / "docs/findings.md").read_text("utf-8")
SECTIONS = dict(re.findall(r"^### (\w+)\n(.*?)(?=^##)", PAGE, re.M | re.S))
EXAMPLES = {
    kind: tuple(map(json.loads, found.groups()))
    for kind, text in SECTIONS.items()
    if (found := re.search(r"^issued +(\{.*)\nreturned +(\{.*)", text, re.M))
}


def table(heading):
    """The last cell of each row under this heading, by the name in its first cell."""
    section = PAGE.partition(f"\n## {heading}\n")[2].partition("\n## ")[0]
    return dict(re.findall(r"^\| `(\w+)` \|.*\| (.*) \|$", section.partition("|---")[2], re.M))


def test_every_kind_has_a_section_with_an_example():
    explained = [kind for kind, text in SECTIONS.items() if "```text" in text]
    assert sorted(explained) == sorted(get_args(Kind))


def test_every_verdict_has_a_row():
    assert sorted(table("Verdicts")) == sorted(get_args(Verdict))


def test_every_reason_has_a_row_that_says_whether_it_blocks_a_pass():
    assert table("Coverage") == {why: "yes" if why in BLOCKING else "no" for why in get_args(Why)}


@pytest.mark.parametrize("kind", EXAMPLES)
def test_an_example_in_json_gives_the_kind_that_it_stands_under(kind):
    call = {"id": "call_1", "type": "function", "function": {"name": "weather", "arguments": "{}"}}
    issued, returned = ({"role": "assistant", "tool_calls": [call]} | e for e in EXAMPLES[kind])
    question = {"role": "user", "content": "Is it raining?"}
    result = {"role": "tool", "tool_call_id": "call_1", "content": "rain"}

    def exchange(messages, answer):
        return {
            "request": {"model": "glm-5", "messages": messages},
            "response": {"choices": [{"message": answer, "finish_reason": "stop"}]},
        }

    log = [
        exchange([question], issued),
        exchange([question, returned, result], {"role": "assistant", "content": "Yes."}),
    ]
    [checked] = replay.check(log, contract="glm")
    assert [finding.kind for finding in checked.findings] == [kind]
