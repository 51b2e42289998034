"""What `template` says, against the prompt that llama.cpp's server makes with the same file."""

import httpx
import pytest

from replay.dialects import template_trials as trials
from replay.net.environment import free_port
from replay.processes.process import Process, answers, wait_until
from tests.servers.install import INSTALLED, LLAMA_BUILDS, MODEL
from tests.templates.written import VARIANTS

pytestmark = pytest.mark.slow

KEY = "reasoning_content"
"""The only key that llama.cpp reads."""


@pytest.mark.parametrize(
    "name",
    [
        "good",
        "keeps all reasoning",
        "reads reasoning",
        "reads either",
        "needs enable_thinking",
        "drops the text",
        "cuts the text",
        "has only tags",
        "keeps only answers' reasoning",
        "keeps only the last round",
        "does not reason",
    ],
)
def test_llama_cpp_keeps_the_reasoning_exactly_where_template_says(folder, name):
    path, port = folder.write("chat_template.jinja", VARIANTS[name]), free_port()
    (said,) = folder.call("template", "--json", path).results
    server = INSTALLED / f"llama-{LLAMA_BUILDS[-1]}/bin/llama-server"
    flags = ["--model", MODEL, "--jinja", "--chat-template-file", path, "--offline", "--port", port]

    def kept(request):
        messages = trials.conversation(trials.Form("", "string", KEY), request)
        body = {"messages": messages, "tools": trials.TOOLS}
        body["chat_template_kwargs"] = trials.THINKING_ON
        answer = httpx.post(f"http://127.0.0.1:{port}/apply-template", json=body, trust_env=False)
        return [thought in answer.json()["prompt"] for thought in trials.THOUGHTS[:2]]

    with Process([*map(str, (server, *flags))], folder.path, {}) as process:
        wait_until(lambda: answers(port, "/health"), "llama.cpp", process, 60)
        reads = KEY in said["reads"]
        assert kept(trials.FIRST_ROUND)[0] == reads
        assert all(kept(trials.SECOND_ROUND)) == (reads and said["within_turn"])
        assert all(kept(trials.NEXT_QUESTION)) == (reads and said["after_turn"])
