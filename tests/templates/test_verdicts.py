import pytest

from tests.support.folder import Folder
from tests.templates.written import GOOD, VARIANTS

KEY = ["reasoning_content"]
IGNORED, DROPPED = ["ignored error"], ["dropped error"]
EXPECTED = {
    "good": ("pass", KEY, []),
    "uses what transformers adds": ("pass", KEY, []),
    "keeps all reasoning": ("pass", KEY, []),
    "reads reasoning": ("pass", ["reasoning"], []),
    "reads thinking": ("pass", ["thinking"], []),
    "reads either": ("pass", [*KEY, "reasoning"], []),
    "needs thinking": ("pass", KEY, []),
    "needs enable_thinking": ("pass", KEY, []),
    "drops the text": ("fail", [], IGNORED),
    "cuts the text": ("fail", [], IGNORED),
    "has only tags": ("fail", [], IGNORED),
    "tests the key and has no tags": ("fail", [], IGNORED),
    "reads another key": ("fail", [], IGNORED),
    "keeps only answers' reasoning": ("fail", [], IGNORED),
    "keeps only the last round": ("fail", KEY, IGNORED),
    "keeps only the first turn": ("fail", KEY, IGNORED),
    "drops reasoning beside null": ("fail", KEY, IGNORED),
    "drops calls beside text": ("fail", KEY, DROPPED),
    "raises on null": ("fail", KEY, ["raises error"]),
    "raises on null alone": ("pass", KEY, ["raises warning"]),
    "raises with no content": ("fail", KEY, ["raises error"]),
    "hides a name in a namespace": ("error", [], []),
    "adds a hidden name to a namespace": ("error", [], []),
    "prints null": ("pass", KEY, ["altered warning"]),
    "raises on a string": ("pass", KEY, ["raises warning"]),
    "raises on an object": ("fail", KEY, ["raises error"]),
    "needs reasoning": ("fail", KEY, ["raises error"]),
    "breaks on every call": ("fail", [], ["raises error"]),
    "refuses a second round": ("fail", KEY, ["raises error"]),
    "counts messages at the top": ("pass", KEY, ["altered warning"]),
    "does not reason": ("inconclusive", [], []),
    "has tags in a comment": ("inconclusive", [], []),
    "has no tools": ("inconclusive", KEY, []),
    "has no tools and drops the text": ("inconclusive", [], []),
    "refuses tools": ("inconclusive", [], []),
    "lists tools and prints no call": ("fail", KEY, DROPPED),
    "prints only the first call": ("fail", KEY, DROPPED),
    "prints no arguments": ("fail", KEY, DROPPED),
    "prints no result": ("fail", KEY, DROPPED),
    "prints only the first result": ("fail", KEY, DROPPED),
    "prints only the last result": ("fail", KEY, DROPPED),
    "prints only the current results": ("fail", KEY, DROPPED),
    "escapes results": ("pass", KEY, []),
    "refuses parallel calls": ("pass", KEY, []),
}


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    folder = Folder(tmp_path_factory.mktemp("templates"))
    for name, text in VARIANTS.items():
        folder.write(name, text)
    return {each["file"]: each for each in folder.call("template", "--json", *VARIANTS).results}


@pytest.mark.parametrize("name", VARIANTS)
def test_each_habit_has_its_verdict_keys_and_findings(results, name):
    result = results[name]
    found = [f"{each['kind']} {each['severity']}" for each in result["findings"]]
    assert (result["verdict"], result["reads"], found) == EXPECTED[name]


@pytest.mark.parametrize(
    ("name", "fact", "value"),
    [
        ("good", "within_turn", True),
        ("good", "after_turn", False),
        ("good", "stable_within_turn", True),
        ("good", "stable_after_turn", False),
        ("keeps all reasoning", "after_turn", True),
        ("keeps all reasoning", "stable_after_turn", True),
        ("keeps only the last round", "within_turn", False),
        ("keeps only the last round", "stable_within_turn", False),
        ("raises on null", "null_content", "raises"),
        ("raises with no content", "missing_content", "raises"),
        ("raises with no content", "null_content", "ok"),
        ("raises on null", "empty_content", "ok"),
        ("raises on a string", "string_arguments", "raises"),
        ("raises on an object", "object_arguments", "raises"),
        ("reads another key", "also_reads", ["thought", "think tags in content"]),
        ("has no tools", "null_content", None),
    ],
)
def test_the_facts_are_reported(results, name, fact, value):
    assert results[name][fact] == value


def test_a_raise_is_shown_with_its_line_and_words(results):
    (finding,) = results["refuses a second round"]["findings"]
    assert finding["error"] == "line 1: Roles must alternate"


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        (["prints null"], 0),
        (["prints null", "--fail-on", "warning"], 1),
        (["good", "does not reason"], 4),
        (["broken", "does not reason"], 2),
        (["broken", "drops the text"], 1),
    ],
)
def test_the_exit_code_is_the_worst_result(folder, arguments, code):
    for name, text in (VARIANTS | {"broken": "{% if"}).items():
        folder.write(name, text)
    assert folder.call("template", *arguments).code == code


def test_two_templates_are_compared_in_facts_and_prompt(folder):
    folder.write("old", GOOD)
    folder.write("new", VARIANTS["drops the text"])
    lines = [
        " ".join(each.split()) for each in folder.call("template", "old", "new").out.split("\n")
    ]
    assert {"verdict pass → fail", "reads reasoning_content → nothing"} <= set(lines)
    assert any(each.startswith("-<think>I need the weather") for each in lines)
    assert any("may alias" in each for each in lines)
