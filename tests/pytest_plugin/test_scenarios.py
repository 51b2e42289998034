import json

import pytest

from tests.support.folder import ROOT
from tests.support.live import chain, direct, model
from tests.support.pytests import run_pytest

LOOP = (ROOT / "scenarios/tool-loop.yaml").read_text("utf-8")
# What the app does is in the scenario's name.
APP = """
name = job["scenario"]
if "silent" not in name:
    ask()
    if "lossy" in name:
        history[1]["reasoning_content"] = " "
    if "both" in name:
        history[1]["reasoning"] = history[1]["reasoning_content"]
    ask()
sys.exit("crash" in name)
"""


def write_scenarios(folder, *names, stream="false"):
    for name in names:
        folder.write(f"scenarios/{name}.yaml", LOOP.replace("stream: both", f"stream: {stream}"))


def last_run(folder):
    kept = json.loads((folder.path / ".hopreplay/last-run.json").read_text())["results"]
    return {(each["entry"], each["stem"]): (each["verdict"], each["outline"]) for each in kept}


def collected(folder, *arguments):
    lines = run_pytest(folder, "--collect-only", "-q", *arguments).out.splitlines()
    return [line.partition("::")[2] for line in lines if "::" in line]


@pytest.fixture
def project(folder):
    write_scenarios(folder, "a", stream="both")
    write_scenarios(folder, "b")
    folder.entries(app=chain(folder), skip=chain(folder))
    folder.write("tests/test_own.py", "def test_own(): pass")
    return folder


def test_a_run_that_did_not_ask_collects_no_scenario_and_loads_no_machinery(project):
    project.write("conftest.py", "import sys, atexit; atexit.register(lambda: print(*sys.modules))")
    run = run_pytest(project)
    assert run.outcomes == {"test_own": "pass"}
    loaded = set(run.out.splitlines()[-1].split())
    assert "_hopreplay.pytest_plugin" in loaded
    assert not loaded & {"replay.model", "aiohttp", "httpx", "pydantic", "rich", "yaml"}


@pytest.mark.parametrize(
    ("testpaths", "arguments", "names"),
    [
        (
            "tests",
            ["--hopreplay"],
            "test_own a[app] a[app-stream] b[app] a[skip] a[skip-stream] b[skip]",
        ),
        ("scenarios", ["-m", "hopreplay and app", "-k", "not stream"], "a[app] b[app]"),
        ("tests", ["scenarios/b.yaml", "--hopreplay-entry=skip"], "b[skip]"),
    ],
)
def test_scenarios_that_are_asked_for_come_entry_by_entry(project, testpaths, arguments, names):
    project.write("pytest.ini", f"[pytest]\ntestpaths = {testpaths}")
    assert collected(project, *arguments) == names.split()


def test_asking_for_scenarios_where_there_are_none_is_an_error(folder):
    folder.write("test_own.py", "def test_own(): pass")
    run = run_pytest(folder, "--hopreplay")
    assert (run.code, "no scenarios folder" in run.out) == (4, True)


def test_a_bad_file_is_shown_at_its_line(project):
    project.edit("scenarios/b.yaml", "stream:", "straem:")
    run = run_pytest(project, "scenarios")
    assert run.code == 2
    assert "b.yaml:3: unknown key 'straem'. Did you mean 'stream'?" in run.out
    assert "Traceback" not in run.out


def test_only_a_pass_passes_and_accept_takes_the_workers_results(folder):
    write_scenarios(folder, "good", "lossy", "silent", "crash", "both")
    folder.scenarios("refuses-wrong-id")
    folder.entries(skip=chain(folder, APP))
    run = run_pytest(folder, "--hopreplay", "-n", "2")
    assert run.outcomes == {
        "good[skip]": "pass",
        "both[skip]": "pass",
        "lossy[skip]": "failure",
        "silent[skip]": "failure",
        "crash[skip]": "failure",
        "refuses-wrong-id[skip]": "skipped",
    }
    assert "both × skip    WARNING" in run.out
    assert folder.call("accept").code == 0
    assert len(folder.files("*.baseline.yaml")) == 4
    terminal = folder.call("run", "lossy").out
    assert terminal[terminal.index("lossy × skip") :].rpartition("\n\n")[0] in run.out

    folder.edit("app.py", '"tools": job', '"temperature": 0, "tools": job')
    drifted = run_pytest(folder, "scenarios/good.yaml")
    assert drifted.outcomes == {"good[skip]": "failure"}
    assert "DRIFT" in drifted.out


def test_a_streamed_half_alone_is_still_held_against_the_plain_one(folder, serve):
    plain, streamed = model(), model(field="unheard_of")
    server = serve(lambda each: (streamed if b'"stream": true' in each.content else plain)(each))
    write_scenarios(folder, "a", stream="both")
    folder.write("other.yaml", {"entries": {"api": direct(server.url)}})
    run = run_pytest(folder, "--hopreplay-live", "--hopreplay-config=other.yaml", "-k", "stream")
    assert run.outcomes == {"a[api-stream]": "failure"}
    assert [bool(each.body.get("stream")) for each in server.posts] == [False, False, True, True]
    alone = last_run(folder)
    folder.call("run", "--live", "-c", "other.yaml")
    assert alone == {("api", "a.stream"): last_run(folder)["api", "a.stream"]}


def test_a_service_starts_once_for_all_of_its_entrys_tests(folder):
    write_scenarios(folder, "a", "b")
    service = "import time; print(file=open('starts', 'a'), flush=True); time.sleep(99)"
    services = {"db": {"command": ["{python}", "-c", service], "ready": ["test", "-s", "starts"]}}
    folder.entries(app=chain(folder, services=services), other=chain(folder))
    assert run_pytest(folder, "scenarios").code == 0
    assert folder.files("starts") == {"starts": b"\n"}


@pytest.mark.slow
def test_200_scenarios_on_two_workers_give_the_results_of_a_serial_run(folder):
    kinds = ["good"] * 6 + ["lossy", "lossy", "silent", "both"]
    write_scenarios(folder, *(f"{kind}-{at}" for at, kind in enumerate(kinds * 20)))
    folder.entries(app=chain(folder, APP, concurrency=2))
    serial, kept = run_pytest(folder, "scenarios"), last_run(folder)
    (folder.path / ".hopreplay/last-run.json").unlink()
    parallel = run_pytest(folder, "scenarios", "-n", "2")
    assert sorted(serial.outcomes.values()) == ["failure"] * 60 + ["pass"] * 140
    assert (parallel.outcomes, last_run(folder)) == (serial.outcomes, kept)
    assert parallel.reports == serial.reports
