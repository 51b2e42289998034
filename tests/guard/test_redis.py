"""Replicas that share a real Redis server, which each test starts for itself."""

import signal
import subprocess
from contextlib import ExitStack, suppress

import pytest

from replay import Guard
from replay.net.environment import free_port
from tests.guard.turns import (
    KEY,
    MISSED,
    RESTORED,
    UNTOUCHED,
    answer,
    issue,
    lose,
    post,
    restores,
    soon,
)
from tests.support.listening import listening
from tests.support.wires import FIRST, R, said

pytestmark = pytest.mark.slow
PASSWORD = "tide-table-0123"


class Redis(ExitStack):
    def __init__(self, folder):
        import redis

        super().__init__()
        self._folder, self._port, self._down = folder, free_port(), redis.ConnectionError
        self.url = f"redis://:{PASSWORD}@127.0.0.1:{self._port}/0"
        self.client = self.enter_context(redis.from_url(self.url))

    def start(self):
        flags = f"--bind 127.0.0.1 --port {self._port} --requirepass {PASSWORD}".split()
        started = subprocess.Popen(
            ["redis-server", *flags], cwd=self._folder, stdout=subprocess.DEVNULL
        )
        self.process = self.enter_context(started)
        self.callback(started.kill)
        assert soon(self._answers)

    def _answers(self):
        with suppress(self._down):
            return self.client.ping()


@pytest.fixture
def redis(tmp_path, monkeypatch):
    monkeypatch.setenv("HOPREPLAY_GUARD_SECRET", "shared by the replicas")
    with Redis(tmp_path) as server:
        yield server


def test_a_turn_issued_through_one_replica_is_restored_by_the_other(tmp_path, redis, serve):
    redis.start()
    model = serve(lambda _: answer())
    command = "guard", "--to", model.url, "--store", redis.url
    with listening(tmp_path, *command) as one, listening(tmp_path, *command) as other:
        assert [post(one.http, ""), post(other.http, "", FIRST.bare)] == [UNTOUCHED, RESTORED]
    assert model.received[-1].body["messages"][1]["reasoning_content"] == R
    keys = [each for each in redis.client.scan_iter() if not each.endswith(b":seen")]
    held = repr((redis.client.keys(), [*map(redis.client.hgetall, keys)]))
    assert not any(text in held for text in (R, KEY, "Oban"))
    assert keys and all(6.9 < redis.client.ttl(key) / 86400 <= 7 for key in keys)


def test_replicas_agree_on_what_is_ambiguous_and_turns_expire(redis):
    redis.start()
    first, second = (said(text, ("call_0", "Oban")) for text in (R, "Think again."))
    with Guard(redis.url) as one, Guard(redis.url) as other, Guard(redis.url, expiry=1) as brief:
        issue(one, first), issue(other, first)
        assert restores(one, first)
        issue(other, second)
        assert lose(one, first).misses == ("ambiguous",)
        issue(brief)
        assert restores(one) and soon(lambda: not restores(one))
        issue(one, said("Think again.", *FIRST.calls))
        assert lose(one).misses == ("ambiguous",)


def test_traffic_flows_while_redis_is_down_stopped_or_full(tmp_path, redis, serve):
    def recovers(user):
        headers = {"authorization": user}

        def round_trip():
            post(guard.http, "", headers=headers)
            return post(guard.http, "", FIRST.bare, headers=headers) == RESTORED

        return soon(round_trip)

    def flows(user):
        headers = {"authorization": user}
        found = [post(guard.http, "", *turns, headers=headers) for turns in ([], [FIRST.bare])]
        return found == [UNTOUCHED, MISSED]

    model = serve(lambda _: answer())
    with listening(tmp_path, "guard", "--to", model.url, "--store", redis.url) as guard:
        assert flows("before it starts")
        redis.start()
        assert recovers("once it has started")
        redis.process.send_signal(signal.SIGSTOP)
        assert flows("while it is stopped")
        redis.process.send_signal(signal.SIGCONT)
        assert recovers("once it goes on")
        redis.process.kill(), redis.process.wait()
        assert flows("after it has died")
        redis.start()
        assert recovers("once it is back")
        redis.client.config_set("maxmemory", 1)
        assert flows("while it is full")
        assert "hopreplay_guard_failures_total 0.0" not in guard.http.get("/metrics").text
        run = guard.stop()
    assert (run.code, PASSWORD in run.out + run.err) == (0, False)
    assert "Traffic still flows" in run.err
