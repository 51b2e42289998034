import shlex

import pytest
import yaml

from tests.support.tried import PLAIN

STORING = (*PLAIN, "--store", "history.json")
TURN = [
    {"assistant": {"reasoning": "Look it up.", "tool_calls": [{"name": "get_order"}]}},
    {"tool": {"name": "get_order", "result": "sent"}},
    {"assistant": {"reasoning": "That is all.", "content": "Sent."}},
]
RESTART = {"restart": True}


def project(folder, steps, *flags, resumes=True):
    command = [*PLAIN, "--job", "--url", "{taps.out}/v1", "--store", "{tmp}/history", *flags]
    entry = {"command": command, "model": "m", "contract": "deepseek"}
    entry |= {"hops": [{"name": "out", "tap": {}}]} | ({"resume": command} if resumes else {})
    folder.entries(app=entry)
    folder.write("scenarios/s.yaml", {"tools": [{"name": "get_order"}], "steps": steps})


@pytest.mark.parametrize(("flags", "code"), [([], 0), (["--store-loses"], 1)])
def test_a_loss_in_storage_shows_only_with_resume_and_again_in_the_last_run(folder, flags, code):
    command = (*STORING, *flags)
    assert folder.call("try", "--", *command).code == 0
    (folder.path / "history.json").unlink()
    run = folder.call("try", "--json", "--resume", shlex.join(command), "--", *command)
    assert run.code == code
    assert (
        folder.call("show", "--last", "--json").results[0]["findings"] == run.results[0]["findings"]
    )


@pytest.mark.parametrize(("flags", "code"), [([], 0), (["--store-loses"], 1)])
def test_a_conversation_that_is_resumed_without_its_tools_is_judged(folder, flags, code):
    resume = shlex.join([*STORING, "--tools", ""])
    assert folder.call("try", "--resume", resume, "--", *STORING, *flags).code == code


def test_a_resume_that_continues_nothing_is_no_pass(folder):
    run = folder.call("try", "--resume", shlex.join(PLAIN), "--", *PLAIN)
    assert run.code == 4
    assert "continued no conversation" in run.out


def test_a_resume_that_crashes_is_named(folder):
    run = folder.call("try", "--resume", "false", "--", *PLAIN)
    assert run.code == 3
    assert "the `resume` command exited with status 1" in run.out


@pytest.mark.parametrize(("marks", "restarts"), [([RESTART], 1), ([], 2)])
@pytest.mark.parametrize(("flags", "code"), [([], 0), (["--store-loses"], 1)])
def test_a_scenario_restarts_the_app_between_turns(folder, marks, restarts, flags, code):
    steps = [{"user": "A?"}, *TURN, {"user": "B?"}, *TURN, *marks, {"user": "C?"}, *TURN]
    project(folder, steps, *flags)
    assert folder.call("run").code == code
    stored = yaml.safe_load((folder.path / ".hopreplay/last-run.json").read_text())
    ours = stored["results"][0]["cassette"]["metadata"]["hopreplay"]
    assert len(ours["restarts"]) == restarts


def test_a_scenario_with_a_restart_is_skipped_on_a_chain_that_cannot_resume(folder):
    project(folder, [{"user": "A?"}, *TURN, RESTART, {"user": "B?"}, *TURN], resumes=False)
    [result] = folder.call("run", "--json").results
    assert (result["verdict"], "`resume`" in result["reason"]) == ("skipped", True)


@pytest.mark.parametrize("at", [0, 1, 2, 4])
def test_a_restart_stands_only_between_turns(folder, at):
    steps = [{"user": "A?"}, *TURN]
    project(folder, [*steps[:at], RESTART, *steps[at:]])
    run = folder.call("run")
    assert (run.code, "s.yaml:" in run.err) == (2, True)
