from xml.etree import ElementTree

import pytest

from tests.support.known import KNOWN, REASON, add_second_scenario, app
from tests.support.live import chain, direct, in_turn, model, refusal

STRAY = "history[1]['stray'] = 1"


def verdicts(run):
    return [(each["scenario"], each["verdict"], each["expected"]) for each in run.results]


@pytest.mark.parametrize("contract", ["vllm", "deepseek"], ids=["behind a 200", "refused"])
def test_a_known_loss_is_green_and_shown_in_every_report(loop, contract):
    app(loop, contract=contract, known=KNOWN)
    reports = "--junit", "r.xml", "--markdown", "r.md", "--html", "r.html"
    run = loop.call("run", "--strict", "--fail-on", "warning", *reports)
    assert run.code == 0
    assert f"Known: {REASON}." in run.out
    assert run.out.endswith("1 known\n")
    assert REASON in (loop.path / "r.md").read_text("utf-8")
    assert "the SDK &lt;b&gt;drops&lt;/b&gt; it" in (loop.path / "r.html").read_text("utf-8")
    [[only]] = ElementTree.parse(loop.path / "r.xml").iter("testcase")
    assert (only.tag, only.get("type"), REASON in only.get("message")) == ("skipped", "known", True)
    run = loop.call("run", "--json")
    assert verdicts(run) == [("loop", "fail", True)]
    assert [each["known"] for each in run.results[0]["findings"]] == [REASON]


@pytest.mark.parametrize(
    ("selector", "code"),
    [
        ({"kind": "Dropped"}, 0),
        ({"kind": "nulled"}, 1),
        ({"hop": "endpoint"}, 1),
        ({"field": "reasoning"}, 0),
        ({"field": "signature"}, 1),
        ({"scenario": "loop"}, 0),
        ({"scenario": "other"}, 1),
        ({"contract": "vllm"}, 0),
    ],
    ids=str,
)
def test_an_item_marks_only_what_it_selects(loop, selector, code):
    add_second_scenario(loop)
    app(loop, known=[selector | {"reason": "awaited"}])
    assert loop.call("run", "loop").code == code


@pytest.mark.parametrize(
    ("fault", "flags", "code", "verdict"),
    [
        ({"before": "history[2]['tool_call_id'] = 'x'"}, [], 1, "fail"),
        ({"before": STRAY}, [], 0, "fail"),
        ({"before": STRAY}, ["--fail-on", "warning"], 1, "fail"),
        ({"after": "sys.exit(7)"}, [], 3, "error"),
        ({"probes": ["memory"]}, [], 4, "inconclusive"),
        ({"probes": ["memory"], "contract": "deepseek"}, [], 4, "inconclusive"),
    ],
    ids=["an error", "a warning", "a failing warning", "a crash", "a silent hop", "also refused"],
)
def test_a_known_loss_hides_nothing_else(loop, fault, flags, code, verdict):
    app(loop, known=KNOWN, **fault)
    run = loop.call("run", "--json", *flags)
    [result] = run.results
    assert (run.code, result["verdict"]) == (code, verdict)
    assert result["findings"][-1]["known"] == REASON


def test_a_known_loss_does_not_hide_another_loss_of_the_same_turn(loop, serve):
    api = direct(serve(model(vendor_signature="c2lnbmVk" * 9)).url)
    script = "ask(); del history[1]['reasoning_content'], history[1]['vendor_signature']; ask()"
    known = KNOWN | {"field": "reasoning_content"}
    loop.entries(api=api, app=chain(loop, script, upstream="api", known=known))
    run = loop.call("run", "--live", "-e", "app", "--json")
    found = [(each["field"], each["known"]) for each in run.results[0]["findings"]]
    assert (run.code, found) == (1, [("vendor_signature", None), ("reasoning_content", REASON)])


def test_a_known_warning_does_not_fail_on_warning(loop):
    app(loop, "False", before=STRAY, known={"kind": "added", "reason": "harmless"})
    run = loop.call("run", "--fail-on", "warning")
    assert (run.code, "pass, known" in run.out) == (0, True)


