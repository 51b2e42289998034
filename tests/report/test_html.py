import shlex
from dataclasses import replace

import pytest

from replay.commands.show import read_file
from replay.model import Result
from replay.report.ci import as_junit, as_markdown
from replay.report.html import as_html
from tests.support.pages import TEXTS, Page, counted, marked_cassette
from tests.support.traffic import REASONING, bodies, cassette

STATES = ("intact", "fault", "lost", "mask", "excused")


def page(folder, *arguments, code, **env):
    assert folder.call(*arguments, "--html", "out/page.html", **env).code == code
    return Page(folder.path / "out/page.html")


def stops(read):
    return [each for each in read.values("aria-label", "i") if each in STATES]


def test_a_run_and_its_diff_draw_the_loss_and_the_hop_that_masks_it(starter):
    run = ("run", "tool-loop", "-e", "chain")
    assert set(stops(page(starter, *run, code=0))) == {"intact"}
    starter.call("accept")
    for arguments in (run, ["diff"]):
        read = page(starter, *arguments, code=1, CHAIN_FAULT="schema,gateway-placeholder")
        assert stops(read)[:7] == [*["intact"] * 4, "fault", "lost", "mask"]
        for words in ("Last good memory", "First bad database", "Drift: the chain sent another"):
            assert words in read.text
        assert "hopreplay run tool-loop --entry chain" in read.text
        assert "scripted model" in read.text and "live data" not in read.text


@pytest.mark.parametrize("command", [["show"], ["check"], ["diff", "a.yaml"]], ids=lambda c: c[0])
def test_conversation_text_is_there_only_when_asked_for(folder, command):
    folder.write("a.yaml", marked_cassette(lambda name: f"marmot-{name}"))
    arguments, code = [*command, "a.yaml"], int(command == ["check"])
    page(folder, *arguments, code=code)
    source = (folder.path / "out/page.html").read_text("utf-8")
    assert not any(f"marmot-{name}" in source for name in TEXTS)
    assert "marmot-reasoning" in page(folder, *arguments, "--text", code=code).text


def test_a_change_that_is_no_finding_is_not_drawn_as_a_fault(folder):
    first, (request, answer) = bodies(REASONING)
    user, turn, result = request["messages"]
    bare = {key: each for key, each in turn.items() if key != "reasoning_content"}
    later = [user, bare, result, answer["choices"][0]["message"], {"role": "user", "content": "?"}]
    pairs = [first, (request, answer), (request | {"messages": later}, answer)]
    folder.write("a.yaml", cassette(pairs))
    read = page(folder, "check", "a.yaml", "--contract", "deepseek-v3.2", code=0)
    assert set(stops(read)) == {"intact", "excused"}
    assert "hopreplay check a.yaml --contract deepseek-v3.2" in read.text


def test_an_estimate_is_marked_and_a_missing_count_is_no_bar(folder):
    def told(tokens):
        return {"completion_tokens": 90, "completion_tokens_details": {"reasoning_tokens": tokens}}

    shown = {"prompt_tokens": 9, "completion_tokens": 90}
    folder.write("a.yaml", counted(shown | told(78), shown, {}, told(0)))
    read = page(folder, "show", "a.yaml", code=0)
    kinds = [each for each in read.values("class", "li") if each not in STATES]
    assert kinds == ["counted", "estimated", "uncounted", "counted"]
    assert read.values("height", "svg") == ["80", "10", "0"]
    assert "~8" in read.text


def test_a_thousand_results_stay_small_and_the_odd_one_is_drawn(folder):
    common = read_file(folder.write("a.yaml", cassette()))
    odd = read_file(folder.write("b.yaml", cassette(bodies(""))))
    many = [common._replace(result=replace(common.result, file=f"{at}.yaml")) for at in range(999)]
    path = folder.write("page.html", as_html("check", [*many, odd]))
    read = Page(path)
    assert path.stat().st_size < 1_200_000
    assert "reasoning emptied" in read.text.rpartition("998.yaml")[2]
    links = {each[1:] for each in read.values("href")}
    assert links == set(read.values("id")) - {"failures"} and len(links) > 1000


def test_the_command_on_the_page_gives_the_same_result(folder):
    folder.write("it's $(here).yaml", cassette())
    read = page(folder, "show", "it's $(here).yaml", code=0)
    _, *arguments = shlex.split(read.text.partition("Replay it")[2].partition("\n")[0])
    assert folder.call(*arguments).code == 1


def test_two_baselines_are_compared_with_no_traffic(starter):
    starter.call("run", "tool-loop", "-e", "chain", CHAIN_FAULT="schema")
    starter.call("accept")
    files = [
        f"cassettes/{each}" for each in ("vllm/tool-loop.yaml", "chain/tool-loop.baseline.yaml")
    ]
    assert "Stored finding: dropped at database" in page(starter, "diff", *files, code=1).text


def test_a_forgotten_name_does_not_cost_a_recording(folder):
    folder.write("a.yaml", cassette())
    folder.write("b.yaml", cassette())
    before = folder.files()
    run = folder.call("check", "--html", "a.yaml", "b.yaml")
    assert (run.code, folder.files()) == (2, before)
    assert "a.yaml exists" in run.err


@pytest.mark.parametrize(
    "command",
    [
        "run --junit r.xml --markdown r.md --html r.html absent",
        "run --unknown --junit r.xml --markdown r.md --html r.html",
        "try --timeout never --junit r.xml --markdown r.md --html r.html -- app",
        "diff --html r.html absent.yaml absent.yaml",
        "check absent.yaml --html r.html",
        "show absent.yaml --html r.html",
    ],
)
def test_a_command_that_ends_without_results_leaves_no_earlier_report(folder, command):
    earlier = {
        "r.html": as_html("run", []),
        "r.xml": as_junit([]),
        "r.md": as_markdown([Result("s", "e", "pass")]),
    }
    for name, report in earlier.items():
        folder.write(name, report)
    assert folder.call(*command.split()).code == 2
    assert set(folder.files()) == set(earlier) - set(command.split())


def test_a_wrong_command_line_removes_no_file_of_the_users(folder):
    folder.write("index.html", "<title>Shop</title>")
    assert folder.call("run", "--unknown", "--html", "index.html").code == 2
    assert set(folder.files()) == {"index.html"}
