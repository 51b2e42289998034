"""SGLang's real server around the scripted engine."""

import pytest

from tests.vllm_bench.layout import SGLANG, Release

pytestmark = pytest.mark.slow

COMMAND = [
    *(str(SGLANG / "venv/bin/python"), "-m", "sglang.launch_server"),
    *("--model-path", str(Release("0.35.0").model), "--served-model-name", "qwen3"),
    *("--tool-call-parser", "qwen", "--reasoning-parser", "qwen3"),
    *("--tp-size", "4", "--api-key", "not-needed-here"),
]


def test_an_entry_passes_with_proof(folder):
    folder.scenarios("tool-loop", "parallel-calls", "chinese-emoji")
    server = {"process": {"command": COMMAND}, "engine": "scripted"}
    folder.entries(sglang=server | {"model": "qwen3", "contract": "sglang"})
    run = folder.hopreplay("run", "--live", "--json")
    assert {(each["verdict"], each["proof"]) for each in run.results} == {("pass", "token ids")}
    assert run.results[0]["provenance"]["sglang_version"] == "1.0.1"


def test_parsers_gets_the_plain_call_out_of_every_route_and_saves_sglangs_contract(folder):
    keyless = COMMAND[: COMMAND.index("--api-key")]
    plain = folder.hopreplay("parsers", "--json", "--save", "--", *keyless).results[0]
    assert (plain["verdict"], plain["source"]) == ("pass", "scripted-engine"), plain
    assert plain["provenance"]["routes"] == ["chat", "responses", "messages"]
    assert "contract: sglang" in (folder.path / "endpoints.yaml").read_text("utf-8")
