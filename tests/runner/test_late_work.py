"""Chains whose app takes a job, and does it later."""

import pytest

from tests.support.queued import QUEUED, server, short_waits, worker  # noqa: F401

URL = "http://127.0.0.1:{ports.app}"
HTTP = {"http": {"turn": {"url": URL, "json": {"id": "{conversation}", "text": "{user}"}}}}
ENQUEUE = {"command": [*QUEUED, "enqueue"]}
SLOW = "--before-job", "time.sleep(.2)"


def play(folder, driver, services, **more):
    entry = {"model": "m", "contract": "deepseek", "hops": [{"name": "outbound", "tap": {}}]}
    folder.entries(app=entry | driver | {"services": services} | more)
    return folder.call("run", "--json").results


def summary(results):
    return [(each["verdict"], each["exchanges"]) for each in results]


@pytest.mark.parametrize(("driver", "status"), [(HTTP, "202"), (HTTP, "200"), (ENQUEUE, "202")])
def test_each_user_turn_is_awaited_and_stays_in_its_scenario(folder, driver, status):
    folder.scenarios("second-turn")
    services = {"app": server("--status", status), "worker": worker(*SLOW)}
    assert summary(play(folder, driver, services)) == [("pass", 4)] * 2


@pytest.mark.parametrize("driver", [HTTP, ENQUEUE])
def test_a_loss_in_a_late_second_turn_fails(folder, driver):
    folder.scenarios("second-turn")
    folder.edit("scenarios/second-turn.yaml", "stream: both", "stream: false")
    lose = "--before-tool", "'Vienna' in job['text'] and turn.pop('reasoning_content')"
    services = {"app": server(), "worker": worker(*SLOW, *lose)}
    assert summary(play(folder, driver, services)) == [("fail", 4)]


def test_an_app_that_answers_when_it_is_done_is_not_waited_for(folder, monkeypatch):
    monkeypatch.setattr("replay.runner.chain.late_work.time", None)
    folder.scenarios("second-turn")
    services = {"app": server("--at-once", "--status", "200")}
    assert summary(play(folder, HTTP, services)) == [("pass", 4)] * 2


def test_a_job_that_outlasts_the_wait_is_stopped_before_the_next_scenario(folder):
    folder.scenarios("tool-loop")
    once = "os.path.exists('slept') or (Path('slept').touch(), time.sleep(.8))"
    services = {"app": server(), "worker": worker("--before-tool", once)}
    cut, following = play(folder, HTTP, services, wait=0.6)
    assert summary([cut, following]) == [("inconclusive", 1), ("pass", 2)]
    assert "raise `wait`" in cut["reason"]


def test_no_scenario_follows_one_whose_job_may_still_be_in_the_queue(folder):
    folder.scenarios("tool-loop")
    results = play(folder, HTTP, {"app": server()}, wait=0.2)
    assert summary(results) == [("inconclusive", 0)] * 2
    assert "late requests for tool-loop" in results[1]["reason"]
    assert len(folder.files("queue/*")) == 1


def test_an_app_that_never_stops_is_an_error_at_the_timeout(loop):
    again = "--before-job", "(time.sleep(.1), enqueue(job | {'id': time.time_ns()}))"
    [result] = play(loop, HTTP, {"app": server(), "worker": worker(*again)}, timeout=1)
    assert result["verdict"] == "error"
    assert "still working after 1 s (`timeout`)" in result["reason"]
