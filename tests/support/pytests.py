"""A user's own pytest run, in a process of its own and with the plugin as it is installed."""

import subprocess
import sys
from dataclasses import dataclass
from xml.etree import ElementTree

from tests.support.folder import environment

PYTEST = (sys.executable, "-m", "pytest", "--strict-markers", "-p", "no:hypothesispytest")
_OUTCOMES = ("error", "failure", "skipped")


@dataclass
class PytestRun:
    code: int
    out: str
    outcomes: dict
    """By test name, in the order run. An error in teardown outranks the test's own outcome."""
    reports: dict


def run_pytest(folder, *arguments, **env):
    report = folder.path / "pytest.xml"
    report.unlink(missing_ok=True)
    done = subprocess.run(
        [*PYTEST, f"--junitxml={report}", *arguments],
        cwd=folder.path,
        env=environment(**env),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        timeout=600,
    )
    outcomes, reports = {}, {}
    for case in ElementTree.parse(report).iter("testcase") if report.exists() else ():
        found = (tag for tag in _OUTCOMES if case.find(tag) is not None)
        outcomes[case.get("name")] = next(found, "pass")
        reports[case.get("name")] = "".join(case.itertext())
    return PytestRun(done.returncode, done.stdout, outcomes, reports)
