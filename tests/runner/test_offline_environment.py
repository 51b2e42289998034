"""No real key, login or address reaches an app that is run offline, however it is started."""

import json
import sys

import pytest

from tests.support.pytests import run_pytest
from tests.support.tried import python

REAL = {
    "OPENAI_API_KEY": "real-key",
    "DEEPSEEK_API_KEY": "real-key",
    "ACME_API_KEY": "real-key",
    "AWS_SECRET_ACCESS_KEY": "real-key",
    "OPENAI_API_KEY_FILE": "/real-key",
    "OPENAI_CUSTOM_HEADERS": "x-key: real-key",
    "AWS_PROFILE": "real-profile",
    "AWS_SHARED_CREDENTIALS_FILE": "/real-file",
    "DEEPSEEK_BASE_URL": "https://real-host.invalid/v1",
    "ANTHROPIC_VERTEX_BASE_URL": "https://real-host.invalid/v1",
    "OUR_LLM_URL": "https://real-host.invalid/v1",
}
OWN = {"DATABASE_PASSWORD": "own", "SEARCH_URL": "https://search.invalid"}
DUMP = "import json, os; json.dump(dict(os.environ), open('seen', 'w'))"


def run_entry(folder, **keys):
    hops = [{"name": "outbound", "tap": {}}]
    entry = {"model": "m", "contract": "deepseek", "hops": hops, **keys}
    folder.write("endpoints.yaml", json.dumps({"version": 1, "entries": {"app": entry}}))
    folder.scenarios("parallel-calls")
    folder.call("run")


def as_callable(folder):
    folder.write("app.py", f"{DUMP}\ndef main(job): pass")
    run_entry(folder, callable="app:main")


def as_service(folder):
    service = {"command": python(DUMP), "once": True}
    run_entry(folder, command=python("pass"), services={"setup": service}, wait=0.1)


def in_the_fixture(folder):
    folder.write("test_app.py", f"def test_app(hopreplay): {DUMP}")
    run_pytest(folder)


STARTS = {
    "try": lambda folder: folder.call("try", "--", *python(DUMP)),
    "command": lambda folder: run_entry(folder, command=python(DUMP)),
    "callable": as_callable,
    "service": as_service,
    "fixture": in_the_fixture,
}


@pytest.mark.parametrize("start", STARTS)
def test_nothing_real_is_left_and_the_rest_stays(folder, monkeypatch, start):
    for name, value in (REAL | OWN).items():
        monkeypatch.setenv(name, value)
    STARTS[start](folder)
    seen = json.loads((folder.path / "seen").read_text())
    assert [name for name in REAL if "real-" in seen.get(name, "")] == []
    assert seen["OUR_LLM_URL"] == seen["OPENAI_BASE_URL"] == seen["AWS_BEDROCK_BASE_URL"]
    assert OWN.items() <= seen.items()


def test_the_clouds_clients_lead_to_the_scripted_model_and_find_no_login(folder):
    login = {"type": "authorized_user", "client_id": "", "client_secret": "", "refresh_token": "r"}
    folder.write("gcloud/application_default_credentials.json", json.dumps(login))
    source = """
import anthropic as a, google.auth, openai, os
google_cloud = {"region": "global", "project_id": "p"}
for client in (a.AnthropicVertex(**google_cloud), a.AnthropicFoundry(), openai.BedrockOpenAI()):
    print("led:", str(client.base_url).startswith(os.environ["HOPREPLAY_URL"]))
google.auth.default()
"""
    settings = {"CLOUDSDK_CONFIG": str(folder.path / "gcloud"), "ANTHROPIC_FOUNDRY_RESOURCE": "r"}
    run = folder.call("try", "--", sys.executable, "-c", source, **settings)
    assert run.err.count("led: True") == 3, run.err
    assert "DefaultCredentialsError" in run.err
