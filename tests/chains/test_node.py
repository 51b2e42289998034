"""examples/node on the real `openai` package, which is installed in a copy of the folder."""

import shutil
import subprocess

import pytest

from tests.support.folder import ROOT, Folder

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not shutil.which("npm"), reason="needs Node.js and npm"),
]

# A verdict, then each finding's kind, hop, the last good hop, and fix.
PASS = ["pass"]
LEFT_BEHIND = ["fail", ("dropped", "memory", "sdk", "memory")]
OVERWRITTEN = ["fail", ("altered", "sdk", "outbound", "sdk")]


@pytest.fixture(scope="module")
def example(tmp_path_factory):
    folder = Folder(tmp_path_factory.mktemp("node"))
    for name in ("client.js", "endpoints.yaml", "package.json"):
        shutil.copy(ROOT / "examples/node" / name, folder.path)
    folder.scenarios("tool-loop", "chinese-emoji", "parallel-calls", "second-turn")
    quietly = ["--no-audit", "--no-fund", "--no-update-notifier", "--ignore-scripts"]
    subprocess.run(["npm", "install", *quietly], cwd=folder.path, check=True)
    return folder


def cell(result):
    blame = [(f["kind"], f["hop"], f["after"], f["fix"]) for f in result["findings"]]
    return [result["verdict"], *blame]


@pytest.mark.parametrize(
    ("entry", "unstreamed", "streamed"),
    [("append", PASS, OVERWRITTEN), ("rebuild", LEFT_BEHIND, OVERWRITTEN)],
)
def test_a_loss_is_blamed_on_the_first_hop_that_shows_it(example, entry, unstreamed, streamed):
    results = example.hopreplay("run", "tool-loop", "--entry", entry, "--json").results
    assert {each["stream"]: cell(each) for each in results} == {False: unstreamed, True: streamed}


def test_joining_the_fragments_keeps_reasoning_streamed_or_not(example):
    results = example.hopreplay("run", "--entry", "join", "--json").results
    assert [cell(each) for each in results] == [PASS] * 8
