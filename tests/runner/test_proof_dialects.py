"""Prompt proof and `probe` on Messages and Responses."""

import json
import shutil
from pathlib import Path

import pytest

from replay.config.scenarios import load_scenarios
from replay.dialects import read_request
from replay.fake.scripted import ScriptedModel
from replay.model import Exchange
from tests.support.core import load_contract
from tests.support.folder import ROOT
from tests.support.live import direct, posts_only

OPEN = ["deepseek-messages", "deepseek-responses"]
SIGNING = ["anthropic", "openai-responses"]
READABLE, OPAQUE = ("reasoning",), ("signature", "encrypted")


def counting(contract, kinds, *, results=True):
    """The scripted model, with a prompt of the current turn's state of these `kinds`."""
    scenario = load_scenarios(ROOT / "scenarios/tool-loop.yaml")[0]
    model = ScriptedModel(scenario, load_contract(contract), "m", endless=True)

    def answer(received):
        incoming = Exchange(received.path, received.content.decode())
        done, request = model(incoming), read_request(incoming)
        if not done.ok or request.stream:
            return done.status, done.response, done.response_headers
        said = [each.text for each in request.messages if results or each.role != "tool"]
        current = request.messages[request.turn_start :]
        state = [value.text for each in current for value in each.state if value.kind in kinds]
        prompt = " ".join(filter(None, [request.system, *said, *state]))
        usage = {"input_tokens": len(prompt), "output_tokens": 1}
        return 200, json.loads(done.response) | {"id": "counted", "usage": usage}

    return posts_only(answer)


def judged(folder, *flags):
    [result] = folder.call("run", "--json", "--proof", *flags).results
    findings = [(each["kind"], each["field"], each["fix"]) for each in result["findings"]]
    return result["verdict"], result["proof"], findings


def proved(folder, serve, contract, kinds, **how):
    server = serve(counting(contract, kinds, **how))
    folder.entries(api=direct(server.url, contract=contract))
    live = judged(folder, "--live")
    assert judged(folder) == live
    return live


@pytest.mark.parametrize("contract", OPEN)
def test_reasoning_that_is_counted_passes(loop, serve, contract):
    assert proved(loop, serve, contract, READABLE) == ("pass", "prompt_tokens", [])


@pytest.mark.parametrize(
    ("contract", "field"), [(OPEN[0], "thinking"), (OPEN[1], "reasoning_text")]
)
def test_reasoning_that_is_not_counted_was_ignored(loop, serve, contract, field):
    expected = "fail", "prompt_tokens", [("ignored", field, "endpoint")]
    assert proved(loop, serve, contract, ()) == expected


@pytest.mark.parametrize("contract", OPEN)
def test_a_result_that_is_not_counted_was_ignored(loop, serve, contract):
    verdict, _, [(kind, _, fix)] = proved(loop, serve, contract, READABLE, results=False)
    assert (verdict, kind, fix) == ("fail", "ignored", "endpoint")


@pytest.mark.parametrize("contract", SIGNING)
def test_an_endpoint_may_take_the_reasoning_from_its_signature_alone(loop, serve, contract):
    assert proved(loop, serve, contract, OPAQUE) == ("pass", "prompt_tokens", [])


@pytest.mark.parametrize("contract", SIGNING)
def test_a_signature_that_adds_no_token_proves_nothing(loop, serve, contract):
    assert proved(loop, serve, contract, ()) == ("inconclusive", "unavailable", [])


def test_a_proof_request_has_a_limit_above_its_thinking_budget(loop, serve):
    server = serve(counting("anthropic", OPAQUE))
    loop.entries(api=direct(server.url, contract="anthropic", model="claude-sonnet-4-5"))
    assert judged(loop, "--live")[0] == "pass"
    limits = {(e.body["thinking"]["budget_tokens"], e.body["max_tokens"]) for e in server.posts[2:]}
    assert limits == {(1024, 1025)}


@pytest.mark.parametrize(
    ("contract", "kinds", "trial", "outcome", "code"),
    [
        ("deepseek-messages", READABLE, "thinking", "reached", 0),
        ("deepseek-messages", (), "thinking", "ignored", 1),
        ("deepseek-responses", READABLE, "reasoning_text", "reached", 0),
        ("deepseek-responses", (), "reasoning_text", "ignored", 1),
        ("anthropic", OPAQUE, "thinking", "reached", 0),
        ("openai-responses", OPAQUE, "encrypted_content", "reached", 0),
    ],
)
def test_probe_measures_what_reaches_the_prompt(
    folder, serve, contract, kinds, trial, outcome, code
):
    folder.entries(api=direct(serve(counting(contract, kinds)).url, contract=contract))
    run = folder.call("probe", "-e", "api", "--json")
    [result] = run.results
    broken = {each["trial"] for each in result["departures"] if each["broken"]}
    assert (result["trials"][trial]["outcome"], trial in broken) == (outcome, bool(code))


@pytest.mark.parametrize(
    ("entry", "proof"), [("messages", "prompt_tokens"), ("responses", "token ids")]
)
def test_a_cassette_of_vllm_is_proved_again(folder, entry, proof):
    shutil.copytree(Path(__file__).parent / "recorded", folder.path, dirs_exist_ok=True)
    folder.scenarios("tool-loop")
    result, _ = folder.call("run", "-e", entry, "--json").results
    assert (result["verdict"], result["proof"], result["findings"]) == ("pass", proof, [])
