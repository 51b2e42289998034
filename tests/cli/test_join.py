"""`check --join` reads several files as one log, and a bug of ours costs one result."""

import gzip
import json
import shutil

import pytest

from replay.model import Recording
from tests.support.core import Evidence, Log, interactions
from tests.support.folder import ROOT
from tests.support.traffic import REASONING, URL, bodies, cassette, lines

LOGS = ROOT.parent / "shared/cases/logs"


def log(pairs, stamped=True):
    records = [{"url": URL, "request": sent, "response": answer} for sent, answer in pairs]
    return (
        [each | {"ts": 1796126400 + at} for at, each in enumerate(records)] if stamped else records
    )


def join(folder, *paths):
    run = folder.call("check", "--join", *paths, "--json")
    (result,) = run.results
    return run.code, result["exchanges"], [each["kind"] for each in result["findings"]]


@pytest.mark.parametrize("stamped", [True, False])
@pytest.mark.parametrize(
    "paths", [("a.jsonl", "b.jsonl"), ("b.jsonl", "a.jsonl"), (".", "a.jsonl")]
)
def test_a_loss_between_two_files_is_found(folder, paths, stamped):
    for name, record in zip(("a.jsonl", "b.jsonl"), log(bodies(), stamped), strict=True):
        folder.write(name, lines([record]))
    assert join(folder, *paths) == (1, 2, ["altered"])


@pytest.mark.parametrize("older", ["g.log.1", "g.jsonl.2.gz", "g.log-20261201", "g.log.2026-12-01"])
def test_rotated_logs_are_found_in_a_folder(folder, older):
    first, second = (lines([each]).encode() for each in log(bodies()))
    folder.write(f"logs/{older}", gzip.compress(first) if older.endswith(".gz") else first)
    folder.write("logs/g.log", second)
    assert join(folder, "logs") == (1, 2, ["altered"])


@pytest.mark.parametrize("stamped", [True, False])
def test_a_line_that_two_files_share_counts_once(folder, stamped):
    records = log(bodies(REASONING), stamped)
    folder.write("a.jsonl", lines(records[:1]))
    folder.write("b.jsonl", lines(records).replace("\n", "\r\n"))
    assert join(folder, "a.jsonl", "b.jsonl") == (0, 2, [])


@pytest.mark.parametrize("paths", [("in.jsonl", "out.jsonl"), ("out.jsonl", "in.jsonl")])
def test_a_request_finds_its_response_in_another_file(folder, paths):
    pairs = list(enumerate(bodies(), 1))
    folder.write("in.jsonl", lines({"custom_id": n, "url": URL, "body": p[0]} for n, p in pairs))
    folder.write("out.jsonl", lines({"custom_id": n, "response": p[1]} for n, p in pairs))
    assert join(folder, *paths) == (1, 2, ["altered"])


def test_a_cassette_of_ours_is_judged_beside_a_log(folder):
    shutil.copy(ROOT / "tests/formats/v1/cassettes/chain/loop.yaml", folder.path)
    folder.write("good.jsonl", lines(log(bodies(REASONING))))
    assert join(folder, "loop.yaml", "good.jsonl")[0] == 1


def test_a_cassettes_flag_holds_for_the_whole_log():
    flagged = Recording("cassette", {"incomplete": True, "model": "m"})
    with Log(joins=True) as joined:
        joined.add("a.jsonl", Evidence())
        joined.add("b.yaml", Evidence(cassette=flagged))
        assert joined.provenance == {"incomplete": True}


@pytest.mark.parametrize(("returned", "code"), [(REASONING, 2), ("I need the weather", 1)])
def test_a_file_that_cannot_be_read_is_named_and_blocks_a_pass(folder, returned, code):
    folder.write("a.jsonl", lines(log(bodies(returned))))
    folder.write("b.jsonl", '{"request": oops}')
    run = folder.call("check", "--join", "a.jsonl", "b.jsonl")
    assert (run.code, "b.jsonl:1: this is not JSON" in run.out) == (code, True)


def test_the_page_says_how_to_replay_a_joined_result(folder):
    folder.write("a.jsonl", lines(log(bodies())))
    folder.write("b c.jsonl", lines(log(bodies())) + '{"request": {')
    run = folder.call("check", "--join", "a.jsonl", "b c.jsonl", "--html", "page.html")
    assert "3 of b c.jsonl, the last, is cut short" in run.out
    page = (folder.path / "page.html").read_text("utf-8")
    assert "hopreplay check --join a.jsonl &#39;b c.jsonl&#39;" in page


@pytest.mark.skipif(not LOGS.is_dir(), reason="the shared cases are not here")
def test_the_shared_loss_across_files(folder):
    assert join(folder, *LOGS.glob("loss-across-files-*")) == (1, 6, ["dropped"])


@pytest.fixture
def buggy(folder, monkeypatch):
    """A folder of two files, the first of which makes our code raise."""
    real = interactions.envelope_of

    def envelope_of(request, response):
        if "buggy" in request.url:
            raise IndexError("words from the traffic")
        return real(request, response)

    monkeypatch.setattr(interactions, "envelope_of", envelope_of)
    folder.write("a.yaml", cassette(url=URL.replace("models", "buggy")))
    folder.write("b.yaml", cassette(bodies(REASONING)))
    return folder


def test_a_bug_costs_check_one_result(buggy):
    run = buggy.call("check", ".", "--json")
    assert (run.code, [each["verdict"] for each in run.results]) == (2, ["error", "pass"])
    assert "IndexError in replay.readers.interactions, line" in run.results[0]["reason"]
    assert "words from the traffic" not in run.out


def test_a_bug_costs_cost_one_file(buggy):
    run = buggy.call("cost", ".", "--json")
    assert (run.code, len(json.loads(run.out)["models"])) == (2, 1)
    assert "a.yaml: a bug in hopreplay" in run.out
