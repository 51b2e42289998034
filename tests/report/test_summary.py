"""The findings of a log by model and cause, with their rates and times."""

import json
from datetime import UTC, datetime
from random import Random

import pytest
from click.testing import CliRunner

from replay.cli import hopreplay
from tests.support.core import MOST_INTERVALS, TimelineCounter
from tests.support.wires import FINAL, WIRES, ask, said

NOON = 1_790_078_400  # 2026-09-22T12:00:00Z


def log(path, users, loses):
    """Each user has one round, a minute after the user before."""
    wire, lines = WIRES["chat"], []
    for user in users:
        turn = said(f"User {user} asks for a port.", (f"call_{user:024x}", f"Port {user}"))
        back = wire.loop(turn.bare if loses(user) else turn)
        for second, each in enumerate((ask(wire, wire.loop(), turn), ask(wire, back, FINAL))):
            bodies = {"url": each.url, "request": each.request, "response": each.response}
            lines.append(json.dumps({"time": NOON + 60 * user + second} | bodies))
    path.write_text("\n".join(lines), "utf-8")
    return str(path)


def check(*words):
    return CliRunner().invoke(hopreplay, ["check", *words]).stdout


def test_the_summary_says_how_often_a_loss_came_and_when_it_began(tmp_path):
    path = log(tmp_path / "a.jsonl", range(10), lambda user: user >= 6)
    (finding,) = json.loads(check(path, "--json"))["results"][0]["findings"]
    assert (finding["count"], finding["rate"]) == (4, 0.4)
    assert finding["timeline"] == {
        "first": "2026-09-22T12:06:01Z",
        "last": "2026-09-22T12:09:01Z",
        "start": "2026-09-22T12:06:00Z",
        "seconds": 10,
        "counts": [1, 0, 0, 0, 0, 0] * 3 + [1],
    }
    row = "dropped 4 40.0% of 10 2026-09-22T12:06:01Z 2026-09-22T12:09:01Z"
    assert row in " ".join(check(path).split())


def test_a_rate_counts_the_turns_of_files_that_lose_nothing(tmp_path):
    log(tmp_path / "a.jsonl", range(6), lambda _: False)
    log(tmp_path / "b.jsonl", range(6, 8), lambda _: True)
    (group,) = json.loads(check(str(tmp_path), "--json"))["summary"]
    assert (group["kind"], group["turns"], group["returned"]) == ("dropped", 2, 8)
    assert group["rate"] == 0.25


@pytest.mark.parametrize("span", [1, 100, 86_400, 10**8])
def test_a_timeline_is_bounded_and_loses_no_repeat(span):
    counter, random = TimelineCounter(), Random(span)
    for _ in range(500):
        counter.add(datetime.fromtimestamp(NOON + random.uniform(0, span), UTC).isoformat())
    assert sum(counter.timeline.counts) == 500
    assert len(counter.timeline.counts) <= MOST_INTERVALS
