import pytest

from tests.support.chains import blame, play
from tests.support.folder import ROOT

pytestmark = pytest.mark.parametrize("stream", [False, True])


def play_sdk(folder, keep, **how):
    hops = [
        {"name": "sdk", "probe": True},
        {"name": "memory", "probe": True},
        {"name": "outbound", "tap": {}},
    ]
    env = {"OPENAI_BASE_URL": "{taps.outbound}/v1", "OPENAI_API_KEY": "offline"}
    return play(folder, [ROOT / "tests/support/openai_chain.py", keep], env, hops=hops, **how)


@pytest.mark.parametrize("keep, scenario", [("object", "parallel-calls"), ("dump", "second-turn")])
def test_appending_the_returned_message_passes(folder, keep, scenario, stream):
    result = play_sdk(folder, keep, scenario=scenario, stream=stream)
    assert (result.verdict, result.reason, result.findings) == ("pass", None, ())


def test_rebuilding_the_message_fails_at_memory(folder, stream):
    result = play_sdk(folder, "rebuild", stream=stream)
    found = blame(result, "kind", "field", "hop", "after", "fix", "status")
    assert found == [("dropped", "reasoning_content", "memory", "sdk", "memory", 400)]
    assert result.verdict == "fail"
