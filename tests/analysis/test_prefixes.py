"""Reading only the new part of each request gives the same result as reading all of it."""

import json
import pickle
from dataclasses import replace
from random import Random

import pytest

from replay.analysis import Session
from replay.config.contracts import shipped
from replay.contracts.choice import chooser
from replay.model import Recording
from replay.readers.traffic import read_traffic
from replay.tracking import tally
from replay.tracking.prefixes import abridge
from replay.tracking.tracker import Tracker
from tests.analysis.crowd import ALL_WIRES, Habits, interleaved, numbered
from tests.analysis.wires import FINAL, WIRES, Messages, ask, said
from tests.bundle.test_command import recordings

CLAUDE = Messages(model="claude-opus-4-7")


def tracked(exchanges):
    """Return the tally, and how many requests had to be read whole."""
    tracker, choose, whole = Tracker(), chooser(shipped(), (), exchanges), []
    for each in exchanges:
        abridged = pickle.loads(pickle.dumps(abridge(each)))
        tracker.observe_abridged(abridged, lambda each=each: whole.append(each) or each, choose)
    tracker.finish()
    return tracker.tally, len(whole)


def gist(counts):
    findings = [(f.kind, f.severity, f.field, f.count, f.where) for f in counts.findings]
    return sorted(findings, key=repr), counts.coverage


def assert_same(exchanges):
    """Return how many requests had to be read whole."""
    exchanges = numbered(exchanges)
    session = Session(Recording("live", {}, exchanges), chooser(shipped(), (), exchanges))
    counts, whole = tracked(exchanges)
    assert gist(counts) == gist(session.tracker.tally)
    return whole


def rounds(wire, count):
    turns = [
        said(f"This is round {n} of many.", (f"call_{n:024x}", f"Port {n}")) for n in range(count)
    ]
    return turns, [wire.loop(*turns[:n]) for n in range(count + 1)]


def conversation(wire, count=6, last=lambda items: items):
    turns, histories = rounds(wire, count)
    histories[-1] = last(histories[-1])
    return [ask(wire, *each) for each in zip(histories, [*turns, FINAL], strict=True)]


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("name", ALL_WIRES)
def test_a_log_of_many_users_gives_the_same_result(name, seed, monkeypatch):
    monkeypatch.setattr(tally, "_ENOUGH_REPEATS", 10)
    habits = Habits.pick(random := Random(f"prefixes {name} {seed}"))
    # Among equal turns that lost their state, a retry makes each reading a guess.
    habits = replace(habits, retries=habits.retries and not (habits.same_opening and seed % 2))
    log = interleaved(ALL_WIRES[name], habits, random, 6, seed % 2 * 0.4)
    assert_same([entry.exchange for entry in log])


@pytest.mark.parametrize("path", [*recordings()], ids=lambda path: path.name)
def test_real_traffic_gives_the_same_result(path):
    assert_same([each for each in read_traffic(path).exchanges if each.purpose == "turn"])


@pytest.mark.parametrize("wire", [*WIRES.values(), CLAUDE], ids=[*WIRES, "bound"])
def test_only_the_first_request_of_a_conversation_is_read_whole(wire):
    assert assert_same(conversation(wire)) == 1


@pytest.mark.parametrize("wire", WIRES.values(), ids=WIRES)
def test_a_loss_far_back_in_a_history_is_found(wire):
    turns, _ = rounds(wire, 6)
    log = conversation(wire, last=lambda _: wire.loop(turns[0].bare, *turns[1:]))
    assert assert_same(log) == 2
    assert [each.kind for each in tracked(log)[0].findings] == ["dropped"]


@pytest.mark.parametrize("markers", [1, 2])
def test_cache_markers_that_move_along_cost_no_whole_reading(markers):
    def marked(exchange):
        body = json.loads(exchange.request)
        for message in body["messages"][2::2][-markers:]:
            message["content"][-1]["cache_control"] = {"type": "ephemeral"}
        return replace(exchange, request=json.dumps(body))

    assert assert_same([*map(marked, conversation(CLAUDE, 10))]) == 1


@pytest.mark.parametrize("change", [{"system": "Be brief."}, {"model": "claude-sonnet-4-6"}])
def test_a_request_with_other_settings_is_read_whole(change):
    *log, last = conversation(CLAUDE)
    changed = replace(last, request=json.dumps(json.loads(last.request) | change))
    assert assert_same([*log, changed]) == 2


def test_a_parameter_that_repeats_a_message_does_not_hide_the_history():
    def logged(exchange):
        body = json.loads(exchange.request)
        return replace(exchange, request=json.dumps({"metadata": body["messages"]} | body))

    assert_same([*map(logged, conversation(WIRES["chat"]))])
