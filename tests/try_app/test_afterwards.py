"""`--save` and `show --last`, which go on from a try."""

import pytest
import yaml

from tests.support.tried import PLAIN, python

OTHER = "{url: 'http://127.0.0.1:9', model: m, contract: vllm}"


@pytest.mark.parametrize(
    ("flags", "habits", "code"),
    [
        ([], [], 0),
        ([], ["--lose"], 1),
        (["--tool", 'pay={"id": 7}'], ["--tools", "pay", "--url", "{url}", "--agent", "{tmp}"], 0),
        (["--contract", "deepseek", "--contract", "vllm"], ["--model", "house", "--lose"], 1),
    ],
)
def test_run_and_accept_go_on_from_a_saved_try(folder, flags, habits, code):
    def gist(run):
        return run.code, [
            (e["entry"], e["verdict"], e["findings"], e["drift"]) for e in run.results
        ]

    tried = folder.call("try", "--save", "--json", *flags, "--", *PLAIN, *habits)
    assert tried.code == code
    assert [*folder.files()] == ["endpoints.yaml", "scenarios/try.yaml"]
    assert gist(folder.call("run", "--json")) == gist(tried)
    assert folder.call("accept").code == 0
    assert gist(folder.call("run", "--json")) == gist(tried)


@pytest.mark.parametrize(
    "text",
    [
        f"# Ours\nversion: 1\nentries:\n  other: {OTHER}  # keep me\n",
        f"\ufeffentries:\r\n    other: {OTHER}\r\n\r\n# 結尾\r\nversion: 1\r\n",
        f"entries:\n  other: {OTHER}",
    ],
)
def test_saving_keeps_every_line_of_an_existing_file(folder, text):
    path = folder.write("endpoints.yaml", text)
    path.chmod(0o600)
    assert folder.call("try", "--save", "--", *PLAIN).code == 0
    lines = iter(path.read_bytes().decode().splitlines())
    assert all(line in lines for line in text.splitlines())
    assert [*yaml.safe_load(path.read_bytes())["entries"]] == ["other", "app"]
    assert path.stat().st_mode & 0o777 == 0o600
    assert [each["entry"] for each in folder.call("run", "--json").results] == ["app"]


def test_the_projects_other_scenarios_are_not_played_to_a_saved_app(starter):
    assert starter.call("try", "--save", "--", *PLAIN).code == 0
    run = starter.call("run", "-e", "app", "--json")
    assert [(each["scenario"], each["verdict"]) for each in run.results] == [("try", "pass")]


def test_saving_again_changes_nothing_and_another_app_gets_other_names(folder):
    folder.call("try", "--save", "--", *PLAIN)
    before = folder.files()
    folder.call("try", "--save", "--", *PLAIN)
    assert folder.files() == before
    folder.call("try", "--save", "--", *PLAIN, "--lose")
    results = folder.call("run", "--json").results
    assert [(each["scenario"], each["entry"], each["verdict"]) for each in results] == [
        ("try", "app", "pass"),
        ("try-2", "app-2", "fail"),
    ]


@pytest.mark.parametrize(
    ("text", "words", "said"),
    [
        (f"entries: {{other: {OTHER}}}\n", [], "Put this under `entries` yourself"),
        ("entries: [\n", [], "endpoints.yaml:"),
        (f"entries:\n  other: {OTHER}\n", ["--api-key", "0123456789abcdef"], "would write a key"),
    ],
)
def test_what_cannot_be_saved_is_refused_before_the_app_runs(folder, text, words, said):
    folder.write("endpoints.yaml", text)
    run = folder.call("try", "--save", "--", *python("open('ran', 'w')"), *words)
    assert (run.code, said in run.err, "0123456789abcdef" in run.err) == (2, True, False)
    assert folder.files() == {"endpoints.yaml": text.encode()}


def test_nothing_is_saved_of_an_app_that_sent_nothing(folder):
    assert "nothing was saved" in folder.call("try", "--save", "--", *python("pass")).err
    assert folder.files() == {}


def test_show_last_has_the_requests_of_this_folders_try(folder, tmp_path_factory):
    assert "nothing has run here" in folder.call("show", "--last").err
    folder.call("try", "--", *PLAIN, "--lose")
    run = folder.call("show", "--last", "--text")
    for words in ("request 1.1    200", "request 1.2    400", "Question 0", "reasoning dropped"):
        assert words in run.out
    assert folder.files() == {}
    assert type(folder)(tmp_path_factory.mktemp("elsewhere")).call("show", "--last").code == 2


def test_show_last_takes_the_newer_of_a_try_and_a_run_and_accept_only_the_run(folder):
    def last():
        return [each["verdict"] for each in folder.call("show", "--last", "--json").results]

    folder.call("try", "--save", "--", *PLAIN, "--lose")
    assert folder.call("accept").code == 2
    folder.call("run")
    folder.call("try", "--", *PLAIN)
    assert last() == ["pass"]
    assert "Not passing: 1" in folder.call("accept").out
    folder.call("run")
    assert last() == ["fail"]
    folder.call("try", "--", "no-such-agent")
    assert last() == ["error"]


def test_show_last_chooses_among_the_results_of_a_run(starter):
    starter.call("run", "tool-loop", "-e", "vllm", "-e", "official")
    results = starter.call("show", "--last", "-e", "vllm", "--json").results
    assert [(each["entry"], len(each["requests"])) for each in results] == [("vllm", 2)] * 2
    assert "tool-loop × vllm" in starter.call("show", "--last", "--scenario", "other").err


def test_a_cache_that_cannot_be_written_costs_only_show_last(folder):
    run = folder.call("try", "--", *PLAIN, XDG_CACHE_HOME=str(folder.write("file", "")))
    assert (run.code, "`show --last` will not" in run.err) == (0, True)


def test_a_failed_try_can_be_bundled_for_a_bug_report(folder):
    folder.call("try", "--", *PLAIN, "--lose")
    assert folder.call("bundle", "-o", "bug.yaml").code == 0
    assert folder.call("check", "bug.yaml", "--json").results[0]["findings"][0]["kind"] == "dropped"


def test_an_entry_that_names_an_unknown_scenario_is_refused(loop):
    hops = [{"name": "out", "tap": {}}]
    loop.entries(app={"command": "true", "standalone": True, "scenarios": ["lop"], "hops": hops})
    run = loop.call("run")
    assert (run.code, "Did you mean 'loop'" in run.err) == (2, True)
