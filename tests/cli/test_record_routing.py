import json
import os

import httpx
import pytest

from replay.commands.record import Recorder, foreign_keys, url_variables
from tests.support.live import model
from tests.support.tried import python

KEYS = {"OPENAI_API_KEY": "sk-proj-of-openai", "ANTHROPIC_API_KEY": "sk-ant-of-anthropic"}
OPENAI, ANTHROPIC = "OPENAI_BASE_URL", "ANTHROPIC_BASE_URL"
LOCAL = "http://127.0.0.1:8400"


@pytest.fixture(autouse=True)
def no_keys(monkeypatch):
    for name in [each for each in os.environ if each.endswith(("_KEY", "_TOKEN", "_URL"))]:
        monkeypatch.delenv(name)


@pytest.mark.parametrize(
    ("to", "env", "led"),
    [
        ("https://api.openai.com/v1", {}, {OPENAI}),
        ("https://api.anthropic.com", {}, {ANTHROPIC}),
        ("https://api.deepseek.com", {}, {OPENAI}),
        ("https://api.deepseek.com/anthropic", {}, {ANTHROPIC}),
        (LOCAL, {"ANTHROPIC_API_KEY": "k"}, {OPENAI, ANTHROPIC}),
        (LOCAL, KEYS, {OPENAI}),
        (LOCAL, {"ANTHROPIC_API_KEY": "k", "DEEPSEEK_API_KEY": "k"}, {OPENAI}),
        (LOCAL, KEYS | {ANTHROPIC: LOCAL}, {ANTHROPIC}),
        (LOCAL, KEYS | {ANTHROPIC: LOCAL, OPENAI: f"{LOCAL}/v1"}, {OPENAI, ANTHROPIC}),
    ],
)
def test_only_the_endpoints_own_sdks_are_led_to_it(monkeypatch, to, env, led):
    for name, value in env.items():
        monkeypatch.setenv(name, value)
    assert url_variables(to, None).keys() & {OPENAI, ANTHROPIC} == led


@pytest.mark.parametrize(
    ("to", "env", "foreign"),
    [
        ("https://api.openai.com/v1", KEYS, {"ANTHROPIC_API_KEY"}),
        ("https://api.deepseek.com", KEYS, {*KEYS}),
        ("https://api.deepseek.com", {"OPENAI_API_KEY": "sk-0123456789"}, set()),
        (
            "https://api.deepseek.com",
            {"OPENAI_API_KEY": "sk-0123456789", "DEEPSEEK_API_KEY": "sk-9876543210"},
            {"OPENAI_API_KEY"},
        ),
        (LOCAL, KEYS, set()),
    ],
)
def test_a_known_provider_gets_no_key_of_another(monkeypatch, to, env, foreign):
    for name, value in env.items():
        monkeypatch.setenv(name, value)
    assert foreign_keys(to).keys() == foreign


def test_the_command_keeps_its_address_for_another_provider(folder):
    dump = python("import json, os; json.dump(dict(os.environ), open('seen', 'w'))")
    flags = ("--to", LOCAL, "--contract", "anthropic", "-o", "out.yaml")
    folder.call("record", *flags, "--", *dump, **KEYS, OPENAI_BASE_URL="http://own.invalid")
    seen = json.loads((folder.path / "seen").read_text())
    assert seen[OPENAI] == "http://own.invalid"
    assert seen[ANTHROPIC].startswith("http://127.0.0.1:")


@pytest.mark.parametrize("foreign", [True, False])
def test_a_request_with_a_foreign_key_is_not_forwarded(folder, serve, monkeypatch, foreign):
    api, key = serve(model()), KEYS["OPENAI_API_KEY"]
    keys = {"OPENAI_API_KEY": key} if foreign else {}
    monkeypatch.setattr("replay.commands.record.foreign_keys", lambda _: keys)
    with Recorder(api.url, folder.path / "out.yaml", print, print) as recorder:
        recorder.start(0, overwrite=False)
        body = {"model": "m", "messages": [{"role": "user", "content": "Hi"}]}
        headers = {"authorization": f"Bearer {key}"}
        url = f"{recorder.origin}/v1/chat/completions"
        answer = httpx.post(url, json=body, headers=headers, trust_env=False)
        recorded = recorder.finish().safe.paths
    assert (answer.status_code, len(recorded)) == ((403, 0) if foreign else (200, 1))
