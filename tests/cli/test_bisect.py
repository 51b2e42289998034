import json

import pytest

from tests.support import releases
from tests.support.live import direct


@pytest.fixture
def project(loop):
    old = releases.entry(sends="reasoning_content")
    loop.entries(old=old, new=releases.entry(), fixed=direct("http://offline.invalid"))
    return loop


def test_a_fault_between_two_good_versions_is_named_and_nothing_is_written(project):
    before = project.files()
    run = project.call("bisect", "-e", "old", "1,1.5", "2", "3")
    assert run.code == 1
    for words in ("first change is at 2, after 1", "skipped one: 1.5", "no such release", "--at 2"):
        assert words in run.out
    lock = {".hopreplay/.gitignore": b"*\n", ".hopreplay/old.lock": b""}
    assert project.files() == before | lock


def test_json_holds_the_results_at_the_change(project):
    run = project.call("bisect", "-e", "old", "--json", "1", "2")
    report = json.loads(run.out)
    assert (report["last_unchanged"], report["changed_at"]) == ("1", "2")
    assert [each["kind"] for each in run.results[0]["findings"]] == ["ignored"]


@pytest.mark.parametrize(
    ("arguments", "code", "words"),
    [
        ("-e new 1 2", 0, "No change in the 2 versions"),
        ("-e new 1 9", 3, "Too few versions ran"),
        ("-e new 1", 2, "two versions or more"),
        ("-e new 1 2 1", 2, "1 is given twice"),
        ("-e fixed 1 2", 2, "no version to change"),
    ],
)
def test_the_exit_code_says_why_no_change_was_found(project, arguments, code, words):
    run = project.call("bisect", *arguments.split())
    assert (run.code, words in run.out + run.err) == (code, True)
