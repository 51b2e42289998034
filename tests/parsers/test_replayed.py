"""`parsers`, against what real vLLM releases answered it. `make record-parsers` records that."""

import shlex
import sys
from pathlib import Path

import pytest
import yaml

from tests.support.folder import Folder

RECORDED = Path(__file__).with_name("recorded")
STREAMED = ["1", "2", "3", "5"]


def parsers(folder, stem, *flags):
    tape = sys.executable, Path(__file__).with_name("tape.py"), RECORDED / f"{stem}.json.gz"
    own = "--scenario", RECORDED / "ping.yaml"
    return folder.call("parsers", *own, *flags, "--", *tape, **cache_in(folder))


def cache_in(folder):
    return {"XDG_CACHE_HOME": str(folder.path / "cache")}


def errors(run):
    found = ((result["scenario"], each) for result in run.results for each in result["findings"])
    return [(scenario, each) for scenario, each in found if each["severity"] == "error"]


def test_a_sound_release_passes_on_every_route_and_is_saved(folder):
    run = parsers(folder, "GLM-4.7-0.36.0", "--json", "--save")
    assert run.code == 0
    assert [(e["scenario"], e["verdict"], e["source"], e["findings"]) for e in run.results] == [
        ("plain-call", "pass", "scripted-engine", []),
        ("ping", "pass", "scripted-engine", []),
    ]
    assert run.results[0]["provenance"]["routes"] == ["chat", "responses", "messages"]
    assert run.results[0]["coverage"]["intact"] == 3 * 6
    [entry] = yaml.safe_load(folder.files()["endpoints.yaml"])["entries"].values()
    assert (entry["engine"], entry["model"]) == ("scripted", "GLM-4.7")
    assert "scenarios/server-plain-call.yaml" in folder.files()


@pytest.fixture(scope="module")
def faulty(tmp_path_factory):
    folder = Folder(tmp_path_factory.mktemp("faulty"))
    reports = "--html", "page.html", "--junit", "junit.xml", "--markdown", "report.md"
    return folder, parsers(folder, "GLM-4.7-0.22.0", "--json", *reports)


def test_a_call_that_vanishes_from_every_stream_is_one_finding(faulty):
    _, run = faulty
    [finding] = [each for scenario, each in errors(run) if scenario == "ping"]
    assert run.code == 1
    assert (finding["kind"], finding["field"]) == ("dropped", "tool_calls")
    assert finding["generated"] == "Ping it.</think><tool_call>ping</tool_call>"
    assert finding["expected"] == 'reasoning "Ping it.", ping({})'
    assert "ping(" not in finding["came"]
    assert finding["routes"]["chat"] == STREAMED


@pytest.mark.parametrize("name", ["page.html", "junit.xml", "report.md"])
def test_every_report_shows_the_generated_text(faulty, name):
    text = faulty[0].files()[name].decode().replace("&lt;", "<").replace("&gt;", ">")
    assert "<tool_call>ping</tool_call>" in text


def test_a_bundle_of_the_last_run_shows_the_fault_again(faulty):
    folder, _ = faulty
    made = folder.call("bundle", "--scenario", "ping", "-o", "bundle.yaml", **cache_in(folder))
    assert made.code == 0, made.err
    [finding] = folder.call("check", "bundle.yaml", "--json").results[0]["findings"]
    assert finding["detail"] == "A call is lost."


def test_faults_of_different_routes_stay_apart(folder):
    found = errors(parsers(folder, "Qwen3-0.16.0", "--json"))
    routes = {(scenario, each["detail"]): each["routes"] for scenario, each in found}
    assert routes["plain-call", "A call comes as text, in the content."] == {"responses": STREAMED}
    split = "The next prompt splits the turn, or writes it otherwise."
    assert routes["plain-call", split] == {"responses": ["unstreamed"]}
    assert "1" in routes["ping", "A call's arguments are an empty text."]["chat"]
    assert len(routes) == len(found)


def test_parsers_that_fail_the_plainest_call_give_one_mismatch(folder):
    run = parsers(folder, "Qwen3.5-0.16.0")
    assert run.code == 1
    assert "do not fit the model's template" in run.out
    assert run.out.count("    generated  ") == 1


@pytest.mark.parametrize(
    ("stem", "code", "kinds"),
    [
        ("GLM-4.7-0.36.0", 0, []),
        ("GLM-4.7-0.22.0", 1, ["malformed"]),
        ("Qwen3-0.16.0", 1, ["malformed"]),
        ("Qwen3.5-0.16.0", 1, ["moved"]),
    ],
)
def test_a_cassette_of_one_turn_is_judged_again(folder, stem, code, kinds):
    run = folder.call("check", RECORDED / f"{stem}.yaml", "--json")
    assert (run.code, [each["kind"] for each in run.results[0]["findings"]]) == (code, kinds)


def test_a_page_names_the_calls_as_their_dialect_does(folder):
    folder.call("check", RECORDED / "GLM-4.7-0.22.0.yaml", "--html", "page.html")
    assert "<b>malformed</b> <code>function_call</code>" in folder.files()["page.html"].decode()


def test_a_server_whose_engine_was_not_replaced_never_passes(folder):
    folder.write("health", "")
    script = f'exec {shlex.quote(sys.executable)} -I -m http.server --bind "$2" "$4"'
    run = folder.call("parsers", "--json", "--", "sh", "-c", script, "sh", **cache_in(folder))
    assert run.code == 4
    assert "engine was not replaced" in run.results[0]["reason"]


def test_a_release_that_the_engine_does_not_fit_says_so(folder):
    folder.write("vllm/v1/engine/core_client.py", "class EngineCoreClient: ...")
    command = sys.executable, "-c", "import vllm.v1.engine.core_client"
    run = folder.call("parsers", "--json", "--", *command, **cache_in(folder))
    assert run.code == 4
    assert "does not fit vllm.v1.engine.core_client" in run.results[0]["reason"]


def test_a_key_in_the_command_is_neither_shown_nor_saved(folder):
    key = "sk-4f9c2b7e81d6a3f05c7e9b1d"
    command = sys.executable, "-c", "import sys; sys.exit(str(sys.argv))", "--api-key", key
    ran, saved = (
        folder.call("parsers", *flags, "--", *command, **cache_in(folder))
        for flags in ([], ["--save"])
    )
    assert (ran.code, saved.code) == (3, 2)
    assert key not in ran.out + ran.err + saved.err + repr(folder.files())


@pytest.mark.parametrize(
    ("sound", "planted", "says"),
    [
        ('"finish_reason":"tool_calls"', '"finish_reason":"stop"', "another finish reason"),
        ('"arguments":"{}"', '"arguments":"{\\"up\\": 1}"', "An argument is added"),
        ('"name":"ping"', '"name":"pong"', "another name"),
        ('"reasoning":"Ping it."', '"reasoning":"Ping"', "The reasoning is changed"),
        ('"content":null', '"content":"</tool_call>"', "should be empty"),
    ],
)
def test_a_fault_planted_in_a_sound_answer_fails(folder, sound, planted, says):
    cassette = yaml.safe_load((RECORDED / "GLM-4.7-0.36.0.yaml").read_bytes())
    body = cassette["interactions"][0]["response"]["body"]
    assert sound in body["string"]
    body["string"] = body["string"].replace(sound, planted)
    run = folder.call("check", folder.write("planted.yaml", cassette), "--json")
    assert run.code == 1
    assert says in run.results[0]["findings"][0]["detail"]
