import json
from functools import partial

import psutil
import pytest

from replay.config.contracts import shipped
from replay.contracts.choice import choose
from replay.errors import InfrastructureError
from replay.model import Exchange
from replay.runner.proxy.follower import Follower

ASK = json.dumps({"model": "m", "messages": [{"role": "user", "content": "hi"}]})
EXCHANGE = Exchange("http://127.0.0.1/v1/chat/completions", ASK, 400, "{}")


def started(told):
    before = set(psutil.Process().children())
    follower = Follower(partial(choose, shipped(), ()), told.append)
    (judge,) = set(psutil.Process().children()) - before
    return follower, judge


def test_closing_waits_for_every_verdict_and_leaves_no_process():
    follower, judge = started(told := [])
    for _ in range(3):
        follower.follow(EXCHANGE)
    follower.close()
    assert [each.number for each in told] == [1, 2, 3]
    assert not judge.is_running()


def test_a_judge_that_dies_is_not_taken_for_traffic_without_findings():
    follower, judge = started([])
    judge.kill()
    follower.follow(EXCHANGE)
    with pytest.raises(InfrastructureError, match="judges"):
        follower.close()
