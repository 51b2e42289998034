"""examples/frameworks on the real libraries: each loss is blamed on its hop, and fixes hold."""

import shutil

import pytest

from tests.chains.environments import environment, on_path
from tests.chains.loopback import loopback_only
from tests.support.folder import ROOT

pytestmark = pytest.mark.slow

OPENAI = ("openai", "openai==3.76.1")
LANGCHAIN = (
    "langchain",
    "langchain-openai==1.8.11",
    "langchain-deepseek==1.2.1",
    "langgraph==1.3.6",
    "langgraph-checkpoint-sqlite==3.1.2",
)
LLAMA_INDEX = (
    "llama-index",
    "llama-index-llms-deepseek==0.4.1",
    "llama-index-llms-openai==0.8.4",
    "llama-index-core==0.14.26",
)
PYDANTIC_AI_2 = ("pydantic-ai-2", "pydantic-ai-slim[openai]==2.82.0")
PYDANTIC_AI_1 = ("pydantic-ai-1", "pydantic-ai-slim[openai]==1.10.0", "opentelemetry-api==1.38.0")
AGENTS = ("openai-agents", "openai-agents==0.28.0")

# A verdict, then each finding's kind, hop, the last good hop, and fix.
PASS = ["pass"]
UNPARSED = ["fail", ("dropped", "sdk", "outbound", "sdk")]
UNSENT = ["fail", ("dropped", "outbound", "memory", "adapter")]
MOVED = ["fail", ("moved", "outbound", "memory", "adapter")]

LOSSES = [
    (LANGCHAIN, "langchain-openai", UNPARSED),
    (LANGCHAIN, "langchain-deepseek", UNSENT),
    (LANGCHAIN, "langgraph", UNSENT),
    (LLAMA_INDEX, "llama-index", UNSENT),
    (PYDANTIC_AI_1, "pydantic-ai", MOVED),
    (AGENTS, "openai-agents-alias", UNSENT),
]
SOUND = [
    (OPENAI, "openai"),
    (PYDANTIC_AI_2, "pydantic-ai"),
    (AGENTS, "openai-agents"),
    (LANGCHAIN, "langchain-fixed"),
    (LANGCHAIN, "langgraph-fixed"),
    (LLAMA_INDEX, "llama-index-fixed"),
    (PYDANTIC_AI_1, "pydantic-ai-1-fixed"),
    (AGENTS, "openai-agents-alias-fixed"),
]


def cells(folder, libraries, entry, *scenarios):
    """One for each scenario, unstreamed and streamed."""
    shutil.copytree(ROOT / "examples/frameworks", folder.path, dirs_exist_ok=True)
    folder.scenarios(*scenarios)
    path = on_path(environment(*libraries))
    with loopback_only(folder) as env:
        results = folder.hopreplay("run", "--entry", entry, "--json", PATH=path, **env).results
    return [cell(each) for each in results]


def cell(result):
    blame = [(f["kind"], f["hop"], f["after"], f["fix"]) for f in result["findings"]]
    return [result["verdict"], *blame]


@pytest.mark.parametrize(("libraries", "entry", "loss"), LOSSES, ids=[row[1] for row in LOSSES])
def test_a_loss_is_blamed_on_its_hop(folder, libraries, entry, loss):
    assert cells(folder, libraries, entry, "tool-loop") == [loss] * 2


@pytest.mark.parametrize(("libraries", "entry"), SOUND, ids=[row[1] for row in SOUND])
def test_a_sound_or_fixed_client_has_no_finding(folder, libraries, entry):
    scenarios = ("tool-loop", "parallel-calls", "second-turn")
    assert cells(folder, libraries, entry, *scenarios) == [PASS] * 6
