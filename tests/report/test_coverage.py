"""Every report says what a result accounts for, and where a finding shows."""

import html
from dataclasses import replace
from typing import get_args

import pytest

from replay.commands.reading import Reading
from replay.model import Coverage, Finding, HopObservation, Kind, Result, Unjudged, Where
from replay.model.coverage import Why
from replay.report import coverage, terminal, wording
from replay.report.advice import advice
from replay.report.check import check_report
from replay.report.ci import as_junit, as_markdown
from replay.report.html import as_html
from replay.report.json import of_result
from replay.report.listing import show_report
from tests.support.core import MEANINGS

PLACES = (Where("a.jsonl", 7, "req\n7", "2026-12-01T12:00:00Z"), Where("a.jsonl", 9))
ADDED = Finding("added", "error", "adapter", "A status was added.", "status", status=200)
ADDED = replace(ADDED, path="content[1].status", model="m-1", count=2, where=PLACES)
COVERAGE = Coverage(4, 2, 3, 1, (Unjudged("unmatched", 3, PLACES[1:], "its id is new"),))
RESULT = Result("s", "e", "fail", exchanges=4, findings=(ADDED,), coverage=COVERAGE)


def plain(lines):
    return "\n".join(line.plain for line in lines)


REPORTS = {
    "check": lambda result: plain(check_report([replace(result, file="a.jsonl")])),
    "check of two": lambda result: plain(check_report([result, Result("", "", "pass")])),
    "run": lambda result: plain(terminal.run_report([result])),
    "show": lambda result: plain(show_report(Reading(result))),
    "junit": lambda result: as_junit([result]),
    "markdown": lambda result: as_markdown([result]),
    "html": lambda result: html.unescape(as_html("run", [Reading(result)])),
}


@pytest.mark.parametrize("report", REPORTS.values(), ids=REPORTS)
def test_a_report_has_the_count_the_places_and_the_coverage(report):
    places = "a.jsonl:7 (req 7, 2026-12-01T12:00:00Z), a.jsonl:9"
    assert f"Seen in 2 turns of m-1, in content[1].status, at {places}." in report(RESULT)
    assert "with nothing added" in report(RESULT)
    for result in (RESULT, replace(RESULT, verdict="pass", findings=())):
        assert "1 of 3 values came back intact, in 4 requests" in report(result)
        assert "Not judged (unmatched): 3 turns" in report(result)
        assert "at a.jsonl:9. In the first, its id is new" in report(result)


def test_json_leaves_out_only_an_unknown_id_or_time():
    said = of_result(replace(RESULT, findings=(replace(ADDED, where=(PLACES[0], Where())),)))
    assert said["findings"][0]["where"] == [
        {"file": "a.jsonl", "line": 7, "request_id": "req\n7", "time": "2026-12-01T12:00:00Z"},
        {"file": None, "line": None},
    ]
    where = [{"file": "a.jsonl", "line": 9}]
    unjudged = [{"why": "unmatched", "count": 3, "where": where, "detail": "its id is new"}]
    counts = {"exchanges": 4, "conversations": 2, "values": 3, "intact": 1}
    assert said["coverage"] == counts | {"unjudged": unjudged, "unseen": []}


def test_several_results_add_up_with_what_blocks_a_pass_first():
    every = Coverage(1, 1, 1, 1, tuple(Unjudged(why, 1) for why in reversed(get_args(Why))))
    total = coverage.total([every, COVERAGE])
    assert coverage.intact(total) == "2 of 4 values came back intact, in 5 requests"
    lines, blocking = zip(*coverage.not_judged(total), strict=True)
    assert lines[0].startswith("Not judged (unmatched): 4 turns")
    assert blocking == (True,) * 6 + (False,) * 5


@pytest.mark.parametrize("stops", [0, 1, 2])
def test_any_kind_of_finding_is_reported_with_a_short_trip(stops):
    for kind in get_args(Kind):
        trip = (HopObservation("issued", 1, ("role",)), HopObservation("outbound", 1, (), kind))
        finding = replace(ADDED, kind=kind, hop="outbound", trip=trip[2 - stops :])
        for name in ("check of two", "html") if kind == "added" else ("check of two",):
            assert advice(finding) in REPORTS[name](replace(RESULT, findings=(finding,)))


@pytest.mark.parametrize(("field", "said"), [("thoughtSignature", True), ("compaction", False)])
def test_only_reasoning_is_called_reasoning(field, said):
    trip = (HopObservation("outbound", 1, ("role",), "dropped"),)
    finding = replace(ADDED, kind="dropped", field=field, trip=trip)
    assert ("the model's reasoning" in wording.outcome(finding)) is said


@pytest.mark.parametrize("name", ["check", "run", "show", "junit", "markdown"])
def test_a_reason_is_not_repeated_in_the_coverage(name):
    result = replace(RESULT, verdict="inconclusive", findings=(), reason="its id is new")
    assert "Not judged (unmatched): 3 turns, at a.jsonl:9" in REPORTS[name](result)
    assert "In the first" not in REPORTS[name](result)


def test_a_reason_with_one_cause_is_said_once():
    earlier = Coverage(1, 1, 0, 0, (Unjudged("earlier", 1, (), "a turn was issued earlier"),))
    line = "Not judged (earlier): 1 turn issued before the recording began"
    assert list(coverage.not_judged(earlier)) == [(line, False)]


def trip(fault=None, note=""):
    fields = ("role",)
    return HopObservation("issued", 1, fields), HopObservation("out", 1, fields, fault, note=note)


@pytest.mark.parametrize(
    ("kind", "fix", "seen", "cure"),
    [
        ("forbidden", "adapter", trip(), "any other model"),
        ("forbidden", "adapter", trip("forbidden"), "Leave the field out"),
        ("renamed", "adapter", trip("renamed"), "the name that the endpoint reads"),
        ("duplicated", "adapter", trip("duplicated"), "only under the name"),
        ("order", "messages", trip("order"), "the turn that issued it"),
        ("added", "adapter", trip("added", MEANINGS["empty_text"][1]), "Leave the empty block"),
        ("pairing", "messages", trip("pairing", MEANINGS["split_results"][1]), "in one message"),
    ],
)
def test_the_advice_says_what_to_send_instead(kind, fix, seen, cure):
    finding = Finding(kind, "error", fix, "", hop="out", after="issued", trip=seen)
    assert cure in advice(finding)
    assert [row.mark for row in wording.trip_rows(finding)] == ["", "fault"]
