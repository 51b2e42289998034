"""A replay command keeps the run's flags, and leaves out what its report promises to."""

import html
import shlex
import sys

import pytest

from tests.runner.test_servers import server

APP = """
import json, os, sys, urllib.request
messages = [{"role": "user", "content": sys.argv[2].removeprefix("--ask=")}]
tools = [{"type": "function", "function": {"name": "get_weather", "parameters": {}}}]
for _ in range(2):
    body = json.dumps({"model": "deepseek-v4-pro", "messages": messages, "tools": tools})
    url = os.environ["OPENAI_BASE_URL"] + "/chat/completions"
    turn = json.load(urllib.request.urlopen(url, body.encode()))["choices"][0]["message"]
    calls = turn["tool_calls"]
    messages.append({"role": "assistant", "tool_calls": calls})
    messages += [{"role": "tool", "tool_call_id": each["id"], "content": "wet"} for each in calls]
"""


def command_on(page):
    shown = page.read_text().partition("Replay it</span><code>")[2].partition("</code>")[0]
    return shlex.split(html.unescape(shown))


@pytest.mark.parametrize("prompt", ["Is it wet in Ouagadougou?", "--ask=Ouagadougou"])
def test_the_reports_of_try_leave_out_a_prompt_that_was_an_argument(folder, prompt):
    folder.write("app.py", APP)
    reports = ("--html", "r.html", "--junit", "r.xml", "--markdown", "r.md")
    assert folder.call("try", *reports, "--", sys.executable, "app.py", "fast", prompt).code == 1
    folder.call("show", "--last", "--html", "last.html")
    folder.call("show", "--last", "--text", "--html", "text.html")
    assert [name for name, text in folder.files().items() if b"Ouaga" in text] == ["text.html"]
    assert command_on(folder.path / "r.html")[-2] == "fast"
    assert command_on(folder.path / "text.html")[-1] == prompt


@pytest.mark.parametrize("ending", ["sys.exit(7)", None], ids=["crashed", "sound"])
@pytest.mark.parametrize(
    "flags", [["--at", "0.16.0"], ["--live", "--set", "params.top_p=1", "--repeat", "2"]]
)
def test_a_command_keeps_the_flags_of_its_run(loop, ending, flags):
    loop.entries(local=server(loop, ending) if ending else server(loop))
    assert loop.call("run", *flags, "--html", "run.html").code == (3 if ending else 0)
    loop.call("show", "--last", "--html", "last.html")
    expected = ["hopreplay", "run", "loop", "--entry", "local", *flags]
    assert [command_on(loop.path / each) for each in ("run.html", "last.html")] == [expected] * 2
