"""What the tried app is given, and what becomes of its output."""

import json
import signal
import subprocess

import psutil
import pytest

from replay.net.providers import model_keys
from tests.support.folder import COMMAND, environment
from tests.support.tried import PLAIN, python

KEY = "sk-" + "a1b2c3d4" * 4


@pytest.mark.parametrize(
    ("name", "value", "replaced"),
    [
        ("OPENAI_API_KEY", KEY, True),
        ("ANTHROPIC_AUTH_TOKEN", "t", True),
        ("CLAUDE_CODE_OAUTH_TOKEN", "t", True),
        ("AWS_BEARER_TOKEN_BEDROCK", "t", True),
        ("AWS_SECRET_ACCESS_KEY", "t", True),
        ("GOOGLE_APPLICATION_CREDENTIALS", "account.json", True),
        ("HF_TOKEN", "t", True),
        ("GITHUB_TOKEN", "t", True),
        ("NEWVENDOR_API_KEY", "t", True),
        ("newvendor_apikey", "t", True),
        ("OPENAI_API_KEY_BACKUP", "t", True),
        ("OUR_LLM_KEY", "t", True),
        ("ANYTHING", KEY, True),
        ("DATABASE_PASSWORD", "t", False),
        ("SLACK_BOT_TOKEN", "t", False),
        ("SECRET_KEY", "t", False),
        ("OPENAI_MODEL", "gpt-5", False),
        ("OPENAI_MAX_TOKENS", "100", False),
        ("LLM_MAX_TOKEN", "100", False),
        ("MY_API_KEY_HEADER", "x-key", False),
    ],
)
def test_only_what_may_pay_for_a_model_is_replaced(monkeypatch, name, value, replaced):
    monkeypatch.setenv(name, value)
    assert (name in model_keys()) == replaced


def test_the_app_gets_the_address_and_dummies_and_its_arguments_unharmed(folder):
    source = "import json,os,sys; json.dump([sys.argv[1:], dict(os.environ)], open('seen', 'w'))"
    odd = [
        "{python}",
        "{tmp}",
        "{taps.x}",
        "{pyton}",
        '{"a": {}}',
        "",
        "no",
        "1.10",
        "--json",
        "a\nb",
    ]
    run = folder.call("try", "--", *python(source), "{url}/v1", *odd, ACME_API_KEY=KEY)
    (url, *arguments), env = json.loads((folder.path / "seen").read_text())
    assert arguments == odd
    assert url == env["OPENAI_BASE_URL"] == env["DEEPSEEK_API_BASE"] == env["HOPREPLAY_URL"] + "/v1"
    assert env["ACME_API_KEY"] == env["DEEPSEEK_API_KEY"] == "offline"
    assert "ACME_API_KEY" in run.err
    assert "own files" in run.err


def test_the_output_goes_to_standard_error_with_keys_masked_and_controls_escaped(folder):
    source = (
        "import os,time; k=os.environ['DB_PASSWORD']; print('is', k[:9], end='');"
        "time.sleep(.2); print(k[9:], 'and', open('key').read(), '\\33]0;title\\7', end='')"
    )
    folder.write("key", KEY)
    run = folder.call("try", "--json", "--", *python(source), DB_PASSWORD="p4ssw0rd" * 3)
    assert with_short_masks(run.err.splitlines()[-1]) == "is * and * \\x1b]0;title\\x07"
    assert run.results[0]["verdict"] == "inconclusive"


def with_short_masks(line):
    return " ".join("*" if set(word) <= set("*#~^") else word for word in line.split())


def test_a_key_in_the_command_is_shown_and_stored_nowhere(folder, cache):
    run = folder.call("try", "--", "env", f"MY_KEY={KEY}", *PLAIN, "--lose", "--agent", KEY)
    stored = "".join(each.read_text() for each in cache.rglob("*.json"))
    assert "Replay it" in run.out
    assert "interactions" in stored
    assert KEY not in run.out + run.err + stored


def started(folder, *words):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    command = [*COMMAND, "try", *words]
    return subprocess.Popen(command, cwd=folder.path, env=environment(), text=True, **pipes)


@pytest.mark.parametrize("contracts", [["deepseek"], ["deepseek", "vllm"]])
def test_each_run_reads_the_users_own_input(folder, contracts):
    flags = [f"--contract={each}" for each in contracts]
    _, err = started(folder, *flags, "--", *PLAIN, "--echo-input").communicate("hello")
    assert err.count("read 'hello'") == len(contracts)


def test_output_is_live_and_ctrl_c_stops_the_app_and_reports_what_was_seen(folder):
    script = '"$@"; echo waiting $$; exec sleep 50'
    with started(folder, "--", "sh", "-c", script, "sh", *PLAIN, "--lose") as process:
        pid = next(int(line.split()[1]) for line in process.stderr if line.startswith("waiting"))
        process.send_signal(signal.SIGINT)
        out, _ = process.communicate()
    assert process.returncode == 130
    assert "reasoning dropped" in out
    assert not psutil.pid_exists(pid)
    assert list(folder.path.iterdir()) == []
