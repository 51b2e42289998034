import os
from dataclasses import replace
from xml.etree import ElementTree

import cmarkgfm
import pytest

from replay.model import Drift, Finding, Result
from replay.report.ci import as_junit, as_markdown
from tests.support.live import chain

PASS = Result("loop", "app", "pass", "scripted", exchanges=2)
WARNING = Finding("duplicated", "warning", "adapter", "Both names were sent.")
AWKWARD = (
    "a|b\\| <img src=x> ]]> & [x](y) *z* me@example.com www.example.com \\\\|c ```\n"
    "```\n# title \x00\r\x1b[31m\ud800\uffff 雨\\"
)


@pytest.mark.parametrize(
    ("changes", "strict", "tag", "words"),
    [
        ({"findings": (WARNING,)}, False, "system-out", "Both names"),
        ({"drift": (Drift("chain", "db", "field", 1, 2),)}, False, "failure", "1 → 2"),
        ({"verdict": "error", "reason": "no key"}, False, "error", "no key"),
        ({"verdict": "inconclusive", "reason": "nothing came"}, False, "error", "nothing came"),
        ({"verdict": "skipped", "reason": "no cassette"}, False, "skipped", "no cassette"),
        ({"verdict": "skipped", "reason": "no cassette"}, True, "error", "no cassette"),
    ],
)
def test_junit_is_red_where_the_exit_code_is(changes, strict, tag, words):
    case = ElementTree.fromstring(as_junit([replace(PASS, **changes)], strict=strict))[0][0]
    assert (case[0].tag, words in case[0].text) == (tag, True)


def test_users_text_stays_text():
    result = Result(AWKWARD, AWKWARD, "error", reason=AWKWARD)
    case = ElementTree.fromstring(as_junit([result]).encode())[0][0]
    assert case.get("name").startswith("a|b\\| <img src=x> ]]> &")
    assert case.find("error").get("message") == AWKWARD.partition("\n")[0]
    html = cmarkgfm.github_flavored_markdown_to_html(  # GitHub's own parser, with HTML let through
        as_markdown([result]), cmarkgfm.Options.CMARK_OPT_UNSAFE
    )
    page = ElementTree.fromstring(f"<page>{html}</page>")
    assert [each.tag for each in page] == ["h3", "table", "table", "pre"]
    cells = page[2].findall(".//td")
    assert [[each.tag for each in cell.iter()][1:] for cell in cells] == [["code"], [], ["code"]]
    assert cells[2][0].text == AWKWARD.partition("\n")[0]


def test_a_long_run_fits_in_a_comment_with_its_errors_before_its_skips():
    skips = [Result(f"s{at}", "app", "skipped", reason=f"{at} " * 99) for at in range(900)]
    text = as_markdown([*skips, Result("broken", "app", "error", reason="no key")])
    assert len(text) < 65_536
    assert "| ` broken × app ` | error |" in text


def test_a_failing_run_writes_both_reports(loop):
    lossy = chain(
        loop, "ask(); ('LOSE' in os.environ) and history[1].pop('reasoning_content'); ask()"
    )
    loop.entries(good=lossy, bad=lossy | {"env": lossy["env"] | {"LOSE": "1"}})
    run = loop.call("run", "--json", "--junit", "out/a.xml", "--markdown", "out/a.md")
    assert (run.code, len(run.results)) == (1, 2)
    root = ElementTree.parse(loop.path / "out/a.xml").getroot()
    counts = [(each.get("name"), each.get("tests"), each.get("failures")) for each in (root, *root)]
    assert counts == [("hopreplay", "2", "1"), ("good", "1", "0"), ("bad", "1", "1")]
    markdown = (loop.path / "out/a.md").read_text("utf-8")
    assert markdown.startswith("### hopreplay: 1 pass, 1 fail\n")
    assert "✗ reasoning dropped" in markdown
    assert root.find(".//failure").text.rpartition("\n\n")[0] in markdown


def test_a_report_never_replaces_a_pipe(loop):
    os.mkfifo(loop.path / "pipe")
    loop.entries(app=chain(loop))
    assert loop.call("run", "--markdown", "pipe").code == 2
    assert (loop.path / "pipe").is_fifo()
