"""The official SDKs against the scripted model, over a real socket."""

from functools import partial

import anthropic
import openai
import pytest
from google import genai
from google.genai import errors

from replay.config.scenarios import load_scenarios
from replay.runner.in_process import InProcessChain
from tests.dialects import clients
from tests.dialects.clients import on_anthropic, on_gemini, on_responses
from tests.support.core import load_contract
from tests.support.folder import ROOT

SCENARIOS = {
    each.stem: each
    for path in sorted((ROOT / "scenarios").glob("*.yaml"))
    for each in load_scenarios(path)
    if not each.entries
}
CLIENTS = {
    "anthropic": ("anthropic", on_anthropic),
    "anthropic-omitted": ("anthropic", partial(on_anthropic, display="omitted")),
    "responses-encrypted": ("openai-responses", on_responses),
    "responses-stored": ("openai-responses", partial(on_responses, keep="stored")),
    "responses-previous": ("openai-responses", partial(on_responses, keep="previous")),
    "gemini": ("gemini", on_gemini),
    "ollama": ("ollama-native", clients.on_ollama),
    "cohere": ("cohere", clients.on_cohere),
    "interactions": ("gemini-interactions", clients.on_interactions),
    "interactions-previous": ("gemini-interactions", partial(clients.on_interactions, store=True)),
}


@pytest.fixture(scope="module")
def chain():
    with InProcessChain() as chain:
        chain.start("sdk", ROOT)
        yield chain


def play(chain, client, stem, **how):
    contract, loop = CLIENTS[client]
    chain.begin(SCENARIOS[stem], load_contract(contract), ())
    return loop(chain.origin, chain.run.job(), **how)


@pytest.mark.parametrize("stem", SCENARIOS)
@pytest.mark.parametrize("client", CLIENTS)
def test_an_sdk_completes_a_shipped_scenario(chain, client, stem):
    steps = SCENARIOS[stem].steps
    assert play(chain, client, stem) == steps[-1].answer.content
    result = chain.result()
    assert (result.verdict, result.reason, result.findings) == ("pass", None, ())
    assert result.exchanges == len(steps)


def garbled(text):
    return text[:20] + text[20:40][::-1] + text[40:]


def forge_block(blocks):
    blocks[0].signature = garbled(blocks[0].signature)


def forge_item(reply):
    reply.output[0].encrypted_content = garbled(reply.output[0].encrypted_content)


def forge_part(parts):
    for part in parts:
        part.thought_signature = part.thought_signature and garbled(part.thought_signature)


def unsign_parts(parts):
    for part in parts:
        part.thought_signature = None


def drop_item(reply):
    del reply.output[0]


def forge_item_id(reply):
    reply.output[0].id += "0"


def forge_response_id(reply):
    reply.id += "0"


def forge_call_id(reply):
    reply.output[-1].call_id += "0"


BAD, GONE = openai.BadRequestError, openai.NotFoundError
FORGED = [
    ("anthropic", forge_block, anthropic.BadRequestError, "Invalid `signature` in `thinking`"),
    ("gemini", forge_part, errors.ClientError, "Corrupted thought signature"),
    ("gemini", unsign_parts, errors.ClientError, "missing a thought_signature"),
    ("responses-encrypted", forge_item, BAD, "could not be verified"),
    ("responses-encrypted", drop_item, BAD, "without its required 'reasoning' item"),
    ("responses-stored", drop_item, BAD, "without its required 'reasoning' item"),
    ("responses-stored", forge_item_id, GONE, "Item with id"),
    ("responses-stored", forge_call_id, BAD, "No tool (output|call) found"),
    ("responses-previous", forge_response_id, BAD, "Previous response with id"),
    ("responses-previous", forge_call_id, BAD, "No tool (output|call) found"),
]


@pytest.mark.parametrize("stem", ["tool-loop", "tool-loop.stream"])
@pytest.mark.parametrize("client, tamper, error, words", FORGED)
def test_tampering_gets_the_providers_refusal(chain, stem, client, tamper, error, words):
    with pytest.raises(error, match=words):
        play(chain, client, stem, tamper=tamper)
    result = chain.result()
    assert result.verdict == "fail"
    (finding,) = result.findings
    if tamper is forge_response_id:
        assert (finding.fix, finding.field) == ("parameters", "previous_response_id")
    else:
        assert finding.fix in ("adapter", "messages")


@pytest.mark.parametrize(
    "client, error, words",
    [("responses-stored", GONE, "not persisted"), ("responses-previous", BAD, "not found")],
)
def test_what_was_not_stored_can_not_be_named_by_id(chain, client, error, words):
    with pytest.raises(error, match=words):
        play(chain, client, "tool-loop", store=False)
    assert chain.result().verdict == "fail"


SILENT = {
    "ollama": (lambda message: setattr(message, "thinking", None), "thinking"),
    "cohere": (lambda message: message.tool_calls and message.content.pop(0), "thinking"),
    "interactions": (lambda steps: steps[0].pop("signature"), "signature"),
}


@pytest.mark.parametrize("stem", ["tool-loop", "tool-loop.stream"])
@pytest.mark.parametrize("client", SILENT)
def test_a_loss_that_is_answered_with_200_fails(chain, stem, client):
    tamper, field = SILENT[client]
    play(chain, client, stem, tamper=tamper)
    result = chain.result()
    assert result.verdict == "fail"
    assert [(each.kind, each.field) for each in result.findings] == [("dropped", field)]


def test_the_fixture_points_each_sdk_at_the_model(hopreplay, monkeypatch):
    for name in ("GOOGLE_GENAI_USE_VERTEXAI", "GOOGLE_GENAI_USE_ENTERPRISE"):
        monkeypatch.delenv(name, raising=False)
    made = {"claude": anthropic.Anthropic(), "gpt": openai.OpenAI(), "google": genai.Client()}
    # Before any request is sent, or a fault here would send one to the provider.
    assert str(made["claude"].base_url).rstrip("/") == hopreplay.origin
    assert str(made["gpt"].base_url).rstrip("/") == hopreplay.base_url
    assert made["google"]._api_client._http_options.base_url.rstrip("/") == hopreplay.origin
    for name, client in made.items():
        monkeypatch.setattr(clients, name, lambda _, client=client: client)
    for contract, loop in map(CLIENTS.get, ("anthropic", "responses-encrypted", "gemini")):
        hopreplay.play(ROOT / "scenarios/tool-loop.yaml", contract=contract)
        assert loop(None, hopreplay.job) == "It is 24 °C and raining."


@pytest.mark.parametrize("answered", [True, False])
def test_a_conversation_holds_the_calls_that_wait_for_a_result(chain, answered):
    chain.begin(SCENARIOS["tool-loop"], load_contract("openai-responses"), ())
    client = openai.OpenAI(base_url=f"{chain.origin}/v1", api_key="offline", max_retries=0)
    asked = {"role": "user", "content": SCENARIOS["tool-loop"].steps[0].user}
    conversation = client.conversations.create(items=[asked]).id
    ask = partial(
        client.responses.create,
        model="gpt-5",
        conversation=conversation,
        tools=chain.run.job()["tools"],
    )
    call = ask(input=[]).output[-1]
    result = {"type": "function_call_output", "call_id": call.call_id, "output": "rain"}
    if answered:
        assert ask(input=[result]).output_text
        assert chain.result().verdict == "pass"
    else:
        with pytest.raises(openai.BadRequestError, match="No tool output found"):
            ask(input=[asked])
