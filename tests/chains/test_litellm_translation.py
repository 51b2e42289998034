"""The real LiteLLM library, which keeps Chat messages and speaks Messages on the wire."""

import pytest
import yaml

from tests.chains.test_litellm import PASS, cell, run
from tests.support.folder import ROOT

pytestmark = pytest.mark.slow

EXAMPLE = ROOT / "examples/litellm"
KEEPING = "history.append(message)"
FILLED_IN = ["pass", ("added", "outbound", "outbound", "adapter")]
"""A stream leaves the content empty, and LiteLLM sends a note of its own in its place."""
FAULTS = {
    "intact": ("pass", PASS),
    "only reasoning_content is kept": (
        "del message.thinking_blocks, message.provider_specific_fields",
        ["fail", ("dropped", "memory", "sdk", "memory")],
    ),
    "the signature is cut": (
        "block = message.thinking_blocks[0]; block['signature'] = block['signature'][:20]",
        ["fail", ("altered", "memory", "sdk", "memory")],
    ),
}


@pytest.mark.parametrize(("fault", "expected"), FAULTS.values(), ids=FAULTS)
def test_a_signed_block_is_followed_through_the_translation(folder, fault, expected):
    client = (EXAMPLE / "client.py").read_text()
    client = client.replace(KEEPING, f"{fault}; {KEEPING}")
    client = client.replace("api_key=", 'thinking={"type": "adaptive"}, api_key=')
    folder.write("client.py", client)
    entry = yaml.safe_load((EXAMPLE / "endpoints.yaml").read_text())["entries"]["deepseek"] | {
        "command": "python client.py {taps.outbound} --provider anthropic",
        "model": "claude-sonnet-4-6",
        "contract": "anthropic",
    }
    folder.write("endpoints.yaml", yaml.safe_dump({"version": 1, "entries": {"claude": entry}}))
    folder.scenarios("tool-loop")

    done = run(folder, "1.108.22", "claude")

    streamed = FILLED_IN if expected is PASS else expected
    assert [cell(each) for each in done.results] == [expected, streamed]
