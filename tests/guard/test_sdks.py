"""Official SDKs that lose all state, behind the guard, judged at the scripted model."""

import re
from contextlib import suppress
from functools import cache, partial

import boto3
import pytest
from botocore import UNSIGNED
from botocore.config import Config
from botocore.exceptions import ClientError

from replay.dialects import DIALECTS
from replay.runner.in_process import InProcessChain
from replay.wire import framing
from tests.dialects import clients
from tests.dialects.test_sdks import SCENARIOS, unsign_parts
from tests.guard.turns import KEY
from tests.support.boto_app import on_converse, without_reasoning
from tests.support.core import load_contract
from tests.support.folder import ROOT


@pytest.fixture(scope="module")
def chain():
    with InProcessChain() as chain:
        chain.start("sdk", ROOT)
        yield chain


@pytest.fixture(autouse=True)
def no_metadata_address(monkeypatch):
    monkeypatch.setenv("AWS_EC2_METADATA_DISABLED", "true")
    monkeypatch.delenv("AWS_BEARER_TOKEN_BEDROCK", raising=False)


def on_chat(origin, job, model):
    """It keeps a turn's words and calls, and nothing else."""
    create, history = clients.gpt(origin, False).chat.completions.with_raw_response.create, []
    for turn in job["turns"]:
        results = iter(each["result"] for each in turn["tool_results"])
        new = [{"role": "user", "content": turn["user"]}]
        while new:
            history += new
            raw = create(model=model, messages=history, tools=job["tools"], stream=job["stream"])
            body = framing.parsed(raw.http_response.read().decode())
            message = (DIALECTS["chat"].merge(body) if job["stream"] else body)["choices"][0]
            text, calls = message["message"].get("content"), message["message"].get("tool_calls")
            if isinstance(text, list):
                text = "".join(block.get("text", "") for block in text)
            text = text and re.sub(r"(?s)<think>.*</think>\s*", "", text)
            calls = [{key: c[key] for key in ("id", "type", "function")} for c in calls or ()]
            history.append({"role": "assistant", "content": text})
            history[-1] |= {"tool_calls": calls} if calls else {}
            new = [
                {"role": "tool", "tool_call_id": each["id"], "content": next(results)}
                for each in calls
            ]
    return text


@cache
def aws():
    return boto3.Session("AKIA0123456789TESTID", "made/up+Secret0123456789", None, "us-east-1")


def on_bedrock(origin, job, signed=False):
    config = Config(retries={"total_max_attempts": 1}, proxies={})
    config = config if signed else config.merge(Config(signature_version=UNSIGNED))
    client = aws().client("bedrock-runtime", endpoint_url=origin, config=config)
    if not signed:
        bearer = {"Authorization": f"Bearer {KEY}"}
        client.meta.events.register(
            "before-send", lambda request, **_: request.headers.update(bearer)
        )
    return on_converse(client, job, tamper=without_reasoning)


def keep_only(items, wanted):
    items[:] = filter(wanted, items)


def drop_blocks(blocks):
    keep_only(blocks, lambda block: "thinking" not in block.type)


def drop_items(reply):
    keep_only(reply.output, lambda item: item.type != "reasoning")


def drop_thinking(message):
    message.thinking = None


def drop_steps(steps):
    keep_only(steps, lambda step: step["type"] != "thought")


def on_cohere(origin, job):
    def drop(message):
        keep_only(message.content or [], lambda block: block.type != "thinking")

    return clients.on_cohere(origin, job, drop)


LOSSY = {
    "deepseek": partial(on_chat, model="deepseek-v4-pro"),
    "gemini-openai": partial(on_chat, model="gemini-3.5-flash"),
    "openrouter": partial(on_chat, model="anthropic/claude-sonnet-4.6"),
    "mistral": partial(on_chat, model="magistral-medium-latest"),
    "minimax": partial(on_chat, model="MiniMax-M2"),
    "vllm": partial(on_chat, model="qwen3"),
    "anthropic": partial(clients.on_anthropic, tamper=drop_blocks),
    "openai-responses": partial(clients.on_responses, tamper=drop_items),
    "gemini": partial(clients.on_gemini, tamper=unsign_parts),
    "gemini-interactions": partial(clients.on_interactions, tamper=drop_steps),
    "ollama-native": partial(clients.on_ollama, tamper=drop_thinking),
    "cohere": on_cohere,
    "bedrock-claude": on_bedrock,
}
STEMS = ["second-turn", "parallel-calls.stream"]


def play(chain, origin, contract, stem, **how):
    chain.begin(SCENARIOS[stem], load_contract(contract), ())
    return LOSSY[contract](origin, chain.run.job(), **how)


def rows():
    for contract in LOSSY:
        heavy = contract in ("gemini-interactions", "cohere")
        yield pytest.param(contract, True, marks=[pytest.mark.slow] * heavy)
        if contract != "minimax":  # only its contract makes state of the tags in its content
            yield pytest.param(contract, False, marks=[pytest.mark.slow] * (contract != "deepseek"))


@pytest.mark.parametrize("contract, named", list(rows()))
def test_a_client_that_loses_all_state_passes_behind_the_guard(chain, guarding, contract, named):
    origin = guarding(chain.origin, contract=contract if named else None)
    for stem in STEMS:
        assert play(chain, origin, contract, stem) == SCENARIOS[stem].steps[-1].answer.content
        result = chain.result()
        assert (stem, result.verdict, result.findings) == (stem, "pass", ())
    assert {news.what for news in guarding.news} == {"loss"}


@pytest.mark.parametrize("stem", ["tool-loop", "tool-loop.stream"])
def test_a_request_that_boto3_signs_is_a_miss(chain, guarding, stem):
    with suppress(ClientError):
        play(chain, guarding(chain.origin), "bedrock-claude", stem, signed=True)
    assert (chain.result().verdict, guarding.news) == ("fail", [("miss", "signed", "")])
