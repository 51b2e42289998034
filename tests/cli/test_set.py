import shlex

import pytest

from replay.runner.settings import project_with
from tests.support.live import KEY, chain, direct
from tests.support.self_hosted import SelfHosted

ARGUMENTS = "serve --port {port} --reasoning_parser=qwen3 --seed -1 --eager model"


def process(contract="vllm", command=ARGUMENTS):
    return {"process": command, "model": "m", "contract": contract}


def entry_with(folder, *settings, chosen=("api",)):
    return project_with(folder.path / "endpoints.yaml", settings, chosen).targets["api"].entry


@pytest.mark.parametrize(
    ("contract", "setting", "old", "new"),
    [
        ("vllm", "reasoning_parser=glm", "--reasoning_parser=qwen3", "--reasoning-parser glm"),
        ("vllm", "reasoning-parser=", " --reasoning_parser=qwen3", ""),
        ("vllm", "tool_parser=hermes", "model", "model --tool-call-parser hermes"),
        ("vllm", "template=a.jinja", "model", "model --chat-template a.jinja"),
        ("llama.cpp", "chat_template=a.jinja", "model", "model --chat-template-file a.jinja"),
        ("vllm", "seed=7", "-1", "7"),
        ("vllm", "--seed=7", "-1", "7"),
        ("vllm", "args.eager=false", " --eager", ""),
        ("vllm", "args.jinja=true", "model", "model --jinja"),
        ("vllm", "process.command.0=other", "serve", "other"),
        ("vllm", "process.command={python} s.py {port}", ARGUMENTS, "{python} s.py {port}"),
    ],
)
def test_a_setting_changes_the_servers_arguments(folder, contract, setting, old, new):
    folder.entries(api=process(contract))
    command = entry_with(folder, setting).process.command
    assert list(command) == shlex.split(ARGUMENTS.replace(old, new))


def test_values_are_read_as_in_the_file_and_other_entries_stay(folder):
    shared = process() | {"params": {"top_p": 1}}
    folder.entries(api=shared, twin=shared)
    settings = ("params.a.b=false", "params.stop=[x]", "params.user=a: b # c", "version=1.10")
    entry = entry_with(folder, *settings)
    assert entry.params == {"top_p": 1, "a": {"b": False}, "stop": ["x"], "user": "a: b # c"}
    assert entry.process.version == "1.10"
    assert entry_with(folder, *settings, chosen=["twin"]).params == {"top_p": 1}


def test_a_chains_server_is_that_of_its_upstream(folder):
    container = {"container": {"image": "vllm/vllm-openai:v0.22.0", "args": ["m"]}}
    folder.entries(
        api=container | {"model": "m", "contract": "vllm"}, app=chain(folder, upstream="api")
    )
    entry = entry_with(folder, "tool_parser=hermes", chosen=["app"])
    assert entry.container.args == ("m", "--tool-call-parser", "hermes")


@pytest.mark.parametrize(
    ("entry", "setting", "message"),
    [
        (process(), "modle=x", "Did you mean 'model'?"),
        (process(), "tool_parsr=x", "Did you mean 'tool_parser'?"),
        (process(), "process.helth=/up", "Did you mean 'health'?"),
        (process(), "timeout=soon", "timeout should be a valid number"),
        (process(), "process.command.99=x", "not a position in a list of 8"),
        (process(), KEY, "takes KEY=VALUE"),
        (process("ollama"), "tool_parser=x", "has no flag for that"),
        (process(command=["sh", "-c", ARGUMENTS]), "tool_parser=x", "a shell's script"),
        (direct("http://127.0.0.1:1"), "tool_parser=x", "takes a `container` or a `process`"),
        (direct("http://127.0.0.1:1"), "parms.a=1", "Did you mean 'params'?"),
    ],
)
def test_a_wrong_setting_is_refused_before_anything_runs(loop, entry, setting, message):
    loop.entries(api=entry)
    for command in ("run", "probe"):
        run = loop.call(command, "-e", "api", "--set", setting)
        assert (run.code, message in run.err, KEY in run.err) == (2, True, False), run.err


def test_a_setting_runs_live_against_the_baseline_and_stores_no_cassette_or_secret(loop, serve):
    server = serve(SelfHosted("llama.cpp"))
    loop.entries(api=direct(server.url, contract="llama.cpp"))
    loop.call("run", "--live")
    loop.call("accept")
    stored = loop.files("*.yaml")
    run = loop.call("run", "--set", "sends=reasoning", "--set", f"params.api_key={KEY}")
    assert (run.code, server.posts[-1].body["api_key"]) == (1, KEY)
    assert "FAIL" in run.out
    assert "--set sends=reasoning --set 'params.api_key=***'" in run.out
    assert loop.files("*.yaml") == stored
    assert KEY not in run.out + run.err + b"".join(loop.files().values()).decode()
    assert loop.call("run", "--set", "timeout=30").code == 0
