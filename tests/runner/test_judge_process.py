import json
from functools import partial

import psutil
import pytest

from replay.commands.judge_process import JudgeProcess
from replay.errors import InfrastructureError
from replay.model import Exchange
from tests.support.core import choose, shipped

ASK = json.dumps({"model": "m", "messages": [{"role": "user", "content": "hi"}]})
EXCHANGE = Exchange("http://127.0.0.1/v1/chat/completions", ASK, 400, "{}")


def started(told):
    before = set(psutil.Process().children())
    judge_process = JudgeProcess(partial(choose, shipped(), ()), told.append)
    (judge,) = set(psutil.Process().children()) - before
    return judge_process, judge


def test_closing_waits_for_every_verdict_and_leaves_no_process():
    judge_process, judge = started(told := [])
    for _ in range(3):
        judge_process.follow(EXCHANGE)
    judge_process.close()
    assert [each.number for each in told] == [1, 2, 3]
    assert not judge.is_running()


def test_a_judge_that_dies_is_not_taken_for_traffic_without_findings():
    judge_process, judge = started([])
    judge.kill()
    judge_process.follow(EXCHANGE)
    with pytest.raises(InfrastructureError, match="judges"):
        judge_process.close()
