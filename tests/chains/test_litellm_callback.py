"""Our callback in the real LiteLLM, which calls the scripted model."""

import pytest

from tests.chains.environments import environment
from tests.support.core import check_file
from tests.support.folder import ROOT

pytestmark = pytest.mark.slow

OURS = "msgspec", "xxhash"
"""What the callback needs of hopreplay's dependencies."""
CLEARED = ("pass", [])
IN_THE_APP = ("fail", [("dropped", "app", "adapter")])
IN_LITELLM = ("fail", [("dropped", "outbound", "gateway")])
LOOPS = {
    "1.100.0": {"deepseek": CLEARED}
    | dict.fromkeys(("vllm", "vllm-stream", "vllm-async"), IN_LITELLM),
    "1.114.2": {
        **dict.fromkeys(("deepseek", "deepseek-stream", "deepseek-async-stream"), CLEARED),
        **dict.fromkeys(("openai", "openai-stream", "gemini", "gemini-stream"), CLEARED),
        **dict.fromkeys(("claude", "claude-stream", "claude-lean", "gemini-lean"), CLEARED),
        **dict.fromkeys(("deepseek-drops", "openai-async-drops", "claude-drops"), IN_THE_APP),
        "deepseek-private": ("inconclusive", []),
    },
}


@pytest.mark.parametrize("version", LOOPS)
def test_the_callbacks_log_tells_the_app_from_the_gateway(folder, version):
    python = environment(f"callback-{version}", f"litellm=={version}", *OURS) / "bin/python"
    app = python, ROOT / "tests/support/litellm_app.py", *LOOPS[version]

    options = "--tool", "get_book", "--timeout", 280
    folder.hopreplay("try", *options, "--", *app, PYTHONDONTWRITEBYTECODE="")

    results = {name: check_file(folder.path / f"{name}.jsonl").result for name in LOOPS[version]}
    assert {
        name: (result.verdict, [(each.kind, each.hop, each.fix) for each in result.findings])
        for name, result in results.items()
    } == LOOPS[version]
    for name in results:
        log = (folder.path / f"{name}.jsonl").read_text("utf-8")
        assert log.count("\n") == 2
        assert "Vd93mLx02PzRt5Ub" not in log
        assert ("on the shelf" in log) != ("private" in name)
