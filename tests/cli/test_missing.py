"""A baseline that gets no result never passes."""

import shutil
from xml.etree import ElementTree

import pytest

from replay.runner import entry_judge, suite
from tests.support.folder import ROOT
from tests.support.live import chain, direct, model
from tests.support.pytests import run_pytest

SCENARIO, BASELINE = "scenarios/loop.yaml", "cassettes/api/loop.baseline.yaml"
CASSETTE = "cassettes/api/loop.yaml"
NOWHERE = "http://127.0.0.1:9"


@pytest.fixture
def project(loop, serve):
    """The scenarios `loop` and `other`, recorded and accepted on the entries `api` and `spare`."""
    loop.write("scenarios/other.yaml", loop.files()[SCENARIO])
    entry = direct(serve(model()).url, contract="kimi")
    loop.entries(api=entry, spare=dict(entry))
    assert loop.call("run", "--live").code == loop.call("accept").code == 0
    return loop


def missing(run):
    lacking = (each for each in run.results if "missing" in [d["cause"] for d in each["drift"]])
    return {f"{each['scenario']} {each['entry']}" for each in lacking}


def delete(name):
    return lambda folder: (folder.path / name).unlink()


def edit(name, old, new):
    return lambda folder: folder.edit(name, old, new)


def rename(folder):
    (folder.path / SCENARIO).rename(folder.path / "scenarios/renamed.yaml")


BOTH = {"loop api", "loop spare"}
GONE = {
    "deleted": (delete(SCENARIO), BOTH),
    "renamed": (rename, BOTH),
    "narrowed": (edit(SCENARIO, "steps:", "entries: [spare]\nsteps:"), {"loop api"}),
    "skipped": (edit(SCENARIO, "steps:", "entries: [nobody]\nsteps:"), BOTH),
    "entry": (edit("endpoints.yaml", "spare:", "new:"), {"loop spare", "other spare"}),
}


@pytest.mark.parametrize(("change", "expected"), GONE.values(), ids=GONE)
def test_a_baseline_whose_scenario_is_gone_fails_until_accept_removes_it(project, change, expected):
    change(project)
    for command in ("run", "diff"):
        run = project.call(command, "--json")
        assert (run.code, missing(run)) == (1, expected)
    assert project.call("accept").out.count("Removed ") == len(expected)
    assert len(project.files("*.baseline.yaml")) == 4 - len(expected)
    assert project.call("diff").code == project.call("run").code == 0


def test_a_skip_for_another_reason_does_not_blame_the_cassette(loop):
    loop.entries(api=direct(NOWHERE, contract="kimi"))
    assert "no cassette" in loop.call("run").out
    loop.edit(SCENARIO, "steps:", "entries: [nobody]\nsteps:")
    out = loop.call("run").out
    assert "it is only for nobody" in out and "no cassette" not in out


def test_every_report_names_it_even_when_no_scenario_is_left(project):
    shutil.rmtree(project.path / "scenarios")
    run = project.call("run", "--junit", "r.xml", "--markdown", "r.md", "--html", "r.html")
    diff = project.call("diff", "--html", "d.html")
    files = project.files()
    for text in (run.out, diff.out, *(files[n].decode() for n in ("r.md", "r.html", "d.html"))):
        assert "its scenario is gone" in text
    assert ElementTree.fromstring(files["r.xml"]).get("failures") == "4"
    assert (run.code, diff.code, "4 compared, 4 changed" in diff.out) == (1, 1, True)


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [(["other"], set()), (["-e", "api"], {"loop api"}), (["scenarios"], BOTH)],
)
def test_only_the_baselines_that_were_chosen_count(project, arguments, expected):
    delete(SCENARIO)(project)
    run = project.call("run", *arguments, "--json")
    assert (run.code, missing(run)) == (int(bool(expected)), expected)
    assert missing(project.call("diff", "--json")) == expected
    project.call("accept")
    assert len(project.files("*.baseline.yaml")) == 4 - len(expected)


