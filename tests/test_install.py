"""The package as a user gets it: in a fresh environment, far from the checkout."""

import json
import subprocess
import sys

import pytest

from tests.support.folder import ROOT, environment

pytestmark = pytest.mark.slow


def run(*command, cwd):
    env = environment(PYTHONPATH="")
    done = subprocess.run(command, cwd=cwd, env=env, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def wheel(folder):
    run(sys.executable, "-m", "build", "--outdir", folder / "dist", cwd=ROOT)
    return next(folder.glob("dist/*.whl"))


def git_url(folder):
    """What is committed, which shows up a file that was never added."""
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_a_fresh_install_runs_its_starter_on_all_three_entries(tmp_path, source):
    programs, work = tmp_path / "venv/bin", tmp_path / "work"
    work.mkdir()
    run(sys.executable, "-m", "venv", programs.parent, cwd=work)
    run(programs / "pip", "install", "-q", "--no-compile", source(tmp_path), cwd=work)
    run(programs / "hopreplay", "init", cwd=work)
    printed = run(programs / "hopreplay", "run", "--json", "--html", "page.html", cwd=work)
    assert "prefers-color-scheme" in (work / "page.html").read_text("utf-8")
    results = json.loads(printed)["results"]
    verdicts = {(each["entry"], each["verdict"]) for each in results}
    assert verdicts == {("official", "pass"), ("vllm", "pass"), ("chain", "pass")}
