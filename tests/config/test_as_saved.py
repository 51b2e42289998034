"""A whole project as editors, git and people leave it gives the result of the clean one."""

import shutil

import pytest

from replay.config.scenarios import load_scenarios
from replay.errors import InputError
from tests.support.core import load_contract
from tests.support.folder import ROOT, Folder

SAVED = {
    "git's CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "BOM": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "quoted version": lambda text: text.replace("version: 1\n", 'version: "1"\n').encode(),
}
STEPS = """\
tools: [{name: t}]
steps:
  - user: When?
  - assistant: {tool_calls: [{name: t}]}
  - tool:
      name: t
      result: RESULT
"""


@pytest.fixture
def project(tmp_path):
    """Replays shipped cassettes under its own contract, with baselines."""
    folder = Folder(tmp_path / "我的 專案")
    folder.scenarios("chinese-emoji")
    for path in (ROOT / "cassettes/vllm").glob("chinese-emoji*"):
        folder.write(f"cassettes/本地 模型/{path.name}", path.read_bytes())
    folder.write("合約 一.yml", "version: 1\nextends: vllm\n")
    entry = {"url": "http://127.0.0.1:1/v1/", "model": "Qwen/Qwen3-0.6B", "contract": "合約 一.yml"}
    folder.entries(**{"本地 模型": entry})
    assert (folder.call("run").code, folder.call("accept").code) == (0, 0)
    shutil.rmtree(folder.path / ".hopreplay")
    return folder


def outcomes(folder):
    run, check = folder.call("run", "--json"), folder.call("check", "cassettes", "--json")
    assert [each["verdict"] for each in run.results + check.results] == ["pass"] * 4
    return run.code, run.results, check.results


@pytest.mark.parametrize("way", SAVED)
def test_every_file_may_be_saved_another_way(project, way):
    clean = outcomes(project)
    files = project.files("*.y*ml")
    assert len(files) == 7
    for name, content in files.items():
        project.write(name, SAVED[way](content.decode()))
    assert outcomes(project) == clean


def test_files_that_people_write_may_end_in_yml(project):
    clean = outcomes(project)
    for path in (project.path / "endpoints.yaml", project.path / "scenarios/chinese-emoji.yaml"):
        path.rename(path.with_suffix(".yml"))
    assert outcomes(project) == clean


@pytest.mark.parametrize(("typed", "stream"), [("no", False), ("Yes", True), ('"off"', False)])
def test_stream_takes_the_words_that_people_type(folder, typed, stream):
    (scenario,) = load_scenarios(folder.write("s.yaml", f"stream: {typed}\n{STEPS}"))
    assert scenario.stream is stream


@pytest.mark.parametrize(
    ("typed", "sent"),
    [
        *((each, each) for each in ("42", "-0.50", "1e3", "0x1F", "2026-01-02 03:04:05", "true")),
        ("{on: 2026-01-02, n: 2}", '{"on": "2026-01-02", "n": 2}'),
    ],
)
def test_a_number_or_a_date_is_a_tool_result(folder, typed, sent):
    (scenario,) = load_scenarios(folder.write("s.yaml", STEPS.replace("RESULT", typed)))
    assert scenario.steps[1].results[0].result == sent


@pytest.mark.parametrize("way", ["git's CRLF", "BOM", "UTF-16"])
def test_a_tab_is_named_with_its_line_in_any_encoding(folder, way):
    text = "description: 上\n" + STEPS.replace("  - assistant", "\t- assistant")
    with pytest.raises(InputError, match=r"s\.yaml:5: .*not tabs"):
        load_scenarios(folder.write("s.yaml", SAVED[way](text)))


def test_a_contract_takes_no_for_false(folder):
    folder.write("c.yaml", "extends: vllm\nthinking: no\ndate: 2026-01-02\n")
    contract = load_contract("c.yaml", folder.path)
    assert (contract.thinking, contract.date) == (False, "2026-01-02")