def test_the_entries_of_another_config_file_are_not_gone(project):
    project.write("nightly.yaml", {"entries": {"api": direct(NOWHERE, contract="kimi")}})
    assert project.call("run", "-c", "nightly.yaml").code == 0


def test_a_deleted_cassette_fails_until_its_baseline_is_deleted_too(project):
    delete(CASSETTE)(project)
    for _ in "before accept", "after it":
        for command in ("run", "diff"):
            run = project.call(command, "--json")
            assert (run.code, missing(run)) == (1, {"loop api"})
        project.call("accept")
    delete(BASELINE)(project)
    run = project.call("run", "--json")
    assert (run.code, run.results[0]["verdict"], project.call("diff").code) == (0, "skipped", 0)


def test_the_stand_in_does_not_hide_a_deleted_cassette(loop, serve):
    loop.entries(api=direct(serve(model()).url))
    assert loop.call("run", "--live").code == loop.call("accept").code == 0
    delete(CASSETTE)(loop)
    assert loop.call("run").code == loop.call("diff").code == 1


def test_a_chain_that_crashed_shows_in_diff(loop):
    loop.entries(app=chain(loop))
    assert loop.call("run").code == loop.call("accept").code == 0
    chain(loop, "sys.exit('out of coffee')")
    assert loop.call("run").code == 3
    run = loop.call("diff")
    assert (run.code, "out of coffee" in run.out) == (1, True)


@pytest.mark.parametrize(("module", "step"), [(entry_judge, "judge"), (suite, "turn_costs")])
def test_a_bug_of_ours_costs_one_result(project, monkeypatch, module, step):
    real, faults = getattr(module, step), [IndexError("off the end")]

    def faulty(*arguments):
        if faults:
            raise faults.pop()
        return real(*arguments)

    monkeypatch.setattr(module, step, faulty)
    run = project.call("run", "--json", "-j", "1")
    assert (run.code, [each["verdict"] for each in run.results]) == (3, ["error", *["pass"] * 3])
    assert f"IndexError in {module.__name__}, line " in run.results[0]["reason"]
    assert missing(project.call("diff", "--json")) == {"loop api"}


@pytest.mark.parametrize(
    ("damaged", "arguments"),
    [
        (SCENARIO, []),
        (CASSETTE, []),
        (None, ["no-such-scenario"]),
        (None, ["--no-such-flag"]),
        (None, ["--jobs", "0"]),
        (None, ["--repeat", "2"]),
    ],
)
def test_a_run_that_exits_2_leaves_nothing_to_accept(project, damaged, arguments):
    files = project.files()
    if damaged:
        project.write(damaged, "steps: [")
    assert project.call("run", *arguments).code == 2
    for command in ("accept", "diff"):
        run = project.call(command)
        assert (run.code, "ended without results" in run.err) == (2, True)
    if damaged:
        project.write(damaged, files[damaged])
    assert project.call("run").code == project.call("accept").code == 0


def test_help_and_a_bad_run_of_another_project_leave_the_last_run_alone(project):
    project.write("sub/endpoints.yaml", (ROOT / "tests/formats/v1/endpoints.yaml").read_bytes())
    assert project.call("run", "--help").code == 0
    assert project.call("run", "--no-such-flag", "-c", "sub/endpoints.yaml").code == 2
    assert project.call("accept").code == 0


def test_pytest_fails_on_such_a_baseline_unless_other_scenarios_are_chosen(project):
    delete(SCENARIO)(project)
    assert run_pytest(project, "scenarios/other.yaml").code == 0
    run = run_pytest(project, "scenarios", "--hopreplay-entry", "api")
    assert run.outcomes == {"other[api]": "pass", "loop.baseline[api]": "failure"}
    assert f"Removed {BASELINE}" in project.call("accept").out


def test_a_pytest_run_that_exits_2_leaves_nothing_to_accept(project):
    project.write(SCENARIO, "steps: [")
    assert run_pytest(project, "scenarios").code == project.call("accept").code == 2
