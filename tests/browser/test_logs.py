"""The page of a log in real Chromium: its coverage, its losses over time, and its bounds."""

from dataclasses import replace
from importlib import import_module

import pytest

from replay.commands.reading import Reading
from replay.model import Finding, Result
from replay.model.result import Timeline
from replay.report.html import as_html
from tests.support.pages import day_log, interleaved_log, log_with_a_system_prompt, timed_log
from tests.support.traffic import REASONING, URL, bodies, cassette, lines

pytestmark = pytest.mark.slow

BARS = "all => all.map(each => each.textContent)"


@pytest.mark.parametrize("streamed", [False, True], ids=["whole", "streamed"])
def test_losses_are_drawn_over_time_by_model_and_cause(folder, visit, monkeypatch, streamed):
    if streamed:
        monkeypatch.setattr(import_module("replay.cli.check"), "_MOST_FOR_A_PAGE", 0)
    folder.write("log.jsonl", timed_log("early", "late"))
    assert folder.call("check", "log.jsonl", "--html", "page.html").code == 1
    page = visit(folder.path / "page.html")
    late, early = page.locator(".losses tbody tr").all()
    assert late.inner_text().split()[:7] == [
        "late",
        "reasoning_content",
        "altered",
        "10",
        "33.3%",
        "of",
        "30",
    ]
    assert early.inner_text().split()[:4] == ["early", "reasoning_content", "emptied", "3"]
    for row, minutes in ((early, range(3)), (late, range(20, 30))):
        bars = [f"1 from 2026-12-01 12:{minute:02}" for minute in minutes]
        assert row.locator(".lost rect").evaluate_all(BARS) == bars
    first, last = (row.locator(".lost rect").first.bounding_box()["x"] for row in (early, late))
    assert last - first == pytest.approx(
        late.locator("svg").first.bounding_box()["width"] * 2 / 3, abs=1
    )
    assert "47 of 60 values came back intact, in 120 requests" in page.inner_text(".coverage")
    assert ("read as a stream" in page.inner_text(".case")) == streamed


def test_coverage_adds_up_the_files_and_says_where_something_was_not_judged(folder, visit):
    records = [{"url": URL, "request": ask, "response": got} for ask, got in bodies(REASONING)]
    broken = records[0] | {"request": bodies(call="x")[0][0], "status": 500, "response": "down"}
    folder.write("a.jsonl", lines(records))
    folder.write("b.jsonl", lines([*records, broken]))
    assert folder.call("check", "a.jsonl", "b.jsonl", "--html", "page.html").code == 4
    page = visit(folder.path / "page.html")
    assert page.inner_text(".bar h3") == "2 of 2 values came back intact, in 5 requests"
    assert "Not judged (broken): 1 request, at b.jsonl:3" in page.inner_text(".bar .blocking")


def test_timelines_of_several_files_share_one_axis(folder, visit):
    def file(first, last, seconds, counts):
        timeline = Timeline(first, last, first, seconds, counts)
        lost = Finding("dropped", "error", "sdk", "Lost.", count=sum(counts), timeline=timeline)
        return Reading(Result("", "", "fail", file=first, findings=(lost,)))

    files = [
        file("2026-12-01T00:59:59Z", "2026-12-01T01:00:00Z", 1, (2, 3)),
        file("2026-12-02T10:00:00Z", "2026-12-02T10:02:00Z", 60, (400_000, 0, 600_000)),
    ]
    page = visit(folder.write("page.html", as_html("check", files)))
    assert page.locator(".losses .lost rect").evaluate_all(BARS) == [
        "2 from 2026-12-01 00:00",
        "3 from 2026-12-01 01:00",
        "1,000,000 from 2026-12-02 10:00",
    ]


def test_very_many_files_and_causes_are_bounded_and_the_page_says_so(folder, visit):
    lost = Finding("dropped", "error", "sdk", "Lost.", count=2)
    findings = tuple(replace(lost, model=f"m{at}") for at in range(500))
    passes = [Result("", "", "pass", file=f"{at}.jsonl") for at in range(1500)]
    results = [*passes, Result("", "", "fail", file="bad.jsonl", findings=findings)]
    page = visit(folder.write("page.html", as_html("check", [*map(Reading, results)])))
    drawn = [page.locator(each).count() for each in (".case", ".finding", ".losses tbody tr")]
    assert drawn == [1000, 20, 20]
    assert page.inner_text("h1") == "1 of 1,501 files failed"
    assert "501 more are left out" in page.inner_text(".unlisted")
    assert "480 more rows are left out" in page.inner_text(".losses")
    assert "And 480 more" in page.inner_text(".case[open]")


