"""The findings of a log by model and cause, with their rates and times."""

import json
from datetime import UTC, datetime
from random import Random

import pytest
from click.testing import CliRunner

from replay.cli import hopreplay
from replay.model import Where
from tests.support.core import MOST_INTERVALS, JumpFinder, TimelineCounter, result_of_log
from tests.support.pages import OUTAGE, STRAYS, day_log
from tests.support.wires import FINAL, FIRST, PARALLEL, WIRES, ask, said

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


def test_a_row_has_its_findings_field_in_json_and_the_wires_word_in_the_terminal(tmp_path):
    wire, path = WIRES["responses"], tmp_path / "a.jsonl"
    back = wire.loop() + wire.turn(PARALLEL)[:-1] + wire.results(FIRST)
    result_of_log(path, [ask(wire, wire.loop(), PARALLEL), ask(wire, back, FINAL)])
    assert "tool_calls" in [e["field"] for e in json.loads(check(str(path), "--json"))["summary"]]
    assert "tool_calls" not in check(str(path), str(path))


@pytest.mark.parametrize("time", ["0001-01-01T00:00:00Z", "9999-12-31T23:59:59Z"])
def test_a_placeholder_for_a_time_is_no_time(tmp_path, time):
    log(path := tmp_path / "a.jsonl", range(2), lambda _: False)
    path.write_text(path.read_text("utf-8").replace(str(NOON + 61), json.dumps(time)), "utf-8")
    assert json.loads(check(str(path), "--json"))["results"][0]["verdict"] == "pass"


@pytest.mark.parametrize("span", [1, 100, 86_400, 10**8])
def test_a_timeline_is_bounded_and_loses_no_repeat(span):
    counter, random = TimelineCounter(), Random(span)
    for _ in range(500):
        counter.add(datetime.fromtimestamp(NOON + random.uniform(0, span), UTC).isoformat())
    assert sum(counter.timeline.counts) == 500
    assert len(counter.timeline.counts) <= MOST_INTERVALS


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_a_finding_counts_its_statuses_and_names_the_line_of_its_jump(folder, jobs):
    path = str(folder.write("a.jsonl", day_log()))
    (finding,) = json.loads(check(path, "--json", "-j", jobs))["results"][0]["findings"]
    counts = [(each["status"], each["count"]) for each in finding["statuses"]]
    assert (finding["status"], counts) == (400, [(400, 111), (200, 13)])
    where = {"file": path, "line": 1180, "time": "2026-12-01T19:38:01Z"}
    assert finding["jump"] == {"where": where, "before": 13 / 589, "after": 1}


def test_the_terminal_tells_both_and_quotes_a_rare_refusal(folder):
    path = folder.write("a.jsonl", day_log(refused=[650]))
    said = check(str(path))
    assert "answered 200 in 123 of 124 turns, 400 in 1. The 400 said: The reasoning" in said
    assert f"jumps from 2.2% of turns to 100.0% at {path}:1180 (2026-12-01T19:38:01Z)" in said


def test_an_outage_that_begins_with_a_file_is_a_jump_of_the_folder(folder):
    folder.write("logs/b.jsonl", day_log(STRAYS, loops=range(100)))
    path = folder.write("logs/a.jsonl", day_log(loops=OUTAGE[:20]))
    assert f"from 3.0% of turns to 100.0% at {path}:2 " in check(str(path.parent))


def test_a_bad_file_among_others_of_the_same_hours_is_no_jump(folder):
    folder.write("logs/a.jsonl", day_log((), loops=range(40)))
    path = folder.write("logs/b.jsonl", day_log(range(40), loops=range(1, 40)))
    said = check(str(path.parent))
    assert "in 39 turns" in said and "jumps" not in said


def jump_in(*periods, seed=0):
    """Each period is a number of turns and their rate of loss. A turn's line is its number."""
    finder, random = JumpFinder(), Random(seed)
    for number, rate in enumerate((rate for turns, rate in periods for _ in range(turns)), 1):
        if random.random() < rate:
            finder.add(number, Where(line=number))
    return finder.jump and finder.jump.where.line


@pytest.mark.parametrize("rate", [0.001, 0.02, 0.3, 0.9, 1])
def test_a_steady_or_falling_rate_has_no_jump(rate):
    assert not any(jump_in((3000, rate), seed=seed) for seed in range(5))
    assert jump_in((1000, rate), (1000, rate / 10)) is None


@pytest.mark.parametrize("outage", [(30, 1), (20_000, 1), (2000, 0.5)])
@pytest.mark.parametrize("afterwards", [0, 20_000])
def test_a_jump_keeps_its_place_among_more_strays_than_are_remembered(outage, afterwards):
    line = jump_in((30_000, 0.01), outage, (afterwards, 0.01))
    assert line == pytest.approx(30_001, abs=0 if outage[1] == 1 else 5)
