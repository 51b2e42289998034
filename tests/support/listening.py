"""`record` and `serve` as processes, and a client for them."""

import re
import signal
import subprocess
from contextlib import contextmanager

import httpx
import openai

from tests.support.folder import COMMAND, ROOT, Run, environment

LOOP = ROOT / "scenarios/tool-loop.yaml"
KEY = "sk-live-0123456789abcdefghij"
TOOLS = [{"type": "function", "function": {"name": "get_weather", "parameters": {}}}]


class Listening:
    def __init__(self, process, http):
        self.process, self.http = process, http
        self.banner = process.stdout.readline()
        assert self.banner, process.stderr.read()
        self.origin = http.base_url = re.search(r"http://[\d.]+:\d+", self.banner)[0]
        self._heard = ""

    def hear(self, words):
        """Wait until standard error says `words`."""
        while words not in self._heard:
            line = self.process.stderr.readline()
            assert line, self._heard
            self._heard += line

    def stop(self, number=signal.SIGTERM):
        self.process.send_signal(number)
        err = self._heard + self.process.stderr.read()
        assert "Traceback" not in err, err
        return Run(self.process.wait(), self.banner + self.process.stdout.read(), err)


@contextmanager
def listening(folder, *arguments):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    words = [*COMMAND, *map(str, arguments)]
    with (
        subprocess.Popen(words, cwd=folder, env=environment(), **pipes) as process,
        httpx.Client(trust_env=False, timeout=60) as http,
    ):
        try:
            yield Listening(process, http)
        finally:
            process.kill()


def on_openai(origin, stream=False, *, ask="Weather in 台北?", lose=False):
    """A tool loop on the SDK. Gives each answer as the SDK read it."""
    history, answers = [{"role": "user", "content": ask}], []
    asked = {"model": "deepseek-v4-pro", "messages": history, "tools": TOOLS}
    with openai.OpenAI(base_url=f"{origin}/v1", api_key=KEY) as client:
        while history[-1]["role"] != "assistant":
            if stream:
                with client.chat.completions.stream(**asked) as events:
                    answer = events.get_final_completion()
            else:
                answer = client.chat.completions.create(**asked)
            answers.append(answer.model_dump())
            message = answer.choices[0].message
            lost = {"reasoning_content", "reasoning"} if lose else None
            history.append(message.model_dump(exclude=lost))
            for call in message.tool_calls or ():
                history.append({"role": "tool", "tool_call_id": call.id, "content": "rain"})
    return answers
