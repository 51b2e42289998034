import json
import shlex

import pytest

from tests.support.tried import PLAIN

LOSING = (*PLAIN, "--lose")
RENUMBERING = (*LOSING, "--own-ids")
CURED = "The app loses reasoning_content, and the guard put it back."
WOULD = "The guard would put back what was lost"


def test_an_app_that_the_guard_cures_passes_and_is_told_of_its_loss(folder):
    run = folder.call("try", "--guard", "--json", "--", *LOSING)
    [result] = run.results
    assert (run.code, result["verdict"]) == (0, "pass")
    assert result["guard"] == {"ran": True, "cured": True, "misses": [], "detail": CURED}
    found = [(each["kind"], each["hop"], each["restored"]) for each in result["findings"]]
    assert found == [("dropped", "outbound", True)]
    assert not list(folder.path.iterdir())
    assert folder.call("show", "--last", "--json").results[0]["findings"] == result["findings"]


def test_an_app_that_the_guard_does_not_cure_fails_and_is_told_why(folder):
    run = folder.call("try", "--guard", "--", *RENUMBERING)
    assert run.code == 1
    assert "does not cure this app" in run.out and "no turn that fits" in run.out
    assert "put it back" not in run.out


def test_an_app_with_no_loss_is_not_said_to_be_cured(folder):
    [result] = folder.call("try", "--guard", "--json", "--", *PLAIN).results
    assert (result["verdict"], result["findings"], result["guard"]["cured"]) == ("pass", [], False)


def test_a_crash_behind_the_guard_is_no_pass(folder):
    run = folder.call("try", "--guard", "--json", "--resume", "false", "--", *LOSING)
    assert (run.code, run.results[0]["guard"]["cured"]) == (3, False)


def test_the_guard_keeps_turns_across_a_restart_under_the_named_contract(folder):
    command = (*PLAIN, "--model", "alias", "--store", "history.json", "--store-loses")
    flags = "--guard", "--contract", "deepseek", "--resume", shlex.join(command)
    run = folder.call("try", *flags, "--", *command)
    assert (run.code, CURED in run.out) == (0, True)


def test_a_saved_try_runs_behind_the_guard_and_fails_without_it(folder):
    assert folder.call("try", "--guard", "--save", "--", *LOSING).code == 0
    run = folder.call("run")
    assert (run.code, CURED in run.out) == (0, True)
    folder.edit("endpoints.yaml", "guard: true", "guard: false")
    run = folder.call("run")
    assert (run.code, WOULD in run.out) == (1, True)


@pytest.mark.parametrize(("command", "cures"), [(LOSING, True), (RENUMBERING, False)])
def test_a_failure_says_that_the_guard_would_cure_it_only_if_it_would(
    folder, cache, command, cures
):
    run = folder.call("try", "--", *command)
    assert (run.code, WOULD in run.out) == (1, cures)
    [kept] = cache.rglob("*.json")
    folder.write("traffic.yaml", json.loads(kept.read_text())["results"][0]["cassette"])
    run = folder.call("check", "traffic.yaml")
    assert (run.code, WOULD in run.out) == (1, cures)
