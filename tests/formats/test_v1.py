"""Files that users already have go on opening, and files from a later hopreplay are refused."""

import json
import re
import shutil
from pathlib import Path

import pytest
import yaml

from replay.baselines.files import read_baseline
from replay.config.project import load_project
from replay.config.scenarios import load_scenarios
from replay.config.yamlfile import YamlFile
from replay.files.cassettes import read_cassette, to_document
from tests.support.core import load_contract

V1 = Path(__file__).with_name("v1")
CASSETTE, BASELINE = "cassettes/own/loop.yaml", "cassettes/own/loop.baseline.yaml"
LAST_RUN = ".hopreplay/last-run.json"
LOST = [("dropped", "outbound", "memory")]


@pytest.fixture
def project(folder):
    shutil.copytree(V1, folder.path, dirs_exist_ok=True)
    folder.write(LAST_RUN, (V1 / "last-run.json").read_bytes())
    return folder


def holds(whole, part):
    """Whether `part` is all there. Later versions of hopreplay may write more."""
    if isinstance(part, dict):
        return all(key in whole and holds(whole[key], each) for key, each in part.items())
    if isinstance(part, list):
        return len(whole) == len(part) and all(map(holds, whole, part))
    return whole == part


def test_the_scenarios_open_whole():
    [loop] = load_scenarios(V1 / "scenarios/loop.yaml")
    assert (loop.system, loop.params, loop.params_for) == ("Be brief.", {"temperature": 0}, "chat")
    assert (len(loop.budget), loop.steps[1].expect.preserves) == (3, ("reasoning", "tool_calls"))
    assert loop.steps[1].results[0].result == '{"celsius": 24}'
    plain, streamed = load_scenarios(V1 / "scenarios/broken.yaml")
    assert (plain.frozen, streamed.stream, plain.entries) == (True, True, ("hosted",))
    assert plain.steps[0].answer.native.issuer == ("anthropic", "claude-opus-5-5")
    expect = plain.steps[1].expect
    assert (expect.status, expect.without, expect.order) == (400, ("reasoning",), "results_first")


def test_the_entries_open_whole():
    entries = {
        name: each.entry for name, each in load_project(V1 / "endpoints.yaml").targets.items()
    }
    forms = "url url container container process process command callable http"
    assert [each.form for each in entries.values()] == forms.split()
    assert entries["own"].provenance == {"engine": "a script", "build": "1.10"}
    assert entries["boxed"].container.volumes == (("./templates", "/templates", "ro"),)
    assert entries["boxed-short"].container.inner_port == 8002
    assert entries["chain"].services["queue"].command == ("python", "queue.py")
    assert [each.log.path for each in entries["chain"].hops[3:5]] == ["audit.jsonl", "trace.jsonl"]
    assert entries["web"].http.turn.body == {"text": "{user}"}


def test_the_contract_opens_whole():
    written = yaml.safe_load((V1 / "contract.yaml").read_bytes())
    read = load_contract("contract.yaml", V1).model_dump(mode="json")
    own, *inherited = read["rules"]
    del written["extends"], written["remove"]
    assert holds(read | {"rules": [own]}, written)
    checks = {each["check"] for each in inherited}
    assert "missing_result" in checks and "empty_calls" not in checks


@pytest.mark.parametrize(
    ("name", "findings"),
    [
        (CASSETTE, []),
        ("cassettes/chain/loop.yaml", LOST),
        ("journal.yaml", []),
        ("bundle.yaml", LOST),
    ],
)
def test_a_recording_opens_whole_and_is_judged_as_it_was(project, name, findings):
    file = YamlFile.read(V1 / name)
    again = json.loads(json.dumps(to_document(read_cassette(file))))
    for_people = {
        key: file.data["metadata"]["hopreplay"].get(key) for key in ("made_by", "findings")
    }
    again["metadata"]["hopreplay"] |= for_people
    assert holds(again, file.data)
    [result] = project.call("check", name, "--json").results
    assert (result["verdict"], result["exchanges"]) == ("fail" if findings else "pass", 2)
    assert [(each["kind"], each["hop"], each["after"]) for each in result["findings"]] == findings


@pytest.mark.parametrize("entry", ["own", "chain"])
def test_a_baseline_opens_whole_and_agrees_with_its_cassette(project, entry):
    file = YamlFile.read(V1 / f"cassettes/{entry}/loop.baseline.yaml")
    assert holds(read_baseline(file) | {"version": 1}, file.data)
    assert project.call("diff", file.path, V1 / f"cassettes/{entry}/loop.yaml").code == 0


def test_the_cassette_replays_without_drift(project):
    run = project.call("run", "loop", "-e", "own", "--json")
    assert [(each["verdict"], each["source"], each["drift"]) for each in run.results] == [
        ("pass", "cassette", [])
    ]


def test_the_last_run_is_compared_bundled_and_accepted(project):
    before = project.files("*.baseline.yaml")
    assert [each["drift"] for each in project.call("diff", "--json").results] == [[], []]
    assert "reasoning dropped" in project.call("bundle", "-e", "chain", "-o", "new.yaml").out
    shutil.rmtree(project.path / "cassettes")
    assert project.call("accept").code == 0
    assert project.files("*.baseline.yaml").keys() == before.keys()


RUN = "run loop -e own"
OF_TRAFFIC = ("check", "show", "cost", "serve", "scenario -o new.yaml", "bundle -o new.yaml", "run")
READERS = {
    "endpoints.yaml": (RUN, "probe -e own", "bisect -e started 1 2"),
    "scenarios/loop.yaml": (RUN, "serve {}", "bisect -e started -s loop 1 2"),
    "contract.yaml": (RUN, "probe -e own", "check journal.yaml --contract {}"),
    CASSETTE: (RUN, "check cassettes/own", "diff {} {}", *(f"{c} {{}}" for c in OF_TRAFFIC[:-1])),
    "journal.yaml": tuple(f"{command} {{}}" for command in OF_TRAFFIC[:-1]),
    "bundle.yaml": tuple(f"{command} {{}}" for command in OF_TRAFFIC),
    BASELINE: (RUN, "diff", "diff {} {}", "show {}"),
    LAST_RUN: ("accept", "diff", "bundle -e chain -o new.yaml"),
}


@pytest.mark.parametrize(
    ("name", "command"), [(name, each) for name, commands in READERS.items() for each in commands]
)
def test_a_file_from_a_newer_format_is_refused_with_advice(project, name, command):
    """A later format may well have keys that are unknown today, and lack some that are needed."""
    text = (project.path / name).read_text("utf-8")
    if name == LAST_RUN:
        text = json.dumps({"version": 2, "runs": []})
    else:
        *_, own = re.finditer(r"(?m)^( {4})?version: 1\n", text)
        indent = own[1] or ""
        rest = re.sub(r"(?m)^(tools|entries|emits|requests| {4}hops):", r"\1_2:", text[own.end() :])
        text = f"{text[: own.start()]}{indent}version: 2\n{indent}novelty: true\n{rest}"
    project.write(name, text)
    run = project.call(*command.replace("{}", name).split())
    said = " ".join((run.out + run.err).split())
    assert "format version 2" in said and "Upgrade hopreplay" in said
    assert run.code == 2
    assert (project.path / name).read_text("utf-8") == text


def test_a_cassette_is_also_refused_by_its_outer_version(project):
    project.write(
        CASSETTE, (V1 / CASSETTE).read_text("utf-8").replace("version: 1", "version: 2", 1)
    )
    run = project.call("check", CASSETTE)
    assert (run.code, "Upgrade hopreplay" in run.out + run.err) == (2, True)
