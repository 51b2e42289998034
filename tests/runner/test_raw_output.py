"""A live run asks a self-hosted server for the model's tokens, and records their text."""

import json

import pytest

from tests.support.live import KEY, direct
from tests.support.self_hosted import SelfHosted

CALL = '<tool_call>{"name": "get_weather", "arguments": {"city": "Taipei"}}</tool_call>'
VLLM = {"/version": {"version": "1"}, "/v1/models": {"data": [{"owned_by": "vllm"}]}}
TEXT_KEYS = {"vllm": "prompt", "sglang": "text", "llama.cpp": "content"}


def tokens(kind, body, raw):
    """What each server adds to a choice when it is asked. A character is a token."""
    if body.get("return_token_ids") and kind in ("vllm", "sglang"):
        return {"token_ids" if kind == "vllm" else "response_token_ids": [*map(ord, raw)]}
    if body.get("logprobs") and kind == "llama.cpp":
        return {"logprobs": {"content": [{"id": ord(c), "token": "", "logprob": 0} for c in raw]}}
    if body.get("logprobs") and kind == "ollama":
        return {"logprobs": {"content": [{"token": c, "logprob": 0} for c in raw]}}
    return {}


def swallowing(kind, said="One moment.", *, strict=False):
    def answer(received):
        if received.path == "/detokenize":
            return 200, {TEXT_KEYS[kind]: "".join(map(chr, received.body["tokens"]))}
        if not received.path.endswith("/chat/completions"):
            if kind == "vllm":
                return (200, VLLM[received.path]) if received.path in VLLM else (404, {})
            return SelfHosted(kind)(received)
        body, raw = received.body, said + CALL
        added = tokens(kind, body, raw)
        if added and strict:
            return 400, {"error": {"message": "unknown field"}}
        message = {"delta" if body.get("stream") else "message": {"content": said}}
        choice = message | {"finish_reason": "stop"} | added
        whole = {"choices": [choice], "usage": {"completion_tokens": len(raw)}}
        return 200, f"data: {json.dumps(whole)}\n\ndata: [DONE]\n\n" if "delta" in choice else whole

    return answer


@pytest.fixture
def project(folder, serve):
    def set_up(kind, answer, **more):
        folder.scenarios("tool-loop")
        folder.edit("scenarios/tool-loop.yaml", "      reasoning: ", "      # reasoning: ")
        server = serve(answer)
        folder.entries(api=direct(f"{server.url}/v1", contract=kind, proof=False, **more))
        return server

    return set_up


def culprits(run):
    return [[(f["kind"], f["culprit"]) for f in each["findings"]] for each in run.results]


@pytest.mark.parametrize(
    ("kind", "in_streams"),
    [("vllm", True), ("ollama", True), ("sglang", False), ("llama.cpp", False)],
)
def test_a_swallowed_call_is_found_live_and_in_the_cassette(folder, project, kind, in_streams):
    project(kind, swallowing(kind))
    swallowed = [("dropped", "parser")]
    expected = [swallowed, swallowed if in_streams else []]
    assert culprits(folder.call("run", "--live", "--json")) == expected
    assert culprits(folder.call("run", "--json")) == expected
    assert culprits(folder.call("check", "cassettes/api/tool-loop.yaml", "--json")) == [swallowed]


def test_a_server_that_refuses_the_parameter_is_asked_again_without_it(folder, project):
    project("vllm", swallowing("vllm", strict=True))
    run = folder.call("run", "--live", "--json")
    assert culprits(run) == [[], []]
    assert all("without calling a tool" in each["reason"] for each in run.results)


def test_the_users_own_parameter_is_sent_as_it_is(folder, project):
    server = project("ollama", swallowing("ollama"), params={"logprobs": False})
    folder.call("run", "--live")
    assert {each.body["logprobs"] for each in server.posts if "messages" in each.body} == {False}


@pytest.mark.parametrize("kind", ["vllm", "ollama"])
def test_a_key_that_the_model_repeats_is_not_kept_as_tokens(folder, project, kind):
    project(kind, swallowing(kind, f"Your key is {KEY}."), key_env="THE_KEY")
    folder.call("run", "--live", THE_KEY=KEY)
    cassettes = b"".join(folder.files("cassettes/*/*").values()).decode()
    assert cassettes.count("raw_output") == 2
    assert not [each for each in (KEY, "token_ids", "logprob") if each in cassettes]
