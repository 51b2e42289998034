import json

import pytest

from replay.baselines.drift import comparable
from replay.model import Exchange
from replay.runner.endpoints.prover import Prover
from tests.support.live import direct, model
from tests.support.self_hosted import FIELDS, THOUGHT, SelfHosted

EMPTY_TAGS = "<think>\n\n</think>"


def result_of(folder, *flags):
    [result] = folder.call("run", "--json", *flags).results
    return result


@pytest.mark.parametrize("kind", FIELDS)
@pytest.mark.parametrize("shows_prompt", [True, False])
def test_a_template_that_starts_to_drop_the_text_fails_live_and_on_replay(
    loop, serve, kind, shows_prompt
):
    server = SelfHosted(kind, shows_prompt=shows_prompt)
    loop.entries(api=direct(serve(server).url, contract=kind))
    shown = "token ids" if kind == "sglang" else "rendered prompt"
    method = shown if shows_prompt else "prompt_tokens"
    for findings in ([], [("ignored", "endpoint")]):
        for result in (result_of(loop, "--live"), result_of(loop)):
            found = [(each["kind"], each["fix"]) for each in result["findings"]]
            assert (result["proof"], found) == (method, findings)
        server.think = EMPTY_TAGS


@pytest.mark.parametrize(
    ("kind", "expected"),
    [
        ("llama.cpp", {"llama_cpp_version": "1.0", "model_file": "tiny.gguf"}),
        ("ollama", {"ollama_version": "1.0", "model_digest": f"sha256:{'ab' * 8}"}),
        ("ollama-native", {"parser": "qwen3", "capabilities": ["thinking", "tools"]}),
        ("sglang", {"sglang_version": "1.0", "reasoning_parser": "qwen3", "tool_parser": "none"}),
    ],
)
def test_provenance_is_the_same_in_two_runs_and_holds_no_path(loop, serve, kind, expected):
    loop.entries(api=direct(serve(SelfHosted(kind)).url, contract=kind))
    first, second = (result_of(loop, "--live")["provenance"] for _ in range(2))
    assert first == second == first | expected
    assert "/home/" not in json.dumps(first)


@pytest.mark.parametrize("kind", ["llama.cpp", "ollama"])
def test_another_template_is_drift_of_the_endpoint(loop, serve, kind):
    server = SelfHosted(kind)
    loop.entries(api=direct(serve(server).url, contract=kind))
    loop.call("run", "--live")
    loop.call("accept")
    server.think = "<reasoning>{}</reasoning>"
    [change] = result_of(loop, "--live")["drift"]
    assert (change["cause"], change["path"]) == ("endpoint", "provenance.chat_template_hash")


def test_a_router_is_asked_about_the_entrys_model(loop, serve):
    urls = (serve(SelfHosted("llama.cpp", router=each)).url for each in (False, True))
    found = []
    for url in urls:
        loop.entries(api=direct(url, contract="llama.cpp"))
        found.append(result_of(loop, "--live")["provenance"])
    assert [each["model_file"] for each in found] == ["tiny.gguf"] * 2
    assert found[0]["chat_template_hash"] == found[1]["chat_template_hash"] != "unknown"


def test_a_server_is_recognised_under_another_contract(loop, serve):
    loop.entries(api=direct(serve(SelfHosted("llama.cpp")).url, contract="deepseek"))
    assert (
        "llama.cpp 1.0, contract deepseek, prompt proof: rendered" in loop.call("run", "--live").out
    )


def test_a_run_without_proof_says_so_in_every_report(loop, serve):
    loop.entries(api=direct(serve(model()).url))
    files = {"--junit": "r.xml", "--markdown": "r.md", "--html": "r.html"}
    out = loop.call("run", "--live", *(word for pair in files.items() for word in pair)).out
    written = [text.decode() for text in loop.files("r.*").values()]
    assert ["no prompt proof" in each for each in (out, *written)] == [True] * 4


OLD = {"model": "m", "vllm_version": "unknown", "chat_template_hash": "unknown"}
NEW = {"model": "m", "llama_cpp_version": "b1", "chat_template_hash": "sha256:1"}


@pytest.mark.parametrize(
    ("before", "after", "same"),
    [
        ({"model": "m"}, NEW, True),
        (OLD, NEW, True),
        (OLD | {"launch_arguments": ["/opt/serve"]}, NEW | {"launch_arguments": ["serve"]}, True),
        (OLD | {"launch_arguments": ["serve"]}, NEW | {"launch_arguments": ["serve", "-x"]}, False),
        (OLD, NEW | {"model": "other"}, False),
        (OLD | {"vllm_version": "0.22.0"}, NEW, False),
        (NEW, NEW | {"template_defaults": "{}"}, False),
    ],
)
def test_provenance_that_an_earlier_release_did_not_read_is_no_drift(before, after, same):
    old, new = comparable(before, after)
    assert (old == new) is same


def whole(prompt, seen):
    return len(prompt.split())


def capped(prompt, seen):
    return min(len(prompt.split()), 50)


def uncached(prompt, seen):
    """Counts only the words after the longest beginning that an earlier prompt had."""
    words = prompt.split()
    known = (at for at in range(len(words)) if any(e.split()[:at] == words[:at] for e in seen))
    return len(words) - max(known, default=0)


def two_replicas(prompt, seen):
    """Every other request goes to a replica that has it all in its cache."""
    return 1 if len(seen) % 2 else whole(prompt, seen)


@pytest.mark.parametrize(
    ("count", "kept", "dropped"),
    [
        (whole, True, False),
        (capped, None, None),
        (uncached, True, False),
        (two_replicas, None, None),
    ],
)
def test_a_cache_or_a_full_context_never_turns_a_count_into_a_wrong_answer(count, kept, dropped):
    turn = {"role": "assistant", "content": "", "reasoning_content": THOUGHT}
    messages = [{"role": "user", "content": "why " * 80}, turn, {"role": "tool", "content": "wet"}]

    def reaches(think):
        server = SelfHosted("llama.cpp", think)
        seen = [server.render(messages)]

        def send(outgoing):
            prompt = server.render(json.loads(outgoing.request)["messages"])
            answer = {"choices": [{"message": turn, "finish_reason": "length"}]}
            answer["usage"] = {"prompt_tokens": count(prompt, seen)}
            seen.append(prompt)
            return Exchange(outgoing.url, outgoing.request, 200, json.dumps(answer))

        return Prover(send, "http://server").reaches({"messages": messages}, 1, THOUGHT)

    assert (reaches("<think> {} </think>"), reaches(EMPTY_TAGS)) == (kept, dropped)
