"""examples/langgraph-litellm on the real LangGraph, its SQLite checkpointer and LiteLLM's proxy."""

import secrets
import shutil

import pytest
import yaml

from tests.chains.environments import environment, on_path
from tests.chains.loopback import loopback_only
from tests.chains.test_frameworks import LANGCHAIN
from tests.support.folder import ROOT

EXAMPLE = ROOT / "examples/langgraph-litellm"
KEY = f"sk-{secrets.token_hex(32)}"


@pytest.fixture
def run(folder):
    shutil.copytree(EXAMPLE, folder.path, dirs_exist_ok=True)
    folder.scenarios("tool-loop")
    proxy = environment("litellm-proxy-1.108.22", "litellm[proxy]==1.108.22")
    path = on_path(environment(*LANGCHAIN), proxy)
    with loopback_only(folder) as env:
        yield lambda *words: folder.hopreplay(*words, PATH=path, LITELLM_MASTER_KEY=KEY, **env)


def test_the_entry_is_twenty_lines_at_most_and_the_app_knows_nothing_of_it():
    text = (EXAMPLE / "endpoints.yaml").read_text("utf-8")
    entries = {key.value: node for key, node in yaml.compose(text).value}["entries"]
    (app, _), (fixed, _) = entries.value
    lines = text.splitlines()[app.start_mark.line : fixed.start_mark.line]
    assert app.value == "app"
    assert len([line for line in lines if line.strip()]) <= 20
    assert "import replay" not in (code := (EXAMPLE / "app.py").read_text("utf-8"))
    assert "probe" not in code.lower()


@pytest.mark.slow
def test_the_client_drops_what_the_checkpoint_has_and_the_gateway_masks_it(folder, run):
    done = run("run", "--entry", "app", "--json")
    assert (done.code, [each["stream"] for each in done.results]) == (1, [False, True])
    for result in done.results:
        [finding] = result["findings"]
        blamed = [finding[key] for key in ("kind", "after", "hop", "masked_at", "fix", "severity")]
        assert blamed == ["dropped", "checkpoint", "outbound", "gateway", "adapter", "error"]
        assert finding["status"] == 200
    assert not [name for name, data in folder.files().items() if KEY.encode() in data]


@pytest.mark.slow
def test_the_fixed_client_passes_through_the_same_gateway(folder, run):
    folder.scenarios("second-turn")
    results = run("run", "--entry", "fixed", "--json").results
    assert [(each["verdict"], each["findings"]) for each in results] == [("pass", [])] * 4