def test_a_long_conversation_is_bounded_and_keeps_the_lost_turn(folder, visit):
    loops = [bodies(REASONING if at < 59 else "", f"call_{at:020}") for at in range(60)]
    folder.write("a.yaml", cassette([pair for loop in loops for pair in loop]))
    folder.call("show", "a.yaml", "--html", "page.html")
    page = visit(folder.path / "page.html")
    assert [page.locator(each).count() for each in (".request", ".marked")] == [100, 2]
    assert "20 more requests are left out" in page.inner_text(".case")


@pytest.fixture
def day(folder, visit):
    folder.write("log.jsonl", day_log())
    assert folder.call("check", "log.jsonl", "--html", "page.html").code == 1
    return visit(folder.path / "page.html")


def test_a_finding_and_its_file_count_the_statuses(day):
    for part in (".finding", ".files"):
        assert "answered 400 in 111 of 124 turns, 200 in 13" in day.inner_text(part)


def test_the_start_of_an_outage_is_told_in_text(day):
    for part in (".finding", ".losses"):
        assert "to 100.0% at log.jsonl:1180 (2026-12-01T19:38:01Z)" in day.inner_text(part)


def test_a_rate_is_explained_as_the_share_with_the_fault(day):
    assert "the share of the model's turns that had the fault" in day.inner_text(".losses")


@pytest.mark.parametrize("width", [1200, 375])
def test_the_chart_has_the_healthy_hours_and_shows_its_times(folder, visit, width):
    folder.write("log.jsonl", day_log(range(360, 390), refused=()))
    folder.call("check", "log.jsonl", "--html", "page.html")
    page = visit(folder.path / "page.html", width)
    assert [page.locator(f".losses .{each} rect").count() for each in ("returned", "lost")] == [
        24,
        1,
    ]
    times = page.locator(".ticks text")
    assert times.all_text_contents() == ["00:00", "06:00", "12:00", "18:00"]
    assert all(each.is_visible() for each in times.all())
    noon = page.locator(".losses .lost rect").bounding_box()["x"]
    assert times.nth(2).bounding_box()["x"] == pytest.approx(noon, abs=5)


def test_a_folders_failing_files_are_right_below_their_filter(folder, visit):
    lost = Finding("dropped", "error", "sdk", "Lost.", count=2)
    passes = [Result("", "", "pass", file=f"{at}.jsonl") for at in range(50)]
    failures = [
        Result("", "", "fail", file=f"bad{at}.jsonl", findings=(replace(lost, model=f"m{at}"),))
        for at in range(20)
    ]
    page = visit(folder.write("page.html", as_html("check", [*map(Reading, passes + failures)])))
    first = page.locator(".files tbody tr").first
    assert "bad0.jsonl" in first.inner_text() and page.locator(".losses tbody tr").count() == 20
    assert 0 < first.bounding_box()["y"] - page.locator("#failures").bounding_box()["y"] < 100


def test_show_separates_conversations_and_numbers_each_request_once(folder, visit):
    folder.write("a.jsonl", interleaved_log())
    folder.call("show", "a.jsonl", "--html", "page.html")
    page = visit(folder.path / "page.html")
    headings = page.locator("section:has(> .request) :is(h3, h4)").all_inner_texts()
    assert [each.removeprefix("Conversation ").split()[0] for each in headings] == [
        place for number in "123" for place in (f"#{number}", "1.1", "1.2")
    ]
    assert "to requests 1.2 of #1, 1.2 of #2, 1.2 of #3" in page.inner_text(".values")
    assert page.locator(".tokens small").last.inner_text() == "1.1 of #3"
    assert "equest 6" not in page.inner_text("main")


def test_a_turn_behind_a_system_prompt_has_one_index(folder, visit):
    folder.write("a.jsonl", log_with_a_system_prompt())
    folder.call("show", "a.jsonl", "--html", "page.html")
    page = visit(folder.path / "page.html")
    assert page.locator(".finding .track small").all_inner_texts() == ["message[2]"] * 2
    assert page.locator(".marked").last.inner_text().startswith("message[2]")
