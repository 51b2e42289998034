"""A finding says what set it off, and a pass says what it did not see."""

import html
import json
import re
import unicodedata

import pytest

from replay.report.coverage import not_seen
from tests.fake.test_demanding import FAULTS, reasoning
from tests.support.crowd import checked
from tests.support.demanded import NAMES, App
from tests.support.wires import FIRST, Chat, ask

THOUGHT = '\n先查訂單 📦 "B\\9".\n' + "".join(f"Step {n} is next.\n" for n in range(200))
CHANGES = {
    "cut after 255 characters": lambda text: text[:255],
    "cut after 333 characters": lambda text: text[:333],
    "cut after 500 characters": lambda text: text[:500] + "... [truncated]",
    "cut after 1,000 characters": lambda text: text.strip()[:1000],
    "cut after 300 characters": lambda text: text[:300].strip(),
    "cut after 255 bytes": lambda text: text.encode()[:255].decode(),
    "cut after 255 UTF-16 units": lambda text: text.encode("utf-16-le")[:510].decode("utf-16-le"),
    "its start cut, which left 200 characters": lambda text: text[-200:],
    "its middle cut": lambda text: f"{text[:300]} [...] {text[-300:]}",
    "emoji replaced or dropped": lambda text: text.replace("📦", "????"),
    "emoji replaced or dropped, white space stripped at its edges": (
        lambda text: text.replace("📦", "").strip()
    ),
    "characters outside ASCII replaced or dropped": lambda text: text.encode().decode("latin-1"),
    "white space stripped at its edges": str.rstrip,
    "line breaks changed": lambda text: text.replace("\n", "\r\n"),
    "white space changed": lambda text: text.replace(" ", "\t"),
    "escaped twice": lambda text: json.dumps(text)[1:-1],
    "quotes or backslashes changed": lambda text: text.replace("\\", ""),
    "repeated": lambda text: text * 2,
}
UNEXPLAINED = [
    lambda text: text.replace("Step 70", "Step 07"),
    lambda text: text.replace("next", "done"),
    lambda text: text[:300] + "and so the order is found",
    lambda _: "No reasoning was kept for this turn.",
    lambda _: " ",
    lambda _: None,
]


def logged(issued, returned):
    wire = Chat()
    first, copy = (FIRST.but(reasoning=each) for each in (issued, returned))
    [finding] = checked(ask(wire, wire.loop(), first), ask(wire, wire.loop(copy))).findings
    return finding


@pytest.mark.parametrize("trigger", CHANGES)
def test_a_log_shows_how_a_value_was_changed(trigger):
    assert logged(THOUGHT, CHANGES[trigger](THOUGHT)).trigger == trigger


@pytest.mark.parametrize("change", UNEXPLAINED)
def test_any_other_change_has_no_trigger(change):
    assert logged(THOUGHT, change(THOUGHT)).trigger is None


def test_a_log_shows_a_cut_at_an_emoji_and_an_empty_value():
    text = "The parcel that I look for is the 📦 from Tainan."
    assert logged(text, text.partition("📦")[0]).trigger == "cut at its first emoji"
    assert logged("", None).trigger == "with empty reasoning"


TRIGGERS = {
    "cut at 255 characters": "cut after 255 characters",
    "signature cut at 255": "cut after 255 characters",
    "emoji replaced": "emoji replaced or dropped",
    "each call with its result": "only with parallel calls",
    "only the first call": "only with parallel calls",
    "only the first thought": "only with several blocks of reasoning in one turn",
    "only the last thought": "only with several blocks of reasoning in one turn",
    "text first": "only with text beside a call",
    "text after the calls": "only with text beside a call",
    "empty reasoning dropped": "only with empty reasoning",
}


@pytest.mark.parametrize(
    ("fault", "name"), [(fault, name) for fault in TRIGGERS for name in sorted(FAULTS[fault][1])]
)
def test_a_demanding_turn_shows_the_trigger(fault, name):
    result = App(name, keep=FAULTS[fault][0]).ask().result()
    # With no summary asked for, every turn's reasoning is empty, and none came back to compare.
    unknown = (fault, name) == ("empty reasoning dropped", "responses")
    assert result.findings[0].trigger == (None if unknown else TRIGGERS[fault])


CLEANERS = {
    "line breaks changed": lambda text: text.replace("\r\n", "\n"),
    "white space changed": lambda text: re.sub(r"\n{3,}", "\n\n", text),
    "Unicode normalised": lambda text: unicodedata.normalize("NFC", text),
    "braces changed": lambda text: text.replace("{", "{{").replace("}", "}}"),
    "markup changed": lambda text: re.sub(r"<[^<>]*>", "", text),
    "escaped twice": lambda text: html.escape(text, quote=False),
}


@pytest.mark.parametrize("name", ["chat", "messages"])
@pytest.mark.parametrize("trigger", CLEANERS)
def test_a_demanding_turn_sets_off_an_app_that_cleans_its_texts(trigger, name):
    result = App(name, keep=reasoning(CLEANERS[trigger])).ask().result()
    assert (result.verdict, [each.trigger for each in result.findings]) == ("fail", [trigger])


def dropping(when):
    def keep(turn, results):
        if when(turn[0]):
            del turn[0]["reasoning"]
        return turn + results

    return keep


@pytest.mark.parametrize(
    ("when", "trigger"),
    [
        (lambda turn: True, None),
        (lambda turn: turn.get("tool_calls"), None),
        (lambda turn: len(turn.get("reasoning", "")) > 5000, "only with long reasoning"),
        (
            lambda turn: len(turn.get("tool_calls", ())) > 1,
            "only in a turn that had parallel calls, .*",
        ),
    ],
)
def test_only_is_said_where_other_turns_came_back_intact(when, trigger):
    app = App("vllm", keep=dropping(lambda turn: "reasoning" in turn and when(turn)))
    [finding] = app.ask().ask("And tomorrow?").result().findings
    assert re.fullmatch(trigger, finding.trigger) if trigger else finding.trigger is None


def test_a_loss_in_a_later_user_turn_says_so():
    app = App("chat").ask()
    for message in app.history:
        message.pop("reasoning_content", None)
    assert app.ask("And tomorrow?").result().findings[0].trigger == "only in a later user turn"


@pytest.mark.parametrize("name", NAMES)
def test_a_pass_lists_what_it_did_not_see(name):
    assert App(name).ask().result().coverage.unseen == ("later_turn", "restart", "streamed")
    longer = App(name, stream=True).ask().ask("And tomorrow?").result()
    assert longer.coverage.unseen == ("restart", "unstreamed")


@pytest.mark.parametrize(
    ("parameters", "words"),
    [
        ({"parallel_tool_calls": False}, "parallel calls (allow them in the request)"),
        ({"max_tokens": 500}, "64 KB of reasoning (raise the token limit"),
    ],
)
def test_a_pass_names_the_turns_that_the_request_ruled_out(parameters, words):
    assert words in not_seen(App("chat", **parameters).ask().result())
