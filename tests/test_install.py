"""The package as a user gets it: in a fresh environment, far from the checkout."""

import json
import subprocess
import sys

import pytest

from tests.bundle.sessions import foreign, script
from tests.support.folder import ROOT, environment

pytestmark = pytest.mark.slow


def run(*command, cwd, code=0):
    env = environment(PYTHONPATH="")
    done = subprocess.run(command, cwd=cwd, env=env, capture_output=True, encoding="utf-8")
    assert done.returncode == code, done.stdout + done.stderr
    return done.stdout


def wheel(folder):
    run(sys.executable, "-m", "build", "--outdir", folder / "dist", cwd=ROOT)
    return next(folder.glob("dist/*.whl"))


def git_url(folder):
    """What is committed, which shows up a file that was never added."""
    return f"git+{ROOT.as_uri()}"


def installed(folder, source):
    """The command, and an empty folder to run it in."""
    programs, work = folder / "venv/bin", folder / "work"
    work.mkdir()
    run(sys.executable, "-m", "venv", programs.parent, cwd=work)
    run(programs / "pip", "install", "-q", "--no-compile", source(folder), cwd=work)
    return programs / "hopreplay", work


@pytest.mark.parametrize("source", [wheel, git_url])
def test_a_fresh_install_runs_its_starter_on_all_three_entries(tmp_path, source):
    hopreplay, work = installed(tmp_path, source)
    run(hopreplay, "init", cwd=work)
    printed = run(hopreplay, "run", "--json", "--html", "page.html", cwd=work)
    assert "prefers-color-scheme" in (work / "page.html").read_text("utf-8")
    results = json.loads(printed)["results"]
    verdicts = {(each["entry"], each["verdict"]) for each in results}
    assert verdicts == {("official", "pass"), ("vllm", "pass"), ("chain", "pass")}


def test_a_fresh_install_finds_a_bundles_loss_in_an_empty_folder(folder):
    folder.write("in.json", json.dumps(foreign("chat", True, script(50), lost_in=24)))
    (before,) = folder.call("check", "in.json", "--json").results
    hopreplay, work = installed(folder.path, git_url)
    folder.call("bundle", "in.json", "-o", work / "bug.yaml")
    (after,) = json.loads(run(hopreplay, "check", "bug.yaml", "--json", cwd=work, code=1))[
        "results"
    ]
    assert (work / "bug.yaml").stat().st_size < 10_000
    for result in (before, after):
        assert [(f["kind"], f["hop"]) for f in result["findings"]] == [("dropped", "outbound")]
