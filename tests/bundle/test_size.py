"""A long session becomes a small file that shows the same failure somewhere else."""

import json
import sys

import pytest

from replay.bundle.making import make_bundle
from tests.bundle.sessions import FORMS, chain, findings, foreign, script
from tests.support.core import read_traffic
from tests.support.folder import Folder

LOSSES = (0, 24, 49)


def checked_elsewhere(folder):
    bundle = (folder.path / "bug.yaml").read_bytes()
    assert len(bundle) < 10_000
    empty = Folder(folder.path / "elsewhere")
    empty.write("bug.yaml", bundle)
    return findings(empty.call("check", "bug.yaml", "--json"))


def cases():
    """The quick suite takes each dialect once, streamed, and each place of the loss in turn."""
    for at, (dialect, stream) in enumerate(FORMS):
        for lost_in in LOSSES:
            quick = stream and lost_in == LOSSES[at % 3]
            yield pytest.param(dialect, stream, lost_in, marks=() if quick else pytest.mark.slow)


@pytest.mark.parametrize("dialect, stream, lost_in", [*cases()])
def test_fifty_recorded_turns_with_one_loss_fit_in_10_kb(folder, dialect, stream, lost_in):
    folder.write("in.json", json.dumps(foreign(dialect, stream, script(50), lost_in)))
    before = findings(folder.call("check", "in.json", "--json"))
    assert before[0] == "fail" and [each[0] for each in before[1]] == ["dropped"]
    assert "2 of 100" in folder.call("bundle", "in.json", "-o", "bug.yaml").out
    assert checked_elsewhere(folder) == before


@pytest.mark.parametrize(
    "lost_in, stream",
    [(24, True), *(pytest.param(at, False, marks=pytest.mark.slow) for at in LOSSES)],
)
def test_fifty_turns_through_a_real_chain_fit_in_10_kb(folder, lost_in, stream):
    """The database garbles what is not ASCII, and only one turn has any."""
    turns = script(50)
    turns["steps"][4 * lost_in + 1]["assistant"]["reasoning"] += " 基隆"
    folder.write("scenarios/long.yaml", turns | {"stream": stream})
    folder.entries(chain=chain("database:ascii"))
    before = findings(folder.call("run", "--json"))
    assert [each[:5] for each in before[1]] == [
        ("altered", "error", "reasoning_content", "database", "memory")
    ]
    assert folder.call("bundle", "-o", "bug.yaml").code == 0
    assert checked_elsewhere(folder) == before


def test_a_lone_request_is_cut_to_the_message_at_fault(folder):
    recorded = foreign("chat", False, script(50), lost_in=49)["interactions"][-1]
    folder.write("body.json", recorded["request"]["body"])
    before = findings(folder.call("check", "body.json", "--json"))
    assert before[0] == "fail"
    folder.call("bundle", "body.json", "-o", "bug.yaml")
    assert checked_elsewhere(folder) == before


def test_the_work_grows_with_the_input_and_no_faster(folder):
    """Calls are counted, since a clock would make this a test of the machine."""

    def calls_per_byte(turns):
        path = folder.write("in.json", json.dumps(foreign("chat", True, script(turns), turns - 1)))
        recording, calls = read_traffic(path), []
        sys.setprofile(lambda *_: calls.append(None))
        try:
            make_bundle(recording)
        finally:
            sys.setprofile(None)
        return len(calls) / sum(len(each.request) for each in recording.exchanges)

    assert calls_per_byte(30) < 1.2 * calls_per_byte(10)
