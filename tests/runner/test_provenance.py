import json
from dataclasses import replace

import pytest

from replay.runner.endpoints.adapters import vllm
from replay.runner.endpoints.adapters.adapter import Routes
from replay.runner.endpoints.launch import Launch
from tests.support.live import KEY


def facts(arguments, folder=None):
    """Of a server that tells nothing about itself."""
    routes = Routes(lambda ask: replace(ask, status=404), "http://server")
    return vllm.provenance(routes, "m", Launch(arguments, folder))


@pytest.mark.parametrize(
    "arguments",
    [
        ["--api-key", KEY],
        ["--api-key", "first", KEY],
        [f"--api_key={KEY}"],
        ["--hf-token", KEY],
        ["env", f"VLLM_API_KEY={KEY}", "vllm"],
        ["sh", "-c", f"vllm serve --api-key '{KEY}'"],
        ["--otlp-traces-endpoint", f"https://me:{KEY.replace('/', '')}@traces"],
        [f"--otlp-traces-endpoint=https://traces/?token={KEY}"],
        ["--kv-transfer-config", json.dumps({"extra": {"password": KEY}})],
    ],
)
def test_a_key_in_the_launch_arguments_is_masked_and_the_rest_kept(arguments):
    shown = facts([*arguments, "--max-num-batched-tokens", "8192"])["launch_arguments"]
    assert KEY[-12:] not in " ".join(shown)
    assert "***" in " ".join(shown)
    assert shown[-2:] == ["--max-num-batched-tokens", "8192"]


@pytest.mark.parametrize(
    ("arguments", "parser"),
    [
        (["--tool-call-parser", "hermes"], "hermes"),
        (["--tool_call_parser=hermes"], "hermes"),
        (["bash", "-lc", "vllm serve m --tool-call-parser hermes"], "hermes"),
        (["--config", "serve.yaml"], "not in the launch arguments"),
        (None, "unknown"),
    ],
)
def test_a_parser_is_read_from_the_launch_and_never_guessed(arguments, parser):
    assert facts(arguments)["tool_parser"] == parser


def test_a_template_has_one_hash_in_a_file_or_inline_and_none_if_unseen(tmp_path):
    template = "{{ messages }}" * 40
    (tmp_path / "chat.jinja").write_text(template)
    in_file, inline, edited, unseen = (
        facts(["--chat-template", value], tmp_path)["chat_template_hash"]
        for value in ("chat.jinja", template, f"{template}!", "elsewhere.jinja")
    )
    assert in_file == inline != edited
    assert unseen == "unknown" != inline


@pytest.mark.parametrize(
    ("word", "shown"),
    [
        ("/home/ana/bin/llama-server", "llama-server"),
        ("--model=~/models/tiny.gguf", "--model=tiny.gguf"),
        ("C:\\models\\tiny.gguf", "tiny.gguf"),
        ("/models/qwen/", "qwen/"),
        ("Qwen/Qwen3-0.6B", "Qwen/Qwen3-0.6B"),
        ("http://traces/v1", "http://traces/v1"),
    ],
)
def test_a_process_shows_no_folder_of_this_machine(tmp_path, word, shown):
    assert facts([word], tmp_path)["launch_arguments"] == [shown]
