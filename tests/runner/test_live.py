import socket

import pytest

from tests.support.live import chain, direct, in_turn, model, refusal


@pytest.mark.parametrize("stream", ["false", "true"])
@pytest.mark.parametrize(
    ("contract", "issued", "name"),
    [
        ("vllm", model("Hm.", "reasoning"), "reasoning"),
        ("vllm", model("Hm.", "reasoning_content"), "reasoning"),
        ("vllm", model("Hm.", "reasoning", reasoning_content="Hm."), "reasoning"),
        ("deepseek", model("Hm."), "reasoning_content"),
    ],
)
def test_reasoning_goes_back_under_the_contracts_one_name(
    loop, serve, contract, issued, name, stream
):
    loop.edit("scenarios/loop.yaml", "stream: false", f"stream: {stream}")
    server = serve(issued)
    loop.entries(api=direct(server.url, contract=contract))
    assert loop.call("run", "--live").code == 0
    returned = server.posts[1].body["messages"][1]
    assert {key: returned[key] for key in returned if "reasoning" in key} == {name: "Hm."}


@pytest.mark.parametrize(
    ("answers", "code", "requests"),
    [
        ([refusal(429, **{"retry-after": "0"}), model()], 0, 3),
        ([refusal(503, **{"retry-after": "0"})], 3, 4),
        ([model(), refusal(400)], 1, 2),
    ],
)
def test_only_a_refusal_is_a_finding(loop, serve, answers, code, requests):
    server = serve(in_turn(*answers))
    loop.entries(api=direct(server.url))
    assert (loop.call("run", "--live").code, len(server.posts)) == (code, requests)


@pytest.mark.parametrize("entry", ["api", "app"])
def test_a_missing_key_is_said_once_and_nothing_is_sent(loop, serve, entry):
    loop.scenarios("tool-loop")
    server = serve(model())
    loop.entries(api=direct(server.url, key_env="PASS"), app=chain(loop, upstream="api"))
    run = loop.call("run", "--live", "-e", entry)
    assert (run.code, run.out.count("PASS is not set"), server.received) == (3, 1, [])


@pytest.mark.parametrize("entry", ["api", "app"])
def test_a_dead_endpoint_is_named_once(loop, entry):
    loop.scenarios("null-content")
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{deaf.getsockname()[1]}"
        loop.entries(api=direct(url), app=chain(loop, upstream="api"))
        run = loop.call("run", "--live", "-e", entry)
    assert (run.code, run.out.count("http://127.0.0.1")) == (3, 1)