def test_an_item_fails_once_no_scenario_shows_it_and_a_subset_only_notes_it(loop):
    app(loop, add_second_scenario(loop), known=KNOWN)
    run = loop.call("run", "--json")
    assert (run.code, run.err) == (0, "")
    assert verdicts(run) == [("loop", "fail", True), ("other", "pass", False)]
    run = loop.call("run", "other", "--strict")
    assert (run.code, "did not show" in run.err) == (0, True)

    app(loop, "False", known=KNOWN)
    run = loop.call("run", "--json", "--junit", "r.xml", "--html", "r.html")
    assert (run.code, verdicts(run)[2:]) == (1, [("known 1", "fail", False)])
    assert "endpoints.yaml:14" in run.results[2]["reason"]
    assert len(ElementTree.parse(loop.path / "r.xml").findall(".//failure")) == 1
    assert "<code>hopreplay run --entry app</code>" in (loop.path / "r.html").read_text("utf-8")


def test_an_item_for_one_scenario_is_stale_in_a_run_of_that_scenario(loop):
    app(loop, add_second_scenario(loop), known=KNOWN | {"scenario": "other"})
    run = loop.call("run", "other")
    assert (run.code, "Remove it from `known`" in run.out) == (1, True)


def test_a_run_that_broke_off_does_not_call_an_item_stale(loop):
    app(loop, before="sys.exit(7)", known=KNOWN)
    run = loop.call("run", "--json")
    assert (run.code, verdicts(run)) == (3, [("loop", "error", False)])


def test_baselines_accept_and_diff_agree_with_run(loop):
    app(loop)
    assert (loop.call("run").code, loop.call("accept").code) == (1, 0)
    before = loop.files("*.baseline.yaml")
    app(loop, known=KNOWN)
    assert loop.call("run").code == 0
    diff = loop.call("diff", "--json")
    assert (diff.code, verdicts(diff)) == (0, [("loop", "fail", True)])
    assert "Not passing" not in loop.call("accept").out
    assert loop.files("*.baseline.yaml") == before

    app(loop, before=STRAY, known=KNOWN)
    assert (loop.call("run").code, loop.call("diff").code) == (1, 1)

    app(loop, "False", known=KNOWN)
    assert (loop.call("run").code, loop.call("diff").code) == (1, 1)
    assert "Remove it from `known`" in loop.call("accept").out
    assert [*loop.files("*.baseline.yaml")] == [*before]
    assert loop.call("run").code == 1


def test_a_known_refusal_of_a_direct_entry_does_not_hide_another_samples_outage(loop, serve):
    server = serve(in_turn(model(), refusal(400), model(), refusal(400), model(), refusal(503)))
    known = {"kind": "status", "reason": "awaited"}
    loop.entries(api=direct(server.url, retries=0, known=known))
    assert loop.call("run", "--live").code == 0
    assert loop.call("run", "--live", "--repeat", "2").code == 3


@pytest.mark.parametrize(
    ("item", "words"),
    [
        ("{kind: dropped}", "reason"),
        ("{kind: dropped, reason: ' '}", "say why"),
        ("{reason: r}", "at least one of `kind`"),
        ("{kind: droped, reason: r}", "Did you mean 'dropped'?"),
        ("{kinds: dropped, reason: r}", "Did you mean 'kind'?"),
        ("{hop: outbond, reason: r}", "Did you mean 'outbound'?"),
        ("{scenario: lop, reason: r}", "Did you mean 'loop'?"),
        ("{contract: deepseek, reason: r}", "Known: vllm."),
    ],
)
@pytest.mark.parametrize(("form", "line"), [(" {}", 14), ("\n    - {}", 15)], ids=["one", "list"])
def test_a_bad_item_is_refused_with_its_line(loop, item, words, form, line):
    app(loop, known="ITEM")
    loop.edit("endpoints.yaml", " ITEM", form.format(item))
    run = loop.call("run")
    assert (run.code, f"endpoints.yaml:{line}:" in run.err, words in run.err) == (2, True, True), (
        run.err
    )
