import threading
import time
from contextlib import closing
from types import SimpleNamespace

import pytest

from replay.errors import InfrastructureError
from replay.model import Exchange
from replay.net import client
from tests.support.live import in_turn, refusal


def send(server, timeout=30):
    with closing(client.Client(server.url, timeout, retries=2)) as call:
        return call(Exchange(server.url, "{}"))


@pytest.mark.parametrize(
    ("statuses", "retry_after", "waits"),
    [
        ([429, 200], "7", [7]),
        ([500, 503, 200], "0.5", [0.5, 0.5]),
        ([503, 200], "Wed, 21 Oct 2015 07:28:00 GMT", [0]),
        ([503, 503, 200], "soon", [pytest.approx(0.5, rel=0.25), pytest.approx(1, rel=0.25)]),
        ([503, 503, 503], "1", [1, 1]),
        ([429], "3600", []),
        ([400], "1", []),
        ([401], "1", []),
    ],
)
def test_retries_are_bounded_and_follow_retry_after(
    serve, monkeypatch, statuses, retry_after, waits
):
    slept = []
    clock = SimpleNamespace(sleep=slept.append, monotonic=time.monotonic)
    monkeypatch.setattr(client, "time", clock)
    server = serve(in_turn(*(refusal(each, **{"retry-after": retry_after}) for each in statuses)))
    assert send(server).status == statuses[-1]
    assert (len(server.received), slept) == (len(statuses), waits)


@pytest.mark.parametrize("filler", [b"", b": keep-alive\n\n"])
def test_an_answer_that_never_ends_times_out(serve, filler):
    over = threading.Event()

    def endless():
        while not over.wait(0.02):
            yield filler

    with pytest.raises(InfrastructureError, match=r"within 0\.3 s"):
        send(serve(lambda _: (200, endless())), timeout=0.3)
    over.set()
