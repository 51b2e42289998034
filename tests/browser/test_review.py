"""The page in real Chromium, used as the reviewer of an upgrade uses it."""

import shlex
import shutil

import pytest

from replay.commands.reading import Reading
from replay.model import Drift, Finding, Result
from replay.report.html import as_html
from tests.support.folder import Folder
from tests.support.known import KNOWN, REASON, add_second_scenario, app
from tests.support.live import chain, direct, model
from tests.support.self_hosted import SelfHosted
from tests.support.traffic import bodies, cassette

pytestmark = pytest.mark.slow

LOST = Finding("dropped", "error", "storage", "Lost.", "reasoning", hop="database")


@pytest.fixture
def page_of(visit, tmp_path):
    def run(*arguments, code, width=1280, **env):
        assert Folder(tmp_path).call(*arguments, "--html", "page.html", **env).code == code
        return visit(tmp_path / "page.html", width)

    return run


@pytest.fixture
def drawn(visit, folder):
    def draw(results, command="run"):
        page = as_html(command, [*map(Reading, results)])
        return visit(folder.write("page.html", page), java_script_enabled=False)

    return draw


def test_the_drift_page_has_each_crash_with_a_baseline_or_without(loop, page_of):
    app(loop, "False")
    loop.call("run")
    loop.call("accept")
    add_second_scenario(loop)
    app(loop, "False", after="sys.exit('out of memory')")
    assert "ended in an error" in page_of("run", code=3).inner_text("h1")
    page = page_of("diff", code=1)
    assert page.inner_text("h1") == "1 of 2 results changed, 2 ended in an error"
    assert page.locator(".grid .badge.error").count() == 2
    assert page.locator(".reason", has_text="out of memory").count() == 2


def test_the_drift_page_gives_the_reason_of_a_known_finding(loop, page_of):
    app(loop, known=KNOWN)
    loop.call("run")
    loop.call("accept")
    assert f"Known: {REASON}." in page_of("diff", code=0).inner_text(".finding.known")


def test_a_run_that_exits_2_leaves_no_green_page(starter, page_of):
    page = page_of("run", "tool-loop", "-e", "vllm", code=0)
    assert page.inner_text("h1") == "2 of 2 results passed"
    starter.write("endpoints.yaml", "entries: [")
    assert starter.call("run", "--html", "page.html").code == 2
    assert not (starter.path / "page.html").exists()


def test_the_headline_and_the_grid_name_every_cause(drawn):
    drift = Drift("endpoint", None, "a", 1, 2), Drift("chain", "outbound", "b", 1, 2)
    added = Finding("added", "error", "adapter", "Added.", "status", hop="outbound")
    page = drawn(
        [
            Result("a", "e", "fail", findings=(LOST, added), drift=drift),
            Result("b", "e", "error", reason="It crashed."),
            Result("c", "e", "inconclusive", reason="No turn came back."),
            Result("d", "e", "pass", drift=drift[:1]),
        ]
    )
    expected = "1 of 4 results failed, 1 ended in an error, 2 drifted, 1 could not be judged"
    assert page.inner_text("h1") == expected
    assert "endpoint changed (2); the chain sent another request (1)" in page.inner_text("header")
    assert page.locator(".grid a").first.locator("small").all_inner_texts() == [
        "dropped at database",
        "added at outbound",
        "the endpoint changed",
        "the chain sent another request",
    ]


def test_parallel_tool_results_stand_apart(folder, page_of):
    calls = [{"type": "tool_use", "id": f"toolu_{at}", "name": "add", "input": {}} for at in "ab"]
    results = [
        {"type": "tool_result", "tool_use_id": call["id"], "content": said}
        for call, said in zip(calls, ("12", "34"), strict=True)
    ]
    messages = [
        {"role": "user", "content": "Add."},
        {"role": "assistant", "content": calls},
        {"role": "user", "content": [*results, {"type": "text", "text": "56"}]},
    ]
    answer = {"type": "message", "role": "assistant", "content": [], "stop_reason": "end_turn"}
    pair = {"model": "m", "max_tokens": 9, "messages": messages}, answer
    folder.write("a.yaml", cassette([pair], url="https://models.example/v1/messages"))
    quotes = page_of("show", "a.yaml", "--text", code=0).locator(".held .quote").all_inner_texts()
    assert quotes[-3:] == ["result 1 12", "result 2 34", "content 56"]


def test_a_value_that_is_cut_near_its_end_shows_what_is_missing(folder, page_of):
    whole = " ".join(f"step {at}." for at in range(1000)) + " So it rains."
    pairs = bodies(whole.removesuffix(" So it rains."))
    pairs[0][1]["choices"][0]["message"]["reasoning_content"] = whole
    folder.write("a.yaml", cassette(pairs))
    page = page_of("check", "a.yaml", "--text", code=1)
    assert page.locator(".side mark").all_text_contents() == [" So it rains.", ""]
    good, bad = page.locator(".side .quote").all()
    assert f"{len(whole):,} characters" in good.inner_text()
    assert f'step 999." {len(whole) - 13:,} characters' in bad.inner_text()
    assert good.evaluate("each => each.scrollHeight - each.clientHeight") == 0


