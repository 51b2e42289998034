import json

import pytest

from tests.support.folder import ROOT
from tests.support.pages import (
    TEXTS,
    Page,
    interleaved_log,
    log_with_a_system_prompt,
    marked_cassette,
)
from tests.support.traffic import URL, bodies, cassette, dumps, lines, stream

TRAFFIC = ROOT.parent / "shared/traffic"
(ASK, CALL), _ = bodies()


def test_a_cassette_is_listed_with_each_message_once(folder):
    path = ROOT / "cassettes/vllm/second-turn.yaml"
    (result,) = folder.call("show", path, "--json").results
    requests = result["requests"]
    assert [(each["place"], each["status"], each["unchanged"]) for each in requests] == [
        ("1.1", 200, 0),
        ("1.2", 200, 1),
        ("2.1", 200, 3),
        ("2.2", 200, 5),
    ]
    assert [held["message"] for each in requests for held in each["messages"]] == [*range(7)]
    counted = json.loads(folder.call("cost", path, "--json").out)["files"][0]["turns"]
    assert [each["tokens"]["reasoning"] for each in requests] == [
        each["reasoning_tokens"] for each in counted
    ]
    out = folder.call("show", path).out
    assert all(word in out for word in ("vllm_version", "request 2.2", "calls next_train"))


def test_a_failure_is_shown_as_check_finds_it_and_exits_0(folder):
    folder.write("a.yaml", cassette())
    run = folder.call("show", "a.yaml")
    assert run.code == 0 and "FAIL" in run.out and "✗ reasoning cut short" in run.out
    (shown,), (checked,) = (folder.call(c, "a.yaml", "--json").results for c in ("show", "check"))
    assert shown | checked == shown


@pytest.mark.parametrize("form", [[], ["--json"]])
def test_conversation_text_needs_its_flag(folder, form):
    folder.write("a.yaml", marked_cassette(lambda name: f"marmot-{name}"))
    for flag in ([], ["--text"]):
        out = folder.call("show", "a.yaml", *form, *flag).out
        assert {f"marmot-{name}" in out for name in TEXTS} == {bool(flag)}


def test_escapes_stay_inert_and_keys_stay_hidden(folder):
    key = "sk-test-Zq7wXv9LmN2pRt5K"

    def mark(name):
        return f"{name}\x1b]0;x\x07\x9b\u202e[red] {key * (name in (*TEXTS, 'error', 'fact'))}"

    folder.write("a.yaml", marked_cassette(mark))
    out = folder.hopreplay("show", "a.yaml", "--text", OPENAI_API_KEY=key).out
    folder.call("show", "a.yaml", "--text", "--html", "a.html", OPENAI_API_KEY=key)
    for text in (out, Page(folder.path / "a.html").text):
        assert "hop\\x1b]0;x\\x07\\x9b\\u202e[red]" in text
        assert not any(each in text for each in (*"\x1b\x07\x9b\u202e", key))


@pytest.mark.parametrize(
    ("name", "content"), [("a.json", dumps(CALL)), ("a.sse", "".join(stream(CALL)))]
)
def test_a_lone_answer_is_shown(folder, name, content):
    folder.write(name, content)
    ((request,),) = (each["requests"] for each in folder.call("show", name, "--json").results)
    assert request["messages"] == [] and "reasoning_content" in request["answer"]["fields"]


def test_a_baseline_is_shown_with_its_stored_findings(starter):
    starter.call("run", "tool-loop", "-e", "chain", CHAIN_FAULT="schema")
    starter.call("accept")
    name = "cassettes/chain/tool-loop.baseline.yaml"
    out = starter.call("show", name).out
    assert "reasoning_content absent" in out and "dropped at database" in out
    starter.edit(name, "fields: [content, role]", "fields: 7")
    starter.edit(name, "endpoint: scripted model", "endpoint: {odd: [1]}")
    assert starter.call("show", name, "--html", "a.html").code == 0
    assert "hopreplay run tool-loop --entry chain" in Page(starter.path / "a.html").text
    starter.edit(name, "verdict: fail", "verdict: 7")
    run = starter.call("show", name)
    assert run.code == 2 and f"{name}:" in run.err


def test_a_bundle_says_that_it_is_masked(folder):
    folder.write("a.yaml", cassette())
    assert folder.call("bundle", "a.yaml", "-o", "b.yaml").code == 0
    (result,) = folder.call("show", "b.yaml", "--json", "--html", "b.html").results
    assert (result["file_kind"], result["findings"][0]["kind"]) == ("masked bundle", "altered")
    assert [each["tokens"] for each in result["requests"]] == [None, None]  # nothing to estimate by
    assert "stand-ins" in Page(folder.path / "b.html").text


@pytest.mark.parametrize(
    ("content", "code"), [(None, 2), ("interactions: [", 2), ("a: b", 4), ("", 4)]
)
def test_a_file_with_nothing_to_show_is_named(folder, content, code):
    if content is not None:
        folder.write("a.yaml", content)
    run = folder.call("show", "a.yaml", "--html", "a.html")
    assert run.code == code and "a.yaml" in run.err and not folder.files("*.html")


@pytest.mark.skipif(not TRAFFIC.exists(), reason="../shared/traffic is absent")
def test_all_real_traffic_that_check_reads_is_shown(folder):
    results = folder.call("check", TRAFFIC, "--json", "--html", "all.html").results
    for result in (each for each in results if each["exchanges"]):
        run = folder.call("show", result["file"], "--text")
        assert run.code == 0 and run.out.count("\nrequest ") == result["exchanges"]
    assert len(Page(folder.path / "all.html").values("id", "div")) == len(results) > 50


def test_conversations_stand_apart_and_a_request_has_one_number(folder):
    folder.write("a.jsonl", interleaved_log())
    out = folder.call("show", "a.jsonl").out
    headings = [each.split()[1] for each in out.splitlines() if each.startswith(("req", "conv"))]
    assert headings == ["#1", "1.1", "1.2", "#2", "1.1", "1.2", "#3", "1.1", "1.2"]
    assert out.count("1 unchanged") == 3 and "equest 1.2 of #3 got no whole answer" in out
    assert "equest 6" not in out
    (result,) = folder.call("show", "a.jsonl", "--json").results
    assert [each["conversation"] for each in result["requests"]] == [1, 2, 1, 2, 3, 3]


def test_a_retry_stays_in_its_conversation(folder):
    busy = {"url": URL, "request": ASK, "status": 503, "response": "busy"}
    loop = [{"url": URL, "request": sent, "response": answer} for sent, answer in bodies()]
    folder.write("a.jsonl", lines([busy, *loop]))
    assert "conversation #" not in folder.call("show", "a.jsonl").out


def test_a_turn_behind_a_system_prompt_has_one_index(folder):
    folder.write("a.jsonl", log_with_a_system_prompt())
    finding = folder.call("show", "a.jsonl").out.partition("FAIL")[2]
    assert "message[2]  issued" in finding and "message[2]  outbound" in finding
