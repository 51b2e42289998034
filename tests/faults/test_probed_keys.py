"""A probe of an object that also holds its client, or the app's settings."""

import os
from types import SimpleNamespace

import anthropic
import openai
import pytest
from google import genai

from replay import probe
from tests.support.live import KEY, chain, direct, model

HERE = "http://127.0.0.1"
HOLDERS = {
    "openai": lambda: openai.OpenAI(api_key=KEY, base_url=f"{HERE}/v1?key={KEY}"),
    "anthropic": lambda: anthropic.Anthropic(auth_token=KEY, base_url=HERE),
    "gemini": lambda: genai.Client(vertexai=False, api_key=KEY, http_options={"base_url": HERE}),
    "headers": lambda: {"Authorization": f"Bearer {KEY}", "x-goog-api-key": [KEY]},
    "settings": lambda: SimpleNamespace(token=KEY, dsn=f"postgres://me:{KEY}@db/app"),
    "query": lambda: {"input": [{"url": f"http://127.0.0.1/v1?key={KEY}"}]},
    "module": lambda: os,
}


@pytest.mark.parametrize("holder", HOLDERS.values(), ids=HOLDERS)
def test_a_key_does_not_reach_the_probe_file(tmp_path, monkeypatch, holder):
    monkeypatch.setenv("HOPREPLAY_PROBE", str(path := tmp_path / "probes"))
    monkeypatch.setenv("UNTELLING", KEY)
    probe("memory", SimpleNamespace(client=holder(), messages=[{"reasoning": "Hm."}]))
    assert KEY not in path.read_text() and '"reasoning": "Hm."' in path.read_text()


def test_a_key_in_another_languages_probe_reaches_no_stored_file(loop, serve):
    line = f'{{"hop": "memory", "messages": [{{"apiKey": "{KEY}"}}, *history]}}'
    script = (
        f'ask(); print(json.dumps({line}), file=open(os.environ["HOPREPLAY_PROBE"], "a")); ask()'
    )
    app = chain(loop, script, probes=["memory"], upstream="api")
    loop.entries(api=direct(serve(model()).url), app=app)
    assert loop.call("run", "--live", "-e", "app").code == 0
    assert [name for name, text in loop.files().items() if KEY.encode() in text] == ["app.py"]


def test_a_tool_argument_named_like_a_key_is_no_loss(loop):
    loop.edit("scenarios/loop.yaml", "{city: Taipei}", "{password: open-sesame, key: k}")
    script = """
ask()
call = history[1]["tool_calls"][0]
kept = {"id": call["id"], "name": "get_weather", "args": json.loads(call["function"]["arguments"])}
probe("memory", history[1] | {"tool_calls": [kept]})
ask()
"""
    loop.entries(app=chain(loop, script, probes=["memory"]))
    [result] = loop.call("run", "--json").results
    assert (result["verdict"], result["findings"]) == ("pass", [])