def test_the_conversation_marks_each_lost_turn_and_no_other(folder, page_of):
    kept = bodies("I need the weather in 台北.", "call_" + "k" * 20)
    lost = [pair for name in "ab" for pair in bodies("", "call_" + name * 20)]
    folder.write("a.yaml", cassette([*kept, *lost]))
    requests = page_of("show", "a.yaml", code=0).locator(".request").all()
    marked = [each.locator(".marked > span").all_inner_texts() for each in requests]
    rows = [[text.split()[0] for text in each] for each in marked]
    assert rows == [[], [], *[["answer"], ["message[1]"]] * 2]
    assert "reasoning_content emptied" in requests[3].locator(".marked").inner_text()


def test_the_command_works_when_pasted_with_a_config_and_a_scenario_elsewhere(loop, page_of):
    app(loop)
    (loop.path / "my project").mkdir()
    for name in ("app.py", "endpoints.yaml"):
        shutil.move(loop.path / name, loop.path / "my project")
    config = "--config", "my project/endpoints.yaml"
    command = page_of("run", "scenarios", *config, code=1).inner_text(".replay code")
    loop.call("accept", *config)
    for later in (["diff"], ["show", "--last"]):
        assert page_of(*later, *config, code=0).inner_text(".replay code") == command
    run = loop.call(*shlex.split(command)[1:], "--json")
    assert [(each["scenario"], each["verdict"]) for each in run.results] == [("loop", "fail")]


def test_the_filter_keeps_failures_and_a_link_leads_back_to_the_grid(drawn):
    passes = [Result(f"s{at}", "e", "pass") for at in range(40)]
    page = drawn([*passes, Result("bad", "e", "fail", findings=(LOST,)), Result("x", "e", "error")])
    page.get_by_label("Failures only").check()
    assert page.locator(".grid tbody th:visible").all_inner_texts() == ["bad", "x"]
    assert page.locator("summary h2:visible").all_inner_texts() == ["bad × e", "x × e"]
    page.get_by_label("Failures only").uncheck()
    page.locator(".grid a").last.click()
    assert page.locator(".overview").bounding_box()["y"] < -800
    page.locator("details", has_text="s39").get_by_text("Back to the grid").click()
    assert 0 <= page.locator(".overview").bounding_box()["y"] < 100


def test_keyboard_focus_never_goes_under_the_sticky_header(drawn):
    page = drawn([Result(f"s{at}", "e", "pass") for at in range(40)])
    page.locator(".grid a").last.focus()
    clearance = """document.activeElement.getBoundingClientRect().top
        - document.querySelector('.grid thead th').getBoundingClientRect().bottom"""
    for _ in range(20):
        page.keyboard.press("Shift+Tab")
        assert page.evaluate(clearance) >= -1
    assert page.evaluate("document.activeElement.hash") == "#r20"


def test_no_hop_is_clipped_at_any_width(starter, page_of):
    fault = {"CHAIN_FAULT": "schema,gateway-placeholder"}
    page = page_of("run", "tool-loop", "-e", "chain", code=1, **fault)
    for width in (730, 768, 900, 1010, 1280):
        page.set_viewport_size({"width": width, "height": 800})
        clipped = "all => all.filter(each => each.scrollWidth > each.clientWidth).length"
        assert page.locator(".track:visible").evaluate_all(clipped) == 0
        mask = page.locator(".finding .mask").first.bounding_box()
        assert mask["x"] + mask["width"] < width


def test_the_prompt_diff_is_drawn_as_text_and_only_when_asked_for(loop, serve, page_of):
    server = SelfHosted("llama.cpp")
    loop.entries(api=direct(serve(server).url, contract="llama.cpp"))
    loop.call("run", "--live")
    loop.call("accept")
    server.think = "<img src=x>{}</r>"
    loop.call("run", "--live")
    code = loop.call("diff").code
    assert page_of("diff", code=code).locator(".prompt").count() == 0
    page = page_of("diff", "--prompt", code=code)
    assert "had another prompt" in page.inner_text("h1")
    assert page.inner_text(".prompt del").startswith("-<think>")
    assert page.inner_text(".prompt ins").startswith("+<img src=x>")
    assert "prefix cache" in page.inner_text(".prompt")
    assert "holds conversation text" in page.inner_text("footer")


def test_the_grid_tells_a_crash_a_deleted_scenario_and_a_stale_cassette_apart(loop, serve, page_of):
    loop.write("scenarios/gone.yaml", loop.files()["scenarios/loop.yaml"])
    loop.entries(app=chain(loop), api=direct(serve(model()).url, contract="kimi"))
    for words in (["-e", "api", "--live"], ["-e", "app"]):
        assert loop.call("run", *words).code == loop.call("accept").code == 0
    chain(loop, "sys.exit('out of memory')")
    (loop.path / "scenarios/gone.yaml").unlink()
    loop.edit("scenarios/loop.yaml", "steps:", "system: Be brief.\nsteps:")
    loop.call("run")
    assert set(page_of("diff", code=1).locator(".grid a small").all_inner_texts()) == {
        "the run ended in an error",
        "the scenario was deleted",
        "the cassette is stale",
    }
