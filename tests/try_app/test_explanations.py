"""What `try` says beside its verdict."""

import shlex

import pytest

from tests.support.tried import PLAIN, python

ASK = """
import json, os, sys, urllib.request
def ask(messages, **more):
    body = json.dumps({"model": "deepseek-v4-pro", "messages": messages} | more).encode()
    url = os.environ["OPENAI_BASE_URL"] + "/chat/completions"
    request = urllib.request.Request(url, body, {"content-type": "application/json"})
    return json.load(urllib.request.urlopen(request))["choices"][0]["message"]
"""
WITHOUT_TOOLS = f"""{ASK}
ask([{{"role": "system", "content": sys.argv[1]}}, {{"role": "user", "content": "Where is it?"}}])
sys.exit("could not parse the answer")
"""
NAMING = f"""{ASK}
history = [{{"role": "user", "content": "Where is it?"}}]
tools = [{{"type": "function", "function": {{"name": "get_order"}}}}]
while (turn := ask(history, tools=tools)).get("tool_calls"):
    del turn["reasoning_content"]
    history.append(turn | {{"name": "clerk"}})
    history += (dict(role="tool", tool_call_id=c["id"], content="ok") for c in turn["tool_calls"])
"""


@pytest.mark.parametrize(
    ("prompt", "code"),
    [("Your tools: get_order, which takes the arguments {'id': int}.", 4), ("Write a title.", 3)],
)
def test_an_app_with_its_tools_in_the_prompt_is_told_why_it_failed(folder, prompt, code):
    run = folder.call("try", "--json", "--", *python(WITHOUT_TOOLS), prompt)
    reason = run.results[0]["reason"]
    assert (run.code, "describe its tools in the prompt" in reason) == (code, code == 4)
    assert "could not parse the answer" in reason


def test_what_the_app_added_beside_a_loss_is_not_put_down_to_the_guard(folder):
    [result] = folder.call("try", "--guard", "--json", "--", *python(NAMING)).results
    found = {(each["kind"], each["hop"], each["restored"]) for each in result["findings"]}
    assert found == {("dropped", "outbound", True), ("added", "outbound", False)}


def test_the_page_is_headed_by_the_command_that_made_it(folder):
    folder.call("try", "--html", "page.html", "--", *PLAIN)
    page = (folder.path / "page.html").read_text()
    assert "<title>hopreplay try:" in page and "<b>hopreplay</b> try<" in page


CUTTING = NAMING.replace(
    'del turn["reasoning_content"]', 'turn["reasoning_content"] = turn["reasoning_content"][:255]'
)


def test_every_report_has_the_trigger(folder):
    files = {"--html": "page.html", "--junit": "junit.xml", "--markdown": "report.md"}
    flags = (word for pair in files.items() for word in pair)
    run = folder.call("try", *flags, "--", *python(CUTTING))
    for report in (run.out, *((folder.path / name).read_text() for name in files.values())):
        assert "Trigger: cut after 255 characters." in report
    [result] = folder.call("show", "--last", "--json").results
    assert result["findings"][0]["trigger"] == "cut after 255 characters"


def test_a_loss_in_the_store_shows_only_after_a_restart(folder):
    command = (*PLAIN, "--store", "history.json", "--store-loses")
    [result] = folder.call("try", "--json", "--resume", shlex.join(command), "--", *command).results
    assert result["findings"][0]["trigger"] == "only after a restart"


def test_a_pass_says_what_it_did_not_see_and_a_failure_does_not(folder):
    line = "Not seen: a second user turn or a restart (--resume), the streamed form"
    assert line in folder.call("try", "--html", "page.html", "--", *PLAIN).out
    assert line in (folder.path / "page.html").read_text()
    assert "Not seen" not in folder.call("try", "--", *PLAIN, "--lose").out
    command = (*PLAIN, "--store", "history.json")
    [result] = folder.call("try", "--json", "--resume", shlex.join(command), "--", *command).results
    assert result["coverage"]["unseen"] == ["streamed"]
